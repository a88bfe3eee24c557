"""Beyond the lectures: descent where the cross-entropy is too steep for η = 1.

A step overshoots once η passes 2 / (the largest curvature). Large terms, many terms that move
together, or a large λ can make it so. As in `units.py`, the cure is to descend on Z A.
"""

from itertools import islice

import numpy as np

from linear_lab.arrays import Floats, Labels
from linear_lab.course.descent import Derivative, gradient_descent
from linear_lab.course.weight_decay import decayed_gradient

TRIAL_STEPS, TRIAL_POINTS = 60, 2000


def overshoots(
    Z: Floats, y: Labels, w: Floats, eta: float, gradient: Derivative, decay: float
) -> bool:
    """Whether a short trial of descent from 0, on some of the points, still zigzags at its end."""
    rows = slice(None, None, len(Z) // TRIAL_POINTS + 1)
    slope = decayed_gradient(gradient, decay * len(y[rows]) / len(y))
    steps = gradient_descent(Z[rows], y[rows], 0 * w, eta, 1e-3, gradient=slope)
    path = np.reshape([*islice(steps, TRIAL_STEPS)], (-1, w.size))
    moves = np.diff(path[2 * TRIAL_STEPS // 3 :], axis=0)
    return bool(not np.isfinite(path).all() or (np.sum(moves[1:] * moves[:-1], axis=1) < 0).any())


def flattening(Z: Floats) -> Floats:
    """An A for which the points Z A spread no further than 1 in any direction."""
    sizes = np.maximum(np.abs(Z).max(axis=0), 1)
    U = Z / sizes
    spreads, axes = np.linalg.eigh(U.T @ U / len(U))
    return np.asarray(axes / np.sqrt(np.maximum(spreads, 1)) / sizes[:, None])
