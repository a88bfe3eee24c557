"""Where each class is predicted, and the boundary between them."""

import itertools
import math
from dataclasses import dataclass
from typing import Self

import numpy as np

from app.kernels.compiled import compiled
from app.kernels.decisions import OUTCOME, SIGN, TIED, decide
from app.kernels.hypothesis import decision_of
from app.picture.borders import OUTSIDE, chain, crossed_edges, link
from app.picture.grid import Grid
from linear_lab.arrays import Codes, Floats, Ints, blocks
from linear_lab.model.hypothesis import UNDEFINED, Hypothesis

Polyline = list[list[float]]

HALVINGS = 12
UNDEFINED_HALVINGS = 8


@dataclass(frozen=True)
class Regions:
    """`rings` is keyed by the codes of `Rule.decide`, with TIED for OVO's ties."""

    boundary: list[Polyline]
    rings: dict[int, list[Polyline]]

    @property
    def vertices(self) -> int:
        return sum(map(len, itertools.chain(self.boundary, *self.rings.values())))

    def add(self, points: Floats, runs: Ints, mask: int) -> Self:
        """Take in what `rings` gave for a layer."""
        vertices, start = points.tolist(), 0
        for first, last, left, right, ends_ring in runs.tolist():
            if mask == OUTCOME and OUTSIDE < right < left < UNDEFINED:
                line = vertices[first : last + 1]
                if len(line) > 2 or line[0] != line[1]:
                    self.boundary.append(line)
            if ends_ring:
                if last - start >= 3 and (mask == OUTCOME or left == TIED):
                    self.rings.setdefault(left, []).append(vertices[start : last + 1])
                start = last + 1
        return self


@dataclass(frozen=True)
class Layer:
    """One way to label the grid: by outcome, or by whether the vote was tied."""

    mask: int
    labels: Codes
    edges: Ints
    scores: Floats | None = None  # at every node, if the grid was small enough to keep them


def label_grid(hypothesis: Hypothesis, grid: Grid) -> list[Layer]:
    rule = hypothesis.rule
    bands = []
    for S in grid.scores(hypothesis):
        bands.append(decide(S, *decision_of(rule)))
    codes, kept = (bands[0], S) if len(bands) == 1 else (np.concatenate(bands), None)
    if rule.kind != "ovo" or codes.max() < TIED:
        return [Layer(OUTCOME, codes, crossed_edges(codes, grid.size), kept)]
    layers = ((mask, codes & np.int16(mask)) for mask in (OUTCOME, TIED))
    return [Layer(mask, labels, crossed_edges(labels, grid.size), kept) for mask, labels in layers]


def outline(hypothesis: Hypothesis, grid: Grid, layers: list[Layer]) -> Regions:
    regions = Regions([], {})
    for layer in layers:
        shares = _locate(hypothesis, grid, layer)
        regions.add(*rings(layer.labels, grid.size, layer.edges, shares, grid.bounds()), layer.mask)
    return regions


def _locate(hypothesis: Hypothesis, grid: Grid, layer: Layer) -> Floats:
    """How far along each crossed edge the label changes, as a share of the edge.

    With every vertex at the middle of its edge, a slanted boundary would look like a staircase.
    """
    shares = np.empty(layer.edges.shape[1])
    for part in blocks(len(shares), 2 * sum(hypothesis.rule.weights.shape)):
        ends = layer.edges[:, part].ravel()
        labels = layer.labels[layer.edges[0, part]]
        if layer.scores is None:
            S = hypothesis.scores(grid.points(ends))
        else:
            S = layer.scores.take(ends, axis=1)
        shares[part], undefined = crossings(S, labels, layer.mask, *decision_of(hypothesis.rule))
        if undefined:
            _locate_undefined(hypothesis, grid.points(ends), shares[part])
    return shares


@compiled
def crossings(
    S: Floats, labels: Codes, mask: int, how: int, pairs: Ints, classes: int
) -> tuple[Floats, int]:
    """Find each edge's share, assuming that the scores change linearly along the edge.

    The first half of `S`'s columns holds the scores at the edges' starts, and the second half at
    their ends. A share is NaN where a score is undefined. The second result is 0 if none is NaN.
    """
    rows, count = len(S), len(labels)
    shares = np.zeros(count)
    if how == SIGN:
        for e in range(count):
            drop = S[0, e] - S[0, count + e]
            shares[e] = min(max(S[0, e] / drop, 0.0), 1.0) if 0 < abs(drop) < math.inf else 0.5
    else:
        between = np.empty((rows, count))
        step = 0.5
        for _ in range(HALVINGS):
            for k in range(rows):
                near, far, out = S[k, :count], S[k, count:], between[k]
                for e in range(count):
                    out[e] = near[e] + (shares[e] + step) * (far[e] - near[e])
            codes = decide(between, how, pairs, classes)
            for e in range(count):
                shares[e] += step if codes[e] & mask == labels[e] else 0.0
            step /= 2
        for e in range(count):
            shares[e] += step
    undefined = 0
    for k in range(rows):
        for e in range(count):
            if not (abs(S[k, e]) < math.inf and abs(S[k, count + e]) < math.inf):
                shares[e] = math.nan
                undefined += 1
    return shares, undefined


def _locate_undefined(hypothesis: Hypothesis, ends: Floats, shares: Floats) -> None:
    """Fill in the NaN shares. An undefined score cannot be interpolated, so bisect on Φ itself."""
    lost = np.isnan(shares)
    near, far = (half[lost] for half in np.split(ends, 2))
    defined = np.isfinite(hypothesis.scores(near)).all(axis=0)
    found, step = np.zeros(len(near)), 0.5
    for _ in range(UNDEFINED_HALVINGS):
        between = near + (found + step)[:, None] * (far - near)
        found += step * (np.isfinite(hypothesis.scores(between)).all(axis=0) == defined)
        step /= 2
    shares[lost] = found + step


@compiled
def rings(
    labels: Codes, size: int, edges: Ints, shares: Floats, bounds: Floats
) -> tuple[Floats, Ints]:
    """What `chain` gives, in the user's units."""
    xy, arrows = link(labels, size, edges, shares)
    points, runs = chain(xy, arrows)
    for axis in range(2):
        low, high = bounds[axis, 0], bounds[axis, 1]
        # Digits beyond a ten-millionth of the view only lengthen a long answer.
        digits = 7 - math.floor(math.log10(max(high - low, 1e-300)))
        unit = 10.0**digits if len(points) > 40 and 0 <= digits <= 15 else 0.0
        for n in range(len(points)):
            share = points[n, axis] / (size - 1)
            value = low * (1 - share) + high * share
            if unit and 0 < share < 1:
                value = np.rint(value * unit) / unit
            points[n, axis] = min(max(value, low), high)
    return points, runs
