"""Which row names the columns."""

import re
from itertools import pairwise, zip_longest

from app.tables.columns import TARGET_NAMES
from app.tables.layout import SAMPLE_ROWS, Pattern
from app.tables.numbered import is_header, is_year
from app.tables.rows import LONGEST_NAME, Cell, Row, Table, filled_width, name_of, text_of
from linear_lab.messages import Note, Refusal

USUAL_NAMES = {*TARGET_NAMES, "x", "y", "x1", "x2", "id", "name"}
UNIT = re.compile(
    r"[(\[（].*|.*[%°µμ$€£¥²³].*|\w{1,4}/\w{1,4}|[kcmnu]?(m|g|s|l|v|w|j|n|hz|pa|mol|wh|cal)[23]?"
    r"|-|h|k|c|f|ma|in|ft|lb|oz|hr|min|sec|yr|deg|rad|ppm|mph|rpm|db|usd|eur|gbp|cny|rmb|ntd|twd"
    r"|(kilo|centi|milli)?(met(er|re)|gram|lit(er|re)|second|volt|amp|newton|watt)s?|celsius|kelvin"
    r"|(minute|hour|day|week|month|year|degree|dollar|euro|pound|mile|unit|inche)s|feet|percent"
    r"|(int|float)\d*|integer|double|str|string|numeric|[千厘毫公]?[米克斤升秒里]|公分|[元岁歲度个個]"
)


def find_header(
    table: Table, pattern: Pattern, is_spaced: bool, is_certain: bool, notes: list[Note]
) -> Row | None:
    """Words above the first point; else below it; else in a comment; else that point itself."""
    start = pattern.first_point(table.rows)
    first, *below = table.rows[start : start + 20]
    if head := _best_above(table.rows, start, pattern, is_spaced):
        return head
    # Details such as "Year, 2024" pass for points above a gap, or above words with one number each.
    is_detail = [*pattern.tests] == [1] and not pattern.has_label(first)
    pairs = pairwise([first, *below[:10]])
    lower = [b for a, b in pairs if b.line > a.line + 1 or (is_detail and a is first and below[1:])]
    lower = [row for row in lower if not pattern.has_label(row)]
    for row in lower + [row for row in table.comments if row.line < first.line][-1:]:
        if filled_width(row.cells) == pattern.width and _could_name(row, pattern):
            return row
    if is_certain:
        return [first, *filter(pattern.is_full, table.rows[:start])][-1]
    if _has_usual_name(first, pattern) or is_header(first, below, pattern, notes):
        return first
    return None


def _best_above(rows: list[Row], start: int, pattern: Pattern, is_spaced: bool) -> Row | None:
    above, width = rows[:start], pattern.width
    if is_spaced:
        # Any sentence of the right length would pass, so only the nearest lines are tried.
        above = [_without_lead_in(row, width) for row in above[-3:]]
        above = [row for row in above if len(row.cells) <= width]
        above = [r for r in above if not pattern.count(r)[0] or _has_usual_name(r, pattern)]
    over = {row.line + 1: row.cells[:50] for row in above}
    block = start
    while block and rows[block - 1].line == rows[block].line - 1:
        block -= 1

    def fits(row: Row) -> bool:
        """A narrower row is a title, unless it sits right on the data."""
        sits_on_data = row.line == rows[start].line - 1 and not is_spaced
        is_wide = len(row.cells) >= width or _lacks_row_names(row, pattern, rows[start:])
        return _could_name(row, pattern) and (is_wide or sits_on_data)

    def merit(row: Row) -> tuple[int, ...]:
        """Of two full rows, the one nearer the numbers names them, unless it gives units."""
        return (
            min(len(_words(row)), width),
            not pattern.has_label(row),
            not all(_near_numbers(row, pattern)),
            not pattern.count(row)[0],
            row.line >= rows[block].line,
            not _holds_units(row, over.get(row.line, [])),
            -row.line if pattern.is_wordy else row.line,
        )

    return max(filter(fits, above), key=merit, default=None)


def _words(row: Row) -> set[str]:
    return {text_of(cell).lower() for cell in row.cells} - {""}


def _near_numbers(row: Row, pattern: Pattern) -> list[bool]:
    """For each cell where a number belongs, whether it starts like one, as <0.1 and 5more do."""
    cells = (text_of(row.cells[at]) for at in pattern.numeric if at < len(row.cells))
    return [bool(re.match(r"\W{0,2}\d", cell)) for cell in cells]


def _holds_units(row: Row, over: list[Cell]) -> bool:
    """A name that is merged down from the row above says nothing of this row."""
    own = [cell for cell, upper in zip_longest(row.cells[:50], over, fillvalue="") if cell != upper]
    words = [word for cell in own if (word := text_of(cell).lower()[:30])]
    return 2 * sum(bool(UNIT.fullmatch(word)) for word in words) >= len(words) > 0


def _could_name(row: Row, pattern: Pattern) -> bool:
    """One word among values makes a dirty point, unless it is a usual name or they are years."""
    values, words = pattern.count(row)
    if not words or sum(bool(text_of(cell)) for cell in row.cells) < 2:
        return False
    if not values:  # A column may be named after one of its labels, as "spam" is.
        return not (pattern.has_label(row) and any(_near_numbers(row, pattern)))
    if filled_width(row.cells) != pattern.width or (pattern.numeric and pattern.has_label(row)):
        return False
    lone = [at for at in pattern.numeric if sum(map(is_year, pattern.seen[at])) == 1]
    are_years = values == sum(is_year(text_of(row.cells[at])) for at in lone)
    return words >= max(values, 2) or are_years or bool(USUAL_NAMES & _words(row))


def _without_lead_in(row: Row, width: int) -> Row:
    """As in "Data:  y  x"."""
    has_one = len(row.cells) == width + 1 and text_of(row.cells[0]).endswith(":")
    return Row(row.line, row.cells[has_one:])


def _has_usual_name(row: Row, pattern: Pattern) -> bool:
    """As in "2019, 2020, label". A lone letter may as well be a class, or stand for a gap."""
    names = (word for word in _words(row) & USUAL_NAMES if len(word) > 1)
    return any(names) and not pattern.has_label(row)


def _lacks_row_names(head: Row, pattern: Pattern, points: list[Row]) -> bool:
    """R writes no name over its column of row names."""
    firsts = [text_of(row.cells[0]) for row in points[:SAMPLE_ROWS]]
    if len(head.cells) != pattern.width - 1 or len(set(firsts)) < len(firsts):
        return False
    return 0 not in pattern.numeric or all(map(str.isdecimal, firsts))


def names_of(head: Row, pattern: Pattern, rows: list[Row], notes: list[Note]) -> list[str]:
    names = [" ".join(name_of(cell).split())[:LONGEST_NAME] for cell in head.cells]
    if len(names) >= pattern.width:
        return names[: max(pattern.width, filled_width(head.cells))]
    if _lacks_row_names(head, pattern, rows[pattern.first_point(rows) :]):
        message = (
            f"Line {head.line} names one column fewer than the rows have, so the first column is "
            "taken to hold row names. If another name is the missing one, add it to that line."
        )
        notes.append(Note("row_names", message, {"line": head.line}))
        return ["", *names]
    message = (
        f"Line {head.line} names {len(names)} columns, but the rows below have {pattern.width} "
        "cells. If the numbers have decimal commas, save the file with semicolons; "
        "if that line is a title, set header to false."
    )
    sizes = {"names": len(names), "cells": pattern.width}
    raise Refusal("header_mismatch", message, loc=("query", "header"), line=head.line, **sizes)
