"""Whether a column marks its decimals with a point or a comma."""

import math
import re
from collections.abc import Iterable
from itertools import islice
from statistics import mode

from app.tables.columns import Column
from app.tables.numbers import OTHER, is_number, to_number
from app.tables.rows import Cell, text_of
from app.tables.spec import Imported, Mark
from linear_lab.messages import Note, Refusal

# 1,234 is a thousand times 1.234, and either spelling can mean either.
TWO_READINGS = re.compile(r"\s*+\D{0,3}[1-9]\d{0,2}[.,]\d{3}\D{0,3}\s*+")
HUNDREDS = re.compile(r"[1-9]\d\d")
MOST_VOTES = 3000


def guess_marks(chosen: list[Column], every: list[Column], answer: Imported) -> None:
    """What a column's own numbers show, else its training column's, else the rest of the file."""
    file_mark = _evident(cell for c in every[:50] if not c.classes for cell in c.sample)
    answer.decimal = file_mark or next((c.way.decimal for c in chosen if c.way.decimal), ".")
    # A class or a category may be spelt like a number, and still says nothing about decimals.
    for column in (c for c in chosen if not c.classes and c.way.values is None):
        mark = _evident(column.sample) or _evident(column.cells) or column.way.decimal
        column.way.decimal = mark or _settle(column, file_mark, answer)


def _evident(cells: Iterable[Cell]) -> Mark | None:
    """The mark of most of the cells that can be read in only one way."""
    marked = (cell for cell in cells if isinstance(cell, str) and ("," in cell or "." in cell))
    votes: list[Mark] = []
    for cell in islice((cell for cell in marked if not TWO_READINGS.fullmatch(cell)), MOST_VOTES):
        marks = [mark for mark in OTHER if not math.isnan(to_number(cell, mark))]
        votes += marks if len(marks) == 1 else []
    return mode(votes) if votes else None


def _settle(column: Column, file_mark: Mark | None, answer: Imported) -> Mark | None:
    """For a column in which no number shows its mark."""
    doubtful = (
        (row.line, cell.strip())
        for row, cell in zip(column.table.rows, column.cells, strict=True)
        if isinstance(cell, str) and TWO_READINGS.fullmatch(cell)
    )
    line, value = next((each for each in doubtful if is_number(each[1])), (0, ""))
    if not value:
        return file_mark
    written: Mark = "," if "," in value else "."
    # Beside 995, 1.007 may well be a thousand and seven.
    has_hundreds = any(map(HUNDREDS.fullmatch, map(text_of, column.sample))) and answer.delimiter
    has_clue = file_mark or answer.delimiter == ";" or (written == "." and has_hundreds)
    if written == (file_mark if has_clue else "."):
        return written
    doubt = f"On line {line}, the {written!r} in {value} may mark decimals or thousands."
    if not has_clue:
        answer.decimal, message = None, f"{doubt} Set decimal to comma or point."
        raise Refusal(
            "ambiguous_decimal", message, loc=("query", "decimal"), line=line, value=value
        )
    mark = answer.decimal = file_mark or written
    if not any(note.code == "guessed_decimal" for note in answer.notes):
        read = text_of(to_number(value, mark))
        message = f"{doubt} It is read as {read}; set decimal if that is wrong."
        params = {"line": line, "value": value, "read": read}
        answer.notes.append(Note("guessed_decimal", message, params))
    return mark
