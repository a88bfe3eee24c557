"""From lines to rows of cells: CSV, TSV and whitespace-separated files."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice

from app.tables.numbers import HAS_DIGIT, SHEET_ERRORS, is_number
from app.tables.rows import (
    CELL_WORK,
    LINE_WORK,
    MOST_COLUMNS,
    Cell,
    Charge,
    Row,
    filled_width,
    require_size,
)
from app.tables.spec import Skipped
from linear_lab.messages import Refusal

DELIMITERS = (
    "\t;|,， "  # Of two that fit equally, the earlier is less likely to be there by chance.
)
COMMENT_MARKS = ("#", "%", "//", "```")
LONGEST_LINE = 100_000
MOST_LINES_IN_A_CELL = 50
SAMPLE_LINES, SAMPLE_CELLS, SAMPLE_CHARACTERS = 200, 30, 100_000

SEP_LINE = re.compile(r'"?sep=([^"])"?', re.IGNORECASE)
WRAPPED = re.compile(r"\s*[(\[]([^()\[\]]*)[)\]][\s,;]*")
END_COMMENT = re.compile(r"\s#\s.*")
# What is left when numbers are split at the wrong character.
GLUED = re.compile(r"\d[,;|\t]|[;|\t][-+]?\d|^[-+.\deE]*\d +[-+.\d][-+.\deE ]*$")


@dataclass
class Split:
    rows: list[Row] = field(default_factory=list)
    comments: list[Row] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)


def declared_delimiter(lines: list[str]) -> str | None:
    """Excel's `sep=;` on the first line."""
    match = SEP_LINE.fullmatch(lines[0].strip(" "))
    return match[1] if match else None


def unwrap(lines: list[str]) -> None:
    """Rows copied from code or a handout, as in `(0.5, 0.2, 1),`, lose their brackets."""
    numbered = islice((line for line in lines if HAS_DIGIT.search(line)), SAMPLE_LINES)
    wrapped = [bool(WRAPPED.fullmatch(line)) for line in numbered]
    if 2 * sum(wrapped) > len(wrapped):
        lines[:] = [match[1] if (match := WRAPPED.fullmatch(line)) else line for line in lines]


def comment_marks(lines: list[str]) -> tuple[str, ...]:
    """Where the rows themselves start with a mark, as in "#1", it starts no comment."""
    numbered = islice((line for line in lines if HAS_DIGIT.search(line)), 1, 10 * SAMPLE_LINES)
    starts = {line.lstrip()[:2] for line in numbered}
    is_data = starts and all(start[0] == "#" and start[1:].isalnum() for start in starts)
    return COMMENT_MARKS[1:] if is_data else COMMENT_MARKS


def guess_delimiter(lines: list[str]) -> str:
    marks, sample, size = comment_marks(lines), [], 0
    for line in lines:
        if line.strip() and not line.lstrip().startswith(marks):
            sample.append(line[:2000])
            size += len(sample[-1])
            if len(sample) == SAMPLE_LINES or size > SAMPLE_CHARACTERS:
                break
    present = [mark for mark in DELIMITERS if mark == " " or any(mark in line for line in sample)]
    fits = {delimiter: _fit(sample, delimiter) for delimiter in present}
    most = max(support for _, support, _ in fits.values())
    if not most:
        return present[0]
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


def _cells(record: str, delimiter: str) -> list[Cell] | None:
    """None if the record ends inside quotes."""
    if '"' not in record:
        if delimiter == " ":
            return [*(END_COMMENT.sub("", record) if "#" in record else record).split()]
        return [*record.split(delimiter)]
    if delimiter == " ":
        record = record.replace("\t", " ").strip()
    reader = csv.reader([record, ""], delimiter=delimiter, skipinitialspace=True)
    cells = next(reader)
    return [*cells] if reader.line_num == 1 else None


def split(lines: list[str], delimiter: str, charge: Charge) -> Split:
    _require_room(lines, delimiter, charge)
    result, marks = Split(), comment_marks(lines)
    numbered = enumerate(lines, 1)
    for number, line in numbered:
        start = line.lstrip()
        if not start:
            continue
        if start.startswith(marks) and not start.startswith(SHEET_ERRORS):
            if not start.startswith("```") and (words := _cells(start.lstrip("#%/"), delimiter)):
                result.comments.append(Row(number, words))
            continue
        cells = _cells(line, delimiter)
        if cells is None:
            cells = _continued(lines, number, delimiter, numbered, charge)
        if cells is None:
            result.skipped.append({"line": number, "reason": "open_quote"})
        elif filled_width(cells):
            result.rows.append(Row(number, cells))
    return result


def _require_room(lines: list[str], delimiter: str, charge: Charge) -> None:
    longest = max(lines, key=len)
    if len(longest) > LONGEST_LINE:
        line = lines.index(longest) + 1
        raise Refusal(
            "line_too_long",
            f"Line {line} is too long for a row of a table. Put each point on a line of its own.",
            line=line,
        )
    charge(len(lines) * LINE_WORK)
    if delimiter == " ":
        counts = [len(line.split(None, MOST_COLUMNS)) for line in lines]
    else:
        counts = [line.count(delimiter) + 1 for line in lines]
    require_size(len(lines), max(counts), sum(counts))
    charge(sum(counts) * CELL_WORK)


def _continued(
    lines: list[str], number: int, delimiter: str, rest: Iterator[tuple[int, str]], charge: Charge
) -> list[Cell] | None:
    """A record with line breaks in quoted cells. A stray quote must not swallow other rows."""
    record = lines[number - 1]
    for taken, line in enumerate(lines[number : number + MOST_LINES_IN_A_CELL], 1):
        record += "\n" + line
        if len(record) > LONGEST_LINE:
            break
        _, quote, after = line.replace('""', "").partition('"')
        if not quote:
            continue
        if after.strip() and not after.startswith(delimiter):
            break
        charge(2 * LINE_WORK + len(record) * CELL_WORK / 5)
        cells = _cells(record, delimiter)
        if cells is not None:
            next(islice(rest, taken - 1, None))
            return cells
    return None
