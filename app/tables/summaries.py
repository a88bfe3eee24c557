"""Rows that sum up the others. Arithmetic finds them; only a name as well leaves them out."""

import re
from collections import defaultdict
from decimal import Decimal
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from app.tables.columns import Column
from app.tables.rows import text_of
from linear_lab.arrays import Floats

SUM = (
    r"\b(?:(?:sub)?tota(?:l|ls|le|al|ux)|sum|summe|gesamt\w*|somme|suma|soma|итого|всего)\b"
    r"|[合总總小共][计計]|总和|總和|합계"
)
MEAN = r"\b(?:mean|average|avg|mittelwert|durchschnitt|moyenne|promedio|среднее)\b|平均|均值|평균"
STATISTIC = r"^(?:median|std|stdev|sd|minimum|maximum|count|中位[数數]|[标標][准準]差)$"
NAME = re.compile(f"(?P<sum>{SUM})|(?P<mean>{MEAN})|{STATISTIC}")
FOOT_ROWS, NAME_COLUMNS, MOST_NAMED, LONGEST_NAME = 3, 3, 500, 40


class Summaries(NamedTuple):
    """Positions of rows."""

    certain: list[int]  # The name and the arithmetic agree.
    by_arithmetic: list[int]
    by_name: dict[int, str]


class _Tally:
    """Sums and means of any span of rows, with gaps and the `excluded` rows left out."""

    def __init__(self, numbers: Floats, excluded: list[int]) -> None:
        self._numbers, counted = numbers, np.isfinite(numbers)
        counted[excluded] = False
        top = ((1, 0), (0, 0))
        self._sums = np.pad(np.where(counted, numbers, 0), top).cumsum(axis=0)
        self._counts = np.pad(counted, top).cumsum(axis=0)

    def agree(self, at: int, start: int, end: int, way: str, slack: Floats) -> NDArray[np.bool_]:
        """For each column, whether row `at` is that span's "sum" or "mean"."""
        count, total = self._counts[end] - self._counts[start], self._sums[end] - self._sums[start]
        expected = total if way == "sum" else total / count
        return np.asarray((count > 1) & (abs(self._numbers[at] - expected) <= slack))


@np.errstate(all="ignore")
def find(quantities: list[list[float]], texts: list[Column], target: Column) -> Summaries:
    """`quantities` are the chosen columns of numbers, and `texts` the columns that name rows."""
    numbers = np.array(quantities).T
    named = _named(texts, target)
    certain = _confirmed(numbers, named)
    # Without a name beside it, 1, 2, 3 is too likely a series.
    least = 2 if set(texts) - {target} else 3
    foot = range(max(least, len(numbers) - FOOT_ROWS), len(numbers))
    found: list[int] = []
    for at in foot:
        if at not in certain and _sums_up(numbers[: at + 1], [*certain, *found]):
            found.append(at)
    lone = {rows[0]: name for name, rows in named.items() if len(rows) == 1}
    by_name = {at: name for at, name in lone.items() if at not in certain + found}
    return Summaries(certain, found, {at: n for at, n in by_name.items() if NAME.fullmatch(n)})


def _named(texts: list[Column], target: Column) -> dict[str, list[int]]:
    rows: dict[str, list[int]] = defaultdict(list)
    for column in texts:
        names = {cell: text_of(cell)[:LONGEST_NAME].lower() for cell in set(column.cells)}
        matches = {cell: match for cell, name in names.items() if (match := NAME.search(name))}
        for at, cell in enumerate(column.cells):
            # "Average" is a usual name for a class.
            if cell in matches and (column is not target or matches[cell].lastgroup == "sum"):
                rows[names[cell]].append(at)
    return rows if sum(map(len, rows.values())) <= MOST_NAMED else {}


def _confirmed(numbers: Floats, named: dict[str, list[int]]) -> list[int]:
    """A name counts only if every row that bears it sums up the table, or its own group."""
    rows = sorted({at for group in named.values() for at in group})
    if not rows:
        return []
    tally, starts, start = _Tally(numbers, rows), {}, 0
    for before, at in zip([-1, *rows], rows, strict=False):
        starts[at] = start = before + 1 if at > before + 1 else start

    def holds(at: int, way: str) -> bool:
        slack = np.maximum(_rounding(numbers[at]), 0.005 * abs(numbers[at]))
        spans = ((starts[at], at), (0, at), (0, len(numbers)))
        agreeing = max(tally.agree(at, *span, way, slack).sum() for span in spans)
        # A row of totals often holds a mean or a year as well.
        needed = np.isfinite(numbers[at]).sum() / (2 if way == "sum" else 1)
        return bool(agreeing >= max(needed, 1))

    ways = {name: match.lastgroup for name in named if (match := NAME.search(name))}
    true = (name for name, way in ways.items() if way and all(holds(at, way) for at in named[name]))
    return sorted({at for name in true for at in named[name]})


def _sums_up(numbers: Floats, excluded: list[int]) -> bool:
    """Whether the last row is, in every column, the sum or the mean of the rows above it."""
    at, last = len(numbers) - 1, numbers[-1]
    varies = np.fmax.reduce(numbers) > np.fmin.reduce(numbers)
    tally = _Tally(numbers, [row for row in excluded if row < at])
    # One column alone comes near its mean too often by chance.
    most = abs(last) * (0.01 if varies.sum() > 1 else 2e-4)
    rounding = _rounding(last) + 1e-9 * abs(last)
    is_sum = tally.agree(at, 0, at, "sum", np.minimum(3 * rounding, most))
    is_mean = tally.agree(at, 0, at, "mean", np.minimum(rounding, most))
    return bool(varies.any() and (is_sum | is_mean)[varies].all())


def _rounding(row: Floats) -> Floats:
    """Half a unit of each number's last decimal place."""
    places = (Decimal(text_of(number)).as_tuple().exponent for number in row.tolist())
    return np.array([0.5 * 10.0 ** min(p, 0) if isinstance(p, int) else 0.0 for p in places])
