"""Beyond the lectures: descent where the cross-entropy is too steep for η = 1.

A step overshoots once η passes 2 / (the largest curvature). Large terms, many terms that move
together, or a large λ can make it so. As in `units.py`, the cure is to descend on Z A.
"""

from itertools import islice

import numpy as np

from linear_lab.arrays import Floats, Labels
from linear_lab.course.descent import Derivative, gradient_descent
from linear_lab.course.second_order import Error
from linear_lab.course.weight_decay import decayed_error, decayed_gradient

TRIAL_STEPS, TRIAL_POINTS = 60, 2000


def trial_rows(N: int) -> slice:
    """Evenly spaced, and few enough for the trial to be quick."""
    return slice(None, None, N // TRIAL_POINTS + 1)


def overshoots(
    Z: Floats, y: Labels, w: Floats, eta: float, error: Error, gradient: Derivative, decay: float
) -> bool:
    """Whether a short trial of descent from w ends above its start, or still goes uphill."""
    rows = trial_rows(len(Z))
    Z, y, decay = Z[rows], y[rows], decay * len(y[rows]) / len(y)
    steps = gradient_descent(Z, y, w, eta, 1e-3, gradient=decayed_gradient(gradient, decay))
    path = [w, *islice(steps, TRIAL_STEPS)]
    late = path[2 * TRIAL_STEPS // 3 :] or path[-1:]
    errors = [decayed_error(error, decay)(Z, y, v) for v in (w, *late)]
    return not (np.diff(errors) <= 0).all()


def jumps(Z: Floats) -> bool:
    """Whether terms beyond ±1 let one step of SGD, at η = 0.1, move a score by more than 4."""
    return bool(0.1 * np.einsum("nt,nt->n", Z, Z).max() > 4 and np.abs(Z).max() > 1)


def flattening(Z: Floats) -> Floats:
    """An A for which the points Z A spread no further than 1 in any direction."""
    sizes = np.maximum(np.abs(Z).max(axis=0), 1)
    U = Z / sizes
    spreads, axes = np.linalg.eigh(U.T @ U / len(U))
    return np.asarray(axes / np.sqrt(np.maximum(spreads, 1)) / sizes[:, None])
