"""What a student changes."""

import unicodedata
from dataclasses import dataclass
from typing import Any

from pydantic_core import from_json
from sqlalchemy import bindparam, delete, func, insert, select, update

from app.rooms.caller import Caller
from app.rooms.database import Database
from app.rooms.forms import Me, Vote, no_such_choice
from app.rooms.refusals import Declined, superseded
from app.rooms.tables import answers, members
from app.rooms.views import Entry, Member
from app.rooms.visit import Record, Visit, reading, writing
from app.settings import Settings
from linear_lab.messages import Refusal

_KEY: dict[str, Any] = {column.name: bindparam(column.name) for column in answers.primary_key}
_TAKE_ANSWER = delete(answers).filter_by(**_KEY)
_SEQUENCE = select(answers.c.sequence).filter_by(**_KEY)
_ADD_ANSWER = insert(answers)
_CHANGE_MEMBER = (
    update(members)
    .filter_by(room=bindparam("code"), number=bindparam("member"))
    .values(version=members.c.version + 1)
)


@dataclass(frozen=True)
class Asked:
    """An open activity, as it was when the answer to it arrived."""

    id: str
    kind: str
    round: int
    basis: str
    shown: str
    sealed: str

    def entry_for(self, vote: Vote) -> Entry:
        if vote.round not in (None, self.round):
            raise _not_open()
        if vote.choice >= (count := choice_count(from_json(self.shown))):
            raise no_such_choice(count).at("choice")
        return Entry(choice=vote.choice)


def choice_count(shown: dict[str, Any]) -> int:
    return len(shown["choices"]) if "choices" in shown else int(shown.get("options", 0))


def plain_id(student_id: str) -> str:
    """Without what cannot be seen, and with a Chinese keyboard's wide letters made narrow."""
    letters = unicodedata.normalize("NFKC", student_id)
    return "".join(letter for letter in letters if unicodedata.category(letter) != "Cf").strip()


def id_key(student_id: str) -> str:
    return plain_id(student_id).casefold()


class Studying:
    def __init__(self, database: Database, settings: Settings) -> None:
        self._database, self._settings = database, settings

    def introduce(self, caller: Caller, me: Me) -> Member:
        with writing(self._database, caller) as visit:
            visit.require_student()
            number, given = self._member(visit), me.model_fields_set
            name = (me.name or None) if "name" in given else visit.room.name
            written = me.student_id if "student_id" in given else visit.room.student_id
            student_id = plain_id(written or "") or None
            key = student_id and id_key(student_id)
            holder = select(members.c.number).where(members.c.room == visit.code)
            if key and visit.connection.scalar(holder.filter_by(id_key=key)) not in (None, number):
                message = (
                    "This student id is in use. If it is yours, open your private link from the "
                    "other device, or ask the teacher to free it."
                )
                refusal = Refusal("student_id_taken", message, loc=("body", "student_id"))
                raise Declined("conflict", refusal)
            _change(visit, number, name=name, student_id=student_id, id_key=key)
            return Member(name=name, student_id=student_id)

    def asked(self, caller: Caller, id: str) -> Asked:
        with reading(self._database, caller) as visit:
            activity = _open_activity(visit, id)
            return Asked(
                id, activity.kind, activity.round, activity.basis, activity.shown, activity.sealed
            )

    def answer(self, caller: Caller, asked: Asked, entry: Entry) -> None:
        """The teacher may have moved on while the answer was scored, so all is checked again."""
        with writing(self._database, caller) as visit:
            activity = _open_activity(visit, asked.id)
            if (activity.round, activity.basis, activity.sealed) != (
                asked.round, asked.basis, asked.sealed
            ):  # fmt: skip
                raise _not_open()
            number = self._member(visit)
            key = {"room": visit.code, "activity": asked.id, "member": number, "round": asked.round}
            stored = visit.connection.scalar(_SEQUENCE, key) or 0
            sequence = stored if caller.sequence is None else caller.sequence
            if sequence < stored:
                raise superseded()
            visit.connection.execute(_TAKE_ANSWER, key)
            row = key | {"sequence": sequence, "entry": entry.model_dump_json()}
            visit.connection.execute(_ADD_ANSWER, row)
            _change(visit, number)

    def _member(self, visit: Visit) -> int:
        """The caller's number in the room, which they join if they are new."""
        if visit.room.member is not None:
            return int(visit.room.member)
        count = visit.connection.scalar(select(func.count()).where(members.c.room == visit.code))
        number, limit = (count or 0) + 1, self._settings.max_members
        if number > limit:
            message = f"This room has its limit of {limit:,} students. Ask the teacher for another."
            raise Declined("conflict", Refusal("room_full", message, limit=limit))
        row = {"room": visit.code, "number": number, "secret": visit.caller.secret, "version": 0}
        visit.connection.execute(insert(members), row)
        return number


def _change(visit: Visit, number: int, **values: object) -> None:
    visit.connection.execute(_CHANGE_MEMBER, {"code": visit.code, "member": number, **values})


def _not_open() -> Declined:
    message = "This is not open for answers, so the answer was not stored."
    return Declined("conflict", Refusal("activity_not_open", message))


def _open_activity(visit: Visit, id: str) -> Record:
    visit.require_student()
    activity = visit.activity(id)
    if visit.state_of(activity) != "open" or activity.kind == "setup":
        raise _not_open()
    if visit.room.self_paced and not visit.room.student_id:
        message = "Homework is marked by student id. Give yours first."
        raise Declined("conflict", Refusal("student_id_needed", message))
    return activity
