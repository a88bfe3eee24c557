"""The polynomial transform, and its price (lecture 12).

Take Z = Φ(X), learn w̃ on (Z, y) with any linear model, and classify by g(x) = sign(w̃ᵀΦ(x)).
"""

import math
from collections.abc import Callable
from itertools import combinations_with_replacement

import numpy as np

from linear_lab.arrays import Floats, Labels
from linear_lab.course.errors import score, zero_one


def squares(X: Floats) -> Floats:
    """Φ(x) = (1, x₁², x₂²), where the circle sign(0.6 − x₁² − x₂²) is the line (0.6, −1, −1)"""
    return np.column_stack([np.ones(len(X)), X**2])


def phi(X: Floats, Q: int) -> Floats:
    """Φ_Q(x) = (Φ_(Q−1)(x), x₁^Q, x₁^(Q−1) x₂, …, x_d^Q), where Φ₀(x) = (1)

    Each Φ_Q begins with the one before, so the hypothesis sets are nested: ℋ₀ ⊂ ℋ₁ ⊂ ℋ₂ ⊂ …
    """
    N, d = X.shape
    columns = [np.ones(N)]
    for q in range(1, Q + 1):
        for factors in combinations_with_replacement(range(d), q):  # (0, 0, 1) is x₁·x₁·x₂
            columns.append(np.prod([X[:, i] for i in factors], axis=0))
    return np.column_stack(columns)


def term_count(Q: int, d: int) -> int:
    """1 + d̃ = C(Q + d, d) = O(Q^d) weights, the constant counted once. This also bounds d_VC."""
    return math.comb(Q + d, d)


def vc_bound(N: int, d_vc: int, delta: float) -> float:
    """Ω = √((8/N) ln(4 (2N)^d_VC / δ)). By lecture 7, E_out ≤ E_in + Ω with chance 1 − δ."""
    return math.sqrt(8 / N * (math.log(4) + d_vc * math.log(2 * N) - math.log(delta)))


def linear_first(
    train: Callable[[Floats, Labels], Floats], X: Floats, y: Labels, good_enough: float, max_Q: int
) -> tuple[int, Floats]:
    """The safe way to choose Q: start at 1, and go up only while E_in is not good enough."""
    for Q in range(1, max_Q + 1):
        Z = phi(X, Q)
        w = train(Z, y)
        if zero_one(score(Z, w), y) <= good_enough:
            break
    return Q, w
