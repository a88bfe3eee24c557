"""What a teacher changes."""

import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Any

from pydantic_core import from_json, to_json
from sqlalchemy import delete, func, insert, select, update

from app.rooms.caller import Caller, digest
from app.rooms.database import Database, lock_everything, remove_expired
from app.rooms.forms import NewRoom, RoomChange
from app.rooms.refusals import Declined, no_activity, superseded
from app.rooms.sealing import Content, Prepared, require_step
from app.rooms.studying import id_key
from app.rooms.tables import activities, answers, members, rooms
from app.rooms.visit import Record, Visit, reading, writing
from app.settings import Settings
from linear_lab.messages import Refusal

# No vowels, so a code spells no word, and nothing that is misread from the back of a hall.
CODE_LETTERS, CODE_LENGTH = "CDFGHJKMNPQRTVWX34679", 6
MOST_SHOWN, MOST_SEALED = 2 * 2**20, 16 * 2**20
DAY = 86_400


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
            if len(taken) >= limit:
                message = f"This server has its limit of {limit:,} rooms. Delete one first."
                raise Declined("conflict", Refusal("too_many_rooms", message, limit=limit))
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

    def change(self, caller: Caller, change: RoomChange) -> None:
        with self._writing(caller) as visit:
            _tell_students(visit, **change.model_dump(exclude_none=True))

    def remove(self, caller: Caller) -> None:
        with self._writing(caller) as visit:
            visit.connection.execute(delete(rooms).where(rooms.c.code == visit.code))

    def free_id(self, caller: Caller, member: int, student_id: str) -> None:
        """The member keeps their answers."""
        with self._writing(caller) as visit:
            visit.connection.execute(
                update(members)
                .where(members.c.room == visit.code, members.c.number == member)
                .where(members.c.id_key == id_key(student_id))
                .values(student_id=None, id_key=None, version=members.c.version + 1)
            )

    def put_activity(self, caller: Caller, id: str, prepared: Prepared) -> None:
        with self._writing(caller) as visit:
            old, content, values = visit.find_activity(id), prepared.content, prepared.progress
            if due := values.get("due"):
                values = values | {"due": datetime.fromisoformat(due).timestamp()}
            if content:
                values = values | _columns(visit, old, content)
            elif old is None:
                raise no_activity()
            elif "step" in values:
                require_step(values["step"], from_json(old.shown).get("last_step", 0))
            if old is None:
                first = {"state": "draft", "round": 1, "step": 0, "position": visit.room.writes}
                query: Any = insert(activities).values(
                    first | values | {"room": visit.code, "id": id}
                )
            else:
                query = update(activities).where(activities.c.room == visit.code)
                query = query.where(activities.c.id == id).values(values | {"id": id})
            visit.connection.execute(query)
            if content:
                self._require_space(visit)
            was = old.state if old else "draft"
            if values.get("state") == "closed":  # Tidying up an old one must not move the class.
                _tell_students(visit)
            elif values.get("state", was) != "draft":
                _tell_students(visit, current=id)
            elif was != "draft":
                _withdraw(visit, id)

    def remove_activity(self, caller: Caller, id: str) -> None:
        with self._writing(caller) as visit:
            query = delete(activities).where(activities.c.room == visit.code, activities.c.id == id)
            visit.connection.execute(query)
            _withdraw(visit, id)

    def _expiry(self) -> float:
        return time.time() + self._settings.room_days * DAY

    @contextmanager
    def _writing(self, caller: Caller) -> Iterator[Visit]:
        with writing(self._database, caller) as visit:
            visit.require_teacher()
            sequence = visit.room.sequence if caller.sequence is None else caller.sequence
            if sequence < visit.room.sequence:
                raise superseded()
            room = update(rooms).where(rooms.c.code == visit.code)
            visit.connection.execute(room.values(sequence=sequence, expires=self._expiry()))
            yield visit

    def _require_space(self, visit: Visit) -> None:
        query = select(
            func.count(),
            func.sum(func.length(activities.c.shown)),
            func.sum(func.length(activities.c.sealed)),
        ).where(activities.c.room == visit.code)
        count, shown, sealed = visit.connection.execute(query).one()
        if count > (limit := self._settings.max_activities):
            message = f"A room holds at most {limit:,} activities. Delete one, or make a new room."
            raise Declined("conflict", Refusal("too_many_activities", message, limit=limit))
        if shown > MOST_SHOWN or sealed > MOST_SEALED:
            message = "This room's activities hold too many points. Delete one, or use fewer."
            raise Declined("conflict", Refusal("room_too_large", message))


def _columns(visit: Visit, old: Record | None, content: Content) -> dict[str, Any]:
    columns = content.model_dump(exclude={"right"}) | {"right_choice": content.right}
    if old and old.basis != content.basis:
        given = select(answers.c.member).where(answers.c.room == visit.code)
        if visit.connection.execute(given.where(answers.c.activity == old.id).limit(1)).first():
            message = (
                "Students have answered this, so its choices or points must stay. Make another."
            )
            raise Declined("conflict", Refusal("activity_answered", message))
    elif old and old.kind == "challenge":  # It keeps the points that were drawn for it.
        points = {name: from_json(old.shown)[name] for name in ("X", "y")}
        columns |= {
            "shown": to_json(from_json(content.shown) | points).decode(),
            "sealed": old.sealed,
        }
    return columns


def _tell_students(visit: Visit, **values: object) -> None:
    room = update(rooms).where(rooms.c.code == visit.code)
    visit.connection.execute(room.values(version=rooms.c.version + 1, **values))


def _withdraw(visit: Visit, id: str) -> None:
    _tell_students(visit, current=None if visit.room.current == id else visit.room.current)
