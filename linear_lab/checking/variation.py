"""The course's algorithm, or a small variation of it, as the moves that it allows.

A student's random numbers are not ours, so with a random order a step has many right outcomes.
An algorithm is therefore followed along the student's path, and asked at each step whether that
step is one of its moves.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Literal, NamedTuple

import numpy as np

from linear_lab import course
from linear_lab.arrays import Floats, Ints, Labels
from linear_lab.exercises.slips import Function, unchanged
from linear_lab.fit.algorithms import Partial
from linear_lab.fit.learners.descents import Descent
from linear_lab.fit.learners.perceptrons import Perceptron

Model = Perceptron | Descent
Order = Literal["cycle", "restart", "random"]

INCREDIBLE = 1e-9  # the chance below which we do not believe in a run of luck


class State(NamedTuple):
    shown: Floats  # what the student writes down: w, or the pocket
    w: Floats
    last: int = -1  # the point that was visited last
    idle: int = 0  # how many visits in a row found no mistake


@dataclass(frozen=True)
class Variation:
    model: Model
    Z: Floats
    y: Labels
    start: Floats
    order: Order = "cycle"
    every_visit: bool = False  # whether w is written down even where a point was right
    shows_pocket: bool = False  # whether the best w so far is written down in place of w
    keeps_latest: bool = False  # whether a w that is only as good takes the pocket
    counts_start: bool = True  # whether the start is in the pocket at first
    wrong_at_zero: tuple[int, ...] = (1,)  # the labels for which a score of 0 is a mistake
    has_x0: bool = True  # whether the model adds x₀ at all
    x0_at: int = 0  # the column in which the student has x₀; in Z it is the first
    slip: Function = unchanged  # what is done to the gradient, or to the exact solution
    most_tries: int | None = None  # of the points that a random order could pick

    def moves(self, state: State, aim: Floats) -> Iterator[State]:
        """Every state that one step can lead to; none if it halts. Those near `aim` come early."""
        if isinstance(self.model, Perceptron):
            return self._corrections(self.model.eta, state, aim)
        if self.model.takes_steps:
            return self._descents(self.model, state, aim)
        w = self.slip(self.model.algorithm(0))(self.Z, self.y)
        return iter([State(w, w)])

    def _descents(self, model: Descent, state: State, aim: Floats) -> Iterator[State]:
        # From the student's own last w, since a large η would magnify their rounding.
        Z, y, w, right = self.Z, self.y, state.shown, model.algorithm(0)
        formula = "point_gradient" if model.optimizer == "sgd" else "gradient"
        options = right.options | {formula: Partial(self.slip, right.options[formula])}
        if model.optimizer != "sgd":
            yield from (State(v, v) for v in islice(Partial(right.function, **options)(Z, y, w), 1))
            return
        for n in self._queue(state, aim)[: self.most_tries if self.order == "random" else 1]:
            v = next(Partial(course.sgd, **options | {"order": lambda N, n=n: iter([n])})(Z, y, w))
            yield State(v, v, n)

    def _corrections(self, eta: float, state: State, aim: Floats) -> Iterator[State]:
        may_be_wrong, may_be_right = self._verdicts(state.w)
        points = self._queue(state, aim)
        if self.every_visit and self.order != "random":
            points = points[:1]
        for n in points[may_be_wrong[points]][: self.most_tries]:
            w = state.w + eta * self.y[n] * self.Z[n]
            yield State(self._shown(state, w), w, -1 if self.order == "restart" else n)
            if self.order != "random" and not may_be_right[n]:
                return
        if self.every_visit:
            luck = may_be_right.mean() ** (state.idle + 1) if self.order == "random" else 1
            if luck > INCREDIBLE:
                yield state._replace(last=points[0], idle=state.idle + 1)

    def passes(self, w: Floats, steps: int, tolerance: float) -> bool:
        """Whether it comes to w within so many steps, in an order that leaves it no choice."""
        state: State | None = State(self.start, self.start)
        for _ in range(steps + 1):
            if state is None or self.are_close(w, state.shown, tolerance):
                return state is not None
            state = next(self.moves(state, w), None)
        return False

    def e_in(self, w: Floats) -> float:
        return course.zero_one(course.score(self.Z, w), self.y)

    def has_halted(self, state: State) -> bool:
        """Whether w may stay as it is for good."""
        if isinstance(self.model, Perceptron):
            return bool(self._verdicts(state.w)[1].all())
        return next(self.moves(state, state.shown), None) is None

    def are_close(
        self, w: Floats, v: Floats, tolerance: float, *, beside: Floats | float = 0
    ) -> bool:
        """Relative to the largest weight, and to the largest term of the score, since a small
        weight on a large input matters. A sum that cancels keeps the rounding of those `beside`.
        """
        gap, size = np.abs(w - v), np.maximum(np.abs(v), np.abs(beside))
        if not gap.max() <= tolerance * size.max():
            return False
        is_slight = gap * self._input_sizes <= tolerance * (size * self._input_sizes).max()
        # Printing leaves a small weight few digits, and those are all that can be checked.
        is_printed = np.any([(w == w.round(n)) & (gap <= 0.1**n) for n in (6, 7, 8)], axis=0)
        return bool(np.all(is_slight | (is_printed & (w != 0))))

    @cached_property
    def _input_sizes(self) -> Floats:
        return np.asarray(np.abs(self.Z).max(axis=0))

    def _verdicts(self, w: Floats) -> tuple[Labels, Labels]:
        """Which points may count as mistakes, and which as right: both, if rounding decides."""
        s, terms = course.score(self.Z, w), self.Z * w
        is_wrong = np.where(s == 0, np.isin(self.y, self.wrong_at_zero), course.sign(s) != self.y)
        is_exact = np.all(terms * 1024 % 1 == 0, axis=1)  # Such numbers add up with no rounding.
        is_doubtful = ~is_exact & (np.abs(s) <= 1e-12 * np.abs(terms).sum(axis=1))
        return is_wrong | is_doubtful, ~is_wrong | is_doubtful

    def _queue(self, state: State, aim: Floats) -> Ints:
        """The points in the order in which to try them."""
        if self.order != "random":
            return np.roll(np.arange(len(self.Z)), -(state.last + 1))
        # A step on one point runs along its z, so the likeliest points are those most in line.
        along = np.linalg.norm(self.Z @ np.atleast_2d(aim - state.shown).T, axis=1)
        return np.argsort(-along / np.linalg.norm(self.Z, axis=1))

    def _shown(self, state: State, w: Floats) -> Floats:
        if not self.shows_pocket or (state.w is self.start and not self.counts_start):
            return w
        rivals = (w, state.shown) if self.keeps_latest else (state.shown, w)
        return min(rivals, key=self.e_in)


class Departure(NamedTuple):
    step: int  # counted from 1
    expected: Floats | None  # the nearest right weights; None if the algorithm has halted


def first_departure(variation: Variation, path: Floats, tolerance: float) -> Departure | None:
    """Where `path`, the weights after each step, stops being a run of `variation`."""
    state = State(variation.start, variation.start)
    for step, w in enumerate(path, start=1):
        missed = []
        for move in variation.moves(state, w):
            if variation.are_close(w, move.shown, tolerance, beside=state.shown):
                state = move._replace(shown=w)
                break
            missed.append(move.shown)
        else:
            if not (variation.are_close(w, state.shown, tolerance) and variation.has_halted(state)):
                nearest = min(missed, key=lambda v: float(np.linalg.norm(v - w)), default=None)
                return Departure(step, nearest)
    if len(path) or variation.has_halted(state):
        return None
    return Departure(1, next(variation.moves(state, state.w)).shown)
