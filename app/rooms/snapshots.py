"""All that one caller may see of a room, and a tag that changes when that does."""

from datetime import UTC, datetime
from typing import Any, NamedTuple

from pydantic_core import from_json
from sqlalchemy import and_, bindparam, case, func, select

from app.rooms.caller import Caller, digest
from app.rooms.database import Database
from app.rooms.samples import points_for
from app.rooms.scoring import mark
from app.rooms.tables import activities, answers, members
from app.rooms.views import Snapshot
from app.rooms.visit import Record, Visit, reading
from app.settings import Settings

Fields = dict[str, Any]

# The sealed part is large, and is needed only to draw a student's own sample.
_SEALED = case((activities.c.shown.contains('"own_sample":true'), activities.c.sealed))
_ACTIVITIES = (
    select(*(column for column in activities.c if column.name != "sealed"))
    .where(activities.c.room == bindparam("room"))
    .order_by(activities.c.position)
)
_PUBLISHED = _ACTIVITIES.add_columns(_SEALED.label("sealed")).where(activities.c.state != "draft")
_OWN_ANSWERS = select(answers).filter_by(room=bindparam("room"), member=bindparam("member"))
ROOMS_KEPT = 8


class Published(NamedTuple):
    """An activity as every student has it. `source` is what their own samples are drawn from."""

    activity: Record
    shown: Fields
    source: Fields


class Snapshots:
    def __init__(self, database: Database, settings: Settings) -> None:
        self._database, self._settings = database, settings
        self._kept: dict[tuple[str, str, int], list[Published]] = {}

    def take(self, caller: Caller, known_tags: str) -> tuple[str, Snapshot | None]:
        """No snapshot if its tag is known. The tag is read first, so it is never the newer."""
        with reading(self._database, caller) as visit:
            room = visit.room
            # A student's tag says nothing of the others' answers, or of drafts.
            own = room.writes if visit.is_teacher else room.member_version
            tag = digest(f"{caller.secret} {room.code} {room.version} {own} {room.overdue}")[:24]
            if tag in known_tags:
                return tag, None
            fields = {
                "code": room.code,
                "title": room.title,
                "self_paced": room.self_paced,
                "current": room.current,
                "poll_seconds": self._settings.room_poll_seconds,
            }
            if visit.is_teacher:
                fields |= _for_teacher(visit)
            else:
                fields |= _for_student(visit, self._published(visit))
            return tag, Snapshot.model_validate(fields)

    def _published(self, visit: Visit) -> list[Published]:
        """After each step a whole class asks, so a version is read once. One thread calls this."""
        key = (visit.room.origin, visit.code, visit.room.version)
        if key not in self._kept:
            rows = visit.connection.execute(_PUBLISHED, {"room": visit.code}).all()
            self._kept = dict(list(self._kept.items())[1 - ROOMS_KEPT :])
            self._kept[key] = [Published(row, from_json(row.shown), _source(row)) for row in rows]
        return self._kept[key]


def _source(activity: Record) -> Fields:
    sealed = from_json(activity.sealed or "{}")
    return {name: sealed.get(name) for name in ("dataset", "seed")}


def time_of(seconds: float | None) -> datetime | None:
    return None if seconds is None else datetime.fromtimestamp(seconds, UTC)


def listed_members(visit: Visit) -> list[Fields]:
    query = select(members.c.number.label("member"), members.c.name, members.c.student_id)
    query = query.where(members.c.room == visit.code).order_by(members.c.number)
    return [dict(row) for row in visit.connection.execute(query).mappings()]


def _view(visit: Visit, activity: Record, shown: Fields) -> Fields:
    view = shown | {name: getattr(activity, name) for name in ("id", "kind", "round", "step")}
    return view | {"state": visit.state_of(activity), "due": time_of(activity.due)}


def _for_teacher(visit: Visit) -> Fields:
    in_this_round = and_(
        answers.c.room == activities.c.room,
        answers.c.activity == activities.c.id,
        answers.c.round == activities.c.round,
    )
    answered = select(func.count()).where(in_this_round).scalar_subquery().label("answered")
    query = _ACTIVITIES.add_columns(answered)
    views = [
        _view(visit, activity, from_json(activity.shown))
        | {"right": activity.right_choice, "answered": activity.answered}
        for activity in visit.connection.execute(query, {"room": visit.code}).all()
    ]
    return {
        "role": "teacher",
        "expires": time_of(visit.room.expires),
        "sequence": visit.room.sequence,
        "activities": views,
        "members": listed_members(visit),
    }


def _for_student(visit: Visit, published: list[Published]) -> Fields:
    room = visit.room
    given = visit.connection.execute(_OWN_ANSWERS, {"room": room.code, "member": room.member}).all()
    entries = {(answer.activity, answer.round): answer for answer in given}
    views = []
    for activity, shown, source in published:
        view, is_revealed = _view(visit, activity, shown), activity.state == "revealed"
        if shown.get("own_sample"):
            view |= points_for(visit.caller.secret, shown | source)
        if is_revealed:
            view["right"] = activity.right_choice
        # Once it is revealed, a first vote stands for a student who cast no second.
        rounds = range(activity.round, 0 if is_revealed else activity.round - 1, -1)
        if stored := next(filter(None, (entries.get((activity.id, at)) for at in rounds)), None):
            entry = from_json(stored.entry) | {"sequence": stored.sequence}
            marked = entry | {"mark": mark(entry, activity.right_choice, view.get("goal"))}
            view["answer"] = marked if is_revealed else entry | {"e_out": None}
        views.append(view)
    return {
        "role": "student",
        "sequence": max((answer.sequence for answer in given), default=0),
        "activities": views,
        "me": room.member and {"name": room.name, "student_id": room.student_id},
    }
