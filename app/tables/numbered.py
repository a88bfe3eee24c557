"""A first row of numbers that names the columns, as in `Country, 2019, 2020, 2021`.

No one sign settles it, so several are weighed. The row is the header if they agree, and otherwise
stays a point. If any sign is there, a note says which.
"""

import math
import re
from itertools import pairwise

from app.tables.layout import Pattern
from app.tables.numbers import to_number
from app.tables.rows import Row, text_of
from linear_lab.messages import Note

YEAR = re.compile(r"(19|20)\d\d|2100")
PLAIN = re.compile(r"\d{1,9}([.,]\d{1,2})?")  # People name columns by round numbers.


def is_header(row: Row, below: list[Row], pattern: Pattern, notes: list[Note]) -> bool:
    words = [text_of(cell) for cell in row.cells]
    places = [at for at in pattern.numeric if at < len(words) and (at or words[at])]
    names = [words[at] for at in places]
    if not all(map(PLAIN.fullmatch, names)) or pattern.has_label(row):
        return False
    numbers = [float(name.replace(",", ".")) for name in names]
    steps = {after - before for before, after in pairwise(numbers)}
    if not steps or min(steps) <= 0 <= max(steps):
        return False

    columns = [[text_of(r.cells[at]) for r in below if at < len(r.cells)] for at in places]
    has_text = len(pattern.numeric) < len(pattern.seen)
    # The first cell is blank, or stands above names and is not shaped like them.
    has_corner = not words[0] or (0 not in places and len(set(map(len, pattern.seen[0]))) > 1)
    is_apart = all(map(_stands_apart, names, columns))
    are_years = all(map(is_year, names))
    has_lone_years = are_years and not any(map(is_year, columns[0]))
    is_even = all(map(str.isdecimal, names)) and len(steps) == 1
    counts = is_even and 1 in steps and not (has_text and len(numbers) < 3 and not are_years)
    # pandas numbers its columns from 0.
    is_plain = not has_text and len(below) > 4 and all("." in text for text in columns[0])
    line, signs = row.line, has_corner + (is_apart and len(below) > 1) + (len(numbers) > 2)
    if (has_lone_years and counts and below) or (are_years and is_apart and has_text):
        message = f"Line {line} is a run of years, so it is taken as the header."
        notes.append(Note("year_header", message, {"line": line}))
        return True
    if (counts and numbers[0] == 0 and (has_corner or is_plain)) or (signs == 3 and is_even):
        message = f"Line {line} counts the columns, so it is taken as the header."
        notes.append(Note("numbered_header", message, {"line": line}))
        return True
    if signs > 1 and (is_apart or is_even or has_lone_years):
        message = f"Line {line} is read as a point. If it names the columns, set header to true."
        notes.append(Note("possible_header", message, {"line": line}))
    return False


def is_year(text: str) -> bool:
    return bool(YEAR.fullmatch(text))


def _stands_apart(name: str, column: list[str]) -> bool:
    """A whole number above fractions, or one far outside the column's range."""
    number, *values = (to_number(text.replace(",", "."), ".") for text in [name, *column])
    if not (values := list(filter(math.isfinite, values))):
        return False
    if name.isdecimal() and 2 * sum(not value.is_integer() for value in values) > len(values):
        return True
    low, high = min(values), max(values)
    return max(low - number, number - high) > max(3 * (high - low), min(abs(low), number) / 2)
