"""Quick looks at a finished descent. They spare nearly every run the slow, careful diagnosis."""

import math

import numpy as np

from app.kernels.compiled import NO, YES, compiled, inner
from app.kernels.logistic import weighted_gram
from app.kernels.objective import curvature, length, objective
from app.kernels.solve import newton_direction, unit_cholesky
from linear_lab.arrays import Floats

CLEAR_PIVOT = 1e-5
NO_MINIMUM = 0.5
LOOK_AHEAD = 40  # Between two overshoots, the error can fall for a dozen steps or more.


@inner
def is_clearly_definite(H: Floats, size: int) -> bool:
    """Whether the first `size` rows and columns of H are far from singular, in any units."""
    corner, scale = np.empty((size, size)), np.empty(size)
    for i in range(size):
        scale[i] = 1 / math.sqrt(H[i, i])
        for j in range(size):
            corner[i, j] = H[i, j]
    L = np.empty((size, size))
    is_clear = unit_cholesky(corner, scale, 0.0, L)
    for i in range(size):
        is_clear &= L[i, i] > CLEAR_PIVOT
    return is_clear


@compiled
def clearly_independent(Z: Floats) -> bool:
    ones = np.empty(len(Z))
    for n in range(len(Z)):
        ones[n] = 1
    return is_clearly_definite(weighted_gram(Z, ones), Z.shape[1])


@inner
def reach_of(Z: Floats, H: Floats, step: Floats) -> float:
    """The most that a whole Newton step changes a score, or infinity if H leaves that unclear.

    It does not depend on units. If the error has no minimum, it is at least `NO_MINIMUM`.
    """
    terms = Z.shape[1]
    # With many classes, the last one's row adds nothing: only differences of scores matter.
    if not is_clearly_definite(H, max(terms, len(step) - terms)):
        return math.inf
    reach = 0.0
    for n in range(len(Z)):
        low, high = (0.0, 0.0) if len(step) == terms else (math.inf, -math.inf)
        for k in range(len(step) // terms):
            s = 0.0
            for j in range(terms):
                s += step[k * terms + j] * Z[n, j]
            low, high = min(low, s), max(high, s)
        reach = max(reach, high - low)
    return reach


@compiled
def newton_reach(Z: Floats, y: Floats, w: Floats) -> float:
    """Moves `w` by a Newton step, and gives its reach."""
    _, gradient, pointwise = objective(Z, y, w, 0.0, NO)
    H = curvature(Z, pointwise, 0.0)
    step = newton_direction(H, gradient)
    for j in range(len(w)):
        w[j] -= step[j]
    return reach_of(Z, H, step)


@compiled
def overshoots(
    Z: Floats, y: Floats, start: Floats, penalty: float, eta: float, normalized: bool
) -> bool:
    """Whether one of the next few steps of descent would fail to lower the error."""
    w = start.copy()
    error, gradient, _ = objective(Z, y, w, penalty, YES)
    for _ in range(LOOK_AHEAD):
        slope = length(gradient)
        rate = eta / slope if normalized else eta
        promised = rate * slope * slope  # the fall, by Taylor's expansion
        if not promised > 1e-10 * error:  # So small a change would be lost in rounding.
            return False
        for j in range(len(w)):
            w[j] -= rate * gradient[j]
        before = error
        error, gradient, _ = objective(Z, y, w, penalty, YES)
        if not before - error > 1e-4 * promised:
            return True
    return False
