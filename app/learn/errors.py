"""The error measures, each a mean over points."""

import math

import numpy as np

from app.learn.arrays import Floats, Ints
from app.learn.compiled import compiled
from app.learn.softmax import soften


def binary_errors(s: Floats, y: Ints) -> dict[str, float]:
    """All four errors of the scores `s`, where class 0 is −1 and class 1 is +1."""
    zero_one, squared, cross_entropy = _binary(s, y)
    return {
        "zero_one": zero_one,
        "squared": squared,
        "cross_entropy": cross_entropy,
        "scaled_cross_entropy": cross_entropy / math.log(2),
    }


@compiled
def _binary(s: Floats, y: Ints) -> tuple[float, float, float]:
    mistakes, squared, cross_entropy = 0, 0.0, 0.0
    product = 1.0  # Σ ln(1 + e) = ln Π (1 + e), and one logarithm is cheaper than many.
    for n in range(len(s)):
        ys = s[n] * (2 * y[n] - 1)
        mistakes += (s[n] > 0) != (y[n] > 0)
        squared += (1 - ys) * (1 - ys)
        e = math.exp(-abs(ys))
        cross_entropy += max(-ys, 0.0)
        if e < 1e-3:  # 1 + e would round e's digits away.
            cross_entropy += e * (1 - e * (1 / 2 - e * (1 / 3 - e * (1 / 4 - e / 5))))
        else:
            product *= 1 + e
        if product > 1e300:
            cross_entropy += math.log(product)
            product = 1.0
    return mistakes / len(s), squared / len(s), (cross_entropy + math.log(product)) / len(s)


@compiled
def squared_error(s: Floats, y: Floats) -> float:
    total = 0.0
    for n in range(len(s)):
        total += (s[n] - y[n]) * (s[n] - y[n])
    return total / len(s)


@compiled
def multinomial_cross_entropy(S: Floats, y: Ints) -> float:
    """mean −ln P(y | z), from one row of scores per class."""
    total, s = 0.0, np.empty(len(S))
    for n in range(len(y)):
        for k in range(len(S)):
            s[k] = S[k, n]
        total += soften(s, y[n])
    return total / len(y)
