"""What a model makes of a view. Only its `predict` is asked, so every model is drawn alike."""

import warnings
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from contourpy import contour_generator

from linear_lab.arrays import LARGEST_SQUARABLE, Floats, Labels
from linear_lab.estimators.phi import split_off_phi
from linear_lab.scene import Scene, View

CELLS = 72  # across the view. Detail finer than a cell can be missed
MARGIN = 2  # more cells on each side, so that a ring closes out of sight
HALVINGS = 6  # of a cell, to find where in it the prediction changes
CURVE_POINTS = 384
LEVELS = (0, 0.25, 0.5, 0.75, 1)  # of a surface, from its middle to its edge

Outcomes = Callable[[Floats], Floats]  # from places to slots or values, with NaN for neither


class Region(NamedTuple):
    slot: int | None  # whose colour it takes; None where the model names no class
    rings: list[Floats]


@dataclass(frozen=True)
class Picture:
    predictions: Floats  # a slot or a value for each point
    regions: list[Region] = field(default_factory=list)
    boundary: list[Floats] = field(default_factory=list)
    curve: Floats | None = None  # places along the fit, for a regression on one input


def picture_of(model: Any, scene: Scene, view: View) -> Picture:
    def outcomes(places: Floats) -> Floats:
        return _outcomes(model, scene, places[:, : scene.inputs])

    predictions = outcomes(scene.X)
    if scene.task == "classification":
        regions = _class_regions(_Grid(outcomes, view))
        # Every edge belongs to two regions, so one region can be left out.
        return Picture(predictions, regions, [ring for each in regions[1:] for ring in each.rings])
    if scene.inputs == 2:
        return Picture(predictions, _level_regions(_Grid(outcomes, view), *value_range(scene.y)))
    x = np.linspace(view["x1"][0], view["x1"][1], CURVE_POINTS)[:, None]
    return Picture(predictions, curve=np.column_stack([x, outcomes(x)]))


def value_range(y: Floats) -> tuple[float, float]:
    """The values at full red and full blue, as in the page: about 0, unless y keeps off it."""
    low, high = (float(y.min()), float(y.max())) if len(y) else (0, 0)
    reach = max(1, -low, high)
    return (low, high) if reach > 1 and low < high and low * high > 0 else (-reach, reach)


def _outcomes(model: Any, scene: Scene, X: Floats) -> Floats:
    outcomes, is_defined = np.full(len(X), np.nan), np.ones(len(X), dtype=bool)
    phi, _ = split_off_phi(model)
    if phi is not None and hasattr(phi, "features_"):  # log(x1) is undefined in part of a view.
        is_defined = np.all(np.abs(phi.features_(X)) <= LARGEST_SQUARABLE, axis=1)
    if is_defined.any():
        answers = _predict(model, X[is_defined])
        if scene.task == "classification":
            matches = [answers == label for label in scene.classes]
            answers = np.select(matches, list(range(len(matches))), np.nan)
        outcomes[is_defined] = answers
    return outcomes


def _predict(model: Any, X: Floats) -> Labels:
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "X does not have valid feature names")
        answers = np.ravel(model.predict(X))
    if len(answers) != len(X):
        raise ValueError(
            f"predict must give one answer for each row of X. It gave {len(answers)} for {len(X)}."
        )
    return answers


class _Grid:
    def __init__(self, outcomes: Outcomes, view: View) -> None:
        (left, right), (bottom, top) = view["x1"], view["x2"]
        self._cell = np.array([right - left, top - bottom]) / CELLS
        self._corner = np.array([left, bottom]) - MARGIN * self._cell
        self._outcomes = outcomes
        nodes = np.stack(np.meshgrid(*[np.arange(CELLS + 2 * MARGIN + 1)] * 2), axis=-1)
        self.values = outcomes(self._place(nodes.reshape(-1, 2))).reshape(nodes.shape[:2])

    def _place(self, nodes: Labels) -> Floats:
        return np.asarray(self._corner + nodes * self._cell)

    def rings_around(self, is_inside: Callable[[Floats], Labels]) -> list[Floats]:
        """Closed lines around the outcomes that are inside. A hole's runs the other way round."""
        mask = np.pad(is_inside(self.values), 1)
        rings: list[Any] = list(contour_generator(z=mask, line_type="Separate").lines(0.5))
        if not rings:
            return []
        # Each vertex lies halfway between a node inside and one outside. Close in from both.
        vertices = np.concatenate(rings)
        low, high = np.floor(vertices).astype(int), np.ceil(vertices).astype(int)
        is_low_inside = mask[low[:, 1], low[:, 0]][:, None]
        inner = self._place(np.where(is_low_inside, low, high) - 1)
        outer = self._place(np.where(is_low_inside, high, low) - 1)
        for _ in range(HALVINGS):
            middle = (inner + outer) / 2
            is_in = is_inside(self._outcomes(middle))[:, None]
            inner, outer = np.where(is_in, middle, inner), np.where(is_in, outer, middle)
        return np.split(
            (inner + outer) / 2, np.cumsum([len(ring) for ring in rings[:-1]], dtype=int)
        )


def _class_regions(grid: _Grid) -> list[Region]:
    return [
        Region(None, grid.rings_around(np.isnan))
        if np.isnan(slot)
        else Region(int(slot), grid.rings_around(partial(np.equal, slot)))
        for slot in np.unique(grid.values)
    ]


def _level_regions(grid: _Grid, low: float, high: float) -> list[Region]:
    """They lie on one another, so the colour deepens with the distance from the middle."""
    middle, reach = (low + high) / 2, (high - low) / 2
    regions = [
        Region(slot, grid.rings_around(partial(beyond, middle + side * level * reach)))
        for slot, side, beyond in ((0, -1, np.greater), (1, 1, np.less))
        for level in LEVELS
    ]
    return [region for region in regions if region.rings]
