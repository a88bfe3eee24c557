"""The twin of `course.sgd` and `sgd_by_epochs`, with their orders of visiting the points."""

import numpy as np

from app.kernels.compiled import ZERO, compiled, inner
from app.kernels.objective import Objective
from app.kernels.softmax import soften
from app.kernels.steps import Kernel, seed_random
from linear_lab.arrays import Floats, Ints
from linear_lab.fit.algorithms import SEEDS
from linear_lab.fit.loop import Batch

ANY_POINT = -1  # in a list of points: draw one when its turn comes


class SgdSteps(Kernel):
    def __init__(
        self, problem: Objective, w: Floats, eta: float, order: str, seed: int, tolerance: float
    ) -> None:
        """It halts after the first epoch that moves w by less than `tolerance`."""
        seed_random(seed % SEEDS)
        self._Z, self._y, penalty, self._is_squared = problem
        self._eta, self._shrink, self._order = eta, 1.0 - 2 * eta * penalty, order
        self._deck, self._steps = np.arange(len(self._Z)), 0
        self.state, self._epoch_start, self._tolerance = w.flatten(), w.flatten(), tolerance

    def advance(self, steps: int) -> Batch:
        if self._order == "random":
            points = np.full(steps, ANY_POINT)
        else:
            points = deal(self._deck, self._steps, steps, self._order == "shuffle")
        path = np.empty((steps, len(self.state)))
        given = self._Z, self._y, self.state, self._eta, self._shrink, points, path
        if len(self.state) == self._Z.shape[1]:
            single_sgd(*given, self._is_squared)
        else:
            multinomial_sgd(*given)
        taken = self._up_to_rest(path) if self._tolerance else steps
        self._steps += steps
        return Batch(path[:taken], 1, points[:taken])

    def _up_to_rest(self, path: Floats) -> int:
        ends = np.arange(-(self._steps + 1) % len(self._Z), len(path), len(self._Z))
        marks = np.vstack((self._epoch_start, path[ends]))
        settled = ends[np.linalg.norm(np.diff(marks, axis=0), axis=1) < self._tolerance]
        self._epoch_start, self.halted = marks[-1], len(settled) > 0
        return int(settled[0]) + 1 if self.halted else len(path)


@compiled
def single_sgd(
    Z: Floats, y: Floats, w: Floats, eta: float, shrink: Floats, points: Ints, path: Floats,
    is_squared: bool,
) -> None:  # fmt: skip
    """One step for each of `points`, at least one. Weight decay multiplies w by `shrink`."""
    n, s = _point_at(points, ZERO, len(Z)), 0.0
    for j in range(len(w)):
        s += w[j] * Z[n, j]
    for t in range(len(points)):
        following = _point_at(points, min(t + 1, len(points) - 1), len(Z))
        # For the cross-entropy it is η y θ(−ys), where an overflow rightly gives 0.
        push = 2 * eta * (y[n] - s) if is_squared else eta * y[n] / (1 + np.exp(y[n] * s))
        s = 0.0
        for j in range(len(w)):
            moved = shrink[j] * w[j] + push * Z[n, j]
            path[t, j] = w[j] = moved
            s += moved * Z[following, j]  # The next score, without reading w back from memory.
        n = following


@compiled
def multinomial_sgd(
    Z: Floats, y: Floats, w: Floats, eta: float, shrink: Floats, points: Ints, path: Floats
) -> None:
    terms = Z.shape[1]
    P = np.empty(len(w) // terms)
    for t in range(len(points)):
        n = _point_at(points, t, len(Z))
        for k in range(len(P)):
            row, s = w[k * terms : (k + 1) * terms], 0.0
            for j in range(terms):
                s += row[j] * Z[n, j]
            P[k] = s
        soften(P, int(y[n]))
        for k in range(len(P)):
            row, kept = w[k * terms : (k + 1) * terms], path[t, k * terms : (k + 1) * terms]
            push = eta * (P[k] - (k == y[n]))
            for j in range(terms):
                kept[j] = row[j] = shrink[j] * row[j] - push * Z[n, j]


@inner
def _point_at(points: Ints, t: int, N: int) -> int:
    """Drawing here costs nothing, as the processor is waiting for the step before."""
    if points[t] == ANY_POINT:
        points[t] = int(np.random.random() * N)
    n: int = points[t]
    return n


@compiled
def deal(deck: Ints, dealt: int, count: int, shuffles: bool) -> Ints:
    """The next `count` points of `deck`, which is gone through again and again."""
    points = np.empty(count, np.int64)
    for t in range(count):
        top = (dealt + t) % len(deck)
        if shuffles:
            drawn = top + int(np.random.random() * (len(deck) - top))
            deck[top], deck[drawn] = deck[drawn], deck[top]
        points[t] = deck[top]
    return points
