"""What a student changes."""

from dataclasses import dataclass
from typing import Any

from pydantic_core import to_json
from sqlalchemy import bindparam, delete, insert

from app.rooms import forms, membership
from app.rooms.forms import Fields, filled_in
from app.rooms.mark_sheet import MarkSheet
from app.rooms.marks import Activity, Given, is_late
from app.rooms.refusals import Declined, conflict, superseded
from app.rooms.scoring import submission
from app.rooms.student_view import next_try, own_entry
from app.rooms.tables import answers
from app.rooms.views import Member
from app.rooms.visit import Visit

FORMS: dict[str, type[forms.InRound]] = {
    "poll": forms.Vote, "lesson": forms.Vote, "number": forms.TypedNumber, "exercise": forms.Solved,
}  # fmt: skip
_KEY: Fields = {column.name: bindparam(column.name) for column in answers.primary_key}
_TAKE_ANSWER = delete(answers).where(answers.c.reveals >= _KEY.pop("reveals")).filter_by(**_KEY)
_ADD_ANSWER = insert(answers)


@dataclass(frozen=True)
class Asked:
    """An activity as it was when an answer arrived, with the `entry` or the `submission` for it."""

    activity: Activity
    sealed: str
    attempt: int
    entry: Fields | None = None
    submission: bytes = b""


def introduce(visit: Visit, me: forms.Me) -> Member:
    room, given = visit.room, me.model_fields_set
    number = membership.admit(visit)
    written = me.student_id if "student_id" in given else room.student_id
    key = membership.id_key(written)
    if room.has_roster and not key:
        raise membership.id_needed()
    if key != membership.id_key(room.student_id) and room.member is not None:
        _require_free_hand(visit)
    if "student_id" in given:
        membership.give_id(visit, membership.numbered(visit, number), written)
    membership.change(visit, number, name=(me.name or None) if "name" in given else room.name)
    return Member.model_validate(membership.numbered(visit, number)._mapping)


def asked(visit: Visit, id: str, answer: Any) -> Asked:
    activity, sheet, member = _arrive(visit, id)
    given = sheet.given(activity, member)
    named = answer.get("try") if isinstance(answer, dict) else None
    if told := _told(given, named):
        return Asked(activity, "", told.attempt, told.entry)
    _require_open(visit, activity, sheet)
    form = filled_in(FORMS[activity.kind], answer) if activity.kind in FORMS else forms.InRound()
    if form.round not in (None, activity.round):
        raise _not_open()
    sealed, attempt = visit.sealed(id), _attempt(activity, given, named, member)
    if not isinstance(form, forms.Vote):
        owner = visit.room.sample or visit.caller.secret
        work = submission(activity, sealed, owner, answer, attempt)
        return Asked(activity, sealed, attempt, submission=work)
    if form.choice >= activity.choice_count:
        raise forms.no_such_choice(activity.choice_count).at("choice")
    return Asked(activity, sealed, attempt, {"choice": form.choice})


def answer(visit: Visit, asked: Asked, entry: Fields) -> Fields:
    """The teacher may have moved on while the answer was scored, so all is checked again."""
    activity, sheet, member = _arrive(visit, asked.activity.id)
    given, ruling = sheet.given(activity, member), sheet.ruling(activity, member)
    if told := _told(given, asked.attempt):
        return own_entry(told.entry, is_late=is_late(activity, told.reveals, ruling))
    _require_open(visit, activity, sheet)
    now = activity.round, activity.basis, visit.sealed(activity.id)
    if now != (asked.activity.round, asked.activity.basis, asked.sealed):
        raise _not_open()
    stored = max((each.sequence for each in given if each.round == activity.round), default=0)
    sequence = stored if visit.caller.sequence is None else visit.caller.sequence
    if sequence < stored:
        raise superseded()
    if activity.kind == "exercise" and visit.room.self_paced:
        entry = entry | {"told": True}
    member = membership.admit(visit)
    reveals = 0 if ruling.has_time(visit.caller.arrived) else activity.reveals
    key = {"room": visit.code, "activity": activity.id, "member": member}
    key |= {"round": activity.round, "reveals": reveals, "attempt": asked.attempt}
    visit.connection.execute(_TAKE_ANSWER, key)
    row = key | {"sequence": sequence, "entry": to_json(entry).decode()}
    visit.connection.execute(_ADD_ANSWER, row)
    membership.change(visit, member)
    return own_entry(entry, is_late=is_late(activity, reveals, ruling))


def _arrive(visit: Visit, id: str) -> tuple[Activity, MarkSheet, int]:
    """A newcomer has the number 0, which no member has."""
    membership.require_open_door(visit)
    member = visit.room.member or 0
    return visit.activity(id), MarkSheet(visit, activity=id, member=member), member


def _told(given: list[Given], attempt: object) -> Given | None:
    """A try whose result the student has been told cannot be replaced."""
    return next(
        (each for each in given if each.attempt == attempt and each.entry.get("told")), None
    )


def _attempt(activity: Activity, given: list[Given], named: object, member: int) -> int:
    is_exercise = activity.kind == "exercise"
    if (attempt := next_try(activity, given) if is_exercise else 1) is None:
        message = "This exercise is finished: you have solved it, or used all your tries."
        raise conflict("no_tries_left", message)
    is_own = is_exercise or (activity.kind == "number" and activity.shown.get("own_sample"))
    if is_own and (named not in (None, attempt) or not member):
        message = "You have not been given the numbers for this try. Join, and fetch them first."
        raise conflict("try_unknown", message)
    return attempt


def _not_open() -> Declined:
    message = "This is not open for answers, so the answer was not stored."
    return conflict("activity_not_open", message)


def _require_open(visit: Visit, activity: Activity, sheet: MarkSheet) -> None:
    room = visit.room
    if sheet.state(activity, room.member) != "open" or activity.kind == "setup":
        raise _not_open()
    if not visit.may_answer:
        raise membership.not_on_roster() if room.student_id else membership.id_needed()


def _require_free_hand(visit: Visit) -> None:
    if membership.is_id_fixed(visit, MarkSheet(visit, member=visit.room.member), visit.plan()):
        message = "Your answers are on record, so only the teacher can change your student id now."
        raise conflict("student_id_fixed", message, loc=membership.AT_THE_ID)
