"""The route of a job: read the body, hand it to the scheduler, and send the reply."""

import inspect
from typing import Annotated, Any

from fastapi import Body, FastAPI, Query
from fastapi.routing import APIRoute
from starlette.types import ASGIApp, Receive, Scope, Send

from app.api.bodies import Bodies, TurnedAway
from app.api.job import Call, Job
from app.api.lane import Busy
from app.api.replies import Reply, refused, send_reply
from app.api.scheduler import Scheduler
from app.problems import Problems
from linear_lab.messages import Refusal

LOOPBACK = ("127.0.0.1", "::1")
ERRORS: dict[int | str, dict[str, Any]] = {
    413: {"model": Problems, "description": "The body is too large."},
    422: {"model": Problems, "description": "The request cannot be served; `msg` says why."},
    503: {"model": Problems, "description": "The heavy lane is full. Wait for `Retry-After`."},
}


class JobRoute(APIRoute):
    """FastAPI routes and documents it. The job parses its own body, which may be in the lane."""

    def __init__(self, job: Job, bodies: Bodies, scheduler: Scheduler) -> None:
        super().__init__(job.path, methods=["POST"], **_documentation(job))
        self._job, self._bodies, self._scheduler = job, bodies, scheduler

    async def handle(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["method"] != "POST":
            await super().handle(scope, receive, send)  # a 405
        elif reply := await self._reply(scope, receive):
            await send_reply(reply, send)

    async def _reply(self, scope: Scope, receive: Receive) -> Reply | None:
        job, headers = self._job, dict(scope["headers"])
        declared = int(headers.get(b"content-length", 0))
        call = Call(job.path, [], scope["query_string"], _wants_gzip(scope, headers))
        try:
            await self._bodies.read(call.chunks, receive, declared, is_json=not job.upload)
            # Once the body has been read, the next message is the client's leaving.
            return await self._scheduler.run(job, call, client_leaving=receive)
        except TurnedAway as refusal:
            return refusal.reply
        except Busy:
            message = "The server is busy with other large requests. Try again in a moment."
            return refused(Refusal("busy", message), 503)
        finally:
            self._bodies.release(call.chunks)


def with_shortcuts(api: FastAPI) -> ASGIApp:
    """Sends a job straight to its route. FastAPI's own layers would add a twentieth to a drag."""
    routes = {
        ("POST", route.path): route.handle for route in api.routes if isinstance(route, JobRoute)
    }

    async def app(scope: Scope, receive: Receive, send: Send) -> None:
        await routes.get((scope.get("method", ""), scope.get("path", "")), api)(
            scope, receive, send
        )

    return app


def _wants_gzip(scope: Scope, headers: dict[bytes, bytes]) -> bool:
    host = (scope.get("client") or LOOPBACK)[0]
    # A script on this machine gains nothing from gzip. A browser may be behind a tunnel.
    is_local = host in LOOPBACK and b"sec-fetch-site" not in headers
    return not is_local and b"gzip" in headers.get(b"accept-encoding", b"")


def _documentation(job: Job) -> dict[str, Any]:
    """What OpenAPI says of the route. FastAPI reads the request's type from a signature."""
    place, extra = (
        Body(openapi_examples={"example": {"summary": job.summary, "value": job.example}}),
        None,
    )
    if job.upload:
        content = {
            "text/plain": {"schema": {"type": "string"}, "example": job.example},
            "application/octet-stream": {"schema": {"type": "string", "format": "binary"}},
        }
        place, extra = Query(), {"requestBody": {"required": True, "content": content}}

    def signature(request: Any) -> None: ...

    signature.__annotations__["request"] = Annotated[job.request, place]
    return {
        "endpoint": signature,
        "response_model": job.answer,
        "tags": [job.tag],
        "summary": job.summary,
        "description": inspect.cleandoc(job.description or job.request.__doc__ or ""),
        "operation_id": job.route.replace("/", "_").replace("-", "_"),
        "responses": ERRORS,
        "openapi_extra": extra,
    }
