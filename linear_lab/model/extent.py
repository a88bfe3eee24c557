"""What the inputs' units and rounding could do to a result, and how to keep them out of it."""

import math
from typing import NamedTuple

import numpy as np

from linear_lab.arrays import EPSILON, Floats
from linear_lab.course.units import is_off_scale
from linear_lab.model.features import Features

SINGLE_EPSILON = float(np.finfo(np.float32).eps)
ROUNDINGS = 4  # how often a number may have been rounded on its way to us
LEFTOVER = 2.0**-40  # What is left of a sum that should cancel, as 0.1 + 0.2 − 0.3, is smaller.


class Extent(NamedTuple):
    """How the inputs lie, compared with the square [−1, 1]."""

    is_off_scale: bool
    offset: float  # the most times that an input's size exceeds its half-range: 1 if centred
    least: float  # the size of the smallest input that is not all 0

    @classmethod
    def of(cls, X: Floats) -> "Extent":
        columns = np.ascontiguousarray(X.T)
        return cls.between(columns.min(axis=1).tolist(), columns.max(axis=1).tolist(), len(X))

    @classmethod
    def between(cls, lows: list[float], highs: list[float], N: int) -> "Extent":
        offset, least = 1.0, math.inf
        for low, high in zip(lows, highs, strict=True):
            least = min(least, max(-low, high) or least)
            if half_range := high / 2 - low / 2:
                offset = max(offset, max(-low, high) / half_range)
        return cls(is_off_scale(lows, highs, N), offset, least)

    def digits_lost(self, degree: int) -> float:
        """About how many of a float's 16 digits the offset costs Φ_Q."""
        return degree * math.log10(self.offset)


def without_units(features: Features, X: Floats) -> Features:
    """Φ_Q on scaled inputs. Hand-picked terms stay as they are, since scaling would change them.

    Shifting or stretching an input does not change the functions that Φ_Q can form, only the
    weights that write them down.
    """
    return features.scaled_to(X) if features.monomials and not features.scaling else features


def without_rounding(X: Floats, extent: Extent) -> Floats:
    """X, where an input that follows from the ones before, but for rounding, follows exactly.

    0.3 and 0.1 + 0.2 then make a constant input, and x + 2 in float32 adds nothing to x.
    Otherwise a fit would give the difference an enormous weight.
    """
    if extent.least < LEFTOVER:
        # A leftover has only the last few bits of its sum, and a tiny measurement has all its own.
        is_leftover = (np.abs(X) < LEFTOVER) & (X / LEFTOVER * 2**20 % 1 == 0)
        X = np.where(is_leftover.all(axis=0), 0, X)
    is_single = _came_as_float32(X)
    if is_single is None and extent.offset < 0.01 / EPSILON:
        return X
    is_single = np.zeros(X.shape[1], bool) if is_single is None else is_single
    precisions = ROUNDINGS * np.where(is_single, SINGLE_EPSILON, EPSILON)
    X, basis, noises = X.copy(), np.empty(X.shape[::-1]), np.empty(0)
    for x, precision in zip(X.T, precisions, strict=True):
        before, centred = basis[: len(noises)], (x - x[0]) - (x - x[0]).mean()
        shares = before @ centred
        own = centred - shares @ before
        noise = precision * np.linalg.norm(x) + np.abs(shares) @ noises
        if noise < (length := np.linalg.norm(own)) < np.inf:
            basis[len(noises)], noises = own / length, np.append(noises, noise / length)
        elif 0 < np.linalg.norm(centred) <= noise < np.inf:
            x[:] = x[0]
        elif 0 < length < np.inf:
            x -= own
    return X


def _came_as_float32(X: Floats) -> np.ndarray | None:
    """Whether each input holds fractions that fill a float32, and no more. None if none does."""
    if not any(math.frexp(x)[0] * 2**24 % 1 == 0 for x in X[-1].tolist()):  # as nearly always
        return None
    digits = np.frexp(X)[0] * 2**24
    fits = (digits == np.rint(digits)).all(axis=0)
    fills = (digits[:, fits] % 16 != 0) & (X[:, fits] % 1 != 0)
    fits[fits] = fills.any(axis=0)
    return fits if fits.any() else None
