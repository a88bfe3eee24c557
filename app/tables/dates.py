"""Dates as inputs. They count in years, so that two files agree and a slope is per year."""

import calendar
import math
import re
from datetime import datetime, time, timedelta

from app.tables.rows import Cell, shown, text_of
from app.tables.spec import Imported
from linear_lab.messages import Note

MONTH = (
    r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
    r"(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?"
)
DAYS = (
    r"\d{4}[-/.年]\d\d?(?:[-/.月]\d\d?)?[月日]?",  # 2024-01-31, 2024-01
    r"\d\d?[-/.](?:\d{4}|\d\d?[-/.]\d\d(?:\d\d)?)",  # 31/01/2024, 01/2024
    rf"(?:\d{{1,4}}[-/. ]{{1,2}})?{MONTH}\.?(?:[-/., ]{{1,2}}\d{{1,4}}){{0,2}}",  # 31 Jan 2024, Jan
    r"\d\d?月",
)
CLOCK = r"(?:T|,? )(\d\d?):(\d\d[\d:.]{0,13}) ?(?:([ap])m|(Z|[-+][\d:]{2,5}))?"
DATE = re.compile(f"({'|'.join(DAYS)})(?:{CLOCK})?", re.IGNORECASE)
FIELD = re.compile(r"\d+|\b[a-zA-Z]{3}")

DAY_FIRST, MONTH_FIRST = ("%d %m %Y", "%d %m %y"), ("%m %d %Y", "%m %d %y")
MONTHS_ALONE = ("%b", "%m")
ORDERS = (
    *("%Y %m %d", "%Y %m", "%m %Y", "%d %b %Y", "%d %b %y", "%b %d %Y", "%Y %b %d"),
    *("%b %Y", "%Y %b", "%b %y", *DAY_FIRST, *MONTH_FIRST, *MONTHS_ALONE),
)
SAMPLE_CELLS = 12


def is_date(cell: Cell) -> bool:
    return isinstance(cell, str) and bool(DATE.fullmatch(cell.strip()))


def to_years(name: str, cells: list[Cell], day_first: bool | None, answer: Imported) -> list[float]:
    """A whole column is read in one order: that which fits most of it. NaN where it does not."""
    ruled_out = {None: (), True: MONTH_FIRST, False: DAY_FIRST}[day_first]
    sample = list(filter(is_date, cells))[:: len(cells) // SAMPLE_CELLS + 1]
    hits = {order: _count(_read(sample, order)) for order in ORDERS if order not in ruled_out}
    likely = [order for order in hits if hits[order] == max(hits.values())][:2]
    readings = {order: _read(cells, order) for order in likely}
    order, *rivals = sorted(readings, key=lambda order: -_count(readings[order]))
    years = readings[order]
    if not _count(years):
        return years

    at = next(at for at, year in enumerate(years) if math.isfinite(year))
    value, read = shown(cells[at]), text_of(round(years[at], 4))
    params = {"column": name, "value": value, "read": read}
    if order in MONTHS_ALONE:
        message = f"The months in {name!r} count from 1 to 12: {value} is {read}."
        answer.notes.append(Note("months_as_numbers", message, params))
    else:
        message = f"The dates in {name!r} count in years: {value} is {read}."
        answer.notes.append(Note("dates_as_years", message, params))
    if "%y" in order:  # Neither the century nor which number is the year can be known.
        latest = max(filter(math.isfinite, years))
        value, year = shown(cells[years.index(latest)]), str(int(latest))
        message = (
            f"In {name!r}, the year is guessed from two digits: {value} is taken to be in {year}. "
            "If that is wrong, write the years in full."
        )
        answer.notes.append(
            Note("short_years", message, {"column": name, "value": value, "year": year})
        )
    if order in DAY_FIRST + MONTH_FIRST:
        answer.day_first = order in DAY_FIRST
    if any(_count(readings[rival]) == _count(years) for rival in rivals):
        pairs = zip(cells, years, readings[rivals[0]], strict=True)
        if doubtful := next((cell for cell, one, other in pairs if abs(one - other) > 0), None):
            message = (
                f"In {name!r}, day and month could be swapped, as in {shown(doubtful)}. "
                "The day is taken to come first; set day_first to false if it does not."
            )
            params = {"column": name, "value": shown(doubtful)}
            answer.notes.append(Note("ambiguous_dates", message, params))
    return years


def _count(years: list[float]) -> int:
    return sum(map(math.isfinite, years))


def _read(cells: list[Cell], order: str) -> list[float]:
    return [_year(text_of(cell), order) for cell in cells]


def _year(text: str, order: str) -> float:
    if not (match := DATE.fullmatch(text)):
        return math.nan
    date, hour, minutes, half, zone = match.groups("")
    hours = int(hour or 0) % 12 + 12 * (half in "pP") if half else int(hour or 0)
    try:
        day = datetime.strptime(" ".join(FIELD.findall(date)), order)
        clock = time.fromisoformat(f"{hours:02}:{minutes or '00'}{zone.upper()}")
    except ValueError:
        return math.nan
    if order in MONTHS_ALONE:
        return float(day.month)
    since = datetime.combine(day, clock, tzinfo=None) - datetime(day.year, 1, 1)
    since -= clock.utcoffset() or timedelta()
    return day.year + since / timedelta(days=365 + calendar.isleap(day.year))
