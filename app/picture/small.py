"""The regions of a polynomial on a small grid, as nearly every click asks for them.

These are the steps of `label_grid` and `outline`, in one compiled call. On so small a picture, the
Python between the steps takes half as long as the steps.
"""

import numpy as np

from app.kernels.compiled import ZERO, compiled
from app.kernels.decisions import OUTCOME, decide
from app.kernels.hypothesis import decision_of
from app.picture.borders import crossed_edges
from app.picture.grid import Grid, factors
from app.picture.regions import Regions, crossings, rings
from linear_lab.arrays import Floats, Ints
from linear_lab.model.hypothesis import UNDEFINED, Hypothesis

MOST_SCORES = 2**17
MOST_CROSSINGS = 4000  # These take about a millisecond, which needs no limit on work.


def small_outline(hypothesis: Hypothesis, grid: Grid) -> Regions | None:
    """None if the picture is large or intricate, or may have ties or undefined places."""
    features, rule, W = hypothesis.features, hypothesis.rule, hypothesis.rule.weights
    if features.monomials is None or rule.kind == "ovo" or len(W) * grid.size**2 > MOST_SCORES:
        return None
    powers, degree = features.monomials.powers, features.monomials.degree
    view = grid.size, grid.bounds(features.scaling), grid.bounds()
    points, runs = _outline(W, powers, degree, *view, *decision_of(rule))
    return Regions([], {}).add(points, runs, OUTCOME) if len(runs) else None


@compiled
def _outline(
    W: Floats, powers: Ints, degree: int, size: int, scaled_bounds: Floats, bounds: Floats,
    how: int, pairs: Ints, classes: int,
) -> tuple[Floats, Ints]:  # fmt: skip
    along_x1, along_x2 = factors(W, powers, degree, size, scaled_bounds)
    S = np.empty((len(W), size * size))
    for k in range(len(W)):
        np.dot(along_x2, along_x1[k], S[k].reshape(size, size))
    labels = decide(S, how, pairs, classes)
    edges = crossed_edges(labels, size)
    count = edges.shape[1]
    if count > MOST_CROSSINGS or labels.max() == UNDEFINED:
        return np.empty((0, 2)), np.empty((0, 5), np.int64)
    at_ends, first_labels = np.empty((len(W), 2 * count)), np.empty(count, np.int16)
    for e in range(count):
        first_labels[e] = labels[edges[0, e]]
        for k in range(len(W)):
            at_ends[k, e], at_ends[k, count + e] = S[k, edges[0, e]], S[k, edges[1, e]]
    shares = crossings(at_ends, first_labels, ZERO + OUTCOME, how, pairs, classes)[0]
    return rings(labels, size, edges, shares, bounds)
