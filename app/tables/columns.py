"""What each column holds, and which are the inputs and the target."""

import re
from functools import cached_property
from itertools import pairwise

from app.schema import LIMITS
from app.tables.header import TARGET_NAMES
from app.tables.numbers import is_missing, is_number
from app.tables.rows import Cell, Table, text_of
from app.tables.spec import Kind
from linear_lab.messages import Note, Refusal

SAMPLE_CELLS = 60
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

    @cached_property
    def cells(self) -> list[Cell]:
        return [row.cells[self.position] for row in self.table.rows]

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
        inputs.append(find(columns, ",".join(pieces[:taken]), "inputs"))
        del pieces[:taken]
        if len(inputs) > LIMITS.max_inputs:
            raise Refusal(
                "too_many_inputs",
                f"At most {LIMITS.max_inputs} columns can be inputs. Choose fewer.",
                loc=("query", "inputs"),
                limit=LIMITS.max_inputs,
            )
    return inputs


def default_target(columns: list[Column], inputs: list[Column]) -> Column:
    free = [column for column in columns if column not in inputs]
    if columns[0].table.has_roles or not free:
        return columns[-1]
    # Remarks beside a table are no column of it.
    fullest = max(len(column.sample) for column in columns)
    free = [column for column in free if column.title or 2 * len(column.sample) > fullest] or free
    last = ([column for column in free if column.kind != "empty"] or free)[-1]
    titles = [column.title.lower() for column in columns]
    for title in (*TARGET_NAMES, "y"):
        if title in titles and columns[at := titles.index(title)] in free:
            is_coordinate = titles[at - 1 : at + 1] == ["x", "y"] and at < last.position
            if not is_coordinate:
                return columns[at]
    return last


def default_inputs(columns: list[Column], target: Column, notes: list[Note]) -> list[Column]:
    numeric = [column for column in columns if column.kind == "number" and column is not target]
    if not numeric:
        raise Refusal(
            "no_inputs",
            f"Besides the target, {target.name!r}, no column holds numbers to use as "
            "inputs. Choose the columns, or check the delimiter.",
            loc=("query", "inputs"),
            target=target.name,
        )
    if len(numeric) > 2 and numeric[0].counts_rows():
        numeric.pop(0).kind = "index"
    elif len(numeric) == 2 and numeric[0].counts_rows():
        message = (
            "The first column counts 1, 2, 3 like a row index, but is used as an input. "
            "If it is an index, choose the inputs."
        )
        notes.append(Note("counting_input", message))
    return numeric[:2]
