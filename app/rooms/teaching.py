"""What a teacher changes."""

import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from pydantic_core import from_json
from sqlalchemy import Connection, bindparam, delete, exists, insert, select, update

from app.rooms import membership, planning
from app.rooms.caller import Caller, digest
from app.rooms.database import Database, lock_everything, remove_expired
from app.rooms.forms import SCREEN, MemberChange, NewRoom, RoomChange, RulingChange
from app.rooms.mark_sheet import MarkSheet
from app.rooms.marks import Ruling
from app.rooms.refusals import Declined, conflict, no_activity, superseded
from app.rooms.sealing import Prepared
from app.rooms.tables import activities, members, rooms, rulings
from app.rooms.visit import Visit, reading, writing
from app.settings import Settings
from linear_lab.messages import Refusal

# No vowels, so a code spells no word, and nothing that is misread from the back of a hall.
CODE_LETTERS, CODE_LENGTH = "CDFGHJKMNPQRTVWX34679", 6
DAY = 86_400
CONCERNS = {
    "marks": "This would change or remove {count:,} marks.",
    "due_past": "That due time has passed.",
    "before_due": "Students still have time to answer this.",
}


class Teaching:
    def __init__(self, database: Database, settings: Settings) -> None:
        self._database, self._settings = database, settings

    def create(self, teacher: str, room: NewRoom) -> str:
        """The room's code. The same secret and title give the same room again."""
        key = self._settings.teacher_key
        if key and digest(room.teacher_key or "") != digest(key.get_secret_value()):
            message = "This server makes rooms only with its teacher key. Ask whoever runs it."
            raise Declined(
                "forbidden", Refusal("teacher_key", message, loc=("body", "teacher_key"))
            )
        origin, limit = digest(f"{teacher} {room.title}"), self._settings.max_rooms
        with self._database.transaction(may_create=True) as connection:
            lock_everything(connection)
            remove_expired(connection)
            if made := connection.scalar(select(rooms.c.code).where(rooms.c.origin == origin)):
                return str(made)
            taken = set(connection.scalars(select(rooms.c.code)))
            if len(taken) >= limit and not _remove_an_unused_room(connection):
                message = f"This server has its limit of {limit:,} rooms. Delete one first."
                raise conflict("too_many_rooms", message, limit=limit)
            while (
                code := "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
            ) in taken:
                pass
            connection.execute(
                insert(rooms).values(
                    code=code, teacher=teacher, origin=origin, version=0, writes=0, sequence=0,
                    title=room.title, self_paced=room.self_paced, expires=self._expiry(),
                )
            )  # fmt: skip
            return code

    def check(self, caller: Caller) -> None:
        with reading(self._database, caller) as visit:
            visit.require_teacher()

    def kept_seed(self, caller: Caller, id: str) -> str | None:
        """With it, a number or an exercise that is edited draws the same numbers again."""
        with reading(self._database, caller) as visit:
            found = visit.find_activity(id)
            is_kept = found and found.kind in ("number", "exercise")
            return from_json(visit.sealed(id)).get("seed") if is_kept else None

    def change(self, caller: Caller, change: RoomChange) -> None:
        has_roster = "roster" in change.model_fields_set
        with self._writing(caller if has_roster else replace(caller, is_careful=False)) as visit:
            if has_roster:
                membership.set_roster(visit, change.roster or [], self._settings.max_members)
            if change.order:
                _reorder(visit, change.order)
            visit.tell_students(**change.model_dump(exclude={"roster", "order"}, exclude_none=True))

    def remove(self, caller: Caller) -> None:
        with self._writing(caller) as visit:
            visit.connection.execute(delete(rooms).where(rooms.c.code == visit.code))

    def change_member(self, caller: Caller, number: int, change: MemberChange) -> None:
        with self._writing(caller, member=number) as visit:
            member, given = membership.numbered(visit, number), change.model_fields_set
            if change.secret:
                secret = digest(change.secret)
                holder = membership.find(visit, secret=secret)
                if secret == visit.room.teacher or (holder and holder.number != number):
                    raise conflict("secret_taken", "Someone here has this secret. Make a new one.")
                membership.change(visit, number, secret=secret, joined=True)
            elif not member.joined:
                raise conflict("member_absent", "They have not joined. Correct the roster instead.")
            if "student_id" in given:
                membership.give_id(visit, member, change.student_id)
            elif change.free and membership.id_key(change.free) == member.id_key:
                membership.give_id(visit, member, None)
            if "name" in given:
                membership.rename(visit, number, change.name)

    def remove_member(self, caller: Caller, number: int) -> None:
        with self._writing(caller, member=number) as visit:
            if member := membership.find(visit, number=number):
                membership.remove(visit, member)
                visit.tell_students()  # The results that they were shown may have held this one's.

    def rule(self, caller: Caller, id: str, number: int, change: RulingChange) -> None:
        with self._writing(caller, activity=id, member=number) as visit:
            activity, _ = visit.activity(id), membership.numbered(visit, number)
            changes = change.model_dump(exclude_unset=True)
            if self._due_in(changes) is not None:
                changes["forgiven"] = activity.reveals
            ruling = MarkSheet(visit, activity=id, member=number).ruling(activity, number)
            key = {"room": visit.code, "activity": id, "member": number}
            visit.connection.execute(delete(rulings).filter_by(**key))
            if (ruling := ruling._replace(**changes)) != Ruling():
                visit.connection.execute(insert(rulings), key | ruling._asdict())
            membership.change(visit, number)

    def put_activity(
        self, caller: Caller, id: str, prepared: Prepared, expected: dict[str, float]
    ) -> None:
        """Raises `ValuesNeeded` until `expected` has the right values that it asks for."""
        with self._writing(caller, activity=id) as visit:
            if (due := self._due_in(prepared.progress)) is not None and due <= caller.arrived:
                visit.concerns.append("due_past")
            planning.put(visit, id, prepared, expected)
            if prepared.content or prepared.progress.get("workspace"):
                planning.require_space(visit, self._settings.max_activities)

    def remove_activity(self, caller: Caller, id: str) -> None:
        with self._writing(caller, activity=id) as visit:
            planning.remove(visit, id)

    def _expiry(self) -> float:
        return time.time() + self._settings.room_days * DAY

    def _due_in(self, changes: dict[str, Any]) -> float | None:
        due, days = changes.get("due"), self._settings.room_days
        if due is not None and not 0 <= due <= self._expiry():
            message = f"A due time must be after 1970, and within the room's {days:g} days."
            raise Refusal("due_range", message, loc=("due",), days=days)
        return due

    @contextmanager
    def _writing(self, caller: Caller, **touched: str | int) -> Iterator[Visit]:
        """A careful write is tried, and undone if it changed a mark or raised another concern."""
        with writing(self._database, caller) as visit:
            visit.require_teacher()
            sequence = visit.room.sequence if caller.sequence is None else caller.sequence
            if sequence < visit.room.sequence:
                raise superseded()
            visit.change_room(sequence=sequence, expires=self._expiry())
            before = _standing_marks(visit, touched) if caller.is_careful else set()
            yield visit
            count = len(before and before - _standing_marks(visit, touched))
            if caller.is_careful and (reasons := ["marks"] * bool(count) + visit.concerns):
                message = " ".join(CONCERNS[reason] for reason in reasons).format(count=count)
                message += " To go on, send it again without `careful`."
                raise conflict("confirm_needed", message, count=count, reasons=reasons)


def _standing_marks(visit: Visit, touched: dict[str, Any]) -> set[tuple[object, ...]]:
    """Each mark that was earned or ruled, with the row of the gradebook that it goes to."""
    sheet = MarkSheet(visit, **touched)
    if not (cells := {*sheet.answers, *sheet.rulings}):
        return set()
    plan = {each.id: each for each in visit.plan() if each.state != "draft"}
    has_roster = visit.connection.scalar(select(rooms.c.has_roster).filter_by(code=visit.code))
    rows = {
        each.number: (each.id_key or each.number, has_roster and each.listed is None)
        for each in membership.everyone(visit)
    }
    found = (
        (id, rows[member], sheet.marked(plan[id], member)) for id, member in cells if id in plan
    )
    return {(id, row, each.mark) for id, row, each in found if each.reason != "waiting"}


def _reorder(visit: Visit, first: list[str]) -> None:
    ids = [activity.id for activity in visit.plan()]
    if not set(first) <= set(ids):
        raise no_activity()
    places = [{"moved": id, "position": n} for n, id in enumerate(dict.fromkeys(first + ids))]
    query = update(activities).filter_by(room=visit.code, id=bindparam("moved"))
    visit.connection.execute(query, places)


def _remove_an_unused_room(connection: Connection) -> bool:
    """The one left longest, of those with no member and no plan."""
    has_members = exists().where(members.c.room == rooms.c.code)
    has_plan = exists().where(activities.c.room == rooms.c.code, activities.c.id != SCREEN)
    unused = select(rooms.c.code).where(~has_members, ~has_plan).order_by(rooms.c.expires)
    oldest = delete(rooms).where(rooms.c.code == connection.scalar(unused.limit(1)))
    return bool(connection.execute(oldest).rowcount)
