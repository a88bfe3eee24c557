"""Our marching squares against contourpy, from the same 128 × 128 scores to the same lists.

contourpy contours one signed field for each class. Both sides take turns on random hypotheses of
degree 3, and the figure is the median.
"""

import time
from collections.abc import Iterator
from statistics import median
from typing import Any

import contourpy
import numpy as np

from app.picture.grid import Grid, ticks
from app.picture.regions import label_grid, outline
from benchmarks.report import Row
from benchmarks.traffic import ms
from linear_lab.model.features import polynomial
from linear_lab.model.hypothesis import Hypothesis, Rule

GRID = Grid((-1, 1), (-1, 1), 128)


def own(hypothesis: Hypothesis) -> object:
    return outline(hypothesis, GRID, label_grid(hypothesis, GRID))


def with_contourpy(hypothesis: Hypothesis) -> object:
    S, axis = next(GRID.scores(hypothesis)).reshape(-1, 128, 128), ticks(GRID.x1, 128)

    def shapes(field: Any, *bands: tuple[float, float]) -> list[Any]:
        contours: Any = contourpy.contour_generator(axis, axis, field)
        filled = [ring for band in bands for ring in contours.filled(*band)[0]]
        return [shape.tolist() for shape in contours.lines(0) + filled]

    if len(S) == 1:
        return shapes(S[0], (-np.inf, 0), (0, np.inf))
    leads = (S[k] - np.delete(S, k, axis=0).max(axis=0) for k in range(len(S)))
    return [shapes(lead, (0, np.inf)) for lead in leads]


def rows() -> Iterator[Row]:
    random = np.random.default_rng(0)
    for classes in (2, 4):
        times: dict[object, list[float]] = {own: [], with_contourpy: []}
        for _ in range(200):
            W = random.normal(size=(1 if classes == 2 else classes, 10))
            rule = Rule("sign" if classes == 2 else "ova-soft", W, classes)
            for method in (own, with_contourpy):
                start = time.perf_counter()
                method(Hypothesis(polynomial(3, 2), rule))
                times[method].append(time.perf_counter() - start)
        mine, other = map(median, times.values())
        measured = f"{other / mine:.1f}× as fast as contourpy ({ms(mine)} against {ms(other)})"
        yield Row(f"boundary and regions of {classes} classes", measured)
