"""Whether a descent has really come to rest. In tiny units, any gradient looks like zero."""

import numpy as np

from linear_lab import course
from linear_lab.arrays import Floats

LEVEL = 1e-5  # A slope or a step this small, free of units, leaves nothing to gain.


def level_for(tolerance: float) -> float:
    return max(LEVEL, 30 * tolerance)


def slope_without_units(basis: Floats, S: Floats, y: Floats) -> float:
    """‖∇E_in‖ of the cross-entropy, as if the terms were uncorrelated and of size 1.

    `basis` is `column_basis(Z)`. The scores `S` are a row for y = ±1, or a row for each class.
    """
    if S.ndim == 1:
        pulls = -y * course.theta(-y * S)
    else:
        pulls = course.softmax(S) - np.eye(len(S))[:, y.astype(np.int64)]
    return float(np.linalg.norm(pulls @ basis) / np.sqrt(len(y)))
