"""From rows to a table: what a point looks like, where the points start, and which rows fit."""

from collections.abc import Callable
from dataclasses import dataclass
from statistics import mode

from app.tables.dates import is_date
from app.tables.numbers import is_missing, is_number
from app.tables.rows import Cell, Row, Table, filled_width, require_size, text_of
from linear_lab.messages import Note, Refusal

SAMPLE_ROWS, SAMPLE_COLUMNS = 200, 50


@dataclass(frozen=True)
class Pattern:
    """What most rows of numbers look like. Every other row is judged against it."""

    width: int
    numeric: list[int]
    labels: dict[int, set[str]]  # What each column of text holds.
    is_value: Callable[[Cell], bool]  # Dates play the part of numbers in a table that has none.

    def count(self, row: Row) -> tuple[int, int]:
        """How many numbers, and how many words, stand where numbers belong."""
        cells = [row.cells[column] for column in self.numeric if column < len(row.cells)]
        numbers = sum(map(self.is_value, cells))
        return numbers, len(cells) - numbers - sum(map(is_missing, cells))

    def is_full(self, row: Row) -> bool:
        return filled_width(row.cells) >= self.width

    def is_point(self, row: Row) -> bool:
        numbers, words = self.count(row)
        return numbers > 0 and not words and (numbers == len(self.numeric) or self.is_full(row))

    def is_spoilt_point(self, row: Row) -> bool:
        numbers, words = self.count(row)
        return numbers >= words or self.has_label(row)

    def has_label(self, row: Row) -> bool:
        cells = enumerate(row.cells[:SAMPLE_COLUMNS])
        return any(text_of(cell) in self.labels.get(column, ()) for column, cell in cells)

    def first_point(self, rows: list[Row]) -> int:
        return next((at for at, row in enumerate(rows[:SAMPLE_ROWS]) if self.is_point(row)), 0)


def pattern_of(rows: list[Row]) -> Pattern:
    top = [row.cells[: filled_width(row.cells)] for row in rows[:SAMPLE_ROWS]]
    for is_value in (is_number, is_date):
        if sample := [cells for cells in top if any(map(is_value, cells[:SAMPLE_COLUMNS]))]:
            break
    else:
        raise Refusal(
            "no_numbers",
            "No row of numbers was found. Below its header, a table needs one point on each line, "
            "with numbers for its inputs; if it has them, choose the delimiter.",
        )
    # Of two widths that are equally common, the later one is not the title's.
    widths = [len(cells) for cells in reversed(sample) if len(cells) > 1]
    if not widths:
        raise Refusal(
            "one_column",
            "Only one column was found, and a point needs an input and a target. "
            "Add a column, or choose the delimiter.",
        )
    pattern = Pattern(mode(widths), [], {}, is_value)
    usual = [cells[:SAMPLE_COLUMNS] for cells in sample if len(cells) == pattern.width]
    for column, cells in enumerate(zip(*usual, strict=True)):
        present = [cell for cell in cells if not is_missing(cell)]
        if 2 * sum(map(is_value, present)) > len(present):
            pattern.numeric.append(column)
        else:
            pattern.labels[column] = {text_of(cell) for cell in present[1:]}
    return pattern


def drop_top(
    table: Table, pattern: Pattern, head: Row | None, has_no_header: bool, notes: list[Note]
) -> None:
    """The header and the titles go. Whatever goes though it looks like a point is reported."""
    rows = table.rows
    if head:
        top = head.line
    else:
        start = pattern.first_point(rows)
        spoilt = (
            row
            for row in rows[:start]
            if pattern.is_spoilt_point(row) or (has_no_header and pattern.is_full(row))
        )
        top = next(spoilt, rows[start]).line
    above = [row for row in rows[:SAMPLE_ROWS] if row.line < top]
    if above:
        message = f"{len(above)} line(s) above the table, from line {above[0].line}, are not data."
        notes.append(Note("lines_above", message, {"count": len(above), "line": above[0].line}))
    for row in filter(pattern.is_point, above):
        table.skip(row.line, "above_header")
    for row in table.comments:
        if filled_width(row.cells) == pattern.width and pattern.is_point(row):
            table.skip(row.line, "comment")
    table.rows = [row for row in rows if row.line >= top + bool(head)]


def even_out(table: Table, pattern: Pattern, head: Row | None, delimiter: str | None) -> None:
    """Gives each row one cell a column, or skips it. A sheet has no `delimiter`."""
    rows, table.rows = table.rows, []
    width = max(len(table.names), pattern.width)
    usual = mode(len(row.cells) for row in rows) if rows else 0
    if delimiter != " " and rows and (not head or not delimiter or len(head.cells) == usual):
        # A last column may be empty in most rows, and in the header.
        width = max(width, *(filled_width(row.cells) for row in rows if len(row.cells) == usual))
    require_size(len(rows), width)
    table.names += [""] * (width - len(table.names))
    padding: list[Cell] = [""] * width
    for row in rows:
        if head and row.cells == head.cells and not pattern.is_point(row):
            table.skip(row.line, "repeated_header")
        elif len(row.cells) > width and filled_width(row.cells) > width:
            table.skip(row.line, "too_many_cells")
        elif len(row.cells) < width and delimiter == " ":
            table.skip(row.line, "too_few_cells")
        else:
            row.cells[width:] = padding[len(row.cells) :]
            table.rows.append(row)
