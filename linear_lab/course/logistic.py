"""Logistic regression (lecture 10): h(x) = θ(wᵀz) estimates P(+1 | x).

∇E_in = 0 has no closed form, so `descent.py` goes downhill on the functions here.
"""

import numpy as np

from linear_lab.arrays import Floats, Labels
from linear_lab.course.errors import cross_entropy


def theta(s: Floats) -> Floats:
    """θ(s) = 1 / (1 + exp(−s))"""
    return np.exp(-np.logaddexp(0, -s))  # The same, but it cannot overflow.


def probability(Z: Floats, w: Floats) -> Floats:
    """h(x) = θ(wᵀz), at each point."""
    return theta(Z @ w)


def likelihood(Z: Floats, y: Labels, w: Floats) -> float:
    """Πₙ θ(yₙ wᵀzₙ). One form serves both labels, since 1 − θ(s) = θ(−s)."""
    return float(np.prod(theta(y * (Z @ w))))


def logistic_error(Z: Floats, y: Labels, w: Floats) -> float:
    """E_in(w) = −(1/N) ln(likelihood) = (1/N) Σₙ ln(1 + exp(−yₙ wᵀzₙ))"""
    return cross_entropy(Z @ w, y)


def gradient(Z: Floats, y: Labels, w: Floats) -> Floats:
    """∇E_in(w) = (1/N) Σₙ θ(−yₙ wᵀzₙ) (−yₙ zₙ)"""
    return (theta(-y * (Z @ w)) * -y) @ Z / len(Z)


def point_gradient(Z: Floats, y: Labels, w: Floats, n: int) -> Floats:
    """∇err(w, zₙ, yₙ) = θ(−yₙ wᵀzₙ) (−yₙ zₙ). Its mean over n is ∇E_in(w)."""
    return theta(-y[n] * (Z[n] @ w)) * -y[n] * Z[n]


def hessian(Z: Floats, y: Labels, w: Floats) -> Floats:
    """∇²E_in(w) = (1/N) Σₙ θ(wᵀzₙ) θ(−wᵀzₙ) zₙ zₙᵀ"""
    return Z.T * (theta(Z @ w) * theta(-Z @ w)) @ Z / len(Z)
