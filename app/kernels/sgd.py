"""The twin of `course.sgd`, and of the orders in which it visits the points."""

import numpy as np

from app.kernels.compiled import ZERO, compiled, inner
from app.kernels.softmax import soften
from app.kernels.steps import Batch, seed_random
from linear_lab.arrays import Floats, Ints
from linear_lab.recipes import SEEDS, SgdOrder

ANY_POINT = -1  # in a list of points: draw one when its turn comes


class SgdSteps:
    halted, rows_read = False, 0

    def __init__(
        self, Z: Floats, y: Floats, w: Floats, *,
        penalty: float, eta: float, order: SgdOrder, seed: int,
    ) -> None:  # fmt: skip
        seed_random(seed % SEEDS)
        self._Z, self._y, self._order = Z, y, order
        self._eta, self._shrink = float(eta), 1.0 - 2 * eta * penalty
        self._deck, self._dealt = np.arange(len(Z)), 0
        self._loop = logistic_sgd if w.ndim == 1 else multinomial_sgd
        self.state = w.flatten()

    def advance(self, steps: int, rows: int) -> Batch:
        if self._order == "random":
            points = np.full(steps, ANY_POINT)
        else:
            points = deal(self._deck, self._dealt, steps, self._order == "shuffle")
            self._dealt += steps
        path = np.empty((steps, len(self.state)))
        self._loop(self._Z, self._y, self.state, self._eta, self._shrink, points, path)
        return Batch(path, 1, points)


@compiled
def logistic_sgd(
    Z: Floats, y: Floats, w: Floats, eta: float, shrink: float, points: Ints, path: Floats
) -> None:
    """One step for each of `points`, at least one. Weight decay multiplies w by `shrink`."""
    n, s = _point_at(points, ZERO, len(Z)), 0.0
    for j in range(len(w)):
        s += w[j] * Z[n, j]
    for t in range(len(points)):
        following = _point_at(points, min(t + 1, len(points) - 1), len(Z))
        push = eta * y[n] / (1 + np.exp(y[n] * s))  # η y θ(−ys). An overflow rightly gives 0.
        s = 0.0
        for j in range(len(w)):
            moved = shrink * w[j] + push * Z[n, j]
            path[t, j] = w[j] = moved
            s += moved * Z[following, j]  # The next score, without reading w back from memory.
        n = following


@compiled
def multinomial_sgd(
    Z: Floats, y: Floats, w: Floats, eta: float, shrink: float, points: Ints, path: Floats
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
                kept[j] = row[j] = shrink * row[j] - push * Z[n, j]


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
