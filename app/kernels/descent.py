"""The twin of `course.gradient_descent` and, with `normalized`, of `course.normalized_descent`."""

import math

import numpy as np

from app.kernels.compiled import NO, compiled, inner
from app.kernels.objective import Objective, length, objective
from app.kernels.steps import Kernel
from linear_lab.arrays import Floats
from linear_lab.fit.loop import Batch

SMALL = 400  # entries of Z. Below this, calling BLAS at every step costs more than it saves.


class DescentSteps(Kernel):
    def __init__(
        self, problem: Objective, w: Floats, eta: float, tolerance: float, normalized: bool
    ) -> None:
        self._problem, self._rule = problem, (eta, tolerance, normalized)
        self.state = w.flatten()
        self._gradient = objective(problem, self.state, False)[1]
        self.halted = length(self._gradient) <= tolerance

    def advance(self, steps: int) -> Batch:
        path = np.empty((steps, len(self.state)))
        taken, self.halted = descend(self._problem, self._rule, self.state, self._gradient, path)
        return Batch(path[:taken], len(self._problem[0]))


@compiled
def descend(
    problem: Objective, rule: tuple[float, float, bool], w: Floats, gradient: Floats, path: Floats
) -> tuple[int, bool]:
    """Moves `w`, and keeps `gradient` up with it. Returns the steps, and whether it halted."""
    (Z, y, penalty, is_squared), (eta, tolerance, normalized) = problem, rule
    is_small = not is_squared and len(w) == Z.shape[1] and Z.size <= SMALL
    pulls = np.empty(len(Z) if is_small else 0)
    for t in range(len(path)):
        rate = eta / length(gradient) if normalized else eta
        for j in range(len(w)):
            path[t, j] = w[j] = w[j] - rate * gradient[j]
        if is_small:
            _small_gradient(Z, y, w, penalty, pulls, gradient)
        else:
            slope = objective(problem, w, NO)[1]
            for j in range(len(w)):
                gradient[j] = slope[j]
        if length(gradient) <= tolerance:
            return t + 1, True
    return len(path), False


@inner
def _small_gradient(
    Z: Floats, y: Floats, w: Floats, penalty: Floats, pulls: Floats, gradient: Floats
) -> None:
    """Fills `gradient` as `objective` does for two classes. `pulls` is room to work in."""
    N, terms = Z.shape
    for n in range(N):
        s = 0.0
        for j in range(terms):
            s += w[j] * Z[n, j]
        pulls[n] = y[n] * s
    for n in range(N):  # With exp in a loop of its own, the others take several points at once.
        pulls[n] = math.exp(pulls[n])
    for n in range(N):
        pulls[n] = -y[n] / (1 + pulls[n]) / N  # −y θ(−ys) / N. An overflow rightly gives 0.
    for j in range(terms):
        total = 0.0
        for n in range(N):
            total += pulls[n] * Z[n, j]
        gradient[j] = total + 2 * penalty[j] * w[j]
