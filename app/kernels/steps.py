"""What the kernels that take steps have in common."""

import numpy as np

from app.kernels.compiled import compiled
from linear_lab.fit.loop import Stepper


class Kernel(Stepper):
    """One step of PLA or Newton may read few rows of Z or very many, so a batch is bounded too."""

    rows_read = 0  # so far, where that differs from step to step
    most_rows = 2**40  # A batch begins nothing more after reading this many.


@compiled
def seed_random(seed: int) -> None:
    """Compiled loops then draw the same numbers as `np.random.RandomState(seed)`."""
    np.random.seed(seed)
