"""The twin of `course.newton`. A step may need hundreds of halvings, so it can pause among them."""

import numpy as np

from app.kernels.compiled import YES, ZERO, compiled, inner
from app.kernels.objective import Objective, curvature, objective
from app.kernels.solve import NO_MINIMUM, newton_direction, reach_of
from app.kernels.steps import Kernel
from linear_lab.arrays import Floats
from linear_lab.fit.loop import Batch

Here = tuple[float, Floats, Floats]  # what `objective` gives at w


class NewtonSteps(Kernel):
    def __init__(self, problem: Objective, w: Floats, eta: float, tolerance: float) -> None:
        self.state, self._pending = w.flatten(), np.empty(0)
        self._here, units, self.halted = begin(problem, self.state, tolerance)
        self._problem, self._rule = problem, (eta, tolerance, units)

    @property
    def error(self) -> float:
        return self._here[0]

    def advance(self, steps: int) -> Batch:
        path, N = np.empty((steps, len(self.state))), len(self._problem[0])
        most_tries = self.most_rows // N + 1
        taken, tries, self.halted, reach, self._here, self._pending = newton(
            self._problem, self._rule, self.state, self._here, self._pending, path, most_tries
        )
        self.rows_read += tries * N
        self.has_minimum = reach < NO_MINIMUM
        return Batch(path[:taken], N)


@compiled
def begin(problem: Objective, w: Floats, tolerance: float) -> tuple[Here, Floats, bool]:
    """What the first step needs, and whether there is none to take."""
    here, units = objective(problem, w, YES), column_units(problem[0])
    return here, units, _is_level(here[1], tolerance, units)


@compiled
def newton(
    problem: Objective, rule: tuple[float, float, Floats],
    w: Floats, here: Here, step: Floats, path: Floats, most_tries: int,
) -> tuple[int, int, bool, float, Here, Floats]:  # fmt: skip
    """`step` is the one to try next, or empty if a new one is due."""
    Z, penalty, (eta, tolerance, units) = problem[0], problem[2], rule
    moved, H, direction = np.empty(len(w)), np.empty((0, 0)), step[:0]
    t = tries = ZERO
    while t < len(path) and tries < most_tries and not _is_level(here[1], tolerance, units):
        if not len(step):
            H = curvature(Z, here[2], penalty)
            direction = newton_direction(H, here[1])
            step = _full_step(direction, Z.shape[1], penalty[0], eta)
        is_finite = True  # Halving cannot mend a step that is not, so the loop must see it.
        for j in range(len(w)):
            moved[j] = w[j] + step[j]
            is_finite &= abs(step[j]) < np.inf
        there = objective(problem, moved, YES)
        tries += 1
        if is_finite and not there[0] <= here[0] * (1 + 1e-12):
            for j in range(len(w)):
                step[j] /= 2
            continue
        for j in range(len(w)):
            path[t, j] = w[j] = moved[j]
        here, step, t = there, step[:0], t + 1
    halted = _is_level(here[1], tolerance, units)
    reach = reach_of(Z, H, direction) if halted and len(H) else np.inf
    return t, tries, halted, reach, here, step


@inner
def _full_step(direction: Floats, terms: int, penalty: float, eta: float) -> Floats:
    """−η H⁻¹∇E, centred as in `course.multinomial.centred_solve` where that applies."""
    step = np.empty(len(direction))
    classes = len(step) // terms
    for j in range(terms):
        mean = 0.0
        if classes > 1 and penalty == 0:
            for k in range(classes):
                mean += direction[k * terms + j] / classes
        for k in range(classes):
            step[k * terms + j] = -eta * (direction[k * terms + j] - mean)
    return step


@inner
def column_units(Z: Floats) -> Floats:
    units = np.zeros(Z.shape[1])
    for n in range(len(Z)):
        for j in range(len(units)):
            units[j] = max(units[j], abs(Z[n, j]))
    for j in range(len(units)):
        units[j] = units[j] / min(max(units[j], 0.01), 10_000) if units[j] else 1
    return units


@inner
def _is_level(gradient: Floats, tolerance: float, units: Floats) -> bool:
    squares = 0.0
    for j in range(len(gradient)):
        squares += (gradient[j] / units[j % len(units)]) ** 2
    return bool(np.sqrt(squares) <= tolerance)
