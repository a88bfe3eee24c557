"""Three models share one score s, and differ in the error that they give it (lecture 11).

Each error is a mean over the points. On the training points that is E_in, and on fresh points it
estimates E_out. For y = ±1, each depends only on ys, the correctness score, and the squared error
and the scaled cross-entropy lie above the 0/1 error.
"""

import numpy as np

from linear_lab.arrays import Floats, Ints, Labels


def score(Z: Floats, w: Floats) -> Floats:
    """s = wᵀz = Σᵢ wᵢ zᵢ, at each point.

    It equals Z @ w, but adds in a fixed order. That matters only where we take the sign: a point
    that lies on the boundary is then rounded to the same side on every machine.
    """
    return np.asarray(sum(w[i] * Z[:, i] for i in range(len(w))))


def scores(Z: Floats, W: Floats) -> Floats:
    """One row of scores for each row of weights."""
    return np.array([score(Z, w) for w in W])


def sign(s: Floats) -> Ints:
    """h(x) = sign(s), where sign(0) = −1."""
    return np.where(s > 0, 1, -1)


def zero_one(s: Floats, y: Labels) -> float:
    """err_0/1 = ⟦sign(s) ≠ y⟧"""
    return float(np.mean(sign(s) != y))


def squared(s: Floats, y: Labels) -> float:
    """err_SQR = (s − y)²"""
    return float(np.mean((s - y) ** 2))


def cross_entropy(s: Floats, y: Labels) -> float:
    """err_CE = ln(1 + exp(−ys))"""
    return float(np.mean(np.logaddexp(0, -y * s)))  # logaddexp(a, b) is ln(exp(a) + exp(b)).


def scaled_cross_entropy(s: Floats, y: Labels) -> float:
    """err_SCE = log₂(1 + exp(−ys)) = err_CE / ln 2"""
    return cross_entropy(s, y) / float(np.log(2))
