"""What each column holds."""

import random
import re
from functools import cached_property
from itertools import pairwise

from app.tables.dates import is_date
from app.tables.numbers import NO_LABEL, is_missing, is_number, is_truth
from app.tables.rows import Cell, Row, Table, name_of, text_of
from app.tables.spec import Kind, Way

SAMPLE_ROWS, MOST_CATEGORIES = 200, 20
TARGET_NAMES = ("label", "class", "target")
INDEX_NAME = re.compile(
    r"(?i:#|id|idx|index|no\.?|nr\.?|n°|obs|row|row.?(names?|num|number)|unnamed: 0|.*[-_. ]id)"
    r"|.*[a-z]I[dD]|序号|序號|编号|編號|学号|學號|索引"
)


class Column:
    """`title` is what the file calls it, and may be empty. `name` is unique."""

    def __init__(self, table: Table, position: int, name: str, spread: list[Row]) -> None:
        self.table, self.position, self.name = table, position, name
        self.title, declared = table.names[position], table.declared
        self.spread = [row.cells[position] for row in spread]  # Enough to tell what it holds.
        self.sample = [cell for cell in self.spread if not is_missing(cell)] or [
            cell for cell in self.cells if cell != "" and not is_missing(cell)
        ][:SAMPLE_ROWS]
        self.kind = self._kind()
        self.way = Way(name=name, at=position)
        self.classes = declared.classes if position == declared.target else []
        self.is_unused = position in declared.unused  # Only if the user asks for it.
        self.is_remark = False  # As a calculation beside the table: unnamed, and mostly empty.

    @cached_property
    def cells(self) -> list[Cell]:
        return [row.cells[self.position] for row in self.table.rows]

    @cached_property
    def values(self) -> set[str]:
        return set(map(name_of, set(self.cells))) - NO_LABEL

    @cached_property
    def is_idle(self) -> bool:
        """One value throughout, or names that seldom repeat: nothing can be learnt from either."""
        if self.table.has_roles or self.title.lower() in ("x", "x1", "x2") or not self.sample:
            return False
        if self.kind != "text" and len(set(filter(is_number, self.sample))) > 1:
            return False
        count = len(self.values if self.kind == "text" else set(filter(is_number, self.values)))
        filled = len(self.cells) * len(self.sample) / len(self.spread)
        are_names = len(self.cells) > 3 and count > min(
            0.9 * filled, max(MOST_CATEGORIES, filled**0.5)
        )
        return (count == 1 and len(self.cells) > 2) or (self.kind == "text" and are_names)

    @property
    def is_id(self) -> bool:
        """Called so, or else the last of several columns, in which the rows are counted."""
        is_last = 1 < self.position == len(self.table.names) - 1 and len(self.table.rows) > 4
        is_index = self.kind == "index" or (is_last and self.counts_rows())
        return is_index and not any(word in self.title.lower() for word in TARGET_NAMES)

    @cached_property
    def holds_dates(self) -> bool:
        return self.kind == "text" and 2 * sum(map(is_date, self.sample)) > len(self.sample)

    @property
    def holds_truths(self) -> bool:
        return 2 * sum(map(is_truth, self.sample)) > len(self.sample)

    @property
    def is_category(self) -> bool:
        """Text with a few values, which repeat."""
        if self.kind != "text" or self.holds_dates or self.is_idle:
            return False
        return 1 < len(self.values) <= min(MOST_CATEGORIES, len(self.sample) - 1)

    @property
    def is_text_input(self) -> bool:
        return self.holds_dates or self.is_category

    def can_read(self, cell: Cell) -> bool:
        if self.kind != "text":
            return is_number(cell)
        return is_date(cell) if self.holds_dates else text_of(cell) not in NO_LABEL

    def _kind(self) -> Kind:
        if not self.sample:
            return "text" if any(map(text_of, self.spread)) else "empty"
        texts = list(map(text_of, self.sample))
        numbers = list(filter(is_number, texts))
        words, are_whole = len(texts) - len(numbers), all(map(str.isdecimal, numbers))
        # Among a few counts, a word that keeps coming, as in 2, 3, 4, 5more, is no slip.
        are_few = len(set(texts)) <= min(MOST_CATEGORIES, len(texts) / 3)
        if words > len(numbers) or (are_whole and are_few and words > max(1, len(texts) / 6)):
            return "text"
        is_unnamed_first = self.position == 0 and not self.title and any(self.table.names)
        is_unique = len(set(numbers)) == len(numbers)
        is_index = INDEX_NAME.fullmatch(self.title) or (is_unnamed_first and is_unique)
        return "index" if is_index and are_whole and not self.table.has_roles else "number"

    def counts_rows(self) -> bool:
        if self.table.has_roles or self.title.lower() in ("x", "x1"):
            return False
        texts = [text_of(cell) for cell in self.cells[:SAMPLE_ROWS]]
        counts = [int(text) for text in texts if text.isdecimal() and len(text) < 10]
        steps = sum(after - before == 1 for before, after in pairwise(counts))
        gaps = len(self.table.skipped) + len(texts) - len(counts)
        is_run = steps >= max(2, len(counts) - 1 - gaps, len(texts) // 2)
        return is_run and counts[0] <= 1 + gaps


def columns_of(table: Table) -> list[Column]:
    # Every tenth row, say, could miss what comes in turns. The seed makes the choice repeatable.
    spread = sorted(random.Random(0).sample(table.rows, min(len(table.rows), SAMPLE_ROWS)))
    columns: dict[str, Column] = {}
    for position, name in enumerate(table.names, 1):
        if not name and str(position) not in table.names:
            name = str(position)
        while not name or name in columns:
            name = f"{name} ({position})".strip()
        columns[name] = Column(table, position - 1, name, spread)
    fullest = max((len(column.sample) for column in columns.values()), default=0)
    for column in columns.values():
        column.is_remark = not column.title and 2 * len(column.sample) <= fullest
    return list(columns.values())
