"""Declaring a route that computes: bytes in, a pure function, bytes out.

A job never sees HTTP, so the same code runs inline or in the heavy lane.
"""

import gzip
import inspect
import logging
import traceback
from codecs import BOM_UTF8
from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any, TypeVar
from urllib.parse import parse_qs

import numpy as np
from fastapi import APIRouter, Body, Query
from pydantic import BaseModel, ValidationError
from pydantic_core import from_json

from app.api.replies import Problems, Reply, invalid, refused
from app.learn import subnormals
from app.work.budget import Budget, Outgrown
from linear_lab.messages import Refusal, overflow

API = "/api/v1"
GZIP_FROM = 8 * 2**10
CHUNK = 256 * 2**10

ERRORS: dict[int | str, dict[str, Any]] = {
    413: {"model": Problems, "description": "The body is too large."},
    422: {"model": Problems, "description": "The request cannot be served; `msg` says why."},
    503: {"model": Problems, "description": "The heavy lane is full. Wait for `Retry-After`."},
}

Request = TypeVar("Request", bound=BaseModel)
Result = TypeVar("Result", bound=BaseModel)

logger = logging.getLogger("uvicorn.error")


@dataclass(frozen=True)
class Call:
    """One request, as it travels to the lane."""

    path: str
    chunks: list[bytes]
    query: bytes = b""
    gzip: bool = False


@dataclass(frozen=True)
class Job:
    request: type[BaseModel]
    run: Callable[..., BaseModel]
    cost: Callable[..., float] | None
    upload: bool


JOBS: dict[str, Job] = {}


def add_job(
    router: APIRouter,
    path: str,
    request: type[Request],
    answer: type[Result],
    run: Callable[[Request, Budget], Result],
    *,
    summary: str,
    example: dict[str, Any],
    description: str | None = None,
    cost: Callable[[Request], float] | None = None,
) -> None:
    """POST /api/v1 + `path`, with a JSON body.

    A small request starts inline, and moves to the heavy lane as soon as `run` charges its budget
    more than a light request may use. `cost`, a quick estimate in seconds, sends it there at once.
    """
    body = Body(openapi_examples={"example": {"summary": summary, "value": example}})
    JOBS[API + router.prefix + path] = Job(request, run, cost, upload=False)
    _document(
        router, path, Annotated[request, body], answer, summary, description or request.__doc__
    )


def add_upload_job(
    router: APIRouter,
    path: str,
    query: type[Request],
    answer: type[Result],
    run: Callable[[bytes, Request, Budget], Result],
    *,
    summary: str,
    example: str,
    description: str | None = None,
    cost: Callable[[bytes, Request], float] | None = None,
) -> None:
    """The same for a body of raw bytes, with options in the query. With no `cost`, it is heavy."""
    content = {
        "text/plain": {"schema": {"type": "string"}, "example": example},
        "application/octet-stream": {"schema": {"type": "string", "format": "binary"}},
    }
    JOBS[API + router.prefix + path] = Job(query, run, cost or (lambda *_: np.inf), upload=True)
    body = {"requestBody": {"required": True, "content": content}}
    _document(router, path, Annotated[query, Query()], answer, summary, description, body)


def _document(
    router: APIRouter,
    path: str,
    parameter: Any,
    answer: type[BaseModel],
    summary: str,
    description: str | None,
    extra: dict[str, Any] | None = None,
) -> None:
    """Describe the route to FastAPI, for OpenAPI and 405s. `Dispatcher` takes its POSTs first."""

    def signature(request: Any) -> None: ...

    signature.__annotations__["request"] = parameter
    router.add_api_route(
        path,
        signature,
        methods=["POST"],
        response_model=answer,
        summary=summary,
        description=inspect.cleandoc(description or ""),
        operation_id=(router.prefix + path).strip("/").replace("/", "_").replace("-", "_"),
        responses=ERRORS,
        openapi_extra=extra,
    )


def execute(call: Call, light: float = np.inf) -> Reply:
    """Raises `Outgrown` if the job needs more than `light` seconds of work."""
    job = JOBS[call.path]
    try:
        try:
            arguments = _arguments(job, call)
        except ValidationError as error:
            errors = error.errors(include_url=False, include_input=False)
            place = "query" if job.upload else "body"
            return invalid(errors, place, fields=job.request.model_fields)
        if job.cost and light < np.inf and job.cost(*arguments) > light:
            raise Outgrown
        with np.errstate(all="ignore"), subnormals.flushed():
            answer = job.run(*arguments, Budget(light=light))
        del arguments
        return _encoded(answer, call.gzip)
    except Refusal as refusal:
        return refused(refusal)
    except Outgrown:
        raise
    except Exception as error:
        if isinstance(error, ValidationError) and _has_overflowed(error):
            return refused(overflow())
        return failed(error, call.path)


def failed(error: Exception, route: str) -> Reply:
    """Log where a bug is, but not the exception's text, which may quote a student's data."""
    stack = "".join(traceback.format_tb(error.__traceback__))
    logger.error("%s in %s\n%s", type(error).__name__, route, stack)
    return refused(Refusal("internal", "The server failed on this request, which is a bug."), 500)


def _arguments(job: Job, call: Call) -> tuple[Any, ...]:
    body = b"".join(call.chunks)
    if job.upload:
        options = parse_qs(call.query.decode(errors="replace"), keep_blank_values=True)
        # HTTP clients send a list as inputs=a&inputs=b.
        joined = {name: ",".join(values) for name, values in options.items()}
        return body, job.request.model_validate(joined)
    try:
        data = from_json(body.removeprefix(BOM_UTF8), cache_strings="keys")
    except ValueError as error:
        message = f"The body is not valid JSON: {error}. Check its brackets, commas and quotes."
        raise Refusal("json_invalid", message) from None
    return (job.request.model_validate(data),)


def _has_overflowed(error: ValidationError) -> bool:
    return any(item["type"] == "finite_number" for item in error.errors(include_input=False))


def _encoded(answer: BaseModel, may_gzip: bool) -> Reply:
    body = answer.__pydantic_serializer__.to_json(answer, by_alias=True)
    gzipped = may_gzip and len(body) >= GZIP_FROM
    if gzipped:
        body = gzip.compress(body, compresslevel=1, mtime=0)  # More would cost more than training.
    return Reply(200, [body[at : at + CHUNK] for at in range(0, len(body), CHUNK)], gzipped)
