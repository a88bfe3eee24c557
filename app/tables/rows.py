"""What every format is read into, and the limits on its size."""

import unicodedata
from dataclasses import dataclass, field
from typing import NamedTuple

from app.schema import LIMITS
from app.tables.spec import Reason, Skipped, Task
from linear_lab.messages import Refusal

Cell = str | float

MOST_COLUMNS = 1000
MOST_CELLS = int(LIMITS.max_memory_bytes / 112.5)
MOST_LINES = 3 * LIMITS.max_points + 10_000  # Room for blank lines, comments and skipped rows.
LONGEST_SHOWN, LONGEST_NAME = 60, 200
# An export puts ' before these, so that a spreadsheet does not run the cell as a formula.
ESCAPED = tuple("'" + sign for sign in "=+-@\t\r\n'")


class Row(NamedTuple):
    line: int
    cells: list[Cell]


@dataclass
class Declared:
    """What a file itself says of its columns, by position from 0."""

    target: int | None = None
    task: Task | None = None
    classes: list[str] = field(default_factory=list)  # In order, and spelt exactly.
    keep_na: bool = False
    unused: set[int] = field(default_factory=set)


@dataclass
class Table:
    """Once it has names, each row has one cell for each of them. A column with no name has ""."""

    rows: list[Row] = field(default_factory=list)
    names: list[str] = field(default_factory=list)
    comments: list[Row] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    # The format itself says that every column is an input but the target, by default the last.
    has_roles: bool = False
    declared: Declared = field(default_factory=Declared)

    def skip(self, line: int, reason: Reason) -> None:
        self.skipped.append({"line": line, "reason": reason})


def text_of(cell: Cell) -> str:
    return cell.strip() if isinstance(cell, str) else repr(cell).removesuffix(".0")


def name_of(cell: Cell) -> str:
    """The cell as the name of a column or a class."""
    text = text_of(cell)
    # Normalising is slow on a long run of accents, and so long a text is of no use anyway.
    text = unicodedata.normalize("NFC", text) if len(text) < 1000 else text
    return text[1:] if text.startswith(ESCAPED) else text


def shown(cell: Cell) -> str:
    text = text_of(cell)
    return text if len(text) <= LONGEST_SHOWN else text[:LONGEST_SHOWN] + "…"


def filled_width(cells: list[Cell]) -> int:
    """The number of cells, but for empty ones at the end."""
    width = len(cells)
    while width and isinstance(last := cells[width - 1], str) and not last.strip():
        width -= 1
    return width


def require_size(
    rows: int, columns: int = 0, cells: int | None = None, most_rows: int = MOST_LINES
) -> None:
    if rows > most_rows:
        message = f"The file has more than {LIMITS.max_points:,} rows. Use a sample of them."
        raise Refusal("too_many_rows", message, limit=LIMITS.max_points)
    if columns > MOST_COLUMNS:
        message = f"The file has more than {MOST_COLUMNS:,} columns. Keep only those that you need."
        raise Refusal("too_many_columns", message, limit=MOST_COLUMNS)
    if (rows * columns if cells is None else cells) > MOST_CELLS:
        message = f"The table has more than {MOST_CELLS:,} cells. Keep fewer rows or columns."
        raise Refusal("too_many_cells", message, limit=MOST_CELLS)
