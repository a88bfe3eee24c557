"""Reads the answers and rulings of a room, of one activity or of one member."""

from collections import defaultdict
from functools import cache
from typing import Any

from pydantic_core import from_json
from sqlalchemy import Select, Table, bindparam, select

from app.rooms import marks
from app.rooms.marks import Activity, Given, Marked, Ruling
from app.rooms.tables import answers, rulings
from app.rooms.visit import Visit


@cache
def _query(
    table: Table, columns: tuple[str, ...], filters: tuple[str, ...]
) -> Select[*tuple[Any, ...]]:
    """It has no ORDER BY, for which SQLite would pass over the index by member."""
    query = select(*table.c["activity", "member", *columns])
    return query.filter_by(**{name: bindparam(name) for name in filters})


class MarkSheet:
    def __init__(self, visit: Visit, **only: str | int) -> None:
        """`only` may name an `activity` and a `member`."""
        self._now, only = visit.caller.arrived, {"room": visit.code, **only}
        read, filters = visit.connection.execute, tuple(only)
        ruled = read(_query(rulings, Ruling._fields, filters), only).all()
        self.rulings = {(row[0], row[1]): Ruling._make(row[2:]) for row in ruled}
        self.answers: dict[tuple[str, int], list[Given]] = defaultdict(list)
        for row in sorted(map(tuple, read(_query(answers, Given._fields, filters), only).all())):
            self.answers[row[:2]].append(Given._make((*row[2:-1], from_json(row[-1]))))

    def given(self, activity: Activity, member: int) -> list[Given]:
        return self.answers.get((activity.id, member), [])

    def ruling(self, activity: Activity, member: int) -> Ruling:
        return self.rulings.get((activity.id, member)) or Ruling()

    def state(self, activity: Activity, member: int) -> str:
        return marks.state_for(activity, self.ruling(activity, member), self._now)

    def marked(self, activity: Activity, member: int) -> Marked:
        given, ruling = self.given(activity, member), self.ruling(activity, member)
        return marks.marked(activity, given, ruling, self._now)

    def answerers(self, activity: Activity) -> list[int]:
        return [member for id, member in self.answers if id == activity.id]
