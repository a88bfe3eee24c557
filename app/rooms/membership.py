"""Who is in a room, and under which id.

An id on the roster that nobody holds is a member too, one who has not `joined`. So the teacher can
excuse them or give them a link, and they have a row of grades.
"""

import secrets
import unicodedata

from sqlalchemy import bindparam, delete, exists, func, insert, select, update

from app.rooms.forms import Fields, RosterEntry
from app.rooms.mark_sheet import MarkSheet
from app.rooms.marks import Activity
from app.rooms.refusals import Declined, conflict
from app.rooms.tables import answers, members, rooms, rulings
from app.rooms.visit import Record, Visit

AT_THE_ID = ("body", "student_id")
_CHANGE = (
    update(members)
    .filter_by(room=bindparam("code"), number=bindparam("member"))
    .values(version=members.c.version + 1)
)
_IS_EMPTY = [
    *(members.c[name].is_(None) for name in ("name", "student_id")),
    *(
        ~exists().where(table.c.room == members.c.room, table.c.member == members.c.number)
        for table in (answers, rulings)
    ),
]


def plain_id(student_id: str) -> str:
    """Without what cannot be seen, and with a Chinese keyboard's wide letters made narrow."""
    letters = unicodedata.normalize("NFKC", student_id)
    return "".join(letter for letter in letters if unicodedata.category(letter) != "Cf").strip()


def id_key(student_id: str | None) -> str | None:
    return plain_id(student_id or "").casefold() or None


def everyone(visit: Visit) -> list[Record]:
    query = select(members).filter_by(room=visit.code).order_by(members.c.number)
    return list(visit.connection.execute(query))


def described(visit: Visit, member: Record) -> Fields:
    """As the teacher sees them. The roster's name comes before the one that they typed."""
    listed = member.listed is not None if visit.room.has_roster else None
    known_as = {"name": member.listed or member.name, "student_id": member.student_id}
    return {"member": member.number, **known_as, "listed": listed}


def find(visit: Visit, **wanted: object) -> Record | None:
    return visit.connection.execute(select(members).filter_by(room=visit.code, **wanted)).first()


def numbered(visit: Visit, number: int) -> Record:
    if (member := find(visit, number=number)) is None:
        message = "This room has no such member. They may have been removed."
        raise Declined("missing", "member_unknown", message)
    return member


def change(visit: Visit, number: int, **values: object) -> None:
    """They get a new snapshot, even with no `values`."""
    visit.connection.execute(_CHANGE, {"code": visit.code, "member": number, **values})


def require_open_door(visit: Visit) -> None:
    if visit.room.locked and visit.room.member is None:
        raise conflict("room_locked", "This room takes nobody new. Ask the teacher to let you in.")


def admit(visit: Visit) -> int:
    """The caller's number in the room, which they join if they are new."""
    if visit.room.member is not None:
        return int(visit.room.member)
    require_open_door(visit)
    limit = visit.settings.max_members
    present = [members.c.room == visit.code, members.c.joined]
    count = visit.connection.scalars(select(func.count()).where(*present)).one()
    # A roster is within the limit, and each of its ids has its place.
    if count >= limit and not visit.room.has_roster:
        # Someone who has given nothing loses nothing, and their page joins again.
        empty = select(members.c.number).where(*present, *_IS_EMPTY).order_by(members.c.number)
        if (oldest := visit.connection.scalar(empty.limit(1))) is None:
            raise _full(limit)
        _delete(visit, oldest)
    # A secret that was replaced must not bring its former member's numbers again.
    secret = visit.caller.secret
    sample = secrets.token_hex(16) if find(visit, sample=secret) else secret
    return _add(visit, [{"secret": secret, "sample": sample}])


def is_id_fixed(visit: Visit, sheet: MarkSheet, plan: list[Activity]) -> bool:
    """Whether the caller would move a mark by taking another id. `sheet` is theirs."""
    if visit.room.student_id or sheet.rulings:
        return bool(sheet.answers or sheet.rulings)
    undecided = {
        activity.id
        for activity in plan
        if activity.reveals <= activity.forgiven
        and sheet.state(activity, visit.room.member) == "open"
    }
    return any(id not in undecided for id, _ in sheet.answers)


def give_id(visit: Visit, member: Record, written: str | None) -> None:
    """An id on the roster is spelt as it is there, and brings the rulings that were made for it."""
    key = id_key(written)
    holder = find(visit, id_key=key) if key else None
    values = {"student_id": key and plain_id(written or ""), "id_key": key, "listed": None}
    if holder and holder.listed is not None:
        values |= {"student_id": holder.student_id, "listed": holder.listed}
    if key != member.id_key:
        if holder and holder.joined:
            message = (
                "This student id is in use. If it is yours, open your private link from the "
                "other device, or ask the teacher for a new link."
            )
            raise conflict("student_id_taken", message, loc=AT_THE_ID)
        if holder:
            _take_place_of(visit, member.number, holder.number)
        elif key and visit.room.has_roster:
            raise not_on_roster()
    change(visit, member.number, **values)
    if key != member.id_key:
        _keep_on_roster(visit, member)


def rename(visit: Visit, number: int, name: str | None) -> None:
    """By the teacher, whose correction holds for the roster too."""
    listed = None if numbered(visit, number).listed is None else name or ""
    change(visit, number, name=name or None, listed=listed)


def remove(visit: Visit, member: Record) -> None:
    _delete(visit, member.number)
    _keep_on_roster(visit, member)


def set_roster(visit: Visit, roster: list[RosterEntry]) -> None:
    """A member who is not on it keeps their work, but cannot answer."""
    wanted = {key: each for each in roster if (key := id_key(each.student_id))}
    if len(wanted) > (limit := visit.settings.max_members):
        raise _full(limit)
    visit.tell_students(has_roster=bool(wanted))
    for member in everyone(visit):
        if each := wanted.pop(member.id_key, None):
            change(visit, member.number, **_as_listed(each.student_id, each.name))
        elif not member.joined:
            _delete(visit, member.number)
        elif member.listed is not None:
            change(visit, member.number, listed=None)
    if wanted:
        _add(visit, [_absent(each.student_id, each.name) for each in wanted.values()])


def not_on_roster() -> Declined:
    message = "This student id is not on the room's roster. Check it, or ask the teacher to add it."
    return conflict("not_on_roster", message, loc=AT_THE_ID)


def id_needed() -> Declined:
    return conflict("student_id_needed", "This room marks by student id. Give yours first.")


def _full(limit: int) -> Declined:
    message = f"A room takes at most {limit:,} students. Ask the teacher for another."
    return conflict("room_full", message, limit=limit)


def _add(visit: Visit, rows: list[Fields]) -> int:
    """Gives the first one's number."""
    last = visit.connection.scalars(select(rooms.c.last_member).filter_by(code=visit.code)).one()
    visit.change_room(last_member=last + len(rows))
    new = [row | {"number": number} for number, row in enumerate(rows, last + 1)]
    visit.connection.execute(insert(members).values(room=visit.code, version=0), new)
    return int(last) + 1


def _as_listed(student_id: str, name: str | None) -> Fields:
    return {"student_id": plain_id(student_id), "id_key": id_key(student_id), "listed": name or ""}


def _absent(student_id: str, name: str | None) -> Fields:
    unknown = {"secret": secrets.token_hex(16), "sample": secrets.token_hex(16)}
    return _as_listed(student_id, name) | unknown | {"joined": False}


def _keep_on_roster(visit: Visit, former: Record) -> None:
    if former.listed is not None:
        _add(visit, [_absent(former.student_id, former.listed)])


def _take_place_of(visit: Visit, number: int, absent: int) -> None:
    ruled = select(rulings.c.activity).filter_by(room=visit.code, member=number)
    theirs = update(rulings).filter_by(room=visit.code, member=absent)
    unruled = rulings.c.activity.not_in(visit.connection.scalars(ruled).all())
    visit.connection.execute(theirs.where(unruled).values(member=number))
    _delete(visit, absent)


def _delete(visit: Visit, number: int) -> None:
    visit.connection.execute(delete(members).filter_by(room=visit.code, number=number))
