"""What the routes of a room depend on: who is asking, the database, and the scheduler."""

import asyncio
import gzip
import re
from dataclasses import replace
from functools import lru_cache
from typing import Annotated

from fastapi import APIRouter, Depends, Path, Query, Request, Response
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from app.api import API
from app.api.lane.job import Job, JobInput
from app.api.replies import GZIP_FROM, Rejected, Reply
from app.problems import Problems
from app.rooms.caller import Caller, hashed_secret
from app.rooms.database_threads import DatabaseThreads
from app.rooms.forms import ACTIVITY_ID
from app.rooms.refusals import Reason, no_room

STATUSES: dict[Reason, int] = {
    "anonymous": 401, "forbidden": 403, "missing": 404, "conflict": 409, "unavailable": 503,
}  # fmt: skip
ACTIVITY = "/{code}/activities/{id}"
BEARER = HTTPBearer(description="A long random secret of your own making.", auto_error=False)
ORDER = Query(ge=0, lt=10**15, description="Refuses a write that a later one overtook.")
CAREFUL = Query(description="Refuses, as `confirm_needed`, a write that would change marks.")

Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(BEARER)]
ActivityId = Annotated[str, Path(pattern=ACTIVITY_ID)]
MemberNumber = Annotated[int, Path(ge=0, lt=10**9)]


def room_router() -> APIRouter:
    return APIRouter(
        prefix=f"{API}/rooms",
        tags=["Rooms"],
        responses={status: {"model": Problems} for status in (*STATUSES.values(), 413, 422)},
        generate_unique_id_function=lambda route: f"rooms_{route.name}",
    )


# These are async, or FastAPI would run each in a thread.
async def _secret(bearer: Bearer) -> str:
    return hashed_secret(bearer.credentials if bearer else "")


async def _database(request: Request) -> DatabaseThreads:
    threads: DatabaseThreads = request.app.state.database
    return threads


async def _reader(code: str, bearer: Bearer) -> Caller:
    secret = await _secret(bearer)
    if not re.fullmatch(r"[A-Za-z0-9]{1,20}", code):
        raise no_room()
    return Caller(code.upper(), secret)


HashedSecret = Annotated[str, Depends(_secret)]
Database = Annotated[DatabaseThreads, Depends(_database)]
Reader = Annotated[Caller, Depends(_reader)]


async def _writer(caller: Reader, sequence: Annotated[int | None, ORDER] = None) -> Caller:
    return replace(caller, sequence=sequence)


async def _careful_writer(
    caller: Annotated[Caller, Depends(_writer)], careful: Annotated[bool, CAREFUL] = False
) -> Caller:
    return replace(caller, is_careful=careful)


async def _require_teacher(caller: Reader, database: Database) -> None:
    await database.read(lambda store: store.teaching.check(caller))


Writer = Annotated[Caller, Depends(_writer)]
Teacher = Annotated[Caller, Depends(_careful_writer)]
# It comes before the body is read, so a student's costs nothing and gets a 403 whatever it holds.
TEACHER_ONLY = [Depends(_require_teacher)]


async def run_job(request: Request, job: Job, body: bytes, query: str = "") -> bytes:
    """The job's answer, made at once if it is light, or else in the lane."""
    given = JobInput(job.path, [body], query.encode())
    reply: Reply = await request.app.state.scheduler.run(job, given, request.receive)
    if reply.status_code != 200:
        raise Rejected(reply)
    return bytes(reply.body)


async def compressed(
    request: Request, content: bytes | str, media_type: str = "application/json", **headers: str
) -> Response:
    """For an answer that may be large."""
    content = content.encode() if isinstance(content, str) else content
    if len(content) >= GZIP_FROM and "gzip" in request.headers.get("accept-encoding", ""):
        content = await asyncio.to_thread(_gzipped, content)
        headers["content-encoding"] = "gzip"
    return Response(content, media_type=media_type, headers=headers)


@lru_cache(maxsize=8)  # A whole class fetches the same results.
def _gzipped(content: bytes) -> bytes:
    return gzip.compress(content, compresslevel=1)
