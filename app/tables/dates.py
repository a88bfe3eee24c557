"""Dates as inputs. They count in years, so that two files agree and a slope is per year."""

import math
import re
from calendar import isleap
from datetime import date, time, timedelta
from itertools import pairwise
from statistics import mode

from app.tables.rows import Cell, shown, text_of
from linear_lab.messages import Note

MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
MONTH = rf"(?:{'|'.join(MONTHS)})(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?"
DAYS = (
    r"\d{4}[-/.年]\d\d?(?:[-/.月]\d\d?)?[月日]?",  # 2024-01-31, 2024-01
    r"\d\d?[-/.](?:\d{4}|\d\d?[-/.]\d\d(?:\d\d)?)",  # 31/01/2024, 01/2024
    rf"(?:\d{{1,4}}[-/. ]{{1,2}})?{MONTH}\.?(?:[-/., ]{{1,2}}\d{{1,4}}){{0,2}}",  # 31 Jan 2024, Jan
    r"\d\d?月",
)
CLOCK = r"(?:T|,? )(\d\d?):(\d\d[\d:.]{0,13}) ?(?:([ap])m|(Z|[-+][\d:]{2,5}))?"
DATE = re.compile(f"({'|'.join(DAYS)})(?:{CLOCK})?", re.IGNORECASE)
FIELD = re.compile(r"\d+|\b[a-zA-Z]{3}")
# A date's shape has a 4 for four digits, a 3 for a month's name and a 2 for one or two digits.
# It gives the order of year, month and day, unless it starts with two short numbers.
ORDERS = {"422": "ymd", "432": "ymd", "234": "dmy", "232": "dmy", "324": "mdy", "322": "mdy"}
ORDERS |= {"42": "ym", "43": "ym", "24": "my", "34": "my", "32": "my", "3": "m", "2": "m"}
SWAPPABLE = {True: ["dmy"], False: ["mdy"], None: ["dmy", "mdy"]}


def is_date(cell: Cell) -> bool:
    return isinstance(cell, str) and bool(DATE.fullmatch(cell.strip()))


def to_years(
    name: str, cells: list[Cell], day_first: bool | None, notes: list[Note]
) -> tuple[list[float], bool | None]:
    """NaN where a cell does not fit the column's one order; and whether days come before months."""
    parts = {cell: _parts(text_of(cell)) for cell in dict.fromkeys(cells)}
    shape = mode([own for own, _, _ in map(parts.__getitem__, cells) if own] or [""])
    orders = SWAPPABLE[day_first] if shape.startswith("22") else [ORDERS.get(shape, "")]
    dated = [parts[cell][1:] if parts[cell][0] == shape else ([], 0.0) for cell in cells]
    readings = [[_year(order, *each) for each in dated] for order in orders]
    years, rival = readings[0], readings[-1]
    merit, rivals_merit = _merit(years, rival), _merit(rival, years)
    order, years = (orders[-1], rival) if rivals_merit > merit else (orders[0], years)
    known = {year: cell for year, cell in zip(years, cells, strict=True) if math.isfinite(year)}
    if not known:
        return years, None

    first, latest = next(iter(known)), max(known)
    value, read = shown(known[first]), text_of(round(first, 4))
    params = {"column": name, "value": value, "read": read}
    if order == "m":
        message = f"The months in {name!r} count from 1 to 12: {value} is {read}."
        notes.append(Note("months_as_numbers", message, params))
    else:
        message = f"The dates in {name!r} count in years: {value} is {read}."
        notes.append(Note("dates_as_years", message, params))
    if "y" in order and "4" not in shape:  # Neither the century nor which number is the year shows.
        value, year = shown(known[latest]), str(int(latest))
        message = (
            f"In {name!r}, the year is guessed from two digits: {value} is taken to be in {year}. "
            "If that is wrong, write the years in full."
        )
        notes.append(Note("short_years", message, {"column": name, "value": value, "year": year}))
    swapped = [cell for cell, a, b in zip(cells, years, rival, strict=True) if abs(a - b) > 0]
    if swapped and merit == rivals_merit:
        message = (
            f"In {name!r}, day and month could be swapped, as in {shown(swapped[0])}. "
            "The day is taken to come first; set day_first to false if it does not."
        )
        notes.append(Note("ambiguous_dates", message, {"column": name, "value": shown(swapped[0])}))
    return years, order == "dmy" if shape.startswith("22") else None


def _merit(years: list[float], rival: list[float]) -> tuple[int, bool]:
    """An order wins by fitting more cells, else by spacing evenly what the other bunches up."""
    return sum(map(math.isfinite, years)), _unevenness(years) < min(7, _unevenness(rival) / 20)


def _unevenness(years: list[float]) -> float:
    steps = [
        after - before for before, after in pairwise(sorted(set(filter(math.isfinite, years))))
    ]
    return max(steps) / min(steps) if steps else 1


def _parts(text: str) -> tuple[str, list[int], float]:
    """A date's shape, its numbers, and its time as a share of a day. No shape if it is no date."""
    if not (match := DATE.fullmatch(text)):
        return "", [], 0
    day, hour, minutes, half, zone = match.groups("")
    hours = int(hour or 0) % 12 + 12 * (half in "pP") if half else int(hour or 0)
    fields = FIELD.findall(day)
    try:
        numbers = [int(f) if f.isdecimal() else MONTHS.index(f.lower()) + 1 for f in fields]
        clock = time.fromisoformat(f"{hours:02}:{minutes or '00'}{zone.upper()}")
    except ValueError:
        return "", [], 0
    seconds = 3600 * hours + 60 * clock.minute + clock.second + clock.microsecond / 1e6
    seconds -= (clock.utcoffset() or timedelta()).total_seconds()
    return "".join([str(max(len(field), 2)) for field in fields]), numbers, seconds / 86400


def _year(order: str, numbers: list[int], clock: float) -> float:
    parts = dict(zip(order, numbers, strict=False))
    year, month = parts.get("y", 1), parts.get("m", 0)
    year = year if year > 99 else 1969 + (year - 69) % 100
    try:
        days = (date(year, month, parts.get("d", 1)) - date(year, 1, 1)).days
    except ValueError:
        return math.nan
    return float(month) if order == "m" else year + (days + clock) / (365 + isleap(year))
