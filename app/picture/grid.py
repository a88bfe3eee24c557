"""The grid of a view, and a hypothesis's scores on it."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from app.learn.arrays import Floats, Ints, blocks
from app.learn.hypothesis import Hypothesis

Range = tuple[float, float]


def default_range(values: Floats) -> Range:
    """[−1, 1] if that holds the values, else their range and a tenth more on each side."""
    low, high = float(values.min()), float(values.max())
    if low >= -1 and high <= 1:
        return -1.0, 1.0
    margin = (high - low) / 10 or abs(high) / 10
    return low - margin, high + margin


def ticks(span: Range, count: int) -> Floats:
    values = np.arange(count) * ((span[1] - span[0]) / (count - 1)) + span[0]
    values[-1] = span[1]
    return values


@dataclass(frozen=True)
class Grid:
    """`size` × `size` nodes, numbered along x1 first, from low x2 to high."""

    x1: Range
    x2: Range
    size: int

    def points(self, nodes: Ints) -> Floats:
        rows, columns = np.divmod(nodes, self.size)
        return np.column_stack(
            (ticks(self.x1, self.size)[columns], ticks(self.x2, self.size)[rows])
        )

    def scores(self, hypothesis: Hypothesis) -> Iterator[Floats]:
        """The scores at every node in order, a band of the grid at a time."""
        features, W = hypothesis.features, hypothesis.rule.weights
        if features.monomials is None:
            for band in blocks(self.size**2, len(W) + len(features.terms)):
                yield hypothesis.scores(self.points(np.arange(band.start, band.stop)))
            return
        # A polynomial on a grid is two small products: powers of x2 · coefficients · powers of x1.
        count, powers = features.monomials.degree + 1, features.monomials.powers
        coefficients = np.zeros((len(W), count, count))
        coefficients[:, powers[:, 1], powers[:, 0]] = W
        x1, x2 = ticks(self.x1, self.size), ticks(self.x2, self.size)
        if (scaling := features.scaling) is not None:
            x1 = (x1 - scaling.center[0]) / scaling.half_range[0]
            x2 = (x2 - scaling.center[1]) / scaling.half_range[1]
        along_x1 = coefficients @ np.vander(x1, count, increasing=True).T
        along_x2 = np.vander(x2, count, increasing=True)
        for band in blocks(self.size, len(W) * self.size):
            yield (along_x2[band] @ along_x1).reshape(len(W), -1)
