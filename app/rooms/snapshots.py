"""All that one caller may see of a room, and a tag that changes when that does."""

from dataclasses import replace

from pydantic_core import to_json
from sqlalchemy import and_, bindparam, func, select

from app.rooms import marks, membership
from app.rooms.caller import digest
from app.rooms.forms import Fields
from app.rooms.mark_sheet import MarkSheet
from app.rooms.marks import Ruling
from app.rooms.refusals import no_activity
from app.rooms.student_view import Published, common_view, student_view, time_of
from app.rooms.tables import activities, answers
from app.rooms.views import ActivityView, Snapshot
from app.rooms.visit import Visit

_IN_THIS_ROUND = and_(
    answers.c.room == activities.c.room,
    answers.c.activity == activities.c.id,
    answers.c.round == activities.c.round,
)
_ANSWERED = select(
    activities.c.id,
    select(func.count(answers.c.member.distinct())).where(_IN_THIS_ROUND).scalar_subquery(),
).where(activities.c.room == bindparam("room"))


def take(visit: Visit, known_tags: str) -> tuple[str, bytes | None]:
    """As JSON, or none if its tag is known. The tag is read first, so it is never the newer."""
    room = visit.room
    # A student's tag says nothing of the others' answers, or of drafts.
    own = room.writes if visit.is_teacher else (room.member, room.member_version)
    tag = digest(f"{visit.caller.secret} {room.code} {room.version} {own} {room.overdue}")[:24]
    if tag in known_tags:
        return tag, None
    names = ("code", "title", "self_paced", "locked", "has_roster", "current")
    fields = {name: getattr(room, name) for name in names}
    fields["poll_seconds"] = visit.settings.room_poll_seconds
    fields |= _for_teacher(visit) if visit.is_teacher else _for_student(visit)
    return tag, to_json(Snapshot.model_validate(fields))


def one(visit: Visit, id: str, state: str = "open") -> ActivityView:
    """A student's own view. The teacher gets that of a student who has not answered."""
    if not visit.is_teacher:
        for view in _for_student(visit)["activities"]:
            if view["id"] == id:
                return ActivityView.model_validate(view)
        raise no_activity()
    activity = replace(visit.activity(id), state=state, reveals=0)
    view = student_view(Published.of(visit, activity), "preview", [], Ruling(), -1)
    return ActivityView.model_validate(view)


def _for_teacher(visit: Visit) -> Fields:
    room, everyone = visit.room, membership.everyone(visit)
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
        for activity in visit.plan()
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


def _published(visit: Visit) -> list[Published]:
    return [Published.of(visit, each) for each in visit.plan() if each.state != "draft"]


def _for_student(visit: Visit) -> Fields:
    published = [] if visit.is_outside else visit.kept("plan", lambda: _published(visit))
    room, member, now = visit.room, visit.room.member or 0, visit.caller.arrived
    sheet, plan = MarkSheet(visit, member=member), [each.activity for each in published]
    owner = room.sample if visit.may_answer else None
    views = [
        student_view(each, owner, sheet.given(task, member), sheet.ruling(task, member), now)
        for each, task in zip(published, plan, strict=True)
    ]
    me = {"name": room.name, "student_id": room.student_id}
    me["member"] = None if room.name or room.student_id else room.member  # as the teacher sees them
    return {
        "role": "student",
        "current": None if visit.is_outside else room.current,
        "sequence": max(
            (each.sequence for given in sheet.answers.values() for each in given), default=0
        ),
        "activities": views,
        "me": room.member and me | {"id_fixed": membership.is_id_fixed(visit, sheet, plan) or None},
    }
