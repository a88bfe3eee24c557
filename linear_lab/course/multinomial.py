"""Multinomial ("coupled") logistic regression (lecture 11): K probabilities that add up to 1.

The lecture only names it. W has one row for each class, and `descent.py` can go downhill on these
functions. The last two are for Newton's method.
"""

import numpy as np

from linear_lab.arrays import Floats, Labels
from linear_lab.course.second_order import solve


def softmax(S: Floats) -> Floats:
    """P(k | x) = exp(sₖ) / Σⱼ exp(sⱼ), with one row for each class k"""
    return np.exp(S - np.logaddexp.reduce(S))  # The same, but it cannot overflow.


def multinomial_cross_entropy(S: Floats, y: Labels) -> float:
    """err = −ln P(y | x) = ln Σⱼ exp(sⱼ − s_y)"""
    return float(np.mean(np.logaddexp.reduce(S - S[y.astype(int), np.arange(len(y))])))


def multinomial_error(Z: Floats, y: Labels, W: Floats) -> float:
    """E_in(W) = (1/N) Σₙ −ln P(yₙ | xₙ)"""
    return multinomial_cross_entropy(W @ Z.T, y)


def multinomial_gradient(Z: Floats, y: Labels, W: Floats) -> Floats:
    """Row k of ∇E_in(W) is (1/N) Σₙ (P(k | xₙ) − ⟦yₙ = k⟧) zₙ"""
    return (softmax(W @ Z.T) - np.eye(len(W))[:, y.astype(int)]) @ Z / len(Z)


def multinomial_point_gradient(Z: Floats, y: Labels, W: Floats, n: int) -> Floats:
    """Row k of ∇err(W, zₙ, yₙ) is (P(k | xₙ) − ⟦yₙ = k⟧) zₙ"""
    return np.outer(softmax(W @ Z[n]) - np.eye(len(W))[int(y[n])], Z[n])


def multinomial_hessian(Z: Floats, y: Labels, W: Floats) -> Floats:
    """Block (k, j) of ∇²E_in(W) is (1/N) Σₙ P(k | xₙ) (⟦k = j⟧ − P(j | xₙ)) zₙ zₙᵀ"""
    P, classes = softmax(W @ Z.T), range(len(W))
    blocks = [[Z.T * (P[k] * ((k == j) - P[j])) @ Z for j in classes] for k in classes]
    return np.block(blocks) / len(Z)


def centred_solve(H: Floats, slope: Floats) -> Floats:
    """Adding one vector to every row of W changes no probability, so Newton's step should not."""
    V = solve(H, slope)
    return V - V.mean(axis=0)
