"""Rooms: a live class, or homework."""

import secrets
from typing import Annotated
from urllib.parse import urlencode

from fastapi import Depends, Request, Response
from pydantic_core import from_json

from app.api.addresses import own_addresses
from app.api.bodies import FormBody, RawBody
from app.api.lane.job import Job
from app.api.room_access import (
    ACTIVITY,
    TEACHER_ONLY,
    ActivityId,
    Database,
    HashedSecret,
    MemberNumber,
    Reader,
    Teacher,
    Writer,
    compressed,
    room_router,
    run_job,
)
from app.rooms import forms, views
from app.rooms.refusals import ValuesNeeded
from app.rooms.roster_file import RosterQuery, read_roster
from app.rooms.scoring import Submission, score
from app.rooms.sealing import Prepared, Secret, prepare

router = room_router()
MEMBER = "/{code}/members/{member}"
Answer = forms.Vote | forms.Trained | forms.ByHand | forms.Solved | forms.TypedNumber

# The routes run these on what the database holds, so they have no address of their own.
PREPARE = Job("rooms/prepare", Secret, prepare, upload=True)
SCORE = Job("rooms/score", Submission, score)
ROSTER = Job("rooms/roster", RosterQuery, read_roster, upload=True)
INNER_JOBS = [PREPARE, SCORE, ROSTER]


@router.post("", summary="Make a room")
async def create(
    teacher: HashedSecret,
    database: Database,
    room: Annotated[forms.NewRoom, Depends(FormBody(forms.NewRoom))],
) -> views.Done:
    """The caller's secret becomes the teacher's. With the same title, it gives the same room."""
    return views.Done(code=await database.write(lambda store: store.teaching.create(teacher, room)))


@router.get("/{code}", summary="All that the caller may see now", response_model=views.Snapshot)
async def snapshot(request: Request, caller: Reader, database: Database) -> Response:
    """Send the last ETag as `If-None-Match`, and get a 304 while nothing has changed."""
    known = request.headers.get("if-none-match", "")
    tag, seen = await database.poll(caller.code, lambda store: store.snapshots.take(caller, known))
    if seen is None:
        return Response(status_code=304, headers={"etag": f'"{tag}"'})
    return await compressed(request, seen.model_dump_json(), etag=f'"{tag}"')


@router.put("/{code}", summary="Change a room, its roster or its order", dependencies=TEACHER_ONLY)
async def change(
    caller: Teacher,
    database: Database,
    change: Annotated[forms.RoomChange, Depends(FormBody(forms.RoomChange, 2**19))],
) -> views.Done:
    await database.write(lambda store: store.teaching.change(caller, change))
    return views.Done(code=caller.code)


@router.delete("/{code}", summary="Remove a room and all that it holds")
async def remove(caller: Teacher, database: Database) -> views.Done:
    await database.write(lambda store: store.teaching.remove(caller))
    return views.Done(code=caller.code)


@router.put("/{code}/me", summary="Join, with a name and an id")
async def join(
    caller: Writer, database: Database, me: Annotated[forms.Me, Depends(FormBody(forms.Me))]
) -> views.Member:
    return await database.write(lambda store: store.studying.introduce(caller, me))


@router.post(
    "/{code}/roster",
    summary="Read a roster from a file",
    response_model=views.ReadRoster,
    dependencies=TEACHER_ONLY,
)
async def roster(
    request: Request,
    body: Annotated[bytes, Depends(RawBody(None, 2**22))],
    column: str | None = None,
) -> Response:
    """A gradebook's export, or a pasted list. It stores nothing: PUT the result as `roster`."""
    query = urlencode({} if column is None else {"column": column})
    return await compressed(request, await run_job(request, ROSTER, body, query))


@router.put(MEMBER, summary="Correct a member, or give them a new link", dependencies=TEACHER_ONLY)
async def change_member(
    caller: Teacher,
    database: Database,
    member: MemberNumber,
    change: Annotated[forms.MemberChange, Depends(FormBody(forms.MemberChange))],
) -> views.Done:
    await database.write(lambda store: store.teaching.change_member(caller, member, change))
    return views.Done(code=caller.code)


@router.delete(MEMBER, summary="Remove a member and their work")
async def remove_member(caller: Teacher, database: Database, member: MemberNumber) -> views.Done:
    await database.write(lambda store: store.teaching.remove_member(caller, member))
    return views.Done(code=caller.code)


@router.put(ACTIVITY, summary="Set an activity, or move it on", dependencies=TEACHER_ONLY)
async def put_activity(
    request: Request,
    caller: Teacher,
    database: Database,
    id: ActivityId,
    body: Annotated[bytes, Depends(RawBody(forms.Activity | forms.Move, 2 * 2**20))],
) -> views.Done:
    """After an edit, the stored answers are marked again."""
    seed = await database.read(lambda store: store.teaching.kept_seed(caller, id))
    query, expected = f"seed={seed or secrets.token_hex(16)}", dict[str, float]()
    ready = Prepared.model_validate_json(await run_job(request, PREPARE, body, query))
    while True:
        try:
            await database.write(
                lambda store: store.teaching.put_activity(caller, id, ready, expected)
            )
            return views.Done(code=caller.code)
        except ValuesNeeded as needed:
            for owner, submission in needed.submissions.items():
                expected[owner] = from_json(await run_job(request, SCORE, submission))["expected"]


@router.delete(ACTIVITY, summary="Remove an activity and its answers")
async def remove_activity(caller: Teacher, database: Database, id: ActivityId) -> views.Done:
    await database.write(lambda store: store.teaching.remove_activity(caller, id))
    return views.Done(code=caller.code)


@router.put(ACTIVITY + "/answer", summary="Answer, or replace an answer")
async def answer(
    request: Request,
    caller: Writer,
    database: Database,
    id: ActivityId,
    body: Annotated[bytes, Depends(RawBody(Answer))],
) -> views.Entry:
    """It gives the answer as stored, without what must wait for the reveal."""
    given = forms.read_json(body)
    asked = await database.read(lambda store: store.studying.asked(caller, id, given))
    entry = asked.entry or from_json(await run_job(request, SCORE, asked.submission))
    stored = await database.write(lambda store: store.studying.answer(caller, asked, entry))
    return views.Entry.model_validate(stored)


@router.put(
    ACTIVITY + "/marks/{member}",
    summary="Set or excuse one mark, or give more time",
    dependencies=TEACHER_ONLY,
)
async def rule(
    caller: Writer,
    database: Database,
    id: ActivityId,
    member: MemberNumber,
    change: Annotated[forms.RulingChange, Depends(FormBody(forms.RulingChange))],
) -> views.Done:
    await database.write(lambda store: store.teaching.rule(caller, id, member, change))
    return views.Done(code=caller.code)


@router.get(
    "/{code}/addresses", summary="Where students reach this machine", dependencies=TEACHER_ONLY
)
async def addresses(request: Request) -> views.Addresses:
    return own_addresses(request, request.app.state.settings.host)
