"""What descent goes down: cross-entropy on two classes or on many, plus `penalty` · w·w."""

import math

import numpy as np

from app.kernels import logistic, softmax
from app.kernels.compiled import compiled, inner
from linear_lab.arrays import Floats


@compiled
def objective(
    Z: Floats, y: Floats, w: Floats, penalty: float, with_error: bool
) -> tuple[float, Floats, Floats]:
    """E_in + penalty · w·w, its gradient, and what `curvature` needs."""
    if len(w) == Z.shape[1]:
        error, gradient, pointwise = logistic.assess(Z, y, w, with_error)
    else:
        error, gradient, pointwise = softmax.assess(Z, y, w)
    for j in range(len(w)):
        error += penalty * w[j] * w[j]
        gradient[j] += 2 * penalty * w[j]
    return error, gradient, pointwise


@inner
def curvature(Z: Floats, pointwise: Floats, penalty: float) -> Floats:
    """The Hessian of `objective`."""
    binary = len(pointwise) == len(Z)
    H = logistic.weighted_gram(Z, pointwise) if binary else softmax.hessian(Z, pointwise)
    for j in range(len(H)):
        H[j, j] += 2 * penalty
    return H


@compiled
def length(v: Floats) -> float:
    total = 0.0
    for entry in v:
        total += entry * entry
    return math.sqrt(total)


@compiled
def separates(Z: Floats, y: Floats, w: Floats) -> bool:
    """Whether every point is strictly on its own side. The error then has no minimum."""
    terms = Z.shape[1]
    s = np.empty(len(w) // terms)
    for n in range(len(Z)):
        for k in range(len(s)):
            s[k] = 0
            for j in range(terms):
                s[k] += w[k * terms + j] * Z[n, j]
        if len(s) == 1 and not y[n] * s[0] > 0:
            return False
        for k in range(len(s) if len(s) > 1 else 0):
            if k != y[n] and not s[k] < s[int(y[n])]:
                return False
    return True
