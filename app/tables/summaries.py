"""Rows that sum up the others. Arithmetic finds them; only a name as well leaves them out."""

import re
from collections import defaultdict
from decimal import Decimal
from itertools import pairwise

import numpy as np

from app.tables.columns import Column
from app.tables.rows import text_of
from linear_lab.arrays import Floats
from linear_lab.messages import Note

SUM = (
    r"\b(?:(?:sub)?tota(?:l|ls|le|al|ux)|sum|summe|gesamt\w*|somme|suma|soma|итого|всего)\b"
    r"|[合总總小共][计計]|总和|總和|합계"
)
MEAN = r"\b(?:mean|average|avg|mittelwert|durchschnitt|moyenne|promedio|среднее)\b|平均|均值|평균"
STATISTIC = r"^(?:median|std|stdev|sd|minimum|maximum|count|中位[数數]|[标標][准準]差)$"
NAME = re.compile(f"(?P<sum>{SUM})|(?P<mean>{MEAN})|{STATISTIC}")
FOOT_ROWS, LONGEST_FOOT, NAME_COLUMNS, MOST_NAMED, LONGEST_NAME = 3, 8, 3, 500, 40


@np.errstate(all="ignore")
def find(
    quantities: list[list[float]], every: list[Column], target: Column
) -> tuple[list[int], dict[int, Note]]:
    """The rows whose name and arithmetic agree, and a note for any that looks like a summary."""
    texts = [column for column in every if column.kind in ("text", "index")][:NAME_COLUMNS]
    numbers, named = np.array(quantities).T, _named(texts, target)
    certain = _confirmed(numbers, named)
    count, has_names = len(numbers), bool(set(texts) - {target})
    foot = range(max(count - LONGEST_FOOT, (count + 1) // 2), count)
    found = [*certain]
    # Without a name beside it, 1, 2, 3 is too likely a series.
    for at in range(max(2 if has_names else 3, min(foot.start, count - FOOT_ROWS)), count):
        # Some row of many is near the mean by chance, so higher up it needs a name or a sum.
        mean_will_do = has_names or found != certain or at >= count - FOOT_ROWS
        if at not in certain and _sums_up(numbers[: at + 1], at, found, mean_will_do):
            found.append(at)
    # Deviations, extremes and counts go by too many names, but they follow the sum or the mean.
    found += range(max(found) + 1, count) if found and max(found) in foot else []
    lone = {rows[0]: name for name, rows in named.items() if len(rows) == 1}
    if has_names and _sums_up(numbers, 0, [*found, *lone]):
        found.append(0)
    # At either end a name need only hold such a word, as "Total (all 50)" does.
    names = {at: name for at, name in lone.items() if at in (0, *foot) or NAME.fullmatch(name)}
    names |= dict.fromkeys(found, "")
    return certain, {at: _note(target.table.rows[at].line, name) for at, name in names.items()}


def _note(line: int, name: str) -> Note:
    cure = "It is kept as a point; set skip_summaries to true to leave it out."
    if name:
        message = f"Line {line} is called {name!r}, like a summary of other rows. {cure}"
        return Note("summary_name", message, {"line": line, "name": name})
    message = f"Line {line} looks like a summary of other rows, such as their sum or mean. {cure}"
    return Note("summary_row", message, {"line": line})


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
    plain = np.where(np.isfinite(numbers), numbers, np.nan)
    plain[rows] = np.nan
    whole = group = _totals(plain)
    holds: dict[int, dict[str | None, bool]] = {}
    for before, at in pairwise([-1, *rows]):
        group = _totals(plain[before + 1 : at]) if at > before + 1 else group
        row, (count, total) = numbers[at], np.stack([group, whole], axis=1)
        agree = abs(row - [total, total / count]) <= np.maximum(_rounding(row), 0.005 * abs(row))
        sums, means = (agree & (count > 1)).sum(axis=2).max(axis=1) / np.isfinite(row).sum()
        # A row of totals often holds a mean or a year as well.
        holds[at] = {"sum": sums >= 0.5, "mean": means == 1}
    ways = {name: match.lastgroup for name in named if (match := NAME.search(name))}
    true = (name for name in named if all(holds[at].get(ways[name]) for at in named[name]))
    return sorted({at for name in true for at in named[name]})


def _totals(numbers: Floats) -> Floats:
    return np.array([np.isfinite(numbers).sum(axis=0), np.nansum(numbers, axis=0)])


def _sums_up(numbers: Floats, at: int, excluded: list[int], mean_will_do: bool = False) -> bool:
    """Whether row `at` is, in every column, the sum or the mean of the other rows."""
    row = numbers[at]
    count, total = _totals(np.delete(numbers, [a for a in (at, *excluded) if a < len(numbers)], 0))
    varies = np.fmax.reduce(numbers) > np.fmin.reduce(numbers)
    # One column alone comes near its mean too often by chance.
    most = abs(row) * (0.01 if varies.sum() > 1 else 2e-4)
    rounding = _rounding(row) + 1e-9 * abs(row)
    is_sum = abs(row - total) <= np.minimum(3 * rounding, most)
    is_mean = abs(row - total / count) <= np.minimum(rounding, most)
    # To equal the only other value that is not 0, as a second True does, is not to add up.
    adds_up = is_sum & ((abs(numbers) > 0).sum(axis=0) > 2)
    has_evidence = (varies & (adds_up | (is_mean & mean_will_do))).any()
    return bool(has_evidence and ((is_sum | is_mean) & (count > 1))[varies].all())


def _rounding(row: Floats) -> Floats:
    """Half a unit of each number's last decimal place."""
    places = (Decimal(text_of(number)).as_tuple().exponent for number in row.tolist())
    return np.array([0.5 * 10.0 ** min(p, 0) if isinstance(p, int) else 0.0 for p in places])
