"""What each column holds, and which one a name or a position means."""

import re
from functools import cached_property
from itertools import pairwise

from app.schema import LIMITS
from app.tables.dates import is_date
from app.tables.numbers import is_missing, is_number
from app.tables.rows import Cell, Table, text_of
from app.tables.spec import Kind
from linear_lab.messages import Refusal

SAMPLE_CELLS = 60
RANGE = re.compile(r"\s*([0-9]{1,5})-([0-9]{1,5})\s*")
INDEX_NAME = re.compile(
    r"(?i:#|id|idx|index|no\.?|nr\.?|n°|obs|row|row.?(names?|num|number)|unnamed: 0|.*[ _.]id)"
    r"|.*[a-z]I[dD]|序号|序號|编号|編號|学号|學號|索引"
)


class Column:
    """`title` is what the file calls it, and may be empty. `name` is unique."""

    def __init__(self, table: Table, position: int, name: str) -> None:
        self.table, self.position, self.name = table, position, name
        self.title = table.names[position]
        self.sample = self._sample()
        self.kind = self._kind()
        self.is_unused = position in table.declared.unused  # Only if the user asks for it.

    @cached_property
    def cells(self) -> list[Cell]:
        return [row.cells[self.position] for row in self.table.rows]

    @cached_property
    def values(self) -> set[str]:
        return set(map(text_of, set(self.cells))) - {""}

    @cached_property
    def is_idle(self) -> bool:
        """One value throughout, or names that all differ: nothing can be learnt from either."""
        if self.table.has_roles or self.title.lower() in ("x", "x1", "x2") or not self.sample:
            return False
        if len(set(map(text_of, self.sample))) == 1:
            return len(self.cells) > 2 and len(self.values) == 1
        return (
            self.kind == "text" and len(self.values) == len(self.cells) - self.cells.count("") > 3
        )

    @property
    def holds_dates(self) -> bool:
        return self.kind == "text" and 2 * sum(map(is_date, self.sample)) > len(self.sample)

    def _sample(self) -> list[Cell]:
        """Cells from all over the column, which is enough to tell what it holds."""
        spread = self.table.rows[:: len(self.table.rows) // SAMPLE_CELLS + 1]
        cells = [row.cells[self.position] for row in spread]
        if all(map(is_missing, cells)):
            cells = [cell for cell in self.cells if cell != ""][:SAMPLE_CELLS]
        return [cell for cell in cells if not is_missing(cell)]

    def _kind(self) -> Kind:
        if not self.sample:
            return "text" if any(map(text_of, self.cells[:SAMPLE_CELLS])) else "empty"
        if 2 * sum(map(is_number, self.sample)) < len(self.sample):
            return "text"
        texts = [text_of(cell) for cell in self.sample]
        if self.table.has_roles or not all(map(str.isdecimal, texts)):
            return "number"
        is_unnamed_first = self.position == 0 and not self.title and any(self.table.names)
        is_unique = len(set(texts)) == len(texts)
        is_index = INDEX_NAME.fullmatch(self.title) or (is_unnamed_first and is_unique)
        return "index" if is_index else "number"

    def counts_rows(self) -> bool:
        if self.position or self.table.has_roles or self.title.lower() in ("x", "x1"):
            return False
        texts = [text_of(cell) for cell in self.cells]
        counts = [int(text) for text in texts if text.isdecimal() and len(text) < 10]
        steps = sum(after - before == 1 for before, after in pairwise(counts))
        gaps = len(self.table.skipped) + len(texts) - len(counts)
        return steps >= max(2, len(counts) - 1 - gaps, len(texts) // 2) and counts[0] <= 1


def columns_of(table: Table) -> list[Column]:
    columns: dict[str, Column] = {}
    for position, name in enumerate(table.names, 1):
        if not name and str(position) not in table.names:
            name = str(position)
        while not name or name in columns:
            name = f"{name} ({position})".strip()
        columns[name] = Column(table, position - 1, name)
    return list(columns.values())


def find(columns: list[Column], wanted: str, option: str) -> Column:
    """By name; else by a like name, as petal_length for Petal.Length; else by position."""
    names, plain = [column.name for column in columns], " ".join(wanted.split())
    if plain in names:
        return columns[names.index(plain)]
    if _folded(plain) in (folded := list(map(_folded, names))):
        return columns[folded.index(_folded(plain))]
    if plain.isdecimal() and len(plain) < 6 and 1 <= int(plain) <= len(columns):
        return columns[int(plain) - 1]
    raise Refusal(
        "unknown_column",
        f"There is no column {wanted[:60]!r}. Give a position from 1 to {len(names)}, "
        f"or one of these names: {', '.join(names[:30])}.",
        loc=("query", option),
        column=wanted,
        columns=names[:30],
    )


def _folded(name: str) -> str:
    return name.casefold().replace("_", " ").replace(".", " ")


def find_inputs(columns: list[Column], wanted: str) -> list[Column]:
    """A name may hold commas itself, so the longest run of pieces that is a name wins."""
    pieces, names, inputs = wanted.split(","), {column.name for column in columns}, []
    while pieces:
        runs = range(min(len(pieces), 10), 1, -1)
        taken = next((n for n in runs if ",".join(pieces[:n]).strip() in names), 1)
        piece = ",".join(pieces[:taken])
        span = RANGE.fullmatch(piece) if piece.strip() not in names else None
        if span and 1 <= int(span[1]) <= int(span[2]) <= len(columns):
            inputs += columns[int(span[1]) - 1 : int(span[2])]
        else:
            inputs.append(find(columns, piece, "inputs"))
        del pieces[:taken]
        require_few(inputs)
    return inputs


def means_all(columns: list[Column], wanted: str) -> bool:
    return _folded(wanted) == "all" and all(_folded(column.name) != "all" for column in columns)


def require_few(inputs: list[Column]) -> None:
    if len(inputs) > LIMITS.max_inputs:
        raise Refusal(
            "too_many_inputs",
            f"At most {LIMITS.max_inputs} columns can be inputs. Choose fewer.",
            loc=("query", "inputs"),
            limit=LIMITS.max_inputs,
        )
