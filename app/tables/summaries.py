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
FOOT_ROWS, LONGEST_FOOT, NAME_COLUMNS, MOST_NAMED, LONGEST_NAME = 3, 8, 3, 500, 40


class Summaries(NamedTuple):
    """Positions of rows."""

    certain: list[int]  # The name and the arithmetic agree.
    by_arithmetic: list[int]  # With the rows below a summary at the foot.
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
    count, has_names = len(numbers), bool(set(texts) - {target})
    foot = range(max(count - LONGEST_FOOT, (count + 1) // 2), count)
    found: list[int] = []
    # Without a name beside it, 1, 2, 3 is too likely a series.
    for at in range(max(2 if has_names else 3, min(foot.start, count - FOOT_ROWS)), count):
        # Some row of many is near the mean by chance, so higher up it needs a name or a sum.
        mean_will_do = has_names or bool(found) or at >= count - FOOT_ROWS
        if at not in certain and _sums_up(numbers[: at + 1], at, certain + found, mean_will_do):
            found.append(at)
    # Deviations, extremes and counts go by too many names, but they follow the sum or the mean.
    last = max(certain + found, default=-1)
    below = range(last + 1, count) if last in foot else ()
    lone = {rows[0]: name for name, rows in named.items() if len(rows) == 1}
    if has_names and 0 not in certain and _sums_up(numbers, 0, [*certain, *found, *below, *lone]):
        found.append(0)
    by_name = {at: n for at, n in lone.items() if at not in certain + found and NAME.fullmatch(n)}
    return Summaries(certain, [*found, *below], by_name)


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


def _sums_up(numbers: Floats, at: int, excluded: list[int], mean_will_do: bool = False) -> bool:
    """Whether row `at` is, in every column, the sum or the mean of the other rows."""
    row, end = numbers[at], len(numbers)
    varies = np.fmax.reduce(numbers) > np.fmin.reduce(numbers)
    tally = _Tally(numbers, [at, *(other for other in excluded if other < end)])
    # One column alone comes near its mean too often by chance.
    most = abs(row) * (0.01 if varies.sum() > 1 else 2e-4)
    rounding = _rounding(row) + 1e-9 * abs(row)
    is_sum = tally.agree(at, 0, end, "sum", np.minimum(3 * rounding, most))
    is_mean = tally.agree(at, 0, end, "mean", np.minimum(rounding, most))
    has_evidence = (varies & (is_sum | mean_will_do)).any()
    return bool(has_evidence and (is_sum | is_mean)[varies].all())


def _rounding(row: Floats) -> Floats:
    """Half a unit of each number's last decimal place."""
    places = (Decimal(text_of(number)).as_tuple().exponent for number in row.tolist())
    return np.array([0.5 * 10.0 ** min(p, 0) if isinstance(p, int) else 0.0 for p in places])
