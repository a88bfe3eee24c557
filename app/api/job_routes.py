"""The routes that compute. Each reads its body, and hands it unparsed to the scheduler."""

from collections.abc import Callable
from inspect import cleandoc
from typing import Any, get_type_hints

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel

from app.api import API
from app.api.bodies import BodyReader
from app.api.lane.job import Job, JobInput
from app.api.lane.scheduler import Scheduler
from app.api.openapi import example_body
from app.problems import Problems

JOBS: dict[str, Job] = {}
LOOPBACK = ("127.0.0.1", "::1")
ERRORS: dict[int | str, dict[str, Any]] = {
    413: {"model": Problems, "description": "The body is too large."},
    422: {"model": Problems, "description": "The request cannot be served; `msg` says why."},
    503: {"model": Problems, "description": "The heavy lane is full. Wait for `Retry-After`."},
}


def api_router(tag: str, prefix: str = "") -> APIRouter:
    """An operation's id is its function's name."""
    return APIRouter(
        prefix=API + prefix,
        tags=[tag],
        responses={422: ERRORS[422]},
        generate_unique_id_function=lambda route: route.name,
    )


def add_job(
    router: APIRouter,
    route: str,
    run: Callable[..., BaseModel],
    summary: str,
    example: dict[str, Any] | str,
    description: str | None = None,
    *,
    takes: type[BaseModel] | None = None,
    is_batch: bool = False,
) -> None:
    """Serves `run(request, budget)` as `POST route`. Its annotations give the two schemas.

    If `example` is a file's text, the route is an upload: `run(body, query, budget)`.
    """
    *arguments, _budget, answer = get_type_hints(run).values()
    upload = isinstance(example, str)
    job = Job(router.prefix + route, takes or arguments[-1], run, upload, is_batch)
    JOBS[job.path] = job

    @router.post(
        route,
        response_model=answer,
        summary=summary,
        description=cleandoc(description or job.request.__doc__ or ""),
        operation_id=job.path.removeprefix(f"{API}/").replace("/", "_").replace("-", "_"),
        responses=ERRORS,
        openapi_extra=example_body(summary, example),
    )
    async def endpoint(request: Request) -> Response:
        bodies: BodyReader = request.app.state.bodies
        scheduler: Scheduler = request.app.state.scheduler
        try:
            chunks = await bodies.read(request, is_json=not upload)
            given = JobInput(job.path, chunks, request.scope["query_string"], _wants_gzip(request))
            # Once the body has been read, the next message is the client's leaving.
            return await scheduler.run(job, given, client_leaving=request.receive)
        finally:
            bodies.release(request)


def _wants_gzip(request: Request) -> bool:
    host = (request.client or LOOPBACK)[0]
    # A script on this machine gains nothing from gzip. A browser may be behind a tunnel.
    is_local = host in LOOPBACK and "sec-fetch-site" not in request.headers
    return not is_local and "gzip" in request.headers.get("accept-encoding", "")
