"""From rows to a table: what a point looks like, where the points start, and which rows fit."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from statistics import mode

from app.tables.dates import is_date
from app.tables.numbers import is_missing, is_number, is_truth
from app.tables.rows import Cell, Row, Table, filled_width, require_size, text_of
from linear_lab.messages import Note, Refusal

SAMPLE_ROWS, SAMPLE_COLUMNS = 200, 50


@dataclass(frozen=True)
class Pattern:
    """What most rows look like. Every other row is judged against it."""

    width: int
    lines: set[int]  # Of the rows that it was drawn from.
    seen: list[Counter[str]]  # What each column holds in them.
    # How to know a value in each column of numbers or dates; or, if wordy, of repeated words.
    tests: Mapping[int, Callable[[str], bool]]
    is_wordy: bool

    @property
    def numeric(self) -> list[int]:
        return [column for column, test in self.tests.items() if test is _is_figure]

    def count(self, row: Row) -> tuple[int, int]:
        """How many values, and how many other words, stand where values belong."""
        cells = [(row.cells[at], test) for at, test in self.tests.items() if at < len(row.cells)]
        found = [test(text_of(cell)) for cell, test in cells if not is_missing(cell)]
        return sum(found), len(found) - sum(found)

    def is_full(self, row: Row) -> bool:
        return filled_width(row.cells) >= self.width

    def is_point(self, row: Row) -> bool:
        values, words = self.count(row)
        # One number alone, such as a year, may be a title.
        return values > 0 and not words and (1 < values == len(self.tests) or self.is_full(row))

    def is_spoilt_point(self, row: Row) -> bool:
        values, words = self.count(row)
        return self.has_label(row) or values >= max(words, not self.is_full(row))

    def has_label(self, row: Row) -> bool:
        """Whether it has a word that another row has in the same column."""
        words = zip(map(text_of, row.cells), self.seen, strict=False)
        return any(seen[w] > (row.line in self.lines) and not is_number(w) for w, seen in words)

    def first_point(self, rows: list[Row]) -> int:
        return next((at for at, row in enumerate(rows[:SAMPLE_ROWS]) if self.is_point(row)), 0)


def upright(rows: list[Row]) -> list[Row]:
    """A textbook's table has x along one row and y along the next. Its columns become the lines."""
    filled = [cells[: filled_width(cells)] for _, cells in rows[:3]]
    is_pair = len(filled) == 2 and len(filled[0]) == len(filled[1]) > 4
    if is_pair and all(not is_number(name) and all(map(is_number, rest)) for name, *rest in filled):
        return [Row(line, [*cells]) for line, cells in enumerate(zip(*filled, strict=True), 1)]
    return rows


def pattern_of(rows: list[Row], known: set[str]) -> Pattern:
    """`known` words are values even if they do not repeat."""
    top = [Row(line, cells[: filled_width(cells)]) for line, cells in rows[:SAMPLE_ROWS]]
    wide = [row for row in top if len(row.cells) > 1]
    sample = [row for row in wide if any(is_number(c) or is_date(c) for c in row.cells[:50])]
    # A stray number, as in a title, leaves a table of words what it is.
    if not sample or 4 * len(sample) < sum(row.line >= sample[0].line for row in wide):
        sample = wide
    # Of two widths that are equally common, the later one is not the title's.
    width = mode(len(row.cells) for row in reversed(sample)) if sample else 0
    usual = {line: cells[:SAMPLE_COLUMNS] for line, cells in sample if len(cells) == width}
    columns = (map(text_of, cells) for cells in zip(*usual.values(), strict=True))
    seen = [Counter(text for text in texts if not is_missing(text)) for texts in columns]
    tests = {
        at: test
        for at, texts in enumerate(seen)
        for test in (is_date, is_truth, _is_figure)
        if 2 * sum(map(test, texts.elements())) > texts.total()
    }
    repeats = [{word for word in texts if texts[word] > 1 or word in known} for texts in seen]
    of_words = {at: words.__contains__ for at, words in enumerate(repeats) if words}
    if not sample and any(is_number(cell) for _, cells in top for cell in cells):
        message = "Only one column was found, and a point needs an input and a target."
        raise Refusal("one_column", f"{message} Add a column, or choose the delimiter.")
    if not (tests or of_words) and sample is wide:
        raise Refusal(
            "no_numbers",
            "No row of numbers was found. Below its header, a table needs one point on each line, "
            "with numbers for its inputs; if it has them, choose the delimiter.",
        )
    return Pattern(width, set(usual), seen, tests or of_words, is_wordy=not tests)


def _is_figure(cell: Cell) -> bool:
    """True and False may also name columns of numbers."""
    return is_number(cell) and not is_truth(cell)


def drop_top(
    table: Table, pattern: Pattern, head: Row | None, has_no_header: bool, notes: list[Note]
) -> None:
    """The header and the titles go. Whatever goes though it looks like a point is reported."""
    rows, start = table.rows, pattern.first_point(table.rows)
    spoilt = (
        r
        for r in rows[:start]
        if pattern.is_spoilt_point(r) or (has_no_header and pattern.is_full(r))
    )
    top = (head or next(spoilt, rows[start])).line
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
