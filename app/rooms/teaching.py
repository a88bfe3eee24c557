"""What a teacher changes."""

import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager

from pydantic_core import from_json
from sqlalchemy import Connection, bindparam, delete, exists, insert, select, update

from app.rooms import membership, planning
from app.rooms.caller import digest
from app.rooms.database import Database, lock_everything, remove_expired
from app.rooms.forms import SCREEN, Fields, MemberChange, NewRoom, RoomChange, RulingChange
from app.rooms.mark_sheet import MarkSheet
from app.rooms.marks import Ruling, may_earn
from app.rooms.refusals import Declined, conflict, no_activity, superseded
from app.rooms.sealing import Prepared
from app.rooms.tables import activities, members, rooms, rulings
from app.rooms.visit import Visit
from app.settings import Settings
from linear_lab.messages import Refusal

# No vowels, so a code spells no word, and nothing that is misread from the back of a hall.
CODE_LETTERS, CODE_LENGTH = "CDFGHJKMNPQRTVWX34679", 6
DAY = 86_400
CONCERNS = {
    "marks": "This would change or remove {count:,} marks.",
    "due_past": "That due time has passed.",
    "unanswered": "Nobody has answered this yet.",
    "before_due": "Students still have time to answer this.",
    "more_time": "Some students keep their extra time, and classmates could tell them the answer.",
    "seen_answer": "This student could see the answer, and what they send now would count.",
    "above_points": "A mark that you set would be more than the activity is worth.",
    "shows_test": "This would show students the test points of a challenge.",
}


def create(database: Database, teacher: str, room: NewRoom) -> str:
    """The room's code. The same secret and title give the same room again."""
    settings = database.settings
    key = settings.teacher_key
    if key and digest(room.teacher_key or "") != digest(key.get_secret_value()):
        message = "This server makes rooms only with its teacher key. Ask whoever runs it."
        raise Declined("forbidden", "teacher_key", message, loc=("body", "teacher_key"))
    origin, limit = digest(f"{teacher} {room.title}"), settings.max_rooms
    with database.transaction(may_create=True) as connection:
        lock_everything(connection)
        remove_expired(connection)
        if made := connection.scalar(select(rooms.c.code).where(rooms.c.origin == origin)):
            return str(made)
        taken = set(connection.scalars(select(rooms.c.code)))
        if len(taken) >= limit and not _remove_an_unused_room(connection):
            message = f"This server has its limit of {limit:,} rooms. Delete one first."
            raise conflict("too_many_rooms", message, limit=limit)
        while (code := "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))) in taken:
            pass
        connection.execute(
            insert(rooms).values(
                code=code, teacher=teacher, origin=origin, version=0, writes=0, sequence=0,
                title=room.title, self_paced=room.self_paced, expires=_expiry(settings),
            )
        )  # fmt: skip
        return code


def kept_seed(visit: Visit, id: str) -> str | None:
    """With it, a number or an exercise that is edited draws the same numbers again."""
    found = visit.find_activity(id)
    is_kept = found and found.kind in ("number", "exercise")
    return from_json(visit.sealed(id)).get("seed") if is_kept else None


def change(visit: Visit, change: RoomChange) -> None:
    has_roster = "roster" in change.model_fields_set
    with _teaching(visit, counts_marks=has_roster):
        if has_roster:
            membership.set_roster(visit, change.roster or [])
        if change.order:
            _reorder(visit, change.order)
        visit.tell_students(**change.model_dump(exclude={"roster", "order"}, exclude_none=True))


def remove(visit: Visit) -> None:
    with _teaching(visit):
        visit.connection.execute(delete(rooms).where(rooms.c.code == visit.code))


def change_member(visit: Visit, number: int, change: MemberChange) -> None:
    with _teaching(visit, member=number):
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


def remove_member(visit: Visit, number: int) -> None:
    with _teaching(visit, member=number):
        if member := membership.find(visit, number=number):
            membership.remove(visit, member)
            visit.tell_students()  # The results that they were shown may have held this one's.


def rule(visit: Visit, id: str, number: int, change: RulingChange) -> None:
    changes = change.model_dump(exclude_unset=True)
    # To set a mark is already to decide on it.
    with _teaching(visit, counts_marks=changes.keys() == {"due"}, activity=id, member=number):
        activity, _ = visit.activity(id), membership.numbered(visit, number)
        sheet = MarkSheet(visit, activity=id, member=number)
        ruling, state = sheet.ruling(activity, number), sheet.state(activity, number)
        if (_due_in(visit, changes) or 0) > visit.caller.arrived:
            changes["forgiven"] = planning.forgive(visit, activity, sheet.given(activity, number))
            if state == "revealed" or not may_earn(activity, ruling, visit.caller.arrived):
                visit.concerns.append("seen_answer")
        elif changes.get("due", ruling.due) is None:
            changes["forgiven"] = 0
        if (change.mark or 0) > activity.points:
            visit.concerns.append("above_points")
        key = {"room": visit.code, "activity": id, "member": number}
        visit.connection.execute(delete(rulings).filter_by(**key))
        if (ruling := ruling._replace(**changes)) != Ruling():
            visit.connection.execute(insert(rulings), key | ruling._asdict())
        membership.change(visit, number)


def put(visit: Visit, id: str, prepared: Prepared, expected: dict[str, float]) -> None:
    """Raises `ValuesNeeded` until `expected` has the right values that it asks for."""
    with _teaching(visit, activity=id):
        if (due := _due_in(visit, prepared.progress)) is not None and due <= visit.caller.arrived:
            visit.concerns.append("due_past")
        planning.put(visit, id, prepared, expected)
        if prepared.content or prepared.progress.get("workspace"):
            planning.require_space(visit)


def remove_activity(visit: Visit, id: str) -> None:
    with _teaching(visit, activity=id):
        planning.remove(visit, id)


def _expiry(settings: Settings) -> float:
    return time.time() + settings.room_days * DAY


def _due_in(visit: Visit, changes: Fields) -> float | None:
    due, days = changes.get("due"), visit.settings.room_days
    if due is not None and not 0 <= due <= _expiry(visit.settings):
        message = f"A due time must be after 1970, and within the room's {days:g} days."
        raise Refusal("due_range", message, loc=("due",), days=days)
    return due


@contextmanager
def _teaching(visit: Visit, counts_marks: bool = True, **touched: str | int) -> Iterator[None]:
    """A careful write is tried, and undone if it changed a mark or raised another concern."""
    sequence = visit.room.sequence if visit.caller.sequence is None else visit.caller.sequence
    if sequence < visit.room.sequence:
        raise superseded()
    visit.change_room(sequence=sequence, expires=_expiry(visit.settings))
    is_careful = visit.caller.is_careful
    before = _standing_marks(visit, touched) if is_careful and counts_marks else set()
    yield
    count = len(before and before - _standing_marks(visit, touched))
    if is_careful and (reasons := ["marks"] * bool(count) + visit.concerns):
        message = " ".join(CONCERNS[reason] for reason in reasons).format(count=count)
        message += " To go on, send it again without `careful`."
        raise conflict("confirm_needed", message, count=count, reasons=reasons)


def _standing_marks(visit: Visit, touched: Fields) -> set[tuple[object, ...]]:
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
