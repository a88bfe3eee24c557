"""Cells that probably stand for something else. They are used as they are, with a note."""

import re

from app.tables.columns import Column
from app.tables.header import UNIT
from app.tables.numbers import is_number
from app.tables.rows import shown, text_of
from linear_lab.messages import Note

NINES = re.compile(r"-?9{2,}(\.9+)?")
MEASURE = re.compile(r"[-+−]?\d[\d.,]*+ ?+([^-\d].*)")
DATE_NAME = re.compile(r"(?i)dat(e|um)|^(day|month|week|time)|fecha|日期|月份|[时時][间間]")
SERIAL_DAYS = (20_000, 60_000)  # A spreadsheet's numbers for the days of 1954 to 2064.
YEAR, MONTH, DAY = r"(19|20)\d\d", r"(0[1-9]|1[0-2])", r"(0[1-9]|[12]\d|3[01])"
NUMERIC_DATE = re.compile(rf"{YEAR}{MONTH}{DAY}?|({MONTH}|[1-9])\.{YEAR}")  # 20240131, 01.2024
FAR = 5  # In ranges of the other values.


def note_units(columns: list[Column], notes: list[Note]) -> None:
    """Measures such as `5 cm` count as text, which changes the default columns or the task."""
    for column in (column for column in columns if column.kind == "text"):
        matches = (MEASURE.fullmatch(shown(cell)) for cell in column.sample)
        measures = [match[0] for match in matches if match and UNIT.fullmatch(match[1].lower())]
        if 2 * len(measures) > len(column.sample):
            message = (
                f"The column {column.name!r} is read as text, since its cells hold units, as in "
                f"{measures[0]}. To use its numbers, move the unit to the header."
            )
            params = {"column": column.name, "value": measures[0]}
            notes.append(Note("units_in_cells", message, params))


def note_suspects(column: Column, numbers: list[float], notes: list[Note]) -> None:
    name, low, high = column.name, min(numbers), max(numbers)
    are_serial = DATE_NAME.search(name) and SERIAL_DAYS[0] < low <= high < SERIAL_DAYS[1]
    spellings = (text_of(cell) for cell in column.sample if is_number(cell))
    # Close measurements, such as 10.2001 and 10.2013, share their whole part.
    if are_serial or (int(low) < int(high) and all(map(NUMERIC_DATE.fullmatch, spellings))):
        message = (
            f"The column {name!r} looks like dates written as numbers, and is used as it is. "
            "To count in years, save it as dates such as 2024-01-31."
        )
        notes.append(Note("serial_dates", message, {"column": name}))
    for code in filter(lambda end: NINES.fullmatch(text_of(end)), sorted({low, high})):
        others = [number for number in numbers if number != code]
        if len(others) < 2:
            continue
        least, most = min(others), max(others)
        if max(least - code, code - most) > FAR * (most - least):
            value = text_of(code)
            message = (
                f"In {name!r}, {value} is far from every other value, and may stand for a "
                f"missing one. It is used as a number; set missing to {value} to skip it."
            )
            notes.append(Note("missing_code", message, {"column": name, "value": value}))
