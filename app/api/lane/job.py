"""A job is what a route computes: bytes in, a pure function, bytes out.

It never sees the HTTP request, so the same code runs in a worker or in its heavy lane.
"""

import gzip
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any
from urllib.parse import parse_qs

import numpy as np
from pydantic import BaseModel, ValidationError

from app.api.lane.budgets import OverAllowance
from app.api.replies import GZIP_FROM, Reply, failed, invalid, refused
from app.kernels import subnormals
from app.problems import has_overflowed
from app.schema import read_json
from app.work import cost
from app.work.budget import Budget
from linear_lab.messages import Refusal, overflow

# A class sends its batches of trials all at once, so they get this share of each allowance.
BATCH_SHARE = 1 / 4


@dataclass(frozen=True)
class JobInput:
    """One request, as it travels to the lane. `path` says which job it is for."""

    path: str
    chunks: list[bytes]
    query: bytes = b""
    gzip: bool = False

    @property
    def size(self) -> int:
        return sum(map(len, self.chunks))


@dataclass(frozen=True)
class Job:
    """Checks a JSON body as a `request`, and answers `run(request, budget)`.

    An `upload` takes its `request` from the query, and answers `run(body, request, budget)`.
    A job that `is_batch` runs many trials, and gives way to the others.
    """

    path: str
    request: type[BaseModel]
    run: Callable[..., BaseModel]
    upload: bool = False
    is_batch: bool = False

    def allowance(self, work: float) -> float:
        return BATCH_SHARE * work if self.is_batch else work

    def execute(self, given: JobInput, budget: Budget) -> Reply:
        try:
            try:
                arguments, parsing = self._arguments(given)
            except ValidationError as error:
                errors = error.errors(include_url=False, include_input=False)
                place = "query" if self.upload else "body"
                return invalid(errors, place, fields=self.request.model_fields)
            budget.require(parsing)
            with np.errstate(all="ignore"), subnormals.flushed():
                answer = self.run(*arguments, budget)
            del arguments  # The points may be large, and the answer is yet to be written.
            return _encoded(answer, given.gzip)
        except Refusal as refusal:
            return refused(refusal)
        except OverAllowance:
            raise
        except Exception as error:
            if isinstance(error, ValidationError) and has_overflowed(error):
                return refused(overflow())
            return failed(error, self.path)

    def _arguments(self, given: JobInput) -> tuple[tuple[Any, ...], float]:
        """Those of `run`, and the work of parsing their terms, which comes before its own check."""
        body = b"".join(given.chunks)
        if self.upload:
            options = parse_qs(given.query.decode(errors="replace"), keep_blank_values=True)
            # HTTP clients send a list as inputs=a&inputs=b.
            joined = {name: ",".join(values) for name, values in options.items()}
            return (body, self.request.model_validate(joined)), 0
        data = read_json(body, allow_inf_nan=True)  # The request then names the field that has one.
        return (self.request.model_validate(data),), cost.parsing(data)


def _encoded(answer: BaseModel, may_gzip: bool) -> Reply:
    body = answer.__pydantic_serializer__.to_json(answer, by_alias=True)
    if not may_gzip or len(body) < GZIP_FROM:
        return Reply(body)
    body = gzip.compress(body, compresslevel=1, mtime=0)  # More would cost more than training.
    return Reply(body, headers={"content-encoding": "gzip"})
