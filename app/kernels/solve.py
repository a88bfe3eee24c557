"""The twin of `course.second_order.solve`: H⁻¹∇E, for an H that may be singular or badly scaled."""

import math

import numpy as np

from app.kernels.compiled import inner
from linear_lab.arrays import Floats

CLEAR_PIVOT = 1e-5
NO_MINIMUM = 0.5


@inner
def unit_cholesky(H: Floats, scale: Floats, ridge: float, L: Floats) -> bool:
    """Factor the rescaled H + ridge·I as LLᵀ. False if a pivot is lost in rounding."""
    for i in range(len(H)):
        for j in range(i + 1):
            rest = H[i, j] * scale[i] * scale[j]
            if j > 16:  # For shorter rows, calling BLAS costs more than it saves.
                rest -= np.dot(L[i, :j], L[j, :j])
            else:
                for k in range(j):
                    rest -= L[i, k] * L[j, k]
            if j < i:
                L[i, j] = rest / L[j, j]
            elif rest + ridge > 1e-14:
                L[i, i] = math.sqrt(rest + ridge)
            else:
                return False
    return True


@inner
def newton_direction(H: Floats, gradient: Floats) -> Floats:
    size = len(H)
    scale, v, L = np.empty(size), np.empty(size), np.empty((size, size))
    for i in range(size):
        scale[i] = 1 / math.sqrt(H[i, i]) if H[i, i] > 1e-200 else 1.0
    ridge = 0.0
    while not unit_cholesky(H, scale, ridge, L):
        if ridge > 1:
            return gradient
        ridge = max(1e-12, 1000 * ridge)
    for i in range(size):
        v[i] = gradient[i] * scale[i]
        for k in range(i):
            v[i] -= L[i, k] * v[k]
        v[i] /= L[i, i]
    for i in range(size - 1, -1, -1):
        v[i] /= L[i, i]
        for k in range(i):
            v[k] -= L[i, k] * v[i]
        v[i] *= scale[i]
    return v


@inner
def _is_clearly_definite(H: Floats, size: int) -> bool:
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


@inner
def reach_of(Z: Floats, H: Floats, step: Floats) -> float:
    """The most that a whole Newton step changes a score, or infinity if H leaves that unclear.

    It does not depend on units. If the error has no minimum, it is at least `NO_MINIMUM`. So a
    short last step spares nearly every run the slow search for separable points.
    """
    terms = Z.shape[1]
    # With many classes, the last one's row adds nothing: only differences of scores matter.
    if not _is_clearly_definite(H, max(terms, len(step) - terms)):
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
