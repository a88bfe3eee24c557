"""Setting rows aside from training. `strata` is each row's class number, or 0 in a regression."""

import numpy as np

from linear_lab.arrays import Ints
from linear_lab.generators.shapes import apportion
from linear_lab.messages import Refusal


def set_aside(strata: Ints, rows: list[int]) -> tuple[Ints, Ints]:
    """Training rows and the given ones, both in order."""
    held = np.unique(rows)
    kept = np.setdiff1d(np.arange(len(strata)), held)
    if held[-1] >= len(strata) or len(np.unique(strata[kept])) < len(np.unique(strata)):
        raise Refusal(
            "held_out_rows",
            f"The held-out rows must be among the {len(strata):,} points, and must leave every "
            "class a training point. Hold out others.",
            loc=("held_out",),
            count=len(strata),
        )
    return kept, held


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
