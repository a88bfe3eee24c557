"""One request's stay in a room: the checks that every read and write begins with."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from sqlalchemy import Connection, Row, and_, bindparam, func, select, update

from app.rooms.caller import Caller
from app.rooms.database import Database
from app.rooms.refusals import Declined, no_activity, no_room, teacher_only
from app.rooms.tables import activities, members, rooms
from linear_lab.messages import Refusal

Record = Row[*tuple[Any, ...]]

_OVERDUE = (
    select(func.count())
    .where(activities.c.room == rooms.c.code, activities.c.due <= bindparam("now"))
    .where(activities.c.state == "open")
    .scalar_subquery()
)
_IS_CALLER = and_(members.c.room == rooms.c.code, members.c.secret == bindparam("secret"))
# What a whole class runs is built once: building a statement costs more than running it.
_ARRIVAL = (
    select(
        rooms,
        members.c.number.label("member"),
        members.c.name,
        members.c.student_id,
        members.c.version.label("member_version"),
        _OVERDUE.label("overdue"),
    )
    .select_from(rooms.outerjoin(members, _IS_CALLER))
    .where(rooms.c.code == bindparam("code"), rooms.c.expires > bindparam("now"))
)
_ACTIVITY = select(activities).filter_by(room=bindparam("room"), id=bindparam("id"))
_LOCK = update(rooms).filter_by(code=bindparam("room")).values(writes=rooms.c.writes + 1)


class Visit:
    def __init__(self, connection: Connection, caller: Caller) -> None:
        self.connection, self.caller, self.code = connection, caller, caller.code
        asked = {"code": caller.code, "secret": caller.secret, "now": caller.arrived}
        room = connection.execute(_ARRIVAL, asked).first()
        if room is None:
            raise no_room()
        self.room: Record = room
        self.is_teacher: bool = room.teacher == caller.secret

    def require_teacher(self) -> None:
        if not self.is_teacher:
            raise teacher_only()

    def require_student(self) -> None:
        if self.is_teacher:
            message = "This is the teacher's secret. A student needs one of their own."
            raise Declined("forbidden", Refusal("student_only", message))

    def find_activity(self, id: str) -> Record | None:
        return self.connection.execute(_ACTIVITY, {"room": self.code, "id": id}).first()

    def activity(self, id: str) -> Record:
        if (activity := self.find_activity(id)) is None:
            raise no_activity()
        return activity

    def state_of(self, activity: Record) -> str:
        is_late = activity.due is not None and activity.due <= self.caller.arrived
        return "closed" if activity.state == "open" and is_late else str(activity.state)


@contextmanager
def reading(database: Database, caller: Caller) -> Iterator[Visit]:
    with database.transaction() as connection:
        yield Visit(connection, caller)


@contextmanager
def writing(database: Database, caller: Caller) -> Iterator[Visit]:
    """The first statement locks the room, so its writes happen one after another, everywhere.

    An answer thus comes wholly before a close or wholly after, and one id has one holder.
    """
    with database.transaction() as connection:
        connection.execute(_LOCK, {"room": caller.code})
        yield Visit(connection, caller)
