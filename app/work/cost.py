"""Rough estimates of work, in seconds of a reference core, and of memory, in bytes.

They come from sizes and never from the clock, so a request stops at the same step on any machine.
`python -m benchmarks work` compares them with what the largest requests really take.
`rows` is the number of rows of weights.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from app.kernels.engine import has_kernel
from linear_lab.fit.learners.base import Learner, Stepwise
from linear_lab.model.features import Features
from linear_lab.model.terms import SMALL_POWERS, Postfix

MULTIPLY = 0.5e-9  # one multiply-add in a plain loop
MATRIX_MULTIPLY = 0.08e-9  # one multiply-add inside a matrix product
EXP = 12e-9
NUMBER = 100e-9  # one number read from JSON or written to it
CALL = 1e-6  # one call into numpy


def parsing(body: object) -> float:
    """The typed `terms`, wherever they are in a request's JSON."""
    if not isinstance(body, dict):
        return 0.0
    return 2 * CALL * len(str(body.get("terms", ""))) + sum(map(parsing, body.values()))


def drawing(points: int, tries: int) -> float:
    """A generator's sample, where each point may take `tries` attempts."""
    return 30 * CALL + points * (tries + 1) * 2 * EXP


def transform(features: Features, points: int) -> float:
    if features.monomials is not None:
        return CALL + points * len(features.terms) * 6 * MULTIPLY
    tokens, slow = _tokens(features.postfix)
    return tokens * CALL + points * (tokens / 2 + 3 * slow) * EXP


@lru_cache(maxsize=16)
def _tokens(terms: tuple[Postfix, ...]) -> tuple[int, int]:
    """All tokens, and the slow ones: sin, cos, and any power that is not multiplied out."""
    pairs = (pair for term in terms for pair in pairwise(term))
    slow = sum(b in ("sin", "cos") or (b == "^" and a not in SMALL_POWERS) for a, b in pairs)
    return sum(map(len, terms)), slow


def scoring(points: int, terms: int, rows: int = 1) -> float:
    """Scores, decisions and errors."""
    return points * rows * (terms * MULTIPLY + EXP)


def answering(features: Features, points: int, rows: int, classes: int) -> float:
    """Reading the points, scoring them, and writing the predictions. Φ is apart."""
    numbers = points * (features.inputs + 2 + min(rows, classes))
    return scoring(points, len(features.terms), rows) + numbers * NUMBER


def factoring(points: int, terms: int) -> float:
    """Least squares. Finding a span takes about four times this, and separability twenty."""
    small = min(points, terms)
    columns = points * terms * (small * MATRIX_MULTIPLY + 8 * MULTIPLY)
    return 25 * CALL + columns + 20 * small**2 * terms * MATRIX_MULTIPLY


def picture(features: Features, rows: int, nodes: int, with_field: bool = False) -> float:
    if features.monomials is not None and features.inputs == 2:  # A grid shares its powers.
        work = nodes * rows * (features.monomials.degree + 30) * MATRIX_MULTIPLY
    else:
        work = transform(features, nodes) + scoring(nodes, len(features.terms), rows)
    return 2 * work + nodes * (rows * EXP + 2 * NUMBER) if with_field else work


class StepCost(NamedTuple):
    start: float
    step: float
    row: float = 0.0  # for each row of Z that is read, where steps differ in that
    reserve: float = 0.0  # what must be left for any further step, where one can take seconds


def steps(solver: Stepwise, points: int, terms: int, rows: int) -> StepCost:
    optimizer, size = vars(solver).get("optimizer"), rows * terms
    gradient = 0.25 * CALL + scoring(points, terms, rows)
    if not has_kernel(solver):
        return StepCost(0, 20 * CALL + 4 * gradient)
    if optimizer is None:  # A score is one chain of additions, which a processor cannot overlap.
        row = (2 * terms + 2) * MULTIPLY
        return StepCost(0, 4 * row, row)
    if optimizer == "sgd":
        return StepCost(0, 2 * EXP + rows * (4 * terms * MULTIPLY + EXP))
    if optimizer != "newton":
        return StepCost(gradient, gradient)
    hessian = points * size * (size * MATRIX_MULTIPLY + 2 * MULTIPLY)
    step = 2 * CALL + hessian + (size**3 / 5 + 60 * size**2) * MULTIPLY
    return StepCost(gradient, step, 2 * gradient / points, reserve=step)


def fitting(learner: Learner, points: int, terms: int, classes: int) -> float:
    """What one fit cannot avoid, besides Φ: a closed form or the first few steps, and its E_in."""
    solver, rows = learner.solver, learner.solver.rows(classes)
    runs = learner.rows(classes) // rows
    each = points if runs <= classes or not classes else 2 * points // classes + 1
    solving = factoring(each + terms * bool(getattr(solver, "weight_decay", 0)), terms)
    if solver.takes_steps:
        first = steps(solver, each, terms, rows).step + 3 * scoring(each, terms, rows)
        solving = first + rows * solving * (solver.init == "regression")
    return 25 * CALL + runs * solving + scoring(points, terms, runs * rows)


def memory(features: Features, points: int, rows: int = 1, copies: float = 1) -> float:
    """The request, so many `copies` of Z, and the scores."""
    return points * (200 + 60 * features.inputs + 8 * copies * len(features.terms) + 17 * rows)


def fitting_memory(learner: Learner, features: Features, points: int, classes: int) -> float:
    solver, rows = learner.solver, learner.rows(classes)
    # OVO copies a pair's rows, and a descent may turn its scaled Z to suit the decay.
    decay = getattr(solver, "weight_decay", 0)
    is_copied = learner.kind == "ovo" or (solver.chooses_steps and decay > 0)
    size = solver.rows(classes) * len(features.terms)
    hessian = 16 * size**2 * (getattr(solver, "optimizer", None) == "newton")
    return memory(features, points, rows + 2 * solver.rows(classes), 1 + is_copied) + hessian


def answer_memory(points: int, rows: int, classes: Sequence[object]) -> float:
    """The predictions, as objects and as text."""
    label = max(map(len, map(ascii, classes)), default=24)
    probabilities = rows if rows <= len(classes) else 1  # OVO has many rows, and gives none.
    return points * (4 * label + 100 * probabilities)
