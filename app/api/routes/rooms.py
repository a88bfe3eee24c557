"""Rooms: a live class, or homework."""

import secrets
from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response
from pydantic_core import to_json

from app.api import API
from app.api.addresses import own_addresses
from app.api.bodies import FormBody, RawBody
from app.api.lane.job import Job
from app.api.room_access import (
    STATUSES,
    TEACHER_ONLY,
    ActivityId,
    Database,
    HashedSecret,
    MemberNumber,
    Reader,
    Writer,
    compressed,
    run_job,
)
from app.problems import Problems
from app.rooms import forms, views
from app.rooms.scoring import Submission, score
from app.rooms.sealing import Prepared, Secret, prepare

router = APIRouter(
    prefix=f"{API}/rooms",
    tags=["Rooms"],
    responses={status: {"model": Problems} for status in (*STATUSES.values(), 413, 422)},
    generate_unique_id_function=lambda route: f"rooms_{route.name}",
)
ACTIVITY = "/{code}/activities/{id}"
CSV = {"content": {"text/csv": {"schema": {"type": "string"}}}}

# The routes run these on what the database holds, so they have no address of their own.
PREPARE = Job("rooms/prepare", Secret, prepare, upload=True)
SCORE = Job("rooms/score", Submission, score)
INNER_JOBS = [PREPARE, SCORE]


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
    tag, seen = await database.read(lambda store: store.snapshots.take(caller, known))
    if seen is None:
        return Response(status_code=304, headers={"etag": f'"{tag}"'})
    return await compressed(request, seen.model_dump_json(), etag=f'"{tag}"')


@router.put("/{code}", summary="Rename a room, or change its pace", dependencies=TEACHER_ONLY)
async def change(
    caller: Writer,
    database: Database,
    change: Annotated[forms.RoomChange, Depends(FormBody(forms.RoomChange))],
) -> views.Done:
    await database.write(lambda store: store.teaching.change(caller, change))
    return views.Done(code=caller.code)


@router.delete("/{code}", summary="Remove a room and all that it holds")
async def remove(caller: Writer, database: Database) -> views.Done:
    await database.write(lambda store: store.teaching.remove(caller))
    return views.Done(code=caller.code)


@router.put("/{code}/me", summary="Join, with a name and an id")
async def join(
    caller: Writer, database: Database, me: Annotated[forms.Me, Depends(FormBody(forms.Me))]
) -> views.Member:
    return await database.write(lambda store: store.studying.introduce(caller, me))


@router.put("/{code}/members/{member}", summary="Free an id", dependencies=TEACHER_ONLY)
async def free_id(
    caller: Writer,
    database: Database,
    member: MemberNumber,
    freeing: Annotated[forms.Freeing, Depends(FormBody(forms.Freeing))],
) -> views.Done:
    await database.write(lambda store: store.teaching.free_id(caller, member, freeing.free))
    return views.Done(code=caller.code)


@router.put(ACTIVITY, summary="Set an activity, or move it on", dependencies=TEACHER_ONLY)
async def put_activity(
    request: Request,
    caller: Writer,
    database: Database,
    id: ActivityId,
    body: Annotated[bytes, Depends(RawBody(forms.Activity | forms.Progress, 2 * 2**20))],
) -> views.Done:
    seed = f"seed={secrets.token_hex(16)}"
    ready = Prepared.model_validate_json(await run_job(request, PREPARE, body, seed))
    await database.write(lambda store: store.teaching.put_activity(caller, id, ready))
    return views.Done(code=caller.code)


@router.delete(ACTIVITY, summary="Remove an activity and its answers")
async def remove_activity(caller: Writer, database: Database, id: ActivityId) -> views.Done:
    await database.write(lambda store: store.teaching.remove_activity(caller, id))
    return views.Done(code=caller.code)


@router.put(ACTIVITY + "/answer", summary="Answer, or replace an answer")
async def answer(
    request: Request,
    caller: Writer,
    database: Database,
    id: ActivityId,
    body: Annotated[bytes, Depends(RawBody(forms.Vote | forms.Trained | forms.ByHand))],
) -> views.Entry:
    """It gives the answer as stored, without its E_out or its mark."""
    asked = await database.read(lambda store: store.studying.asked(caller, id))
    given = forms.read_json(body)
    if asked.kind == "challenge":
        # The challenge is JSON already, and may be too large to parse here.
        submission = b'{"shown": %b, "sealed": %b, "student": %b, "answer": %b}' % (
            asked.shown.encode(), asked.sealed.encode(), to_json(caller.secret), to_json(given),
        )  # fmt: skip
        entry = views.Entry.model_validate_json(await run_job(request, SCORE, submission))
    else:
        entry = asked.entry_for(forms.filled_in(forms.Vote, given))
    await database.write(lambda store: store.studying.answer(caller, asked, entry))
    return entry.model_copy(update={"e_out": None})


@router.get(ACTIVITY + "/results", summary="The class's answers", response_model=views.Results)
async def results(request: Request, caller: Reader, database: Database, id: ActivityId) -> Response:
    """For the teacher. Once they are revealed, students get them too, with no names."""
    found = await database.read(lambda store: store.reports.results(caller, id))
    return await compressed(request, found)


@router.get(
    ACTIVITY + "/answers/{member}", summary="One answer, with its points", response_model=views.Work
)
async def work(
    request: Request, caller: Reader, database: Database, id: ActivityId, member: MemberNumber
) -> Response:
    found = await database.read(lambda store: store.reports.work(caller, id, member))
    return await compressed(request, found.model_dump_json())


@router.get(
    "/{code}/activities",
    summary="The activities, to use again",
    response_model=views.SavedActivities,
)
async def saved(request: Request, caller: Reader, database: Database) -> Response:
    found = await database.read(lambda store: store.reports.saved(caller))
    return await compressed(request, found.model_dump_json())


@router.get(
    "/{code}/grades.csv",
    summary="Grades, for Canvas or Moodle",
    response_class=Response,
    responses={200: CSV},
)
async def grades(request: Request, caller: Reader, database: Database) -> Response:
    file = await database.read(lambda store: store.reports.grades(caller))
    name = {"content-disposition": f'attachment; filename="grades-{caller.code}.csv"'}
    return await compressed(request, file, "text/csv", **name)


@router.get(
    "/{code}/addresses", summary="Where students reach this machine", dependencies=TEACHER_ONLY
)
async def addresses(request: Request) -> views.Addresses:
    return own_addresses(request, request.app.state.settings.host)
