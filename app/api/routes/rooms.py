"""Rooms: a live class, or homework."""

import secrets
from collections.abc import Callable
from typing import Any, TypeVar

from fastapi import Response
from pydantic_core import to_json

from app.api.addresses import own_addresses
from app.api.job import Job
from app.api.room_route import Door, Exchange
from app.rooms import forms, views
from app.rooms.scoring import Submission, score
from app.rooms.sealing import Prepared, Secret, prepare

Handler = TypeVar("Handler", bound=Callable[..., Any])

ROOM = "rooms/{code}"
ACTIVITY = ROOM + "/activities/{id}"
DOORS: list[Door] = []

# The handlers run these on what the database holds, so they have no address of their own.
PREPARE = Job(
    "rooms/prepare", Secret, prepare, Prepared, tag="", summary="", example="", upload=True
)
SCORE = Job("rooms/score", Submission, score, views.Entry, tag="", summary="", example="")
INNER_JOBS = [PREPARE, SCORE]


def door(method: str, route: str, summary: str, **options: Any) -> Callable[[Handler], Handler]:
    def listed(handler: Handler) -> Handler:
        DOORS.append(Door(method, route, handler, summary=summary, **options))
        return handler

    return listed


@door("POST", "rooms", "Make a room", body=forms.NewRoom, answer=views.Done)
async def create(exchange: Exchange) -> views.Done:
    """The caller's secret becomes the teacher's. With the same title, it gives the same room."""
    room, teacher = await exchange.form(forms.NewRoom), exchange.caller.secret
    code = await exchange.clerks.write(lambda store: store.teaching.create(teacher, room))
    return views.Done(code=code)


@door("GET", ROOM, "All that the caller may see now", answer=views.Snapshot)
async def snapshot(exchange: Exchange) -> Response:
    """Send the last ETag as `If-None-Match`, and get a 304 while nothing has changed."""
    known = exchange.request.headers.get("if-none-match", "")
    tag, seen = await exchange.clerks.read(
        lambda store: store.snapshots.take(exchange.caller, known)
    )
    if seen is None:
        return Response(status_code=304, headers={"etag": f'"{tag}"'})
    return await exchange.respond(seen.model_dump_json().encode(), etag=f'"{tag}"')


@door("PUT", ROOM, "Rename a room, or change its pace", body=forms.RoomChange, answer=views.Done)
async def change(exchange: Exchange) -> views.Done:
    await _require_teacher(exchange)
    change = await exchange.form(forms.RoomChange)
    await exchange.clerks.write(lambda store: store.teaching.change(exchange.caller, change))
    return _done(exchange)


@door("DELETE", ROOM, "Remove a room and all that it holds", answer=views.Done)
async def remove(exchange: Exchange) -> views.Done:
    await exchange.clerks.write(lambda store: store.teaching.remove(exchange.caller))
    return _done(exchange)


@door("PUT", ROOM + "/me", "Join, with a name and an id", body=forms.Me, answer=views.Member)
async def join(exchange: Exchange) -> views.Member:
    me = await exchange.form(forms.Me)
    return await exchange.clerks.write(lambda store: store.studying.introduce(exchange.caller, me))


@door("PUT", ROOM + "/members/{member}", "Free an id", body=forms.Freeing, answer=views.Done)
async def free_id(exchange: Exchange) -> views.Done:
    await _require_teacher(exchange)
    member, id = int(exchange.names["member"]), (await exchange.form(forms.Freeing)).free
    await exchange.clerks.write(lambda store: store.teaching.free_id(exchange.caller, member, id))
    return _done(exchange)


@door(
    "PUT", ACTIVITY, "Set an activity, or move it on",
    body=forms.Activity | forms.Progress, answer=views.Done, most_bytes=2 * 2**20,
)  # fmt: skip
async def put_activity(exchange: Exchange) -> views.Done:
    await _require_teacher(exchange)
    body, id = await exchange.body(), exchange.names["id"]
    ready = Prepared.model_validate_json(
        await exchange.run(PREPARE, body, f"seed={secrets.token_hex(16)}")
    )
    await exchange.clerks.write(
        lambda store: store.teaching.put_activity(exchange.caller, id, ready)
    )
    return _done(exchange)


@door("DELETE", ACTIVITY, "Remove an activity and its answers", answer=views.Done)
async def remove_activity(exchange: Exchange) -> views.Done:
    id = exchange.names["id"]
    await exchange.clerks.write(lambda store: store.teaching.remove_activity(exchange.caller, id))
    return _done(exchange)


@door(
    "PUT", ACTIVITY + "/answer", "Answer, or replace an answer",
    body=forms.Vote | forms.Trained | forms.ByHand, answer=views.Entry,
)  # fmt: skip
async def answer(exchange: Exchange) -> views.Entry:
    """It gives the answer as stored, without its E_out or its mark."""
    caller, id = exchange.caller, exchange.names["id"]
    asked = await exchange.clerks.read(lambda store: store.studying.asked(caller, id))
    given = forms.read_json(await exchange.body())
    if asked.kind == "challenge":
        # The challenge is JSON already, and may be too large to parse here.
        submission = b'{"shown": %b, "sealed": %b, "student": %b, "answer": %b}' % (
            asked.shown.encode(), asked.sealed.encode(), to_json(caller.secret), to_json(given),
        )  # fmt: skip
        entry = views.Entry.model_validate_json(await exchange.run(SCORE, submission))
    else:
        entry = asked.entry_for(forms.filled_in(forms.Vote, given))
    await exchange.clerks.write(lambda store: store.studying.answer(caller, asked, entry))
    return entry.model_copy(update={"e_out": None})


@door("GET", ACTIVITY + "/results", "The class's answers", answer=views.Results)
async def results(exchange: Exchange) -> Response:
    """For the teacher. Once they are revealed, students get them too, with no names."""
    id = exchange.names["id"]
    found = await exchange.clerks.read(lambda store: store.reports.results(exchange.caller, id))
    return await exchange.respond(found)


@door("GET", ACTIVITY + "/answers/{member}", "One answer, with its points", answer=views.Work)
async def work(exchange: Exchange) -> views.Work:
    id, member = exchange.names["id"], int(exchange.names["member"])
    return await exchange.clerks.read(lambda store: store.reports.work(exchange.caller, id, member))


@door("GET", ROOM + "/activities", "The activities, to use again", answer=views.SavedActivities)
async def saved(exchange: Exchange) -> views.SavedActivities:
    return await exchange.clerks.read(lambda store: store.reports.saved(exchange.caller))


@door("GET", ROOM + "/grades.csv", "Grades, for Canvas or Moodle", answer=None)
async def grades(exchange: Exchange) -> Response:
    file = await exchange.clerks.read(lambda store: store.reports.grades(exchange.caller))
    name = {"content-disposition": f'attachment; filename="grades-{exchange.caller.code}.csv"'}
    return await exchange.respond(file, "text/csv", **name)


@door("GET", ROOM + "/addresses", "Where students reach this machine", answer=views.Addresses)
async def addresses(exchange: Exchange) -> views.Addresses:
    await _require_teacher(exchange)
    return own_addresses(exchange.request, exchange.settings.host)


async def _require_teacher(exchange: Exchange) -> None:
    """Before a body is read, so that a student's costs nothing and gets a 403 whatever it holds."""
    await exchange.clerks.read(lambda store: store.teaching.check(exchange.caller))


def _done(exchange: Exchange) -> views.Done:
    return views.Done(code=exchange.caller.code)
