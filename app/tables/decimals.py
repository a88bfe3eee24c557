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


def guess_marks(chosen: list[Column], every: list[Column], answer: Imported) -> dict[Column, Mark]:
    """What a column's own numbers show, else what the rest of the file does."""
    declared = every[0].table.declared
    # A declared class may be spelt like a number, and still says nothing about decimals.
    names = [every[declared.target]] if declared.classes and declared.target is not None else []
    file_mark = _evident(cell for c in every[:50] if c not in names for cell in c.sample)
    answer.decimal = file_mark or "."
    return {
        column: ("." if column in names else None)
        or _evident(column.sample)
        or _evident(column.cells)
        or _settle(column, file_mark, answer)
        for column in chosen
    }


def _evident(cells: Iterable[Cell]) -> Mark | None:
    """The mark of most of the cells that can be read in only one way."""
    marked = (cell for cell in cells if isinstance(cell, str) and ("," in cell or "." in cell))
    votes: list[Mark] = []
    for cell in islice((cell for cell in marked if not TWO_READINGS.fullmatch(cell)), MOST_VOTES):
        marks = [mark for mark in OTHER if not math.isnan(to_number(cell, mark))]
        if len(marks) == 1:
            votes += marks
    return mode(votes) if votes else None


def _settle(column: Column, file_mark: Mark | None, answer: Imported) -> Mark:
    """For a column in which no number shows its mark."""
    doubtful = (
        (row.line, cell.strip())
        for row, cell in zip(column.table.rows, column.cells, strict=True)
        if isinstance(cell, str) and TWO_READINGS.fullmatch(cell)
    )
    numbers = (found for found in islice(doubtful, MOST_VOTES) if is_number(found[1]))
    line, value = next(numbers, (0, ""))
    written: Mark = "," if "," in value else "."
    has_clue = file_mark or answer.delimiter == ";"
    # Beside 995, 1.007 may well be a thousand and seven.
    if (
        written == "."
        and answer.delimiter
        and any(map(HUNDREDS.fullmatch, map(text_of, column.sample)))
    ):
        has_clue = True
    if not value or written == (file_mark if has_clue else "."):
        return file_mark or "."
    doubt = f"On line {line}, the {written!r} in {value} may mark decimals or thousands."
    if not has_clue:
        answer.decimal = None
        raise Refusal(
            "ambiguous_decimal",
            f"{doubt} Set decimal to comma or point.",
            loc=("query", "decimal"),
            line=line,
            value=value,
        )
    mark = answer.decimal = file_mark or written
    if not any(note.code == "guessed_decimal" for note in answer.notes):
        read = text_of(to_number(value, mark))
        message = f"{doubt} It is read as {read}; set decimal if that is wrong."
        params = {"line": line, "value": value, "read": read}
        answer.notes.append(Note("guessed_decimal", message, params))
    return mark
