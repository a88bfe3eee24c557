"""A roster from a gradebook's export, or from a pasted list."""

import re

from pydantic import Field

from app.rooms.forms import RosterEntry, filled_in
from app.rooms.views import ReadRoster
from app.schema import Spec
from app.tables.read import read_cells, seconds_to_read
from app.work.budget import Budget
from linear_lab.messages import Refusal

# The likeliest first. Canvas's own `ID` is a number that no student knows, so it comes last.
ID_COLUMNS = (
    "sis user id", "id number", "student id", "student number", "student no.", "学号", "學號",
    "sis login id", "username", "email address", "email", "id",
)  # fmt: skip
NAME_COLUMNS = (
    "student", "student name", "name", "full name", "姓名", "first name", "firstname", "last name",
    "lastname", "surname",
)  # fmt: skip
# Canvas's export has these among its students.
NOBODY = re.compile(r"Points Possible|Student, Test|Test Student")
NO_ID = re.compile(r" |^\d+[.,]\d\d?$")
DIGITS = 4  # More make it no likelier, so the first of such columns is taken.


class RosterQuery(Spec):
    column: str | None = Field(default=None, description="The one with the ids.")


def read_roster(body: bytes, query: RosterQuery, budget: Budget) -> ReadRoster:
    budget.charge(seconds_to_read(body))
    columns, rows = read_cells(body)
    names = [re.sub(r"[\s_]+", " ", column).casefold() for column in columns]
    filled = [row + [""] * len(columns) for row in rows if not NOBODY.fullmatch(row[0])]
    cells = [[row[n] for row in filled if row[n]] for n in range(len(columns))]
    # In a short list, such a word may as well be an auditor's id.
    may_name = len(columns) > 2 or not columns[0].isascii()
    has_heading = may_name and any(map(_is_heading, columns, cells))
    if not (has_heading or set(names) & {*ID_COLUMNS, *NAME_COLUMNS}):
        return _from_a_list([columns, *rows], query.column)
    known = [names.index(name) for name in ID_COLUMNS if name in names]
    parts = [names.index(name) for name in NAME_COLUMNS if name in names]
    likeliest = max(range(len(cells)), key=lambda n: (n not in parts, _rank(cells[n])))
    # A school leaves the ids that it does not use empty.
    at = _chosen(columns, query.column, next((n for n in known if cells[n]), likeliest))
    # In any language, gradebooks put the names first.
    words = [n for n, each in enumerate(cells) if each and n != at and _likeness(each) <= 0]
    parts = parts or [n for n in words if n < at] or words[:1]
    pairs = [(row[at], " ".join(filter(None, (row[n] for n in parts)))) for row in filled]
    return _read(pairs, columns, at)


def _from_a_list(rows: list[list[str]], column: str | None) -> ReadRoster:
    """With no header, the id is a cell, or the first or last word. The rest is the name."""
    lines = [words for row in rows if (words := " ".join(row).split())] or [[""]]
    if len(lines) == 1 and all(_likeness([word]) > 0 for word in lines[0]):
        rows = lines = [[word] for word in lines[0]]
    width = max(map(len, rows))
    cells = [row + [""] * (width - len(row)) for row in rows]
    first = [[words[0], " ".join(words[1:])] for words in lines]
    last = [[" ".join(words[:-1]), words[-1]] for words in lines]
    ways = [*((cells, n) for n in range(width)), (first, 0), (last, 1)]
    rows, at = max(ways, key=lambda way: _rank([row[way[1]] for row in way[0]]))
    columns = [str(n + 1) for n in range(len(rows[0]))]
    at = _chosen(columns, column, at)
    pairs = [(row[at], " ".join(filter(None, row[:at] + row[at + 1 :]))) for row in rows]
    return _read(pairs, columns, at)


def _is_heading(top: str, below: list[str]) -> bool:
    """In any language: a word above nothing but long numbers."""
    return bool(top and below) and _likeness([top]) <= 0 and _likeness(below) == DIGITS * len(below)


def _rank(cells: list[str]) -> tuple[bool, float]:
    """Ids differ from each other, where a year or the time of an export repeats."""
    return 2 * len(set(cells)) > len(cells), _likeness(cells)


def _likeness(cells: list[str]) -> float:
    """To ids, which are single words and not grades, with many digits or else an @."""
    return sum(
        -1 if NO_ID.search(id) else 0.5 if "@" in id else min(DIGITS, sum(map(str.isdigit, id)))
        for id in cells
    )


def _chosen(columns: list[str], column: str | None, default: int) -> int:
    if column is not None and column not in columns:
        message = f"The roster has no column '{column}'. Choose one of {', '.join(columns)}."
        raise Refusal("roster_column", message, loc=("column",))
    return default if column is None else columns.index(column)


def _read(pairs: list[tuple[str, str]], columns: list[str], at: int) -> ReadRoster:
    return ReadRoster(
        roster=[
            filled_in(RosterEntry, {"student_id": id, "name": name[:100]})
            for id, name in pairs
            if id
        ],
        without_id=[name for id, name in pairs if name and not id],
        columns=columns,
        column=columns[at],
    )
