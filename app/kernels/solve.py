"""The twin of `course.second_order.solve`: H⁻¹∇E, for an H that may be singular or badly scaled."""

import math

import numpy as np

from app.kernels.compiled import inner
from linear_lab.arrays import Floats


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
