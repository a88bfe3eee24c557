"""From rows to a table: where the data starts, and which row names its columns."""

from collections import Counter
from dataclasses import dataclass

from app.tables.delimited import Split
from app.tables.labels import clean_text
from app.tables.numbers import is_missing, is_number
from app.tables.rows import (
    CELL_WORK,
    LINE_WORK,
    Cell,
    Charge,
    Row,
    Table,
    filled_width,
    require_size,
    text_of,
)
from linear_lab.messages import Note, Refusal

SAMPLE_ROWS, SAMPLE_COLUMNS = 200, 50
TARGET_NAMES = ("label", "class", "target")
USUAL_NAMES = {*TARGET_NAMES, "x", "y", "x1", "x2", "id", "name"}
YEARS = {str(year) for year in range(1900, 2101)}


@dataclass(frozen=True)
class Body:
    """What the data rows look like."""

    width: int
    numeric: list[int]
    labels: dict[int, set[str]]  # What each column of text holds.

    def count(self, row: Row) -> tuple[int, int]:
        """How many numbers, and how many words, stand where numbers belong."""
        cells = [row.cells[column] for column in self.numeric if column < len(row.cells)]
        numbers = sum(map(is_number, cells))
        return numbers, len(cells) - numbers - sum(map(is_missing, cells))

    def is_point(self, row: Row) -> bool:
        numbers, words = self.count(row)
        is_whole = numbers == len(self.numeric) or filled_width(row.cells) >= self.width
        return numbers > 0 and not words and is_whole

    def has_label(self, row: Row) -> bool:
        cells = enumerate(row.cells[:SAMPLE_COLUMNS])
        return any(text_of(cell) in self.labels.get(column, ()) for column, cell in cells)

    def could_name(self, row: Row) -> bool:
        numbers, words = self.count(row)
        if not words or sum(bool(text_of(cell)) for cell in row.cells) < 2:
            return False
        if not numbers:
            return True
        is_full = filled_width(row.cells) >= self.width
        return is_full and not self.has_label(row) and (words >= numbers or _has_usual_name(row))


def _words(row: Row) -> set[str]:
    return {text_of(cell).lower() for cell in row.cells} - {""}


def _has_usual_name(row: Row) -> bool:
    return not USUAL_NAMES.isdisjoint(_words(row))


def _survey(rows: list[Row]) -> Body:
    sample = [row.cells[: filled_width(row.cells)] for row in rows[:SAMPLE_ROWS]]
    sample = [cells for cells in sample if any(map(is_number, cells[:SAMPLE_COLUMNS]))]
    if not sample:
        raise Refusal(
            "no_numbers",
            "No row of numbers was found. Below its header, a table needs one point on each line, "
            "with numbers for its inputs; if it has them, choose the delimiter.",
        )
    # Of two widths that are equally common, the later one is not the title's.
    widths = Counter(len(cells) for cells in reversed(sample) if len(cells) > 1)
    if not widths:
        raise Refusal(
            "one_column",
            "Only one column was found, and a point needs an input and a target. "
            "Add a column, or choose the delimiter.",
        )
    width = widths.most_common(1)[0][0]
    sample = [cells for cells in sample if len(cells) == width]
    numeric, labels = [], {}
    for column in range(min(width, SAMPLE_COLUMNS)):
        present = [cells[column] for cells in sample if not is_missing(cells[column])]
        if present and 2 * sum(map(is_number, present)) > len(present):
            numeric.append(column)
        else:
            labels[column] = {text_of(cell) for cell in present[1:]}
    return Body(width, numeric, labels)


def to_table(
    split: Split, header: bool | None, delimiter: str | None, notes: list[Note], charge: Charge
) -> Table:
    """`delimiter` is None for a sheet, whose cells cannot have slipped into another column."""
    rows, body = split.rows, _survey(split.rows)
    start = next((at for at, row in enumerate(rows[:SAMPLE_ROWS]) if body.is_point(row)), 0)
    names, head = [], None
    if header is not False:
        head = _find_header(split, body, start, delimiter == " ", bool(header), notes)
    if head is not None:
        names = _names(head, body, rows[start:])
        first = head.line + 1
    else:
        is_data = (row for row in rows[:start] if _is_spoilt_point(row, body, header is False))
        first = next(is_data, rows[start]).line

    table = Table(names, [], split.skipped)
    above = [row for row in rows[:SAMPLE_ROWS] if row.line < first - (head is not None)]
    if above:
        message = f"{len(above)} line(s) above the table, from line {above[0].line}, are not data."
        notes.append(Note("lines_above", message, {"count": len(above), "line": above[0].line}))
    for row in above:
        if body.is_point(row):
            table.skipped.append({"line": row.line, "reason": "above_header"})
    charge(len(split.comments) * len(body.numeric) * LINE_WORK)
    for row in split.comments:
        if filled_width(row.cells) == body.width and body.is_point(row):
            table.skipped.append({"line": row.line, "reason": "comment"})
    _fill(table, [row for row in rows if row.line >= first], head, body, delimiter, charge)
    return table


def _is_spoilt_point(row: Row, body: Body, has_no_header: bool) -> bool:
    numbers, words = body.count(row)
    is_full = filled_width(row.cells) >= body.width
    return not words or body.has_label(row) or (is_full and has_no_header) or numbers >= words


def _find_header(
    split: Split, body: Body, start: int, is_spaced: bool, is_certain: bool, notes: list[Note]
) -> Row | None:
    rows = split.rows
    top = rows[start]
    above = rows[:start]
    if is_spaced:
        # Any sentence of the right length would pass, so only the nearest lines are tried.
        above = [_without_lead_in(row, body) for row in above[-3:]]
        above = [row for row in above if len(row.cells) in (body.width, body.width - 1)]
    named = [row for row in above if body.could_name(row)]
    # A narrower row is a title, unless it sits right on the data.
    named = [
        row
        for row in named
        if len(row.cells) >= body.width
        or _lacks_row_names(row, body, rows[start:])
        or (row.line == top.line - 1 and not is_spaced)
    ]
    if named:
        block = start
        while block and rows[block - 1].line == rows[block].line - 1:
            block -= 1

        def merit(row: Row) -> tuple[int | bool, ...]:
            # Of two full rows the second holds units; but between spaces, any title can be full.
            return (
                not body.has_label(row),
                min(len(_words(row)), body.width),
                _has_usual_name(row),
                row.line >= rows[block].line,
                row.line if is_spaced else -row.line,
            )

        return max(named, key=merit)

    for before, row in zip(rows[start : start + 10], rows[start + 1 :], strict=False):
        is_full = filled_width(row.cells) == body.width
        if row.line > before.line + 1 and is_full and body.could_name(row):
            return row  # What stood above the gap were details such as "Year, 2024".
    comment = next((row for row in reversed(split.comments) if row.line < top.line), None)
    if comment and filled_width(comment.cells) == body.width and body.could_name(comment):
        return comment
    if is_certain or any(text_of(top.cells[at]).lower() in USUAL_NAMES for at in _texts(top, body)):
        return top
    if _counts_columns(top, rows[start + 1 : start + 20]):
        message = f"Line {top.line} counts the columns, so it is taken as the header."
        notes.append(Note("numbered_header", message, {"line": top.line}))
        return top
    if _lists_years(top, rows[start + 1 : start + 20]):
        message = f"Line {top.line} is a run of years, so it is taken as the header."
        notes.append(Note("year_header", message, {"line": top.line}))
        return top
    return None


def _without_lead_in(row: Row, body: Body) -> Row:
    """As in "Data:  y  x"."""
    has_one = len(row.cells) == body.width + 1 and text_of(row.cells[0]).endswith(":")
    return Row(row.line, row.cells[has_one:])


def _texts(row: Row, body: Body) -> list[int]:
    """Columns of text in which this row has a long word that no other row has."""
    columns = (column for column in body.labels if column < len(row.cells))
    words = ((column, text_of(row.cells[column])) for column in columns)
    return [column for column, word in words if len(word) > 1 and word not in body.labels[column]]


def _counts_columns(row: Row, below: list[Row]) -> bool:
    """pandas writes 0, 1, 2 over columns that have no names."""
    words = [text_of(cell) for cell in row.cells]
    has_index = words[0] == ""
    if words[has_index:] != [str(column) for column in range(len(words) - has_index)]:
        return False
    return has_index or (len(below) > 4 and all("." in text_of(r.cells[0]) for r in below))


def _lists_years(row: Row, below: list[Row]) -> bool:
    """2019, 2020, 2021, above rows that hold no years."""
    words = [text_of(cell) for cell in row.cells]
    if not below or words[0] not in YEARS:
        return False
    is_run = words == [str(int(words[0]) + column) for column in range(len(words))]
    return is_run and not any(text_of(other.cells[0]) in YEARS for other in below)


def _lacks_row_names(head: Row, body: Body, rows: list[Row]) -> bool:
    """R writes no name over its column of row names."""
    firsts = [text_of(row.cells[0]) for row in rows[:SAMPLE_ROWS]]
    if len(head.cells) != body.width - 1 or len(set(firsts)) < len(firsts):
        return False
    return 0 not in body.numeric or all(map(str.isdecimal, firsts))


def _names(head: Row, body: Body, rows: list[Row]) -> list[str]:
    names = [" ".join(clean_text(cell).split())[:200] for cell in head.cells]
    if len(names) >= body.width:
        return names[: max(body.width, filled_width(head.cells))]
    if _lacks_row_names(head, body, rows):
        return ["", *names]
    raise Refusal(
        "header_mismatch",
        f"Line {head.line} names {len(names)} columns, but the rows below have {body.width} cells. "
        "If the numbers have decimal commas, save the file with semicolons; "
        "if that line is a title, set header to false.",
        loc=("query", "header"),
        line=head.line,
        names=len(names),
        cells=body.width,
    )


def _fill(
    table: Table,
    rows: list[Row],
    head: Row | None,
    body: Body,
    delimiter: str | None,
    charge: Charge,
) -> None:
    width = max(len(table.names), body.width)
    if delimiter != " " and rows and (head is None or delimiter is None):
        # A last column may be empty in most rows.
        usual = Counter(len(row.cells) for row in rows).most_common(1)[0][0]
        width = max(width, *(filled_width(row.cells) for row in rows if len(row.cells) == usual))
    require_size(len(rows), width)
    charge(len(rows) * width * CELL_WORK / 10)
    table.names += [""] * (width - len(table.names))
    padding: list[Cell] = [""] * width
    for row in rows:
        cells = row.cells
        if head is not None and cells == head.cells and not body.is_point(row):
            table.skipped.append({"line": row.line, "reason": "repeated_header"})
        elif len(cells) > width and filled_width(cells) > width:
            table.skipped.append({"line": row.line, "reason": "too_many_cells"})
        elif len(cells) < width and delimiter == " ":
            table.skipped.append({"line": row.line, "reason": "too_few_cells"})
        else:
            cells[width:] = padding[len(cells) :]
            table.rows.append(row)
