"""What each column holds, and which are the inputs and the target."""

import re
from itertools import pairwise

from app.schema import LIMITS
from app.tables.layout import TARGET_NAMES
from app.tables.numbers import is_missing, is_number
from app.tables.rows import ODD_NUMBER_WORK, Cell, Charge, Table, text_of
from app.tables.spec import Kind
from linear_lab.messages import Note, Refusal

SAMPLE_CELLS = 60
INDEX_NAME = re.compile(
    r"(?i:|#|id|idx|index|no\.?|nr\.?|n°|obs|row|row.?(names?|num|number)|unnamed: 0|.*[ _.]id)"
    r"|.*[a-z]I[dD]|序号|序號|编号|編號|学号|學號|索引"
)


class Columns:
    def __init__(self, table: Table, charge: Charge) -> None:
        self._table = table
        self.names = _unique(table.names)
        self._folded = [_folded(name) for name in self.names]
        charge(len(self.names) * min(SAMPLE_CELLS, len(table.rows)) * ODD_NUMBER_WORK)
        self.samples = [self._sample(column) for column in range(len(self.names))]
        self.kinds = [self._kind(column) for column in range(len(self.names))]

    def _sample(self, column: int) -> list[Cell]:
        """Cells from all over the column, which is enough to tell what it holds."""
        rows = self._table.rows
        spread = rows[:: len(rows) // SAMPLE_CELLS + 1]
        present = [row.cells[column] for row in spread if not is_missing(row.cells[column])]
        if present or len(spread) == len(rows):
            return present
        filled = [row.cells[column] for row in rows if row.cells[column] != ""]
        return [cell for cell in filled[:SAMPLE_CELLS] if not is_missing(cell)]

    def _kind(self, column: int) -> Kind:
        sample = self.samples[column]
        if not sample:
            is_blank = not any(
                text_of(row.cells[column]) for row in self._table.rows[:SAMPLE_CELLS]
            )
            return "empty" if is_blank else "text"
        if 2 * sum(map(is_number, sample)) < len(sample):
            return "text"
        name = self._table.names[column]
        is_named_so = INDEX_NAME.fullmatch(name) and (name or (column == 0 and self._has_names))
        texts = [text_of(cell) for cell in sample]
        is_index = is_named_so and all(map(str.isdecimal, texts)) and not self._table.has_roles
        return "index" if is_index and (name or len(set(texts)) == len(texts)) else "number"

    @property
    def _has_names(self) -> bool:
        return any(self._table.names)

    def find(self, wanted: str, option: str) -> int:
        column = self._lookup(wanted)
        if column is None:
            raise Refusal(
                "unknown_column",
                f"There is no column {wanted[:60]!r}. Give a position from 1 to {len(self.names)}, "
                f"or one of these names: {', '.join(self.names[:30])}.",
                loc=("query", option),
                column=wanted,
                columns=self.names[:30],
            )
        return column

    def _lookup(self, wanted: str) -> int | None:
        wanted = " ".join(wanted.split())
        if wanted in self.names:
            return self.names.index(wanted)
        if _folded(wanted) in self._folded:
            return self._folded.index(_folded(wanted))
        is_position = wanted.isdecimal() and len(wanted) < 6 and 1 <= int(wanted) <= len(self.names)
        return int(wanted) - 1 if is_position else None

    def find_all(self, wanted: str) -> list[int]:
        """A name may hold commas itself, so the longest run of pieces that is a name wins."""
        pieces, columns = wanted.split(","), []
        while pieces:
            runs = range(min(len(pieces), 10), 1, -1)
            taken = next((n for n in runs if ",".join(pieces[:n]).strip() in self.names), 1)
            columns.append(self.find(",".join(pieces[:taken]), "inputs"))
            del pieces[:taken]
            if len(columns) > LIMITS.max_inputs:
                raise Refusal(
                    "too_many_inputs",
                    f"At most {LIMITS.max_inputs} columns can be inputs. Choose fewer.",
                    loc=("query", "inputs"),
                    limit=LIMITS.max_inputs,
                )
        return columns

    def default_target(self, inputs: list[int]) -> int:
        table, last = self._table, len(self.names) - 1
        if table.has_roles:
            return last
        free = [column for column in range(last + 1) if column not in inputs]
        # Remarks beside a table are no column of it.
        fullest = max(map(len, self.samples))
        free = [c for c in free if table.names[c] or 2 * len(self.samples[c]) > fullest] or free
        names = [name.lower() for name in table.names]
        for name in TARGET_NAMES:
            if name in names and names.index(name) in free:
                return names.index(name)
        filled = [column for column in free if self.kinds[column] != "empty"] or free or [last]
        if "y" in names and (y := names.index("y")) in free:
            is_coordinate = y > 0 and names[y - 1] == "x" and filled[-1] > y
            if not is_coordinate:
                return y
        return filled[-1]

    def default_inputs(self, target: int, notes: list[Note]) -> list[int]:
        numeric = [c for c, kind in enumerate(self.kinds) if kind == "number" and c != target]
        if numeric and numeric[0] == 0 and self._counts_rows():
            if len(numeric) > 2:
                self.kinds[numeric.pop(0)] = "index"
            elif len(numeric) == 2:
                message = (
                    "The first column counts 1, 2, 3 like a row index, but is used as an input. "
                    "If it is an index, choose the inputs."
                )
                notes.append(Note("counting_input", message))
        if not numeric:
            raise Refusal(
                "no_inputs",
                f"Besides the target, {self.names[target]!r}, no column holds numbers to use as "
                "inputs. Choose the columns, or check the delimiter.",
                loc=("query", "inputs"),
                target=self.names[target],
            )
        return numeric[:2]

    def _counts_rows(self) -> bool:
        if self._table.has_roles or self._table.names[0].lower() in ("x", "x1"):
            return False
        texts = [text_of(row.cells[0]) for row in self._table.rows]
        counts = [int(text) for text in texts if text.isdecimal() and len(text) < 10]
        steps = sum(after - before == 1 for before, after in pairwise(counts))
        gaps = len(self._table.skipped) + len(texts) - len(counts)
        is_steady = steps >= max(2, len(counts) - 1 - gaps, len(texts) // 2)
        return is_steady and counts[0] <= 1


def _folded(name: str) -> str:
    """Petal.Length and "petal length" both answer to petal_length."""
    return re.sub(r"[ _.]", " ", name.casefold())


def _unique(names: list[str]) -> list[str]:
    unique: dict[str, None] = {}
    taken = set(names)
    for position, name in enumerate(names, 1):
        if not name and str(position) not in taken:
            name = str(position)
        while not name or name in unique:
            name = f"{name} ({position})".strip()
        unique[name] = None
    return list(unique)
