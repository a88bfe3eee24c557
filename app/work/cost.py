"""Every estimate of work, in seconds of a reference core.

Work is counted from sizes and never by the clock, so a request stops at the same step on any
machine. `python -m benchmarks work` compares these counts with the time really taken.
`rows` is the number of rows of weights.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from linear_lab.model.features import Features
from linear_lab.model.terms import SMALL_POWERS, Postfix

MULTIPLY = 0.5e-9  # one multiply-add in a plain loop
MATRIX_MULTIPLY = 0.08e-9  # one multiply-add inside a matrix product
EXP = 12e-9
NUMBER = 100e-9  # one number read from JSON or written to it
CALL = 1e-6  # one call into numpy


# Points, Φ and scores


def numbers(count: float) -> float:
    return count * NUMBER


def parsing(terms: Sequence[str]) -> float:
    return 2 * CALL * sum(map(len, terms))


def transform(features: Features, points: int) -> float:
    if features.monomials is not None:
        return CALL + points * len(features.terms) * 6 * MULTIPLY
    tokens, slow = _tokens(features.postfix)
    return tokens * CALL + points * (tokens / 2 + 3 * slow) * EXP


@lru_cache(maxsize=16)
def _tokens(terms: tuple[Postfix, ...]) -> tuple[int, int]:
    """All tokens, and the slow ones: sin, cos, and any power that is not multiplied out."""
    slow = sum(
        token in ("sin", "cos") or (token == "^" and before not in SMALL_POWERS)
        for term in terms
        for before, token in pairwise(term)
    )
    return sum(map(len, terms)), slow


def scoring(points: int, terms: int, rows: int = 1) -> float:
    """Scores, decisions and errors."""
    return points * rows * (terms * MULTIPLY + EXP)


def applying(features: Features, points: int, rows: int) -> float:
    return transform(features, points) + scoring(points, len(features.terms), rows)


def predicting(features: Features, points: int, rows: int, classes: int) -> float:
    """Reading the points, applying a hypothesis, and writing the answer."""
    count = points * (features.inputs + 2 + min(rows, classes))
    return applying(features, points, rows) + numbers(count)


def drawing(points: int, tries: int) -> float:
    """A generator's sample, where each point may take `tries` attempts."""
    return 30 * CALL + points * (tries + 1) * 2 * EXP


# Learners

RANK_BY_SVD = 150 * CALL
SUBPROBLEM = 20 * CALL


class Tariff(NamedTuple):
    """What `training.driver` charges for an algorithm that takes steps.

    A request asks for the same one several times, so the functions that make them are cached.
    """

    start: float
    step: float
    row: float  # for each row of Z that is read, where steps differ in that
    least: float  # what must be left for a run to be worth starting
    reserve: float = 0.0  # what must be left for any further step


def least_squares(points: int, terms: int) -> float:
    small = min(points, terms)
    factoring = points * terms * (small * MATRIX_MULTIPLY + 8 * MULTIPLY)
    return 25 * CALL + factoring + 20 * small**2 * terms * MATRIX_MULTIPLY


@lru_cache
def perceptron(points: int, terms: int) -> Tariff:
    # A score is one chain of additions, which a processor cannot overlap: each costs double.
    row = (2 * terms + 2) * MULTIPLY
    return Tariff(0.0, 4 * row, row, least=10 * CALL + 3 * points * row)


def gradient(points: int, terms: int, rows: int) -> float:
    return 0.25 * CALL + scoring(points, terms, rows)


@lru_cache
def descent(points: int, terms: int, rows: int) -> Tariff:
    one = gradient(points, terms, rows)
    return Tariff(one, one, 0.0, least=3 * one)


@lru_cache
def sgd(points: int, terms: int, rows: int) -> Tariff:
    step = 2 * EXP + rows * (4 * terms * MULTIPLY + EXP)
    return Tariff(0.0, step, 0.0, least=3 * gradient(points, terms, rows))


@lru_cache
def newton(points: int, terms: int, rows: int) -> Tariff:
    """A step builds and factors the Hessian. Each length that it tries reads all the points."""
    size, one = rows * terms, gradient(points, terms, rows)
    hessian = points * size * (size * MATRIX_MULTIPLY + 2 * MULTIPLY)
    step = 2 * CALL + hessian + (size**3 / 5 + 60 * size**2) * MULTIPLY
    return Tariff(one, step, 2 * one / points, least=3 * one + step, reserve=step)


def choosing_a_pair(points: int) -> float:
    return SUBPROBLEM + 4 * points * MULTIPLY


def trace_frame(count: int, series: int, scored: int, points: int, terms: int) -> float:
    """A frame of `count` numbers, with `series` errors that come from `scored` rows of weights."""
    return scoring(points, terms, scored) + numbers(2 * count) + 5 * series * CALL


def independence(points: int, terms: int) -> float:
    return newton(points, terms, 1).step


def separability(points: int, terms: int) -> float:
    return 100 * CALL + 8 * points * terms * min(points, terms) * MULTIPLY


def best_line(points: int) -> float:
    return 500 * CALL + points / 2 * (60 * CALL + 12 * points * EXP)


# Pictures


def picture(features: Features, rows: int, resolution: int, with_field: bool) -> float:
    """What a picture needs, however simple it turns out."""
    if features.inputs > 2:
        return 0.0
    nodes: int = resolution**features.inputs
    if features.monomials is not None and features.inputs == 2:
        work = nodes * rows * (features.monomials.degree + 30) * MATRIX_MULTIPLY
    else:
        work = applying(features, nodes, rows)
    return 2 * work + nodes * (rows * EXP + 2 * NUMBER) if with_field else work


def outline(features: Features, rows: int, crossings: int) -> float:
    """The most that an outline can cost, given the number of grid edges that it crosses."""
    # Each crossing is scored at both ends, 8 more times if a term may be undefined there, and
    # found by 12 halvings.
    places = crossings * (2 if features.monomials else 10)
    scores = transform(features, places) + places * rows * len(features.terms) * MULTIPLY
    return scores + crossings * 12 * rows * 4 * MULTIPLY + numbers(6 * crossings)


def error_surface(measure: str, points: int, resolution: int) -> float:
    each = {"zero_one": 8 * MULTIPLY, "squared": 10 * MULTIPLY, "cross_entropy": 2 * EXP}[measure]
    node = points * each
    tries = 140 if measure == "cross_entropy" else 1  # in the search for the minimum
    return resolution**2 * (node + NUMBER) + tries * (2 * node + 20 * CALL)


# Experiments


def assessing(points: int, terms: int, rows: int) -> float:
    """E_in and E_out of one fit."""
    return 25 * CALL + scoring(points, terms, rows)


def trial(features: Features, points: int, tries: int) -> float:
    """Drawing a trial's training and test points, and Φ of both."""
    return 20 * CALL + drawing(points, tries) + 2 * transform(features, points // 2)


def keeping_a_fit(weights: int) -> float:
    return 20 * CALL + numbers(3 * weights)


def spread_of_a_fit(features: Features, nodes: int) -> float:
    return 10 * CALL + transform(features, nodes)


def fresh_noise(points: int, terms: int) -> float:
    return 5 * CALL + 2 * scoring(points, terms)


def span(features: Features, points: int) -> float:
    """Φ, and an orthonormal basis of its columns."""
    return transform(features, points) + 4 * least_squares(points, len(features.terms))


def copying_folds(folds: int, points: int, terms: int, rows: int) -> float:
    return (folds + 1) * (15 * CALL + 4 * points * terms * MULTIPLY) + numbers(3 * rows * terms)


def copying_terms(points: int, terms: int) -> float:
    return 5 * CALL + terms * 4 * points * MULTIPLY + numbers(3 * terms)


# Reading a file

LINE = 3e-6  # one line or row, in Python
CELL = 0.15e-6  # one cell split from its line
PLAIN_NUMBER = 0.5e-6  # one cell that `float` reads
ODD_CELL = 5e-6  # any other: a word, a gap, or a number such as $1,200


def decoding(size: int) -> float:
    return size * 30e-9


def reading_json(values: int) -> float:
    return 2 * values * PLAIN_NUMBER


def reading_xml(xml: bytes) -> float:
    tags, attributes = xml.count(b"<") - xml.count(b"</"), xml.count(b"=")
    return len(xml) * 15e-9 + tags * 1.5e-6 + attributes * 0.4e-6


def reading_xls(size: int) -> float:
    return size * 50e-9


def reading_arff(lines: int, cells: int, characters: int) -> float:
    return lines * 2 * LINE + cells * 2 * PLAIN_NUMBER + characters * CELL


def reading_sheet(rows: int, columns: int) -> float:
    return rows * (LINE + 3 * columns * CELL)


def splitting(lines: int, cells: int = 0, pairs: int = 0) -> float:
    """`pairs` are LIBSVM's index:value."""
    return lines * LINE + cells * CELL + 2 * pairs * PLAIN_NUMBER


def reading_ahead(lines: int, characters: int) -> float:
    """Looking for the end of a quoted cell on later lines."""
    return 2 * lines * LINE + characters * CELL / 5


def reading_comments(cells: int) -> float:
    return cells * LINE


def describing_columns(rows: int, columns: int, sampled_rows: int) -> float:
    return columns * (rows * CELL / 10 + min(rows, sampled_rows) * ODD_CELL)


def reading_dates(cells: int) -> float:
    """A sample is tried in every order, and the column may be read both day and month first."""
    return (2 * cells + 400) * 2 * ODD_CELL


def finding_summaries(rows: int, text_columns: int) -> float:
    return rows * (1 + 2 * text_columns) * PLAIN_NUMBER


def reading_points(rows: int, columns: int, odd_cells: int) -> float:
    return rows * (2 * LINE + columns * PLAIN_NUMBER) + odd_cells * ODD_CELL
