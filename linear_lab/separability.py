"""Is there a w that makes no mistake?"""

from typing import Literal

import numpy as np
from scipy.optimize import nnls

from linear_lab.arrays import Floats
from linear_lab.span import column_basis

Answer = Literal["yes", "no", "unknown"]


def separable(Z: Floats, y: Floats) -> Answer:
    """For y = ±1. "unknown" when the margin is too thin to tell from rounding."""
    return separable_in_basis(column_basis(Z), y)


def separable_in_basis(basis: Floats, y: Floats) -> Answer:
    """The same, given `column_basis(Z)`, for testing many labellings of the same points."""
    positive = y > 0
    if not positive.any():
        return "yes"  # w = 0, since sign(0) = −1
    system = np.empty((basis.shape[1] + 1, len(y)))
    np.multiply(basis.T, y, out=system[:-1])
    system[-1] = 1
    answer = _solvable(system)
    if answer == "yes" or np.allclose(basis @ basis.sum(axis=0), 1, rtol=0, atol=1e-9):
        return answer
    # With no constant term to shift the boundary, negatives may need to lie exactly on it.
    system[-1] = positive
    return _solvable(system)


def _solvable(system: Floats) -> Answer:
    """Whether Gw ≥ h has a solution, by Farkas' lemma. `system` is Gᵀ, with h as a last row.

    If some mix u ≥ 0 of G's rows has Gᵀu = 0 and h·u = 1, that proves "no". `nnls` finds the mix
    that comes closest. If that mix misses, its residual gives a candidate w, which is then checked.
    """
    G, h = system[:-1].T, system[-1]
    target = np.zeros(len(system))
    target[-1] = 1
    try:
        mix, distance = nnls(system, target, maxiter=20 * sum(G.shape))
    except RuntimeError:
        return "unknown"
    if distance < 1e-12:
        return "no"
    # The rows in the mix are those where Gw = h holds exactly. Solving them gives w more
    # accurately than the residual does.
    tight = mix > 0
    w = np.linalg.lstsq(G[tight], h[tight])[0]
    slack = G @ w - h
    return "yes" if (slack >= np.where(h > 0, -0.5, -1e-9)).all() else "unknown"
