"""The `view` of a request, and the picture that it asks for."""

from typing import Annotated, Any

import numpy as np
from pydantic import AfterValidator, Field, StrictBool
from pydantic_core import PydanticCustomError

from app.kernels.decisions import TIED
from app.kernels.scans import column_ranges
from app.picture import values
from app.picture.grid import Grid, Range, default_range
from app.picture.regions import Regions, label_grid, outline
from app.picture.small import small_outline
from app.schema import LIMITS, WHOLE, Number, Spec, items, whole
from app.training.points import Label
from app.work import cost
from app.work.budget import Budget
from linear_lab.arrays import Floats
from linear_lab.messages import Note
from linear_lab.model.features import Features
from linear_lab.model.hypothesis import NONE, SEVERAL, UNDEFINED, Hypothesis

REGION_KINDS = {NONE: "none", SEVERAL: "several", UNDEFINED: "undefined", TIED: "tie"}
OUTLINE_SHARE = 1 / 10  # of the limit on work, which an outline may add to it


def _low_then_high(span: list[float]) -> list[float]:
    if span[0] >= span[1]:
        raise PydanticCustomError("view_range", "Give the low end first, then a higher one")
    return span


Edge = Annotated[Number, Field(ge=-1e301, le=1e301)]
Span = Annotated[list[Edge], items(2, 2), AfterValidator(_low_then_high)]


class ViewSpec(Spec):
    """By default an axis is [−1, 1] if that holds the points, or else their range and a tenth."""

    x1: Span | None = None
    x2: Span | None = None
    resolution: Annotated[int, whole(2, LIMITS.max_resolution), WHOLE] = Field(
        default=min(128, LIMITS.max_resolution),
        description="Grid nodes along each axis, with its ends.",
    )
    field: StrictBool = Field(default=False, description="Also give the value at each node.")

    def spans(self, X: Floats) -> list[Range]:
        """One for each input."""
        axes = zip((self.x1, self.x2), *column_ranges(X).tolist(), strict=False)
        return [(given[0], given[1]) if given else default_range(*ends) for given, *ends in axes]


def picture_work(features: Features, rows: int, view: ViewSpec | None) -> float:
    if view is None or features.inputs > 2:
        return 0.0
    return cost.picture(features, rows, view.resolution**features.inputs, view.field)


def draw(
    hypothesis: Hypothesis,
    classes: list[Label],
    view: ViewSpec | None,
    X: Floats,
    budget: Budget,
    notes: list[Note],
) -> dict[str, Any]:
    """The picture's fields of an answer."""
    if view is None or X.shape[1] > 2:
        return {}
    budget.spend(picture_work(hypothesis.features, len(hypothesis.rule.weights), view))
    (x1, *x2), size = view.spans(X), view.resolution
    picture: dict[str, Any] = {"view": {"x1": x1, "resolution": size}}
    if X.shape[1] == 1:
        x, value = values.curve(hypothesis, x1, size)
        picture["curve"] = {"x": x.tolist(), "value": _with_nulls(value)}
        undefined = bool(np.isnan(value).any())
    else:
        grid = Grid(x1, x2[0], size)
        picture["view"]["x2"] = grid.x2
        undefined = False
        if classes:
            regions = _regions(hypothesis, grid, budget, notes)
            picture["boundary"] = regions.boundary
            picture["regions"] = [
                {"kind": REGION_KINDS[code], "rings": rings}
                if code in REGION_KINDS
                else {"kind": "class", "label": classes[code], "rings": rings}
                for code, rings in sorted(regions.rings.items())
            ]
            undefined = UNDEFINED in regions.rings
        if view.field:
            field = values.field(hypothesis, grid)
            picture["field"] = _with_nulls(field)
            undefined = undefined or bool(np.isnan(field).any())
    if undefined:
        notes.append(Note("undefined_in_view", "A term is undefined in part of the view."))
    return picture


def _with_nulls(array: Floats) -> Any:
    missing = np.isnan(array)
    return (np.where(missing, np.array(None), array) if missing.any() else array).tolist()


def _regions(hypothesis: Hypothesis, grid: Grid, budget: Budget, notes: list[Note]) -> Regions:
    """The regions, on a coarser grid if their outline would be too long."""
    asked, limits = grid.size, budget.limits
    if (small := small_outline(hypothesis, grid)) and small.vertices <= limits.max_vertices:
        return small
    most_work = OUTLINE_SHARE * limits.max_work_seconds
    while True:
        layers = label_grid(hypothesis, grid)
        crossings = sum(layer.edges.shape[1] for layer in layers)
        # Each crossing is scored at both ends, and 8 more times if a term may be undefined there.
        features, rows = hypothesis.features, len(hypothesis.rule.weights)
        places = crossings * (2 if features.monomials else 10)
        work = cost.transform(features, places) + cost.answering(features, places, rows, 0)
        smallest = grid.size <= 2
        if smallest or (crossings <= limits.max_vertices and work <= most_work):
            budget.spend(work)
            regions = outline(hypothesis, grid, layers)
            if smallest or regions.vertices <= limits.max_vertices:
                break
        grid = Grid(grid.x1, grid.x2, max(2, grid.size // 2))
    if grid.size < asked:
        message = f"The boundary is so intricate that it is drawn at resolution {grid.size}."
        notes.append(Note("picture_coarsened", message, {"resolution": grid.size}))
    return regions
