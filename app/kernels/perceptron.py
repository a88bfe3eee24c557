"""The twins of `course.pla` and `course.pocket`. A mistake is a row number, or −1 for none."""

import numpy as np

from app.kernels.compiled import ZERO, compiled
from app.kernels.steps import Batch, seed_random
from linear_lab.arrays import Floats, Ints
from linear_lab.recipes import SEEDS, PlaOrder


class PlaSteps:
    def __init__(self, Z: Floats, y: Floats, w: Floats, eta: float, order: PlaOrder, seed: int):
        self._Z, self._y, self._eta, self._at_random = Z, y, float(eta), order == "random"
        if self._at_random:
            seed_random(seed % SEEDS)
        self.state = w.copy()
        self._mistake, self._looked_at = pick(Z, y, self.state, self._at_random, -1)
        self.rows_read, self.halted = self._looked_at, self._mistake < 0

    def advance(self, steps: int, rows: int) -> Batch:
        path, picks = np.empty((steps, len(self.state))), np.empty((steps + 1, 2), np.int64)
        picks[0] = self._mistake, self._looked_at
        taken, read = pla(
            self._Z, self._y, self.state, self._eta, self._at_random, picks, path, rows
        )
        self._mistake, self._looked_at = picks[taken].tolist()
        self.rows_read, self.halted = self.rows_read + read, self._mistake < 0
        return Batch(path[:taken], picks[:taken, 1], picks[:taken, 0])


class PocketSteps:
    """PLA, with each of its w scored on all the points."""

    def __init__(self, Z: Floats, y: Floats, w: Floats, eta: float, order: PlaOrder, seed: int):
        self._Z, self._y, self._eta, self._at_random = Z, y, float(eta), order == "random"
        seed_random(seed % SEEDS)
        self.state = np.concatenate((w, w))
        mistakes = all_mistakes(Z, y, self.state[: len(w)])
        self._fewest, self.halted = len(mistakes), not len(mistakes)
        self._mistake, looked_at = (
            (any_of(mistakes), 0) if self._at_random else next_mistake(Z, y, w.copy(), -1)
        )
        self.rows_read = len(Z) + looked_at

    def advance(self, steps: int, rows: int) -> Batch:
        path, points = np.empty((steps, len(self.state))), np.empty(steps + 1, np.int64)
        points[0] = self._mistake
        rule = (self._eta, self._at_random)
        taken, read, self._fewest = pocket(
            self._Z, self._y, self.state, self._fewest, rule, points, path, rows
        )
        self._mistake = points[taken]
        self.rows_read, self.halted = self.rows_read + read, self._mistake < 0
        return Batch(path[:taken], len(self._Z), points[:taken])


@compiled
def pla(
    Z: Floats, y: Floats, w: Floats, eta: float, at_random: bool,
    picks: Ints, path: Floats, rows: int,
) -> tuple[int, int]:  # fmt: skip
    """`picks[t]` is what `pick` gave for step t. Returns the steps taken, and the rows read."""
    t = read = ZERO
    while t < len(path) and read <= rows and picks[t, 0] >= 0:
        n = picks[t, 0]
        for j in range(len(w)):
            path[t, j] = w[j] = w[j] + eta * y[n] * Z[n, j]
        t += 1
        picks[t, 0], picks[t, 1] = pick(Z, y, w, at_random, n)
        read += picks[t, 1]
    return t, read


@compiled
def pocket(
    Z: Floats, y: Floats, state: Floats, fewest: int, rule: tuple[float, bool],
    points: Ints, path: Floats, rows: int,
) -> tuple[int, int, int]:  # fmt: skip
    """`state` is w, then the best w, which makes `fewest` mistakes. One pass serves two ends: it
    counts the mistakes, and lists them for a random pick."""
    (eta, at_random), terms = rule, Z.shape[1]
    w, best = state[:terms], state[terms:]
    t = read = ZERO
    while t < len(path) and read <= rows and points[t] >= 0:
        n = points[t]
        for j in range(terms):
            w[j] += eta * y[n] * Z[n, j]
        mistakes = all_mistakes(Z, y, w)
        for j in range(terms):
            best[j] = w[j] if len(mistakes) < fewest else best[j]
            path[t, j], path[t, terms + j] = w[j], best[j]
        fewest = min(fewest, len(mistakes))
        t += 1
        points[t], looked_at = (any_of(mistakes), 0) if at_random else next_mistake(Z, y, w, n)
        read += len(Z) + looked_at
    return t, read, fewest


@compiled
def pick(Z: Floats, y: Floats, w: Floats, at_random: bool, last: int) -> tuple[int, int]:
    """A mistake, and how many points were looked at to find it."""
    if at_random:
        return any_of(all_mistakes(Z, y, w)), len(Z)
    return next_mistake(Z, y, w, last)


@compiled
def next_mistake(Z: Floats, y: Floats, w: Floats, last: int) -> tuple[int, int]:
    n = last
    for looked_at in range(1, len(Z) + 1):
        n = n + 1 if n + 1 < len(Z) else 0
        if is_mistake(Z, y, w, n):
            return n, looked_at
    return -1, len(Z)


@compiled
def all_mistakes(Z: Floats, y: Floats, w: Floats) -> Ints:
    mistakes, found = np.empty(len(Z), np.int64), 0
    for n in range(len(Z)):
        mistakes[found] = n  # Writing first, and then counting, leaves no branch to mispredict.
        found += is_mistake(Z, y, w, n)
    return mistakes[:found]


@compiled
def any_of(mistakes: Ints) -> int:
    return int(mistakes[int(np.random.random() * len(mistakes))]) if len(mistakes) else -1


@compiled
def is_mistake(Z: Floats, y: Floats, w: Floats, n: int) -> bool:
    s = 0.0
    for j in range(len(w)):
        s += w[j] * Z[n, j]
    return bool((s > 0) != (y[n] > 0))
