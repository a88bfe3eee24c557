"""Is there a w that makes no mistake?"""

from contextlib import suppress
from typing import Literal

import numpy as np
import scipy  # scipy.optimize is slow to load, and this way loads on first use.

from linear_lab.analysis.span import Span
from linear_lab.arrays import Floats, Ints

Answer = Literal["yes", "no", "unknown"]


def separable_in(span: Span, y: Floats) -> Answer:
    """For y = ±1. "unknown" when the margin is too thin to tell from rounding."""
    basis, positive = span.basis, y > 0
    if not positive.any():
        return "yes"  # w = 0, since sign(0) = −1
    system = np.empty((basis.shape[1] + 1, len(y)))
    np.multiply(basis.T, y, out=system[:-1])
    system[-1] = 1
    answer = _solvable(system)
    if answer != "yes" and not np.allclose(basis @ basis.sum(axis=0), 1, rtol=0, atol=1e-9):
        # With no constant term to shift the boundary, negatives may need to lie exactly on it.
        system[-1] = positive
        answer = _solvable(system)
    return "unknown" if answer == "no" and span.is_blurred else answer


def partly_separable(span: Span, y: Floats, *, many: bool) -> bool:
    """Whether some w helps a point and hurts none, though no w helps all of them.

    Cross-entropy then falls for ever along that w. `y` is ±1, or with `many`, class numbers.
    """
    G = _margins(span.basis, y.astype(np.int64)) if many else span.basis * y[:, None]
    # By Stiemke's lemma there is no such w if the rows cancel, each with a weight of at least 1.
    with suppress(RuntimeError):
        mix, _ = scipy.optimize.nnls(G.T, -G.sum(axis=0), maxiter=20 * sum(G.shape))
        if np.linalg.norm((1 + mix) @ G) < 1e-9 * (1 + mix.max()):
            return False
    if span.is_blurred or _solvable(np.vstack((G.T, np.ones(len(G))))) != "no":
        return False
    # nnls can miss a mix where points tie, so the slower linear program has the last word.
    best = scipy.optimize.linprog(-G.sum(axis=0), -G, np.zeros(len(G)), bounds=(-1, 1))
    return bool(best.success and (best.fun or 0) < -1e-6)


def _margins(basis: Floats, y: Ints) -> Floats:
    """G w lists, for each point, its own class's score less that of each other class."""
    classes = np.eye(y.max() + 1)
    # Only differences of scores matter, so the last class's weights can stay at zero.
    gaps = (classes[y][:, None] - classes)[classes[y] == 0][:, :-1]
    rows = basis.repeat(len(classes) - 1, axis=0)
    return np.reshape(gaps[:, :, None] * rows[:, None], (len(rows), -1))


def _solvable(system: Floats) -> Answer:
    """Whether Gw ≥ h has a solution, by Farkas' lemma. `system` is Gᵀ, with h as a last row.

    If some mix u ≥ 0 of G's rows has Gᵀu = 0 and h·u = 1, that proves "no". `nnls` finds the mix
    that comes closest. If that mix misses, its residual gives a candidate w, which is then checked.
    """
    G, h = system[:-1].T, system[-1]
    target = np.zeros(len(system))
    target[-1] = 1
    try:
        mix, _ = scipy.optimize.nnls(system, target, maxiter=20 * sum(G.shape))
    except RuntimeError:
        return "unknown"
    if np.linalg.norm(system @ mix - target) < 1e-12:
        return "no"
    # The rows in the mix are those where Gw = h holds exactly. Solving them gives w more
    # accurately than the residual does.
    tight = mix > 0
    w = np.linalg.lstsq(G[tight], h[tight])[0]
    slack = G @ w - h
    return "yes" if (slack >= np.where(h > 0, -0.5, -1e-9)).all() else "unknown"
