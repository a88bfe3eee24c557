"""All that one caller may see of a room, and a tag that changes when that does."""

from dataclasses import replace
from typing import Any

from sqlalchemy import and_, bindparam, func, select

from app.rooms import marks, membership
from app.rooms.caller import Caller, digest
from app.rooms.database import Database
from app.rooms.mark_sheet import MarkSheet
from app.rooms.marks import Ruling
from app.rooms.refusals import no_activity
from app.rooms.student_view import Published, common_view, student_view, time_of
from app.rooms.tables import activities, answers
from app.rooms.views import ActivityView, Snapshot
from app.rooms.visit import Visit, reading
from app.settings import Settings

Fields = dict[str, Any]

_IN_THIS_ROUND = and_(
    answers.c.room == activities.c.room,
    answers.c.activity == activities.c.id,
    answers.c.round == activities.c.round,
)
_ANSWERED = select(
    activities.c.id,
    select(func.count(answers.c.member.distinct())).where(_IN_THIS_ROUND).scalar_subquery(),
).where(activities.c.room == bindparam("room"))
ROOMS_KEPT = 8


class Snapshots:
    def __init__(self, database: Database, settings: Settings) -> None:
        self._database, self._settings = database, settings
        self._kept: dict[tuple[str, str, int], list[Published]] = {}

    def take(self, caller: Caller, known_tags: str) -> tuple[str, Snapshot | None]:
        """No snapshot if its tag is known. The tag is read first, so it is never the newer."""
        with reading(self._database, caller) as visit:
            room = visit.room
            # A student's tag says nothing of the others' answers, or of drafts.
            own = room.writes if visit.is_teacher else (room.member, room.member_version)
            tag = digest(f"{caller.secret} {room.code} {room.version} {own} {room.overdue}")[:24]
            if tag in known_tags:
                return tag, None
            names = ("code", "title", "self_paced", "locked", "has_roster", "current")
            fields = {name: getattr(room, name) for name in names}
            fields["poll_seconds"] = self._settings.room_poll_seconds
            if visit.is_teacher:
                fields |= _for_teacher(visit)
            elif visit.is_outside:
                fields |= _for_student(visit, []) | {"current": None}
            else:
                fields |= _for_student(visit, self._published(visit))
            return tag, Snapshot.model_validate(fields)

    def one(self, caller: Caller, id: str, state: str = "open") -> ActivityView:
        """A student's own view. The teacher gets that of a student who has not answered."""
        with reading(self._database, caller) as visit:
            if not visit.is_teacher:
                seen = _for_student(visit, [] if visit.is_outside else self._published(visit))
                if view := next((each for each in seen["activities"] if each["id"] == id), None):
                    return ActivityView.model_validate(view)
                raise no_activity()
            activity = replace(visit.activity(id), state=state, reveals=0)
            view = student_view(Published.of(visit, activity), ("preview", 0), [], Ruling(), -1)
            return ActivityView.model_validate(view)

    def _published(self, visit: Visit) -> list[Published]:
        """After each step a whole class asks, so a version is read once. One thread calls this."""
        key = (visit.room.origin, visit.code, visit.room.version)
        if key not in self._kept:
            plan = [Published.of(visit, each) for each in visit.plan() if each.state != "draft"]
            others = [(old, kept) for old, kept in self._kept.items() if old[:2] != key[:2]]
            self._kept = dict([*others[1 - ROOMS_KEPT :], (key, plan)])
        return self._kept[key]


def _for_teacher(visit: Visit) -> Fields:
    room, everyone = visit.room, membership.everyone(visit)
    plan = visit.plan()
    answered = dict(visit.connection.execute(_ANSWERED, {"room": room.code}).all())
    views = [
        common_view(activity)
        | {name: getattr(activity, name) for name in ("right", "explanation", "bars")}
        | {
            "state": marks.state_for(activity, Ruling(), visit.caller.arrived),
            "answered": answered.get(activity.id, 0),
            "late": (activity.state != "revealed" and activity.reveals > activity.forgiven) or None,
            "count_late": activity.forgiven > 0 or None,
        }
        for activity in plan
    ]
    return {
        "role": "teacher",
        "expires": time_of(room.expires),
        "sequence": room.sequence,
        "place": room.place,
        "activities": views,
        "members": [membership.described(visit, each) for each in everyone if each.joined],
        "absent": [membership.described(visit, each) for each in everyone if not each.joined],
    }


def _for_student(visit: Visit, published: list[Published]) -> Fields:
    room, member, now = visit.room, visit.room.member or 0, visit.caller.arrived
    sheet, plan = MarkSheet(visit, member=member), [each.activity for each in published]
    student = (room.sample, member) if member and visit.may_answer else None
    views = [
        student_view(each, student, sheet.given(task, member), sheet.ruling(task, member), now)
        for each, task in zip(published, plan, strict=True)
    ]
    me = {"name": room.name, "student_id": room.student_id}
    return {
        "role": "student",
        "sequence": max(
            (each.sequence for given in sheet.answers.values() for each in given), default=0
        ),
        "activities": views,
        "me": room.member and me | {"id_fixed": membership.is_id_fixed(visit, sheet, plan) or None},
    }
