"""The twins of `course.pla` and `course.pocket`. A mistake is a row number, or −1 for none."""

import numpy as np

from app.kernels.compiled import ZERO, compiled, inner
from app.kernels.steps import Kernel, seed_random
from linear_lab.arrays import Floats, Ints
from linear_lab.fit.algorithms import SEEDS
from linear_lab.fit.loop import Batch

Found = tuple[int, int]  # a mistake, and how many points were looked at to find it


class PlaSteps(Kernel):
    def __init__(self, Z: Floats, y: Floats, w: Floats, eta: float, order: str, seed: int) -> None:
        self._Z, self._y, self._eta, self._at_random = Z, y, float(eta), order == "random"
        self.state = w = w.copy()
        if self._at_random:
            seed_random(seed % SEEDS)
            self._next = any_of(all_mistakes(Z, y, w)), len(Z)
        else:
            self._next = next_mistake(Z, y, w, -1)
        self.halted, self.rows_read = self._next[0] < 0, self._next[1]

    def advance(self, steps: int) -> Batch:
        rows = self.most_rows
        path, points, looked_at, read, self._next = pla(
            self._Z, self._y, self.state, self._eta, self._at_random, self._next, steps, rows
        )
        self.halted, self.rows_read = self._next[0] < 0, self.rows_read + read
        return Batch(path, looked_at, points)


class PocketSteps(Kernel):
    """PLA, with each of its w scored on all the points."""

    def __init__(self, Z: Floats, y: Floats, w: Floats, eta: float, order: str, seed: int) -> None:
        self._Z, self._y, self._eta, self._at_random = Z, y, float(eta), order == "random"
        seed_random(seed % SEEDS)
        self.state = np.concatenate((w, w))
        mistakes = all_mistakes(Z, y, self.state[: len(w)])
        self._fewest, self.halted = len(mistakes), not len(mistakes)
        self._mistake, looked_at = (
            (any_of(mistakes), 0) if self._at_random else next_mistake(Z, y, w.copy(), -1)
        )
        self.rows_read = len(Z) + looked_at

    def advance(self, steps: int) -> Batch:
        rows = self.most_rows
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
    found: Found, steps: int, rows: int,
) -> tuple[Floats, Ints, Ints, int, Found]:  # fmt: skip
    """Returns each step's w, mistake and search, then the rows read, and the next mistake."""
    path = np.empty((steps, len(w)))
    points, looked_at = np.empty(steps, np.int64), np.empty(steps, np.int64)
    t = read = ZERO
    while t < steps and read <= rows and found[0] >= 0:
        points[t], looked_at[t] = found
        n = found[0]
        for j in range(len(w)):
            path[t, j] = w[j] = w[j] + eta * y[n] * Z[n, j]
        found = (any_of(all_mistakes(Z, y, w)), len(Z)) if at_random else next_mistake(Z, y, w, n)
        t, read = t + 1, read + found[1]
    return path[:t], points[:t], looked_at[:t], read, found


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
def next_mistake(Z: Floats, y: Floats, w: Floats, last: int) -> Found:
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


@inner
def is_mistake(Z: Floats, y: Floats, w: Floats, n: int) -> bool:
    s = 0.0
    for j in range(len(w)):
        s += w[j] * Z[n, j]
    return bool((s > 0) != (y[n] > 0))
