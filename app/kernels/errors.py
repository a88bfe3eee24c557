"""The twins of the errors in `course.errors` and `course.multinomial`."""

import math

import numpy as np

from app.kernels.compiled import compiled, inner
from app.kernels.logistic import add_log1p
from app.kernels.softmax import soften
from linear_lab.arrays import Floats, Ints, blocks

SMALLER_BLOCKS = 64  # times: about 16,000 numbers each


def binary_errors(s: Floats, y: Ints) -> dict[str, float]:
    """All four errors of the scores `s`, where class 0 is −1 and class 1 is +1."""
    zero_one, squared, cross_entropy = _binary(s, _small_exp(s), y)
    return {
        "zero_one": zero_one,
        "squared": squared,
        "cross_entropy": cross_entropy,
        "scaled_cross_entropy": cross_entropy / math.log(2),
    }


def cross_entropies(S: Floats, y: Ints) -> Floats:
    """Of each row of scores."""
    # A second array as large as S would be fetched anew from the system for every request.
    parts = (S[rows] for rows in blocks(len(S), SMALLER_BLOCKS * len(y)))
    return np.concatenate([_cross_entropies(part, _small_exp(part), y) for part in parts])


def _small_exp(s: Floats) -> Floats:
    """e^(−|s|). Unlike a compiled loop's, numpy's exp takes several numbers at once."""
    small: Floats = np.copysign(s, -1.0)
    return np.exp(small, out=small)


@inner
def _cross_entropy(s: Floats, small: Floats, y: Ints) -> float:
    total, product = 0.0, 1.0
    for n in range(len(s)):
        ys = s[n] * (2 * y[n] - 1)
        total, product = add_log1p(total + max(-ys, 0.0), product, small[n])
    return (total + math.log(product)) / len(s)


@compiled
def _binary(s: Floats, small: Floats, y: Ints) -> tuple[float, float, float]:
    mistakes, squared = 0, 0.0
    for n in range(len(s)):
        ys = s[n] * (2 * y[n] - 1)
        mistakes += (s[n] > 0) != (y[n] > 0)
        squared += (1 - ys) * (1 - ys)
    return mistakes / len(s), squared / len(s), _cross_entropy(s, small, y)


@compiled
def _cross_entropies(S: Floats, small: Floats, y: Ints) -> Floats:
    means = np.empty(len(S))
    for k in range(len(S)):
        means[k] = _cross_entropy(S[k], small[k], y)
    return means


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
