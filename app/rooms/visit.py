"""One request's stay in a room: the checks that every read and write begins with."""

from collections.abc import Callable
from dataclasses import fields
from typing import Any, TypeVar, cast

from pydantic_core import from_json
from sqlalchemy import Connection, Row, and_, bindparam, func, select, update

from app.rooms.caller import Caller
from app.rooms.database import Database
from app.rooms.forms import Fields
from app.rooms.marks import Activity, plain
from app.rooms.refusals import Declined, no_activity, no_room
from app.rooms.tables import activities, members, rooms, rulings

Record = Row[*tuple[Any, ...]]
Made = TypeVar("Made")
MOST_KEPT = 16

_OVERDUE = (
    select(func.count())
    .where(activities.c.room == rooms.c.code, activities.c.due <= bindparam("now"))
    .where(activities.c.state == "open")
    .scalar_subquery()
)
_OUT_OF_TIME = (
    select(func.count())
    .where(rulings.c.room == rooms.c.code, rulings.c.member == members.c.number)
    .where(rulings.c.due <= bindparam("now"))
    .scalar_subquery()
)
_IS_CALLER = and_(members.c.room == rooms.c.code, members.c.secret == bindparam("secret"))
# What a whole class runs is built once: building a statement costs more than running it.
_ARRIVAL = (
    select(
        rooms,
        members.c.number.label("member"),
        *members.c["name", "student_id", "sample", "listed"],
        members.c.version.label("member_version"),
        (_OVERDUE + _OUT_OF_TIME).label("overdue"),
    )
    .select_from(rooms.outerjoin(members, _IS_CALLER))
    .where(rooms.c.code == bindparam("code"), rooms.c.expires > bindparam("now"))
)
_ACTIVITIES = select(
    activities.c.right_value,
    *(activities.c[field.name] for field in fields(Activity) if field.name != "right"),
).filter_by(room=bindparam("room"))
_PLAN = _ACTIVITIES.order_by(activities.c.position)
_ACTIVITY = _ACTIVITIES.filter_by(id=bindparam("id"))
_SEALED = select(activities.c.sealed).filter_by(room=bindparam("room"), id=bindparam("id"))
_LOCK = update(rooms).filter_by(code=bindparam("room")).values(writes=rooms.c.writes + 1)


def _activity_of(row: Record) -> Activity:
    stored: Fields = row._asdict()
    stored |= {"shown": from_json(row.shown), "points": plain(row.points)}
    right = stored.pop("right_value")
    return Activity(**stored, right=None if right is None else plain(right))


class Visit:
    """A writer's first statement locks the room, so its writes happen one after another.

    An answer thus comes wholly before a close or wholly after, and one id has one holder.
    """

    def __init__(self, database: Database, connection: Connection, caller: Caller, writes: bool):
        self.connection, self.caller, self.code = connection, caller, caller.code
        self.settings, self._kept = database.settings, database.kept
        if writes:
            connection.execute(_LOCK, {"room": caller.code})
        asked = {"code": caller.code, "secret": caller.secret, "now": caller.arrived}
        room = connection.execute(_ARRIVAL, asked).first()
        if room is None:
            raise no_room()
        self.room: Record = room
        self.is_teacher: bool = room.teacher == caller.secret
        self.concerns: list[str] = []  # what a careful teacher would be asked about
        if caller.role == "teacher" and not self.is_teacher:
            message = "Only the room's teacher may do this. Use the secret that made the room."
            raise Declined("forbidden", "teacher_only", message)
        if caller.role == "student" and self.is_teacher:
            message = "This is the teacher's secret. A student needs one of their own."
            raise Declined("forbidden", "student_only", message)

    @property
    def is_outside(self) -> bool:
        """Someone who has only the code sees nothing of a room that not everyone may join."""
        room = self.room
        return not self.is_teacher and room.member is None and (room.locked or room.has_roster)

    @property
    def may_answer(self) -> bool:
        room = self.room
        if room.has_roster:
            return room.listed is not None
        return bool(room.student_id) or not room.self_paced

    def kept(self, name: object, make: Callable[[], Made]) -> Made:
        """What a whole class asks for is made once for each version. Only one thread calls this."""
        key, kept = (self.room.origin, self.code, self.room.version, name), self._kept
        kept[key] = made = cast(Made, kept.pop(key) if key in kept else make())
        if len(kept) > MOST_KEPT:
            del kept[next(iter(kept))]
        return made

    def plan(self) -> list[Activity]:
        return [*map(_activity_of, self.connection.execute(_PLAN, {"room": self.code}))]

    def find_activity(self, id: str) -> Activity | None:
        row = self.connection.execute(_ACTIVITY, {"room": self.code, "id": id}).first()
        return _activity_of(row) if row else None

    def activity(self, id: str) -> Activity:
        if (activity := self.find_activity(id)) is None:
            raise no_activity()
        return activity

    def sealed(self, id: str) -> str:
        """As JSON. It is large, so it is read only where it is needed."""
        return self.connection.scalar(_SEALED, {"room": self.code, "id": id}) or "{}"

    def change_room(self, **values: object) -> None:
        self.connection.execute(update(rooms).filter_by(code=self.code).values(**values))

    def tell_students(self, **values: object) -> None:
        """A change to the room that gives every student a new snapshot."""
        self.change_room(version=rooms.c.version + 1, **values)
