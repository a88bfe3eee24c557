"""`compare`: where a student's weights leave the right path, and the slip that explains it."""

import warnings
from copy import deepcopy
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from linear_lab.arrays import Floats
from linear_lab.checking.pocket import CAVEAT, could_be_a_pocket, could_keep_its_start
from linear_lab.checking.readings import as_array, as_rows, layouts_of, readings_of
from linear_lab.checking.slips import HINTS, NEVER_MOVED, NO_SLIP, slips_of
from linear_lab.checking.variation import Model, Order, State, Variation, first_departure
from linear_lab.estimators.inputs import as_column, as_inputs
from linear_lab.estimators.models import Linear, MultinomialRegression
from linear_lab.estimators.options import require_size
from linear_lab.estimators.phi import split_off_phi
from linear_lab.fit.learners.descents import Descent
from linear_lab.fit.learners.perceptrons import Perceptron, Pocket

ONLY_THE_END = (
    "This w makes no mistake, but a random order can end at many such. To check your steps, pass "
    "w after each one."
)


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Comparison:
    """True if the weights agree. Then there is no `step` and no `hint`."""

    steps: int  # how many steps were right
    step: int | None = None  # the first that differs, counted from 1
    yours: Floats | None = None  # the weights after that step; None if you took none
    expected: Floats | None = None  # the nearest right ones; None if the algorithm had halted
    slip: str | None = None  # the name of the slip that explains your whole path
    hint: str | None = None
    caveat: str | None = None  # what could not be checked

    @property
    def agrees(self) -> bool:
        return self.step is None

    def __bool__(self) -> bool:
        return self.agrees

    def __repr__(self) -> str:
        if self.agrees:
            verdict = f"Your weights agree at every step ({self.steps} compared)."
            return f"{verdict}\n{self.caveat}" if self.caveat else verdict
        yours = "no step" if self.yours is None else self.yours.tolist()
        expected = "no step: it has halted" if self.expected is None else self.expected.tolist()
        return (
            f"Your weights first differ at step {self.step}.\n"
            f"  yours:    {yours}\n  expected: {expected}\n{self.hint}"
        )


def compare(
    model: Any, X: ArrayLike, y: ArrayLike, weights: Any, *, tolerance: float = 1e-5
) -> Comparison:
    """Checks your own code against `model`, an estimator with the options that you used.

    `weights` lists your w after each step, with or without the start. With a random order, any
    point that the order could have picked is right. Two weights are equal if they differ by at
    most `tolerance` times the largest one, both as they are and each times the size of its input.
    `model` itself is left as it is.
    """
    require_size("tolerance", tolerance)
    given = as_array(weights)
    right, own_path = _right_run(model, X, y, given.shape)
    rows = as_rows(given, right.start.shape)
    layouts = layouts_of(right, rows)
    steps = len(rows) - (len(rows) > 1 and right.are_close(layouts[0][0], right.start, tolerance))
    hides_steps = isinstance(right.model, Pocket) and right.order == "random"
    with np.errstate(all="ignore"):
        is_stuck = any(_is_stuck(right, path) for path in layouts)
        caveat = NEVER_MOVED if is_stuck else None
        if any(_is_own_run(right, path, own_path, tolerance) for path in layouts):
            return Comparison(steps=steps, caveat=caveat)
        departures = []
        for variation, path in readings_of(right, rows, tolerance):
            if not (departure := first_departure(variation, path, tolerance)):
                return Comparison(steps=len(path), caveat=caveat)
            departures.append((departure, path))
        if is_stuck and hides_steps and could_keep_its_start(right, len(rows)):
            return Comparison(steps=steps, caveat=caveat)
        if any(_is_another_random_end(right, path) for path in layouts):
            return Comparison(steps=steps, caveat=ONLY_THE_END)
        slip = _slip_behind(right, rows, own_path, tolerance)
        is_pocket = (could_be_a_pocket(right, path, tolerance) for path in layouts)
        if not slip and hides_steps and any(is_pocket):
            return Comparison(steps=steps, caveat=CAVEAT)
    (step, expected), path = max(departures, key=lambda each: _progress(each[1], each[0].step))
    return Comparison(
        steps=step - 1,
        step=step,
        yours=path[step - 1] if len(path) else None,
        expected=expected,
        slip=slip,
        hint=HINTS[slip] if slip else NO_SLIP,
    )


def _is_stuck(right: Variation, rows: Floats) -> bool:
    """Whether a perceptron is still at its start after some steps, with mistakes left."""
    is_still = isinstance(right.model, Perceptron) and len(rows) > 1 and np.all(rows == right.start)
    return bool(is_still) and not right.has_halted(State(right.start, right.start))


def _is_another_random_end(right: Variation, rows: Floats) -> bool:
    """Other random numbers end at another w, of which we know only that it makes no mistake."""
    is_random = isinstance(right.model, Perceptron) and right.order == "random"
    return is_random and len(rows) == 1 and right.has_halted(State(rows[0], rows[0]))


def _progress(path: Floats, step: int) -> int:
    """How often w changed before this step. The reading with the most is the one that was meant."""
    return len(np.unique(np.concatenate([path[:1], path[:step]]), axis=0))


def _right_run(
    model: Any, X: ArrayLike, y: ArrayLike, weights_shape: tuple[int, ...]
) -> tuple[Variation, Floats]:
    """The algorithm on these points, and the path that it takes with its own random numbers."""
    phi, estimator = split_off_phi(deepcopy(model))
    if not isinstance(estimator, Linear):
        raise TypeError(
            f"compare needs one of Linear Lab's estimators, such as PLA(), not {model!r}. For "
            "one-versus-all or one-versus-one, compare each two-class problem with the base."
        )
    inputs, labels = as_inputs(X), np.ravel(y)
    x0_at = 0
    if phi is not None:
        inputs = as_inputs(phi.fit_transform(inputs))
    elif (column := _column_of_x0(estimator, inputs, weights_shape)) is not None:
        inputs, x0_at = np.delete(inputs, column, axis=1), column
    Z, numbers = estimator._with_x0(inputs), estimator._targets(as_column(labels, len(inputs)))
    learner = estimator.learner
    assert isinstance(learner, Model)
    ((_, targets),) = learner.problems(numbers, 0)
    if isinstance(learner, Descent) and learner.takes_steps:
        # A chosen rate is followed to the letter, and a student's code takes the plain step.
        estimator.set_params(eta=learner.tuned_to(Z, targets).rate)
        # When to stop is the student's choice.
        learner = estimator.learner.with_options(tolerance=0, epoch_tolerance=0)
        assert isinstance(learner, Descent)
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):
        w = estimator.fit(inputs, labels).weights_
    path = estimator.path_ if learner.takes_steps else np.array([np.zeros_like(w), w])
    order: Order = "cycle" if learner.order == "cycle" or not learner.takes_steps else "random"
    layout = {"has_x0": estimator.fit_intercept, "x0_at": x0_at}
    return Variation(learner, Z, targets, path[0], order, **layout), path  # type: ignore[arg-type]


def _column_of_x0(learner: Linear, inputs: Floats, weights_shape: tuple[int, ...]) -> int | None:
    """Where the student has put x₀ in already. With a weight to spare, the ones are an input."""
    d, ones = inputs.shape[1], np.flatnonzero(np.all(inputs == 1, axis=0))
    sizes = weights_shape[-2 if isinstance(learner, MultinomialRegression) else -1 :]
    has_spare = d + 1 in sizes and d not in sizes
    return int(ones[0]) if learner.fit_intercept and d > 1 and len(ones) and not has_spare else None


def _is_own_run(right: Variation, rows: Floats, own_path: Floats, tolerance: float) -> bool:
    """Whether they are just the model's last weights, or its very path from the same seed."""
    if len(rows) < 2:
        return len(rows) == 1 and right.are_close(rows[0], own_path[-1], tolerance)
    is_new = np.any(np.diff(own_path, axis=0).reshape(-1, rows[0].size), axis=1)
    changes = own_path[np.append(True, is_new)]  # Some write a pocket down only when it changes.
    return any(
        len(rows) <= len(path)
        and all(right.are_close(w, v, tolerance) for w, v in zip(rows, path, strict=False))
        for path in (own_path, own_path[1:], changes, changes[1:])
    )


def _slip_behind(right: Variation, rows: Floats, own_path: Floats, tolerance: float) -> str | None:
    """The first slip that gives all of the student's path, up to any overflow."""
    is_finite = np.isfinite(rows).all(axis=tuple(range(1, rows.ndim)))
    if not is_finite.all():
        rows = rows[: is_finite.argmin()]
        # Right steps are no sign of a slip, though many a slip would have taken them too.
        if not np.any(rows != right.start) or _is_run_of(right, rows, tolerance):
            return None
    slips, is_constant = slips_of(right), bool(np.all(rows == rows[:1]))
    has_moved = len(rows) > 1 and bool(np.any(rows[-1] != right.start))
    firsts = [path[0] for path in layouts_of(right, rows) if len(path)]
    is_later_w = (right.are_close(first, w, tolerance) for first in firsts for w in own_path[2:])
    if is_constant and has_moved and any(is_later_w):
        return "one-array"
    if len(rows) > 2 and not is_constant:
        slips = chain(slips, [("start", replace(right, start=first)) for first in firsts])
    return next((name for name, slip in slips if _is_run_of(slip, rows, tolerance)), None)


def _is_run_of(variation: Variation, rows: Floats, tolerance: float) -> bool:
    readings = readings_of(variation, rows, tolerance)
    return any(first_departure(*reading, tolerance) is None for reading in readings)
