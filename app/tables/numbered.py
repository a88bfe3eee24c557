"""A first row of numbers that names the columns, as in `Country, 2019, 2020, 2021`.

No one sign settles it, so several are weighed. The row is the header if they agree, and otherwise
stays a point. If any sign is there, a note says which.
"""

import math
import re
from itertools import pairwise, repeat

from app.tables.layout import Pattern
from app.tables.numbers import to_number
from app.tables.rows import Row, text_of
from linear_lab.messages import Note

FIRST_YEAR, LAST_YEAR = 1900, 2100
PLAIN = re.compile(r"\d{1,9}([.,]\d{1,2})?")  # People name columns by round numbers.


def is_header(row: Row, below: list[Row], pattern: Pattern, notes: list[Note]) -> bool:
    words = [text_of(cell) for cell in row.cells]
    places = [at for at in pattern.numeric if at < len(words) and (at or words[at])]
    if not all(PLAIN.fullmatch(words[at]) for at in places):
        return False
    numbers = [float(words[at].replace(",", ".")) for at in places]
    are_whole = all(words[at].isdecimal() for at in places)
    steps = {after - before for before, after in pairwise(numbers)}
    if not steps or min(steps) <= 0 <= max(steps) or pattern.has_label(row):
        return False

    columns = [[text_of(r.cells[at]) for r in below if at < len(r.cells)] for at in places]
    is_apart = all(map(_stands_apart, numbers, columns, repeat(are_whole)))
    has_corner = _has_corner(words, pattern)
    are_years = are_whole and all(map(_is_year, numbers))
    has_lone_years = are_years and not any(_is_year(to_number(text, ".")) for text in columns[0])
    is_even = are_whole and len(steps) == 1
    counts = is_even and 1 in steps and not (pattern.labels and len(numbers) < 3 and not are_years)
    line = {"line": row.line}
    if (has_lone_years and counts and below) or (are_years and is_apart and pattern.labels):
        message = f"Line {row.line} is a run of years, so it is taken as the header."
        notes.append(Note("year_header", message, line))
        return True
    # pandas numbers its columns from 0.
    is_plain = not pattern.labels and len(below) > 4 and all("." in text for text in columns[0])
    if (counts and numbers[0] == 0 and (has_corner or is_plain)) or (
        has_corner and is_apart and is_even and len(numbers) > 2
    ):
        message = f"Line {row.line} counts the columns, so it is taken as the header."
        notes.append(Note("numbered_header", message, line))
        return True
    signs = has_corner + (is_apart and len(below) > 1) + (len(numbers) > 2)
    if signs > 1 and (is_apart or is_even or has_lone_years):
        message = (
            f"Line {row.line} is read as a point. If it names the columns, set header to true."
        )
        notes.append(Note("possible_header", message, line))
    return False


def _is_year(number: float) -> bool:
    return FIRST_YEAR <= number <= LAST_YEAR and number == int(number)


def _stands_apart(number: float, column: list[str], is_whole: bool) -> bool:
    """A whole number above fractions, or one far outside the column's range."""
    values = [to_number(text.replace(",", "."), ".") for text in column]
    if not (values := list(filter(math.isfinite, values))):
        return False
    if is_whole and 2 * sum(not value.is_integer() for value in values) > len(values):
        return True
    low, high = min(values), max(values)
    return max(low - number, number - high) > max(3 * (high - low), min(abs(low), number) / 2)


def _has_corner(words: list[str], pattern: Pattern) -> bool:
    """The first cell is blank, or stands above names and is not shaped like them."""
    lengths = set(map(len, pattern.labels.get(0, ())))
    return not words[0] or (bool(lengths) and lengths != {len(words[0])})
