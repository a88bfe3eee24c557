"""One call of a student's function, and whether a right or a slipped one gives the same."""

import math
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import replace
from functools import partial
from inspect import getfullargspec
from itertools import chain, islice
from typing import Any

import numpy as np

from linear_lab import course
from linear_lab.checking.examples import Example
from linear_lab.checking.readings import HALTED, as_array, as_rows, is_run_of, latest_departure
from linear_lab.checking.slips import slips_of
from linear_lab.checking.variation import State, Variation
from linear_lab.exercises.slips import SLIPS, Function, Slip, unchanged
from linear_lab.fit.learners.descents import Logistic
from linear_lab.fit.learners.perceptrons import Pla, Pocket
from linear_lab.time_limit import OutOfTime, limited_to

TOLERANCE = 1e-5
MOST_STEPS = 60  # that are read from a function, which may yield for ever
LONGEST_DESCENT = 20_000  # in steps, along which a last w is looked for
NO_LUCK = 1e-80  # So small, since a function that seeds itself has the same luck on every input.
ALGORITHMS: dict[Function, Pla | Pocket | Logistic] = {
    course.pla: Pla(),
    course.pocket: Pocket(order="cycle"),
    course.gradient_descent: Logistic(optimizer="gd", tolerance=0),
    course.normalized_descent: Logistic(optimizer="normalized-gd", tolerance=0),
    course.sgd: Logistic(optimizer="sgd"),
}


class Trial:
    """Of a formula, which has one value."""

    def __init__(self, function: Function, like: Function, given: Example, seconds: float) -> None:
        self.like, self.given = like, given
        self.yours: Any = None
        self.error: BaseException | None = None
        copies = deepcopy(list(given.values()))
        try:
            with np.errstate(all="ignore"), limited_to(seconds):
                result = function(*copies)
                if isinstance(result, Iterator):  # It may yield one array again and again.
                    result = [deepcopy(each) for each in islice(result, MOST_STEPS)]
                self.yours = result
        except (Exception, OutOfTime) as error:
            self.error = error
        self.changed = [
            n for n, v in zip(given, copies, strict=True) if not np.array_equal(given[n], v)
        ]

    def slips(self) -> list[Slip]:
        return SLIPS[self.like]

    def agrees(self) -> bool:
        return self.fits(unchanged)

    def fits(self, slip: Function) -> bool:
        other = np.squeeze(slip(self.like)(*self.given.values()))
        try:
            yours = np.squeeze(np.asarray(self.yours, float))
        except (TypeError, ValueError):
            return False
        if slip is not unchanged and other.ndim == 1 and yours.size == other.size - 1:
            yours = np.append(0, yours)  # Without x₀ there may be no w₀ at all.
        if slip is not unchanged and self.like is course.phi and yours.shape == other.shape:
            yours, other = (Z[:, np.lexsort(Z.round(6))] for Z in np.atleast_2d(yours, other))
        return yours.shape == other.shape and np.allclose(yours, other, TOLERANCE, TOLERANCE / 10)

    def has_begun(self) -> bool:
        return self.yours is not None

    def could_be_right(self) -> bool:
        """Whether right code too may give this, although it cannot be checked."""
        return isinstance(self.error, OutOfTime)

    def difference(self) -> tuple[int | None, Any, Any]:
        """The step, if there are steps, and what the student and the course have there."""
        return None, self.yours, self.like(*self.given.values())


class PathTrial(Trial):
    """Of an algorithm, which gives w after each step, or just the last w."""

    def __init__(self, function: Function, like: Function, given: Example, seconds: float) -> None:
        theirs = getfullargspec(function).args[len(given) :]
        usual = {n: v for n, v in {"eta": 1, "tolerance": 0}.items() if n in theirs}
        super().__init__(partial(function, **usual), like, given, seconds)
        model = ALGORITHMS[like].with_options(eta=given.get("eta", 1))
        self.right = Variation(
            model, given["Z"], given["y"], given["w"],
            "random" if like is course.sgd else "cycle", shows_pocket=like is course.pocket,
        )  # fmt: skip
        try:
            self.rows = as_rows(as_array(_weights_in(self.yours)), given["w"].shape)[:MOST_STEPS]
        except ValueError:
            self.rows = np.full((1, len(given["w"])), np.nan)
        self.is_one_w = len(self.rows) == 1

    def slips(self) -> list[Slip]:
        return [*slips_of(self.right), ("start", lambda v: replace(v, start=0 * v.start))]

    def agrees(self) -> bool:
        # A descent always has a step to take on these examples.
        if not self.fits(unchanged) or ("eta" in self.given and not self.has_begun()):
            return False
        last = (self.right.start, *self.rows)[-1]
        if self.like is course.pla and len(self.rows) < MOST_STEPS:
            return self.right.has_halted(State(last, last))
        is_pocket = self.like is course.pocket and self.is_one_w
        return not is_pocket or self.right.are_close(last, self._own_path()[-1], TOLERANCE)

    def fits(self, slip: Function) -> bool:
        variation: Variation = slip(self.right)
        is_descent = "eta" in self.given and variation.order == "cycle"
        if self.is_one_w and is_descent and slip is unchanged:
            steps = islice(self.like(*self.given.values()), LONGEST_DESCENT)
            path = chain([variation.start], steps)
            return any(variation.are_close(self.rows[0], w, TOLERANCE) for w in path)
        if self.is_one_w and variation.order != "random":
            settles = variation.shows_pocket or self.like is course.pla  # on these examples
            return variation.passes(self.rows[0], 100 if settles else 1000, TOLERANCE)
        return is_run_of(variation, self.rows, TOLERANCE)

    def has_begun(self) -> bool:
        return self.yours is not None and bool(np.any(self.rows != self.right.start))

    def could_be_right(self) -> bool:
        if self.yours is None or not self.is_one_w:
            return super().could_be_right()
        right, (w,) = self.right, self.rows
        if "eta" in self.given or np.isnan(w).any():
            return self.has_begun()
        # In any order, PLA ends with no mistake, and a pocket with no more than at its start.
        return right.e_in(w) <= right.e_in(right.start) * right.shows_pocket

    def stops_at_once(self) -> bool:
        return is_run_of(self.right, np.array([self.right.start, *self.rows[-1:]]), TOLERANCE)

    def luck(self) -> float:
        """At most the chance that a random order keeps to as few points as these steps do."""
        Z, steps = self.right.Z, np.diff([self.right.start, *self.rows], axis=0)
        # A step runs along its point's z.
        along = np.abs(steps[steps.any(axis=1)] @ Z.T) / np.linalg.norm(Z, axis=1)
        used = int(np.any(along >= along.max(axis=1, keepdims=True) * (1 - 1e-9), axis=0).sum())
        return min(math.comb(len(Z), used) * (used / len(Z)) ** len(along), 1)

    def repeats_its_last(self) -> bool:
        """As a list does whose entries are all one array."""
        is_constant = len(self.rows) > 1 and np.all(self.rows[1:] == self.rows[-1])
        is_list = is_constant and isinstance(self.yours, list)
        return bool(is_list) and self.has_begun() and self.yours[-1] is self.yours[-2]

    def difference(self) -> tuple[int | None, Any, Any]:
        if self.is_one_w or self.fits(unchanged):
            return None, self.yours, None if "eta" in self.given else self._own_path()[-1]
        step, yours, expected = latest_departure(self.right, self.rows, TOLERANCE)
        return step, "no step" if yours is None else yours, HALTED if expected is None else expected

    def _own_path(self) -> list[Any]:
        return [self.right.start, *islice(self.like(*self.given.values()), MOST_STEPS)]


def _weights_in(result: Any) -> Any:
    """Of a tuple of unlike things, such as (w, updates), the first that is not one number."""
    if isinstance(result, tuple) and len({(type(each), np.shape(each)) for each in result}) > 1:
        return next((each for each in result if np.ndim(each)), result)
    return result


def fault_of_the_loop(trials: list[Trial]) -> tuple[Trial | None, str | None]:
    """An input and a slip, where every step is right and only all the inputs together show it."""
    paths = [trial for trial in trials if isinstance(trial, PathTrial)]
    if paths and all(path.stops_at_once() for path in paths):
        return paths[0], "one-step"
    if trials[0].like is course.sgd and math.prod(path.luck() for path in paths) < NO_LUCK:
        return next(path for path in paths if path.luck() < 1), "few-points"
    return None, None
