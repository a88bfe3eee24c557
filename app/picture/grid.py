"""The grid of a view, and a hypothesis's scores on it."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from app.kernels.compiled import compiled
from linear_lab.arrays import Floats, Ints, blocks
from linear_lab.model.features import Scaling
from linear_lab.model.hypothesis import Hypothesis

Range = tuple[float, float]


def default_range(low: float, high: float) -> Range:
    """[−1, 1] if that holds these, else their range and a tenth more on each side."""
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
        return _positions(nodes, self.size, self.bounds())

    def bounds(self, scaling: Scaling | None = None) -> Floats:
        """A row for each input: its low end and its high end, after any scaling."""
        ends = np.array((self.x1, self.x2), np.float64)
        return (ends - scaling.center[:, None]) / scaling.half_range[:, None] if scaling else ends

    def scores(self, hypothesis: Hypothesis) -> Iterator[Floats]:
        """The scores at every node in order, a band of the grid at a time."""
        features, W = hypothesis.features, hypothesis.rule.weights
        if features.monomials is None:
            for band in blocks(self.size**2, len(W) + len(features.terms)):
                yield hypothesis.scores(self.points(np.arange(band.start, band.stop)))
            return
        # On a grid, a polynomial's values need no Z. They are the product of three small matrices:
        # (powers of x2) · (coefficients) · (powers of x1).
        bounds, monomials = self.bounds(features.scaling), features.monomials
        along_x1, along_x2 = factors(W, monomials.powers, monomials.degree, self.size, bounds)
        for band in blocks(self.size, len(W) * self.size):
            yield (along_x2[band] @ along_x1).reshape(len(W), -1)


@compiled
def _positions(nodes: Ints, size: int, bounds: Floats) -> Floats:
    points = np.empty((len(nodes), 2))
    for n in range(len(nodes)):
        for axis in range(2):
            share = (nodes[n] // size if axis else nodes[n] % size) / (size - 1)
            points[n, axis] = bounds[axis, 0] * (1 - share) + bounds[axis, 1] * share
    return points


@compiled
def factors(
    W: Floats, powers: Ints, degree: int, size: int, bounds: Floats
) -> tuple[Floats, Floats]:
    """Write each row of W as a polynomial in x2, whose coefficients depend on x1.

    Returns those coefficients at each x1 of the grid, and the powers of each x2.
    """
    x1, x2 = np.empty((degree + 1, size)), np.empty((size, degree + 1))
    for i in range(size):
        share = i / (size - 1)
        x1[0, i] = x2[i, 0] = 1
        for q in range(degree):
            x1[q + 1, i] = x1[q, i] * (bounds[0, 0] * (1 - share) + bounds[0, 1] * share)
            x2[i, q + 1] = x2[i, q] * (bounds[1, 0] * (1 - share) + bounds[1, 1] * share)
    along_x1 = np.zeros((len(W), degree + 1, size))
    for k in range(len(W)):
        for t in range(len(powers)):
            for i in range(size):
                along_x1[k, powers[t, 1], i] += W[k, t] * x1[powers[t, 0], i]
    return along_x1, x2
