"""The twins of `course.logistic`: E_in and its derivatives, which share one exp for each point."""

import math

import numpy as np

from app.kernels.compiled import inner
from linear_lab.arrays import Floats

BLOCK = 256


@inner
def add_log1p(total: float, product: float, e: float) -> tuple[float, float]:
    """Add ln(1 + e), for 0 ≤ e ≤ 1, to a sum kept as total + ln(product).

    Multiplying is far cheaper than a logarithm for each point.
    """
    if e < 1e-3:  # 1 + e would round e's digits away.
        return total + e * (1 - e * (1 / 2 - e * (1 / 3 - e * (1 / 4 - e / 5)))), product
    if product > 1e300:
        return total + math.log(product), 1 + e
    return total, product * (1 + e)


@inner
def assess(Z: Floats, y: Floats, w: Floats, with_error: bool) -> tuple[float, Floats, Floats]:
    """E_in (if asked for), ∇E_in = mean θ(−y s)(−y z), and each point's θ(s)θ(−s)."""
    N = len(Z)
    slopes = np.dot(Z, w)  # the scores, until the last loop
    curvature = np.empty(N)  # e^(−|s|), likewise
    for n in range(N):  # With exp in a loop of its own, the last loop takes several points at once.
        curvature[n] = math.exp(-abs(slopes[n]))
    error, product = 0.0, 1.0
    for n in range(N if with_error else 0):
        error, product = add_log1p(error + max(-y[n] * slopes[n], 0.0), product, curvature[n])
    for n in range(N):
        e = curvature[n]
        larger = 1 / (1 + e)
        slopes[n] = -y[n] * (e * larger if y[n] * slopes[n] > 0 else larger) / N
        curvature[n] = e * larger * larger
    return (error + math.log(product)) / N, np.dot(slopes, Z), curvature


@inner
def weighted_gram(Z: Floats, weights: Floats) -> Floats:
    """mean of weight · z zᵀ. With the curvature from `assess`, it is the Hessian."""
    N, terms = Z.shape
    total = np.zeros((terms, terms))
    for first in range(0, N, BLOCK):
        block = Z[first : first + BLOCK]
        weighted = np.empty(block.shape)
        for n in range(len(block)):
            weight = weights[first + n] / N
            for j in range(terms):
                weighted[n, j] = weight * block[n, j]
        part = np.dot(weighted.T, block)
        for i in range(terms):
            for j in range(terms):
                total[i, j] += part[i, j]
    return total
