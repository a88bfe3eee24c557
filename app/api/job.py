"""A route that computes: bytes in, a pure function, bytes out.

A job never sees HTTP, so the same code runs in a worker or in its heavy lane.
"""

import gzip
import logging
import traceback
from codecs import BOM_UTF8
from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from typing import Any
from urllib.parse import parse_qs

import numpy as np
from pydantic import BaseModel, ValidationError
from pydantic_core import from_json

from app.api.replies import Reply, invalid, refused
from app.kernels import subnormals
from app.problems import has_overflowed
from app.work.budget import Budget, Interruption
from linear_lab.messages import Refusal, overflow

API = "/api/v1"
GZIP_FROM = 8 * 2**10
CHUNK = 256 * 2**10
# A class sends its batches of trials all at once, so they get this share of each allowance.
BATCH_SHARE = 1 / 4

logger = logging.getLogger("uvicorn.error")


@dataclass(frozen=True)
class Call:
    """One request, as it travels to the lane."""

    path: str
    chunks: list[bytes]
    query: bytes = b""
    gzip: bool = False

    @property
    def size(self) -> int:
        return sum(map(len, self.chunks))


@dataclass(frozen=True)
class Job:
    """`POST /api/v1/{route}` checks its JSON as a `request`, and answers `run(request, budget)`.

    An `upload` takes its `request` from the query, and answers `run(body, request, budget)`.
    A job that `is_batch` runs many trials, and gives way to the others.
    """

    route: str
    request: type[BaseModel]
    run: Callable[..., BaseModel]
    answer: type[BaseModel]
    _: KW_ONLY
    tag: str
    summary: str
    example: dict[str, Any] | str
    description: str | None = None
    upload: bool = False
    is_batch: bool = False

    @property
    def path(self) -> str:
        return f"{API}/{self.route}"

    def allowance(self, work: float) -> float:
        return BATCH_SHARE * work if self.is_batch else work

    def execute(self, call: Call, budget: Budget) -> Reply:
        try:
            try:
                arguments = self._arguments(call)
            except ValidationError as error:
                errors = error.errors(include_url=False, include_input=False)
                place = "query" if self.upload else "body"
                return invalid(errors, place, fields=self.request.model_fields)
            with np.errstate(all="ignore"), subnormals.flushed():
                answer = self.run(*arguments, budget)
            del arguments  # The points may be large, and the answer is yet to be written.
            return _encoded(answer, call.gzip)
        except Refusal as refusal:
            return refused(refusal)
        except Interruption:
            raise
        except Exception as error:
            if isinstance(error, ValidationError) and has_overflowed(error):
                return refused(overflow())
            return failed(error, call.path)

    def _arguments(self, call: Call) -> tuple[Any, ...]:
        body = b"".join(call.chunks)
        if self.upload:
            options = parse_qs(call.query.decode(errors="replace"), keep_blank_values=True)
            # HTTP clients send a list as inputs=a&inputs=b.
            joined = {name: ",".join(values) for name, values in options.items()}
            return body, self.request.model_validate(joined)
        try:
            data = from_json(body.removeprefix(BOM_UTF8), cache_strings="keys")
        except ValueError as error:
            message = f"The body is not valid JSON: {error}. Check its brackets, commas and quotes."
            raise Refusal("json_invalid", message) from None
        return (self.request.model_validate(data),)


def failed(error: Exception, route: str) -> Reply:
    """Log where a bug is, but not the exception's text, which may quote a student's data."""
    stack = "".join(traceback.format_tb(error.__traceback__))
    logger.error("%s in %s\n%s", type(error).__name__, route, stack)
    return refused(Refusal("internal", "The server failed on this request, which is a bug."), 500)


def _encoded(answer: BaseModel, may_gzip: bool) -> Reply:
    body = answer.__pydantic_serializer__.to_json(answer, by_alias=True)
    gzipped = may_gzip and len(body) >= GZIP_FROM
    if gzipped:
        body = gzip.compress(body, compresslevel=1, mtime=0)  # More would cost more than training.
    return Reply(200, [body[at : at + CHUNK] for at in range(0, len(body), CHUNK)], gzipped)
