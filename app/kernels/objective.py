"""What descent goes down: the squared error, or the cross-entropy on two classes or on many."""

import math

import numpy as np

from app.kernels import logistic, softmax
from app.kernels.compiled import compiled, inner
from linear_lab.arrays import Floats

# Z, y, the λ/N of each weight, and whether the error is the squared one
Objective = tuple[Floats, Floats, Floats, bool]


@compiled
def objective(problem: Objective, w: Floats, with_error: bool) -> tuple[float, Floats, Floats]:
    """E_in with its decay, its gradient, and what `curvature` needs."""
    Z, y, penalty, is_squared = problem
    if is_squared:
        error, gradient, pointwise = _assess_squared(Z, y, w)
    elif len(w) == Z.shape[1]:
        error, gradient, pointwise = logistic.assess(Z, y, w, with_error)
    else:
        error, gradient, pointwise = softmax.assess(Z, y, w)
    for j in range(len(w)):
        error += penalty[j] * w[j] * w[j]
        gradient[j] += 2 * penalty[j] * w[j]
    return error, gradient, pointwise


@inner
def _assess_squared(Z: Floats, y: Floats, w: Floats) -> tuple[float, Floats, Floats]:
    N, error = len(Z), 0.0
    slopes, twos = np.dot(Z, w), np.empty(N)
    for n in range(N):
        miss = slopes[n] - y[n]
        error, slopes[n], twos[n] = error + miss * miss / N, 2 * miss / N, 2
    return error, np.dot(slopes, Z), twos


@inner
def curvature(Z: Floats, pointwise: Floats, penalty: Floats) -> Floats:
    """The Hessian of `objective`."""
    binary = len(pointwise) == len(Z)
    H = logistic.weighted_gram(Z, pointwise) if binary else softmax.hessian(Z, pointwise)
    for j in range(len(H)):
        H[j, j] += 2 * penalty[j]
    return H


@compiled
def length(v: Floats) -> float:
    total = 0.0
    for entry in v:
        total += entry * entry
    return math.sqrt(total)
