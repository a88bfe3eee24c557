"""What the routes of a room depend on: who is asking, the database, and the scheduler."""

import asyncio
import gzip
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated

from fastapi import APIRouter, Depends, Path, Query, Request, Response
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from pydantic_core import to_json

from app.api import API
from app.api.lane.job import Job, JobInput
from app.api.replies import GZIP_FROM, Rejected, Reply
from app.problems import Problems
from app.rooms import store
from app.rooms.caller import Caller, Role, hashed_secret
from app.rooms.database_threads import DatabaseThreads, Outcome, Use
from app.rooms.forms import ACTIVITY_ID
from app.rooms.refusals import Reason, no_room
from app.rooms.views import Done

STATUSES: dict[Reason, int] = {
    "anonymous": 401, "forbidden": 403, "missing": 404, "conflict": 409, "unavailable": 503,
}  # fmt: skip
ACTIVITY = "/{code}/activities/{id}"
BEARER = HTTPBearer(description="A long random secret of your own making.", auto_error=False)
ORDER = Query(ge=0, lt=10**15, description="Refuses a write that a later one overtook.")
CAREFUL = Query(description="Refuses, as `confirm_needed`, a write that would change marks.")

Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(BEARER)]
Order = Annotated[int | None, ORDER]
ActivityId = Annotated[str, Path(pattern=ACTIVITY_ID)]
MemberNumber = Annotated[int, Path(ge=0, lt=10**9)]


def room_router() -> APIRouter:
    return APIRouter(
        prefix=f"{API}/rooms",
        tags=["Rooms"],
        responses={status: {"model": Problems} for status in (*STATUSES.values(), 413, 422)},
        generate_unique_id_function=lambda route: f"rooms_{route.name}",
    )


@dataclass(frozen=True)
class Access:
    """One request's way into its room."""

    request: Request
    caller: Caller

    async def run(self, use: Use, task: Callable[["store.visit.Visit"], Outcome]) -> Outcome:
        def visit(database: "store.database.Database") -> Outcome:
            with database.transaction() as connection:
                return task(store.visit.Visit(database, connection, self.caller, use == "write"))

        threads: DatabaseThreads = self.request.app.state.database
        return await threads.run(use, visit, self.caller.code)

    async def change(self, task: Callable[["store.visit.Visit"], None]) -> Done:
        await self.run("write", task)
        return Done(code=self.caller.code)

    async def show(self, use: Use, task: Callable[["store.visit.Visit"], object]) -> Response:
        """The task's outcome as JSON, which is written off the loop."""
        return await self.reply(await self.run(use, lambda visit: to_json(task(visit))))

    async def job(self, job: Job, body: bytes, query: str = "") -> bytes:
        """The job's answer, made at once if it is light, or else in the lane."""
        given, request = JobInput(job.path, [body], query.encode()), self.request
        reply: Reply = await request.app.state.scheduler.run(job, given, request.receive)
        if reply.status_code != 200:
            raise Rejected(reply)
        return bytes(reply.body)

    async def csv(self, name: str, file: bytes) -> Response:
        header = {"content-disposition": f'attachment; filename="{name}.csv"'}
        return await self.reply(file, "text/csv", **header)

    async def reply(
        self, content: bytes, media_type: str = "application/json", **headers: str
    ) -> Response:
        if len(content) >= GZIP_FROM and "gzip" in self.request.headers.get("accept-encoding", ""):
            content = await asyncio.to_thread(_gzipped, content)
            headers["content-encoding"] = "gzip"
        return Response(content, media_type=media_type, headers=headers)


@lru_cache(maxsize=8)  # A whole class fetches the same results.
def _gzipped(content: bytes) -> bytes:
    return gzip.compress(content, compresslevel=1)


def _caller(
    code: str, bearer: Bearer, role: Role, sequence: int | None = None, is_careful: bool = False
) -> Caller:
    secret = hashed_secret(bearer.credentials if bearer else "")
    if not re.fullmatch(r"[A-Za-z0-9]{1,20}", code):
        raise no_room()
    return Caller(code.upper(), secret, role, sequence, is_careful)


# These are async, or FastAPI would run each in a thread.
async def _secret(bearer: Bearer) -> str:
    return hashed_secret(bearer.credentials if bearer else "")


async def _anyone(request: Request, code: str, bearer: Bearer) -> Access:
    return Access(request, _caller(code, bearer, "anyone"))


async def _student(request: Request, code: str, bearer: Bearer, sequence: Order = None) -> Access:
    return Access(request, _caller(code, bearer, "student", sequence))


async def _teacher(request: Request, code: str, bearer: Bearer) -> Access:
    return await _editor(request, code, bearer)


async def _editor(
    request: Request,
    code: str,
    bearer: Bearer,
    sequence: Order = None,
    careful: Annotated[bool, CAREFUL] = False,
) -> Access:
    """It visits before the body is read, so a student's costs nothing and always gets a 403."""
    room = Access(request, _caller(code, bearer, "teacher", sequence, careful))
    await room.run("read", lambda visit: None)
    return room


HashedSecret = Annotated[str, Depends(_secret)]
Anyone = Annotated[Access, Depends(_anyone)]
Student = Annotated[Access, Depends(_student)]
Teacher = Annotated[Access, Depends(_teacher)]
Editor = Annotated[Access, Depends(_editor)]  # the teacher, writing
