"""The line in the plane that makes the fewest mistakes, in O(N² log N).

Give each place a gain: its positives minus its negatives. The best line has the most gain on its
positive side. Slide such a line inwards, and the first place that it meets has a positive gain,
or leaving it out would have been better. So it is enough to turn a line about each of those
places, and add up the gain in every gap between the directions of the others. Collinear places
share a direction, so they change sides together.
"""

from contextlib import suppress

import numpy as np
from scipy.optimize import nnls

from linear_lab.arrays import Floats
from linear_lab.features import Scaling

# As a share of the largest coordinate. 0.1, 0.2 and 0.3 are evenly spaced only this nearly.
ROUNDING = 1e-14


def best_line(X: Floats, y: Floats) -> Floats:
    """w for (1, x1, x2), or for (1, x1) with one input. y is ±1."""
    inputs = X.shape[1]
    size = np.maximum(np.abs(X).max(axis=0), 1e-290)
    plane = np.pad(X / size, ((0, 0), (0, 2 - inputs)))
    places, place_of = np.unique(plane, axis=0, return_inverse=True)
    gains = np.bincount(place_of, y).astype(np.float64)
    # Either class will do for the pivots, so take the smaller.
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
    """Of the lines through the origin: the most gain on the left, the room to turn, the angle."""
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

    # Gap k follows direction k. It is open if a line in it clears every place by the rounding.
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
    # Not the mean, whose rounding on a constant input would be divided by no spread at all.
    scaling = Scaling.of(X)
    centre, spread = scaling.center, np.maximum(2 * scaling.half_range, 1e-290)
    Z = np.column_stack((np.ones(len(X)), (X - centre) / spread))
    signed = np.delete(Z * y[:, None], wrong, axis=0)
    # The shortest v with y v·z ≥ 1 points along this mix of the rows (Lawson and Hanson).
    with suppress(RuntimeError):
        mix, _ = nnls(np.vstack((signed.T, np.ones(len(signed)))), np.eye(len(w) + 1)[-1])
        v = mix @ signed
        wide = np.append(v[0] - v[1:] @ (centre / spread), v[1:] / spread)
        wide /= np.abs(wide).max()
        if (signed @ v).min() > 1e-12 and mistaken_rows(X, y, wide) == wrong:
            return wide
    return w
