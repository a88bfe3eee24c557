"""`compare`: where a student's weights leave the right path, and the slip that explains it."""

import warnings
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from linear_lab.arrays import Floats
from linear_lab.checking.pocket import CAVEAT, could_be_a_pocket, could_keep_its_start, doubt_of
from linear_lab.checking.readings import (
    HALTED,
    as_array,
    as_rows,
    is_run_of,
    latest_departure,
    layouts_of,
    readings_of,
)
from linear_lab.checking.slips import slips_of
from linear_lab.checking.variation import Model, Order, State, Variation, first_departure
from linear_lab.estimators.inputs import as_column, as_inputs
from linear_lab.estimators.models import Linear, MultinomialRegression
from linear_lab.estimators.options import require_size
from linear_lab.estimators.phi import split_off_phi
from linear_lab.exercises.slips import alone_and_in_pairs, hint_of
from linear_lab.fit.learners.descents import Descent
from linear_lab.fit.learners.perceptrons import Perceptron, Pocket

NEVER_MOVED = (
    "But your w never moved, so no update was checked. Run more steps. If it stays at 0, look at "
    "your test for a mistake: y * s < 0 finds none there."
)
NO_SLIP = (
    "No known slip explains this. Check that the model has your eta, init and order, and then work "
    "through this step by hand."
)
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
    slip: str | None = None  # that explains your whole path. Two are joined by "+"
    hint: str | None = None
    caveat: str | None = None  # what could not be checked

    @property
    def agrees(self) -> bool:
        return self.step is None

    def __bool__(self) -> bool:
        return self.agrees

    def __repr__(self) -> str:
        if self.caveat == hint_of("last-w"):
            return f"Your steps are right for PLA ({self.steps} compared).\n{self.caveat}"
        if self.agrees:
            verdict = f"Your weights agree at every step ({self.steps} compared)."
            return f"{verdict}\n{self.caveat}" if self.caveat else verdict
        yours = "no step" if self.yours is None else self.yours.tolist()
        expected = HALTED if self.expected is None else self.expected.tolist()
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
        for variation, path in readings_of(right, rows, tolerance):
            if not first_departure(variation, path, tolerance):
                return Comparison(steps=len(path), caveat=caveat or doubt_of(right, path))
        if is_stuck and hides_steps and could_keep_its_start(right, len(rows)):
            return Comparison(steps=steps, caveat=caveat)
        if any(_is_another_random_end(right, path) for path in layouts):
            return Comparison(steps=steps, caveat=ONLY_THE_END)
        is_pocket = hides_steps and any(could_be_a_pocket(right, p, tolerance) for p in layouts)
        slip = _slip_behind(right, rows, own_path, tolerance, in_pairs=not is_pocket)
        if is_pocket and not slip:
            return Comparison(steps=steps, caveat=CAVEAT)
        step, yours, expected = latest_departure(right, rows, tolerance)
    hint = hint_of(slip, "code") if slip else NO_SLIP
    return Comparison(
        steps=step - 1, step=step, yours=yours, expected=expected, slip=slip, hint=hint
    )


def _is_stuck(right: Variation, rows: Floats) -> bool:
    """Whether a perceptron is still at its start after some steps, with mistakes left."""
    is_still = isinstance(right.model, Perceptron) and len(rows) > 1 and np.all(rows == right.start)
    return bool(is_still) and not right.has_halted(State(right.start, right.start))


def _is_another_random_end(right: Variation, rows: Floats) -> bool:
    """Other random numbers end at another w, of which we know only that it makes no mistake."""
    is_random = isinstance(right.model, Perceptron) and right.order == "random"
    return is_random and len(rows) == 1 and right.has_halted(State(rows[0], rows[0]))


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
    if not isinstance(learner, Model):
        raise TypeError(f"compare knows only the course's algorithms, and not {model!r}.")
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


def _slip_behind(
    right: Variation, rows: Floats, own_path: Floats, tolerance: float, *, in_pairs: bool
) -> str | None:
    """The first slip or pair that gives all of the student's path, up to any overflow."""
    is_finite = np.isfinite(rows).all(axis=tuple(range(1, rows.ndim)))
    if not is_finite.all():
        rows = rows[: is_finite.argmin()]
        # Right steps are no sign of a slip, though many a slip would have taken them too.
        if not np.any(rows != right.start) or is_run_of(right, rows, tolerance):
            return None
    slips, is_constant = list(slips_of(right)), bool(np.all(rows == rows[:1]))
    has_moved = len(rows) > 1 and bool(np.any(rows[-1] != right.start))
    firsts = [path[0] for path in layouts_of(right, rows) if len(path)]
    is_later_w = (right.are_close(first, w, tolerance) for first in firsts for w in own_path[2:])
    if is_constant and has_moved and any(is_later_w):
        return "one-array"
    if len(rows) > 2 and not is_constant:
        slips += [("start", partial(replace, start=first)) for first in firsts]
    if isinstance(right.model, Pocket) and right.order == "cycle" and len(rows) == 1:
        is_plas = right.passes(firsts[0], right.model.max_steps, tolerance)
        if is_plas and doubt_of(right, np.array([own_path[-1], firsts[0]])) == hint_of("last-w"):
            return "last-w"
    few = replace(right, most_tries=10)  # There are many pairs, and there may be many points.
    for name, slip in alone_and_in_pairs(slips) if in_pairs else slips:
        if is_run_of(slip(few if "+" in name else right), rows, tolerance):
            return name
    return None
