"""The line in the plane that makes the fewest mistakes, in O(N² log N).

Points with the same coordinates form one place. Its gain is its number of positive points minus
its number of negative ones. The best line is the one with the most gain on its positive side.

Slide the best line towards its positive side until it meets a place. That place has a positive
gain, or a line that left it out would be at least as good. So it is enough to turn a line about
each place of positive gain, called the pivot. The gain on each side changes only when the line
passes another place, so one angle is tried in each gap between the directions to the other places.
Places in line with the pivot share a direction, so they change sides together.
"""

from contextlib import suppress

import numpy as np
import scipy

from linear_lab.arrays import Floats
from linear_lab.model.features import Scaling

# Distances below this share of the largest coordinate count as zero. Without it, points at 0.1, 0.2
# and 0.3 could fail to be collinear, since their floats are not evenly spaced.
ROUNDING = 1e-14


def best_line(X: Floats, y: Floats) -> Floats:
    """w for (1, x1, x2), or for (1, x1) with one input. y is ±1."""
    inputs = X.shape[1]
    size = np.maximum(np.abs(X).max(axis=0), 1e-290)
    plane = np.pad(X / size, ((0, 0), (0, 2 - inputs)))
    places, place_of = np.unique(plane, axis=0, return_inverse=True)
    gains = np.bincount(place_of, y).astype(np.float64)
    # The pivots can come from either class, so take the class with fewer places.
    side = 1.0 if (gains > 0).sum() <= (gains < 0).sum() else -1.0
    w = side * _best_half_plane(places, side * gains)[: inputs + 1]
    return _widened(X, y, w / np.append(1, size))


def mistaken_rows(X: Floats, y: Floats, w: Floats) -> list[int]:
    return [int(row) for row in np.flatnonzero((w[0] + X @ w[1:] > 0) != (y > 0))]


def _best_half_plane(places: Floats, gains: Floats) -> Floats:
    turns = ((*_best_turn(places - pivot, gains), *pivot) for pivot in places[gains > 0])
    best = max(turns, default=None)
    if best is None or best[0] <= 0:
        return np.array([-1.0, 0, 0])
    _, _, angle, *pivot = best
    normal = np.array([-np.sin(angle), np.cos(angle)])
    heights = (places - pivot) @ normal
    outside = heights[heights < -ROUNDING / 2]
    if not len(outside):
        return np.array([1.0, 0, 0])
    return np.append(-(normal @ pivot) - outside.max() / 2, normal)


def _best_turn(offsets: Floats, gains: Floats) -> tuple[float, float, float]:
    """Find the line through the pivot, at the origin, with the most gain on its left.

    Returns that gain, the width of the gap in which the line can turn, and the line's angle.
    """
    distances = np.hypot(*offsets.T)
    apart = distances > ROUNDING
    own = gains[~apart].sum()
    if not apart.any():
        return own, np.pi, 0.0
    angles = np.arctan2(offsets[apart, 1], offsets[apart, 0])
    below = angles < 0
    angles[below] += np.pi
    order = np.argsort(angles)
    angles, below, gains = angles[order], below[order], gains[apart][order]

    # Gap k lies between directions k and k + 1. It counts only if some line in it passes every
    # place at a distance of more than ROUNDING.
    blur = ROUNDING / distances[apart][order]
    starts, ends = angles - blur, angles + blur
    low = np.maximum(np.maximum.accumulate(ends), ends.max() - np.pi)
    high = np.minimum.accumulate(np.append(starts[1:], starts.min() + np.pi)[::-1])[::-1]
    room = high - low

    left = gains[~below].sum() + np.cumsum(np.where(below, gains, -gains))
    right = gains.sum() - left
    totals = np.where(room > 0, np.maximum(left, right), -np.inf)
    gap = np.where(totals == totals.max(), room, -np.inf).argmax()
    angle = (low[gap] + high[gap]) / 2 + (np.pi if right[gap] > left[gap] else 0)
    return own + totals[gap], room[gap], angle


def _widened(X: Floats, y: Floats, w: Floats) -> Floats:
    """A line that is as good as w, and keeps well clear of the points that it gets right."""
    wrong = mistaken_rows(X, y, w)
    if not w[1:].any():
        return w
    # Centre on the middle of the range. The mean of a constant input can be off by rounding, and
    # that error would then be divided by a spread of almost zero.
    scaling = Scaling.of(X)
    centre, spread = scaling.center, np.maximum(2 * scaling.half_range, 1e-290)
    Z = np.column_stack((np.ones(len(X)), (X - centre) / spread))
    signed = np.delete(Z * y[:, None], wrong, axis=0)
    # The widest margin belongs to the shortest v with y v·z ≥ 1 for all rows. Its direction is a
    # non-negative mix of the rows, which `nnls` finds (Lawson and Hanson).
    with suppress(RuntimeError):
        system = np.vstack((signed.T, np.ones(len(signed))))
        mix, _ = scipy.optimize.nnls(system, np.eye(len(w) + 1)[-1])
        v = mix @ signed
        wide = np.append(v[0] - v[1:] @ (centre / spread), v[1:] / spread)
        wide /= np.abs(wide).max()
        if (signed @ v).min() > 1e-12 and mistaken_rows(X, y, wide) == wrong:
            return wide
    return w
