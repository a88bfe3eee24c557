"""From lines to rows of cells: CSV, TSV and whitespace-separated files."""

import csv
import re
from collections import Counter
from itertools import islice

from app.tables.numbers import HAS_DIGIT, SHEET_ERRORS, is_number
from app.tables.rows import MOST_COLUMNS, Cell, Charge, Row, Table, filled_width, require_size
from app.work import cost
from linear_lab.messages import Refusal

# Of two delimiters that fit equally, the earlier is less likely to be there by chance.
DELIMITERS = "\t;|,， "
COMMENT_MARKS = ("#", "%", "//", "```")
LONGEST_LINE = 100_000
MOST_LINES_IN_A_CELL = 50
SAMPLE_LINES, SAMPLE_CELLS, SAMPLE_CHARACTERS = 200, 30, 100_000

SEP_LINE = re.compile(r' *"?sep=([^"])"? *', re.IGNORECASE)  # Excel's, on the first line.
WRAPPED = re.compile(r"\s*[(\[]([^()\[\]]*)[)\]][\s,;]*")
END_COMMENT = re.compile(r"\s#\s.*")
# What is left when numbers are split at the wrong character.
GLUED = re.compile(r"\d[,;|\t]|[;|\t][-+]?\d|^[-+.\deE]*\d +[-+.\d][-+.\deE ]*$")


def unwrapped(lines: list[str]) -> list[str]:
    """Rows copied from code or a handout, as in `(0.5, 0.2, 1),`, lose their brackets."""
    sample = list(islice(filter(HAS_DIGIT.search, lines), SAMPLE_LINES))
    if 2 * sum(bool(WRAPPED.fullmatch(line)) for line in sample) <= len(sample):
        return lines
    return [match[1] if (match := WRAPPED.fullmatch(line)) else line for line in lines]


def guess_delimiter(lines: list[str]) -> str:
    marks, sample, size = _comment_marks(lines), [], 0
    for line in lines:
        if line.strip() and not line.lstrip().startswith(marks):
            sample.append(line[:2000])
            size += len(sample[-1])
            if len(sample) == SAMPLE_LINES or size > SAMPLE_CHARACTERS:
                break
    present = [mark for mark in DELIMITERS if mark == " " or any(mark in line for line in sample)]
    fits = {delimiter: _fit(sample, delimiter) for delimiter in present}
    most = max(support for _, support, _ in fits.values())
    likely = [delimiter for delimiter in present if 2 * fits[delimiter][1] >= most]
    return max(likely, key=fits.__getitem__)


def _fit(sample: list[str], delimiter: str) -> tuple[bool, int, bool]:
    """Whether the cells look whole, how many rows of numbers agree in width, and a tie-break."""
    rows = [_cells(line, delimiter) or [] for line in sample]
    rows = [cells[: filled_width(cells)] for cells in rows]
    numeric = [row for row in rows if len(row) > 1 and any(map(is_number, row[:SAMPLE_CELLS]))]
    if not numeric:
        return False, 0, False
    width, support = Counter(map(len, numeric)).most_common(1)[0]
    glued = sum(any(map(_is_glued, row[:SAMPLE_CELLS])) for row in numeric)
    has_header = sum(len(row) == width for row in rows) > support
    return 2 * glued < len(numeric), support, has_header or delimiter in "\t;|"


def _is_glued(cell: Cell) -> bool:
    return not is_number(cell) and bool(GLUED.search(str(cell).strip(" ")[:80]))


def count_cells(lines: list[str], delimiter: str) -> int:
    """Refuses what is too large, before it is split."""
    longest = max(lines, key=len)
    if len(longest) > LONGEST_LINE:
        line = lines.index(longest) + 1
        raise Refusal(
            "line_too_long",
            f"Line {line} is too long for a row of a table. Put each point on a line of its own.",
            line=line,
        )
    if delimiter == " ":
        counts = [len(line.split(None, MOST_COLUMNS)) for line in lines]
    else:
        counts = [line.count(delimiter) + 1 for line in lines]
    require_size(len(lines), max(counts), sum(counts))
    return sum(counts)


def split(lines: list[str], delimiter: str, charge: Charge) -> Table:
    """Each line is read by itself, so that a stray quote cannot swallow the rows below it."""
    table, marks, last_read = Table(), _comment_marks(lines), 0
    for number, line in enumerate(lines, 1):
        start = line.lstrip()
        if not start or number <= last_read or start.startswith("```"):
            continue
        if start.startswith(marks) and not start.startswith(SHEET_ERRORS):
            if words := _cells(start.lstrip("#%/"), delimiter):
                table.comments.append(Row(number, words))
            continue
        cells = _cells(line, delimiter)
        if cells is None:
            rest = lines[number - 1 : number + MOST_LINES_IN_A_CELL]
            cells, taken = _cells_over_lines(rest, delimiter)
            if cells is None:
                # These lines will be read again, and no size tells beforehand how often.
                charge(cost.reading_ahead(taken - 1, sum(map(len, rest[:taken]))))
                table.skip(number, "open_quote")
                continue
            last_read = number + taken - 1
        if filled_width(cells):
            table.rows.append(Row(number, cells))
    return table


def _comment_marks(lines: list[str]) -> tuple[str, ...]:
    """Where the rows themselves start with a mark, as in "#1", it starts no comment."""
    sample = islice(filter(HAS_DIGIT.search, lines), 1, 10 * SAMPLE_LINES)
    starts = {line.lstrip()[:2] for line in sample}
    is_data = starts and all(start[0] == "#" and start[1:].isalnum() for start in starts)
    return COMMENT_MARKS[1:] if is_data else COMMENT_MARKS


def _cells(line: str, delimiter: str) -> list[Cell] | None:
    """None if the line ends inside quotes."""
    if '"' not in line:
        return [*(END_COMMENT.sub("", line).split() if delimiter == " " else line.split(delimiter))]
    reader = csv.reader([_tidy(line, delimiter), ""], delimiter=delimiter, skipinitialspace=True)
    cells = next(reader)
    return [*cells] if reader.line_num == 1 else None


def _cells_over_lines(lines: list[str], delimiter: str) -> tuple[list[Cell] | None, int]:
    """The first row, if it is strictly valid CSV, and how many lines were read for it."""
    ended = (_tidy(line, delimiter).rstrip(" ") + "\n" for line in lines)
    reader = csv.reader(ended, delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        return [*next(reader)], reader.line_num
    except csv.Error:
        return None, reader.line_num


def _tidy(line: str, delimiter: str) -> str:
    return line.replace("\t", " ").strip() if delimiter == " " else line
