"""The route of anything in a room: who is asking, their body, and the status of a refusal."""

import asyncio
import gzip
import inspect
import re
from collections.abc import Awaitable, Callable
from dataclasses import KW_ONLY, dataclass
from functools import lru_cache
from typing import Annotated, Any

from fastapi import Body, Path, Query, Request, Response, Security
from fastapi.routing import APIRoute
from fastapi.security import HTTPBearer
from pydantic import BaseModel
from starlette.types import Receive, Scope, Send

from app.api.bodies import Bodies, TurnedAway
from app.api.job import API, GZIP_FROM, Call, Job
from app.api.lane import Busy
from app.api.replies import Reply, refused, send_reply
from app.api.scheduler import Scheduler
from app.problems import Problems
from app.rooms.caller import Caller, hashed_secret
from app.rooms.clerks import Clerks
from app.rooms.forms import ACTIVITY_ID, Form, filled_in, read_json
from app.rooms.refusals import Declined, Reason, no_room
from app.settings import Settings
from linear_lab.messages import Refusal

STATUSES: dict[Reason, int] = {
    "anonymous": 401, "forbidden": 403, "missing": 404, "conflict": 409, "unavailable": 503,
}  # fmt: skip
ERRORS: dict[int | str, dict[str, Any]] = {
    status: {"model": Problems} for status in (*STATUSES.values(), 413, 422)
}
PATTERNS = {"code": r"^[A-Za-z0-9]{1,20}$", "id": ACTIVITY_ID, "member": r"^[0-9]{1,9}$"}
SEQUENCE = r"^[0-9]{1,15}$"
BEARER = HTTPBearer(description="A long random secret of your own making.")


@dataclass(frozen=True)
class Services:
    settings: Settings
    bodies: Bodies
    scheduler: Scheduler
    clerks: Clerks


@dataclass(frozen=True)
class Door:
    """One route. It takes at most `most_bytes` of a `body`, which is named here for OpenAPI."""

    method: str
    route: str
    handler: Callable[["Exchange"], Awaitable[BaseModel | Response]]
    _: KW_ONLY
    summary: str
    answer: type[BaseModel] | None
    body: Any = None
    most_bytes: int = 64 * 2**10

    @property
    def path(self) -> str:
        return f"{API}/{self.route}"


class Exchange:
    """One request, as a handler sees it."""

    def __init__(self, request: Request, door: Door, services: Services) -> None:
        self.request, self.settings, self.clerks = request, services.settings, services.clerks
        self._door, self._services = door, services
        self.chunks: list[bytes] = []
        scheme, _, secret = request.headers.get("authorization", "").partition(" ")
        secret = hashed_secret(secret.strip() if scheme.lower() == "bearer" else "")
        self.names: dict[str, str] = request.path_params
        for name, value in self.names.items():
            if not re.fullmatch(PATTERNS[name], value):
                raise no_room() if name == "code" else _misshapen("path", name, PATTERNS[name])
        sequence = request.query_params.get("sequence") if door.method != "GET" else None
        if sequence is not None and not re.fullmatch(SEQUENCE, sequence):
            raise _misshapen("query", "sequence", SEQUENCE)
        code = self.names.get("code", "").upper()
        self.caller = Caller(code, secret, None if sequence is None else int(sequence))

    async def body(self) -> bytes:
        declared = int(self.request.headers.get("content-length", 0))
        self._require_small(declared)
        await self._services.bodies.read(self.chunks, self.request.receive, declared, is_json=True)
        self._require_small(sum(map(len, self.chunks)))
        return b"".join(self.chunks)

    async def form(self, form: type[Form]) -> Form:
        return filled_in(form, read_json(await self.body()))

    async def run(self, job: Job, body: bytes, query: str = "") -> bytes:
        """Like any job's request: at once if it is light, or else in the lane."""
        call = Call(job.path, [body], query.encode())
        reply = await self._services.scheduler.run(job, call, self.request.receive)
        if reply is None or reply.status != 200:
            raise TurnedAway(reply)
        return b"".join(reply.chunks)

    async def respond(
        self, content: bytes, media_type: str = "application/json", **headers: str
    ) -> Response:
        if len(content) >= GZIP_FROM and "gzip" in self.request.headers.get("accept-encoding", ""):
            content = await asyncio.to_thread(_compressed, content)
            headers["content-encoding"] = "gzip"
        return Response(content, media_type=media_type, headers=headers)

    def _require_small(self, size: int) -> None:
        if size > self._door.most_bytes:
            limit = round(self._door.most_bytes / 2**20, 3)
            message = f"The body is larger than {limit:g} MB. Send fewer points, or less text."
            raise TurnedAway(refused(Refusal("body_too_large", message, limit=limit), 413))


@lru_cache(maxsize=8)  # A whole class fetches the same results.
def _compressed(content: bytes) -> bytes:
    return gzip.compress(content, compresslevel=1)


def _misshapen(place: str, name: str, pattern: str) -> TurnedAway:
    message = f"The {name} in the address must match {pattern}. Correct it."
    return TurnedAway(refused(Refusal("room_address", message, loc=(name,)), place=place))


class RoomRoute(APIRoute):
    """FastAPI routes and documents it. A handler reads the body once it knows who is asking."""

    def __init__(self, door: Door, services: Services) -> None:
        super().__init__(door.path, methods=[door.method], **_documentation(door))
        self._door, self._services = door, services

    async def handle(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["method"] != self._door.method:
            await super().handle(scope, receive, send)  # a 405
            return
        outcome = await self._outcome(Request(scope, receive))
        if isinstance(outcome, Reply):
            await send_reply(outcome, send)
        elif outcome:
            outcome.headers["cache-control"] = "no-store"
            await outcome(scope, receive, send)

    async def _outcome(self, request: Request) -> Response | Reply | None:
        exchange = None
        try:
            exchange = Exchange(request, self._door, self._services)
            answer = await self._door.handler(exchange)
            if isinstance(answer, Response):
                return answer
            return await exchange.respond(answer.model_dump_json().encode())
        except Declined as declined:
            return refused(declined.refusal, STATUSES[declined.reason], place="path")
        except Refusal as refusal:
            return refused(refusal)
        except TurnedAway as turned_away:
            return turned_away.reply
        except Busy:
            message = "The server is busy with other large requests. Try again in a moment."
            return refused(Refusal("busy", message), 503)
        finally:
            if exchange:
                self._services.bodies.release(exchange.chunks)


def _documentation(door: Door) -> dict[str, Any]:
    """What OpenAPI says of the route. FastAPI reads the parameters from a signature."""
    types: dict[str, Any] = {
        name: Annotated[str, Path(pattern=PATTERNS[name])]
        for name in re.findall(r"{(\w+)}", door.route)
    }
    types["secret"] = Annotated[Any, Security(BEARER)]
    if door.body:
        types["body"] = Annotated[door.body, Body()]
    only = inspect.Parameter.KEYWORD_ONLY
    parameters = [inspect.Parameter(name, only, annotation=kind) for name, kind in types.items()]
    if door.method in ("PUT", "DELETE"):
        order = Query(pattern=SEQUENCE, description="Refuses a write that a later one overtook.")
        parameters.append(
            inspect.Parameter("sequence", only, annotation=Annotated[str, order], default=None)
        )

    def endpoint() -> None: ...

    endpoint.__dict__["__signature__"] = inspect.Signature(parameters)
    file = {"response_class": Response, "responses": {200: {"content": {"text/csv": {}}}} | ERRORS}
    return {
        "endpoint": endpoint,
        "response_model": door.answer,
        "tags": ["Rooms"],
        "summary": door.summary,
        "description": inspect.cleandoc(door.handler.__doc__ or ""),
        "operation_id": f"rooms_{door.handler.__name__}",
        **({"responses": ERRORS} if door.answer else file),
    }
