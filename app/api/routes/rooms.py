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
    ActivityId,
    Anyone,
    Editor,
    HashedSecret,
    MemberNumber,
    Student,
    Teacher,
    room_router,
)
from app.rooms import forms, store
from app.rooms.database_threads import DatabaseThreads
from app.rooms.refusals import ValuesNeeded
from app.rooms.roster_file import RosterQuery, read_roster
from app.rooms.scoring import Submission, score
from app.rooms.sealing import Prepared, Secret, prepare
from app.rooms.views import Addresses, Done, Entry, Member, ReadRoster, Snapshot
from app.schema import read_json

router = room_router()
MEMBER = "/{code}/members/{member}"
Answer = forms.Vote | forms.Trained | forms.ByHand | forms.Solved | forms.TypedNumber
NewRoom = Annotated[forms.NewRoom, Depends(FormBody(forms.NewRoom))]
RoomChange = Annotated[forms.RoomChange, Depends(FormBody(forms.RoomChange, 2**19))]
MemberChange = Annotated[forms.MemberChange, Depends(FormBody(forms.MemberChange))]
RulingChange = Annotated[forms.RulingChange, Depends(FormBody(forms.RulingChange))]
ActivityBody = Annotated[bytes, Depends(RawBody(forms.Activity | forms.Move, 2 * 2**20))]
RosterFile = Annotated[bytes, Depends(RawBody(None, 2**22))]

# The routes run these on what the database holds, so they have no address of their own.
PREPARE = Job("rooms/prepare", Secret, prepare, upload=True)
SCORE = Job("rooms/score", Submission, score)
ROSTER = Job("rooms/roster", RosterQuery, read_roster, upload=True)
INNER_JOBS = [PREPARE, SCORE, ROSTER]


@router.post("", summary="Make a room")
async def create(request: Request, teacher: HashedSecret, room: NewRoom) -> Done:
    """The caller's secret becomes the teacher's. With the same title, it gives the same room."""
    threads: DatabaseThreads = request.app.state.database
    code = await threads.run("write", lambda data: store.teaching.create(data, teacher, room))
    return Done(code=code)


@router.get("/{code}", summary="All that the caller may see now", response_model=Snapshot)
async def snapshot(room: Anyone) -> Response:
    """Send the last ETag as `If-None-Match`, and get a 304 while nothing has changed."""
    known = room.request.headers.get("if-none-match", "")
    tag, seen = await room.run("poll", lambda visit: store.snapshots.take(visit, known))
    if seen is None:
        return Response(status_code=304, headers={"etag": f'"{tag}"'})
    return await room.reply(seen, etag=f'"{tag}"')


@router.put("/{code}", summary="Change a room, its roster or its order")
async def change(room: Editor, change: RoomChange) -> Done:
    return await room.change(lambda visit: store.teaching.change(visit, change))


@router.delete("/{code}", summary="Remove a room and all that it holds")
async def remove(room: Editor) -> Done:
    return await room.change(lambda visit: store.teaching.remove(visit))


@router.put("/{code}/me", summary="Join, with a name and an id")
async def join(room: Student, me: Annotated[forms.Me, Depends(FormBody(forms.Me))]) -> Member:
    return await room.run("write", lambda visit: store.studying.introduce(visit, me))


@router.post("/{code}/roster", summary="Read a roster from a file", response_model=ReadRoster)
async def roster(room: Teacher, body: RosterFile, column: str | None = None) -> Response:
    """A gradebook's export, or a pasted list. It stores nothing: PUT the result as `roster`."""
    query = urlencode({} if column is None else {"column": column})
    return await room.reply(await room.job(ROSTER, body, query))


@router.put(MEMBER, summary="Correct a member, or give them a new link")
async def change_member(room: Editor, member: MemberNumber, change: MemberChange) -> Done:
    return await room.change(lambda visit: store.teaching.change_member(visit, member, change))


@router.delete(MEMBER, summary="Remove a member and their work")
async def remove_member(room: Editor, member: MemberNumber) -> Done:
    return await room.change(lambda visit: store.teaching.remove_member(visit, member))


@router.put(ACTIVITY, summary="Set an activity, or move it on")
async def put_activity(room: Editor, id: ActivityId, body: ActivityBody) -> Done:
    """After an edit, the stored answers are marked again."""
    seed = await room.run("read", lambda visit: store.teaching.kept_seed(visit, id))
    query, expected = f"seed={seed or secrets.token_hex(16)}", dict[str, float]()
    ready = Prepared.model_validate_json(await room.job(PREPARE, body, query))
    while True:
        try:
            return await room.change(lambda visit: store.teaching.put(visit, id, ready, expected))
        except ValuesNeeded as needed:
            for owner, submission in needed.submissions.items():
                expected[owner] = from_json(await room.job(SCORE, submission))["expected"]


@router.delete(ACTIVITY, summary="Remove an activity and its answers")
async def remove_activity(room: Editor, id: ActivityId) -> Done:
    return await room.change(lambda visit: store.teaching.remove_activity(visit, id))


@router.put(ACTIVITY + "/answer", summary="Answer, or replace an answer")
async def answer(
    room: Student, id: ActivityId, body: Annotated[bytes, Depends(RawBody(Answer))]
) -> Entry:
    """It gives the answer as stored, without what must wait for the reveal."""
    given = read_json(body)
    asked = await room.run("read", lambda visit: store.studying.asked(visit, id, given))
    entry = asked.entry or from_json(await room.job(SCORE, asked.submission))
    stored = await room.run("write", lambda visit: store.studying.answer(visit, asked, entry))
    return Entry.model_validate(stored)


@router.put(ACTIVITY + "/marks/{member}", summary="Set or excuse one mark, or give more time")
async def rule(room: Editor, id: ActivityId, member: MemberNumber, change: RulingChange) -> Done:
    return await room.change(lambda visit: store.teaching.rule(visit, id, member, change))


@router.get("/{code}/addresses", summary="Where students reach this machine")
async def addresses(room: Teacher) -> Addresses:
    return own_addresses(room.request, room.request.app.state.settings.host)
