"""From lines to rows of cells: CSV, TSV and whitespace-separated files."""

import csv
import re
from itertools import islice
from statistics import mode
from typing import NamedTuple

from app.tables.numbers import HAS_DIGIT, SHEET_ERRORS, is_number
from app.tables.rows import MOST_COLUMNS, Cell, Row, Table, filled_width, require_size
from linear_lab.messages import Refusal

# Of two delimiters that fit equally, the earlier is less likely to be there by chance.
DELIMITERS = "\t;|,， "
COMMENT_MARKS = ("#", "%", "//", "```")
LONGEST_LINE = 100_000
MOST_LINES_IN_A_CELL = 50
SAMPLE_LINES, SAMPLE_CELLS, SAMPLE_CHARACTERS = 200, 30, 100_000

SEP_LINE = re.compile(r' *"?sep=([^"])"? *', re.IGNORECASE)  # Excel's, on the first line.
WRAPPED = re.compile(r"\s*[(\[]([^()\[\]]*)[)\]][\s,;]*")
WIDE_GAP = re.compile(r"\s{2,}|\t")
END_COMMENT = re.compile(r"\s#\s.*")
# What is left when numbers are split at the wrong character.
GLUED = re.compile(r"\d[,;|\t]|[,;|\t][-+]?\d|^[-+.\deE]*\d +[-+.]?\d")


class Fit(NamedTuple):
    """How well a delimiter splits the lines. The fields are in order of weight."""

    cells_are_whole: bool
    has_numbers: bool
    is_rare_in_prose: bool  # So a title, which spaces split too, cannot outvote a tab.
    rows: int  # That agree in width.


NO_FIT = Fit(False, False, False, 0)


def unwrapped(lines: list[str]) -> list[str]:
    """Rows copied from code or a handout, as in `(0.5, 0.2, 1),`, lose their brackets."""
    sample = list(islice(filter(HAS_DIGIT.search, lines), SAMPLE_LINES))
    if 2 * sum(bool(WRAPPED.fullmatch(line)) for line in sample) <= len(sample):
        return lines
    return [match[1] if (match := WRAPPED.fullmatch(line)) else line for line in lines]


def guess_delimiter(lines: list[str], choices: str = DELIMITERS) -> str:
    marks, sample, size = _comment_marks(lines), [], 0
    for line in lines:
        if line.strip() and not line.lstrip().startswith(marks):
            sample.append(line[:2000])
            size += len(sample[-1])
            if len(sample) == SAMPLE_LINES or size > SAMPLE_CHARACTERS:
                break
    fits = {d: _fit(sample, d) for d in choices}
    # Runs of tabs that only line the columns up are blanks, not empty cells.
    if _fit([re.sub("\t+", "\t", line) for line in sample], "\t") > fits["\t"]:
        del fits["\t"]
    if not (most := max(fit.rows for fit in fits.values())):
        return choices[-1]
    return max((d for d in fits if 2 * fits[d].rows >= most), key=fits.__getitem__)


def _fit(sample: list[str], delimiter: str) -> Fit:
    lines = (line for line in reversed(sample) if delimiter in line or delimiter == " ")
    rows = [_cells(line, delimiter) or [] for line in lines]
    rows = [cells[:width] for cells in rows if (width := filled_width(cells)) > 1]
    if not rows:
        return NO_FIT
    width = mode(map(len, rows))
    rows = [cells[:SAMPLE_CELLS] for cells in rows if len(cells) == width]
    glued = sum(any(map(_is_glued, cells)) for cells in rows)
    has_numbers = 2 * sum(any(map(is_number, cells)) for cells in rows) >= len(rows)
    return Fit(2 * glued < len(rows), has_numbers, delimiter in "\t;|", len(rows))


def _is_glued(cell: Cell) -> bool:
    text = str(cell).strip(" ")[:80]
    return text.endswith(",") or (bool(GLUED.search(text)) and not is_number(text))


def require_splittable(lines: list[str], delimiter: str) -> None:
    """Refuses what is too large, before it is split."""
    longest = max(lines, key=len)
    if len(longest) > LONGEST_LINE:
        line = lines.index(longest) + 1
        message = f"Line {line} is too long for a row. Put each point on a line of its own."
        raise Refusal("line_too_long", message, line=line)
    if delimiter == " ":
        counts = [len(line.split(None, MOST_COLUMNS)) for line in lines]
    else:
        counts = [line.count(delimiter) + 1 for line in lines]
    require_size(len(lines), max(counts), sum(counts))


def split(lines: list[str], delimiter: str) -> Table:
    """Each line is read by itself, so that a stray quote cannot swallow the rows below it."""
    require_splittable(lines, delimiter)
    table, marks, last_read, last_searched = Table(), _comment_marks(lines), 0, 0
    for number, line in enumerate(lines, 1):
        start = line.lstrip()
        if not start or number <= last_read or start.startswith("```"):
            continue
        if start.startswith(marks) and not start.startswith(SHEET_ERRORS):
            if words := _cells(start.lstrip("#%/"), delimiter):
                table.comments.append(Row(number, words))
            continue
        cells = _cells(line, delimiter)
        # No line is searched twice for a closing quote, or stray quotes would take very long.
        if cells is None and number >= last_searched:
            rest = lines[number - 1 : number + MOST_LINES_IN_A_CELL]
            cells, taken = _cells_over_lines(rest, delimiter)
            last_searched = number + taken - 1
            last_read = last_searched if cells else last_read
        if cells is None:
            table.skip(number, "open_quote")
        elif filled_width(cells):
            table.rows.append(Row(number, cells))
    if delimiter == " " and table.rows:
        # In aligned columns, a single space may be part of a name, as in "Exam score".
        width = mode(len(row.cells) for row in reversed(table.rows))
        for line_number, cells in (row for row in table.rows if len(row.cells) > width):
            if len(aligned := WIDE_GAP.split(lines[line_number - 1].strip())) == width:
                cells[:] = aligned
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
