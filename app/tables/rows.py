"""What every format is read into, and the limits on its size."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from app.schema import LIMITS
from app.tables.spec import Skipped
from linear_lab.messages import Refusal

Cell = str | float
Charge = Callable[[float], None]  # Takes seconds of a reference core, and raises past the limit.

MOST_COLUMNS = 1000
MOST_CELLS = int(LIMITS.max_memory_bytes / 112.5)
MOST_LINES = 3 * LIMITS.max_points + 10_000  # Room for blank lines, comments and skipped rows.
LONGEST_SHOWN = 60

LINE_WORK = 3e-6
CELL_WORK = 1.5e-7
NUMBER_WORK = 5e-7
ODD_NUMBER_WORK = 5e-6


class Row(NamedTuple):
    line: int
    cells: list[Cell]


@dataclass
class Table:
    """Rows that all have one cell for each name. A column with no name has ""."""

    names: list[str]
    rows: list[Row]
    skipped: list[Skipped] = field(default_factory=list)
    # The format itself says that the last column is the target and the others are inputs.
    has_roles: bool = False


def text_of(cell: Cell) -> str:
    return cell.strip() if isinstance(cell, str) else repr(cell).removesuffix(".0")


def shown(cell: Cell) -> str:
    text = text_of(cell)
    return text if len(text) <= LONGEST_SHOWN else text[:LONGEST_SHOWN] + "…"


def filled_width(cells: list[Cell]) -> int:
    """The number of cells, but for empty ones at the end."""
    width = len(cells)
    while width and isinstance(last := cells[width - 1], str) and not last.strip():
        width -= 1
    return width


def too_many_rows() -> Refusal:
    return Refusal(
        "too_many_rows",
        f"The file has more than {LIMITS.max_points:,} rows. Use a sample of them.",
        limit=LIMITS.max_points,
    )


def require_size(rows: int, columns: int, cells: int | None = None) -> None:
    if rows > MOST_LINES:
        raise too_many_rows()
    if columns > MOST_COLUMNS:
        raise Refusal(
            "too_many_columns",
            f"The file has more than {MOST_COLUMNS:,} columns. Keep only those that you need.",
            limit=MOST_COLUMNS,
        )
    if (rows * columns if cells is None else cells) > MOST_CELLS:
        raise Refusal(
            "too_many_cells",
            f"The table has more than {MOST_CELLS:,} cells. Keep fewer rows or columns.",
            limit=MOST_CELLS,
        )
