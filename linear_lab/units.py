"""Keeping the inputs' units out of the mathematics.

Shifting or stretching an input does not change the functions that Φ_Q can form, only the weights
that write them down. So a question about Φ_Q is best asked of inputs scaled to [−1, 1].
"""

import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from scipy.special import comb

from linear_lab.arrays import Floats
from linear_lab.model.features import Features


class Extent(NamedTuple):
    """How the inputs lie, compared with the square [−1, 1]."""

    is_off_scale: bool  # some input is far larger, narrower or further out
    offset: float  # the most times that an input's size exceeds its half-range: 1 if centred

    @classmethod
    def of(cls, X: Floats) -> "Extent":
        columns = np.ascontiguousarray(X.T)
        lows, highs = columns.min(axis=1).tolist(), columns.max(axis=1).tolist()
        return cls.of_ranges(zip(lows, highs, strict=True), len(X))

    @classmethod
    def of_ranges(cls, ranges: Iterable[tuple[float, float]], points: int) -> "Extent":
        is_off_scale, offset = False, 1.0
        for low, high in ranges:
            size, half_range = max(-low, high), high / 2 - low / 2
            times = size / half_range if half_range else 1.0
            # A few clicks may happen to line up, so it takes ten points to be narrow.
            is_narrow = times > 100 or (0 < half_range < 0.1 and points >= 10)
            is_off_scale |= size > 5 or 0 < size < 0.05 or is_narrow or (size > 1 and times > 2)
            offset = max(offset, times)
        return cls(is_off_scale, offset)

    def digits_lost(self, degree: int) -> float:
        """About how many of a float's 16 digits the offset costs Φ_Q."""
        return degree * math.log10(self.offset)


def without_units(features: Features, X: Floats) -> Features:
    """Φ_Q on scaled inputs. Hand-picked terms stay as they are, since scaling would change them."""
    return features.scaled_to(X) if features.monomials and not features.scaling else features


def in_own_units(W: Floats, scaled: Features) -> Floats:
    """Rows of weights for Φ_Q on scaled inputs, as the same functions of the unscaled ones."""
    assert scaled.monomials is not None
    assert scaled.scaling is not None
    # Entry (t, s) is how much of term s is in scaled term t, by the binomial theorem.
    shares = np.ones((len(scaled.terms),) * 2)
    axes = zip(
        scaled.monomials.powers.T, scaled.scaling.center, scaled.scaling.half_range, strict=True
    )
    for power, center, half_range in axes:
        p, k = power[:, None], power[None, :]
        shares *= comb(p, k) * (-center / half_range) ** np.maximum(p - k, 0) / half_range**k
    return W @ shares
