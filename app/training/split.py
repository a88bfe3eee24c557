"""Setting a share of the rows aside."""

import numpy as np

from app.data.shapes import apportion
from app.learn.arrays import Ints
from app.messages import Refusal


def hold_out(strata: Ints, share: float, seed: int) -> tuple[Ints, Ints]:
    """Training rows and held-out rows, both in order. Every class keeps a training row."""
    sizes = np.bincount(strata)
    spare = sizes - 1
    if not spare.any():
        raise Refusal(
            "holdout_too_few",
            "There are too few points to hold any out. Add points, or turn the hold-out off.",
            loc=("holdout",),
        )
    total = min(max(1, round(share * len(strata))), int(spare.sum()))
    counts = np.minimum(apportion(total, sizes.astype(np.float64)), spare)
    for _ in range(total - counts.sum()):
        counts[np.argmax(spare - counts)] += 1
    shuffled = np.random.default_rng(seed).permutation(len(strata))
    held = np.zeros(len(strata), bool)
    for k, count in enumerate(counts):
        held[shuffled[strata[shuffled] == k][:count]] = True
    return np.flatnonzero(~held), np.flatnonzero(held)
