"""The `view` of a request, and the picture that it asks for."""

from typing import Annotated, Any

import numpy as np
from pydantic import AfterValidator, Field, StrictBool
from pydantic_core import PydanticCustomError

from app.learn import decisions
from app.learn.features import Features
from app.learn.hypothesis import Hypothesis
from app.picture import values
from app.picture.grid import Grid, Range, default_range
from app.picture.regions import Regions, label_grid, outline, outline_work
from app.schema import LIMITS, WHOLE, Number, Spec, items, whole
from app.training.points import Label
from app.work import cost
from app.work.budget import Budget
from linear_lab.arrays import Floats
from linear_lab.messages import Note

REGION_KINDS = {
    decisions.NONE: "none",
    decisions.SEVERAL: "several",
    decisions.UNDEFINED: "undefined",
    decisions.TIED: "tie",
}
OUTLINE_WORK = LIMITS.max_work_seconds / 10


def _low_then_high(span: list[float]) -> list[float]:
    if span[0] >= span[1]:
        raise PydanticCustomError("view_range", "Give the low end first, then a higher one")
    return span


Edge = Annotated[Number, Field(ge=-1e301, le=1e301)]
Span = Annotated[list[Edge], items(2, 2), AfterValidator(_low_then_high)]


class ViewSpec(Spec):
    """By default each axis is [−1, 1], or wider if the points need it."""

    x1: Span | None = None
    x2: Span | None = None
    resolution: Annotated[int, whole(2, LIMITS.max_resolution), WHOLE] = Field(
        default=min(128, LIMITS.max_resolution), description="Grid nodes along each axis."
    )
    field: StrictBool = Field(default=False, description="Also give the value at each node.")

    def span(self, X: Floats, axis: int) -> Range:
        given = self.x2 if axis else self.x1
        return (given[0], given[1]) if given else default_range(X[:, axis])

    def work(self, features: Features, rows: int) -> float:
        """The work that the picture needs, however simple it turns out."""
        if features.inputs > 2:
            return 0.0
        nodes: int = self.resolution**features.inputs
        if features.monomials is not None and features.inputs == 2:
            work = nodes * rows * (features.monomials.degree + 30) * cost.MATRIX_MULTIPLY
        else:
            work = features.work(nodes) + cost.scoring(nodes, len(features.terms), rows)
        return 2 * work + nodes * (rows * cost.EXP + 2 * cost.NUMBER) if self.field else work


def draw(
    hypothesis: Hypothesis,
    classes: list[Label],
    view: ViewSpec | None,
    X: Floats,
    budget: Budget,
    notes: list[Note],
) -> dict[str, Any]:
    """The picture's fields of an answer. The caller has charged `view.work`."""
    if view is None or X.shape[1] > 2:
        return {}
    x1, size = view.span(X, 0), view.resolution
    picture: dict[str, Any] = {"view": {"x1": x1, "resolution": size}}
    if X.shape[1] == 1:
        x, value = values.curve(hypothesis, x1, size)
        picture["curve"] = {"x": x.tolist(), "value": _with_nulls(value)}
        undefined = bool(np.isnan(value).any())
    else:
        grid = Grid(x1, view.span(X, 1), size)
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
            undefined = decisions.UNDEFINED in regions.rings
        if view.field:
            field = values.field(hypothesis, grid)
            picture["field"] = _with_nulls(field)
            undefined = undefined or bool(np.isnan(field).any())
    if undefined:
        notes.append(Note("undefined_in_view", "A term is undefined in part of the view."))
    return picture


def _with_nulls(array: Floats) -> Any:
    missing = np.isnan(array)
    if not missing.any():
        return array.tolist()
    boxed = array.astype(object)
    boxed[missing] = None
    return boxed.tolist()


def _regions(hypothesis: Hypothesis, grid: Grid, budget: Budget, notes: list[Note]) -> Regions:
    """The regions, on a coarser grid if their outline would be too long."""
    asked = grid.size
    while True:
        layers = label_grid(hypothesis, grid)
        crossings = sum(layer.edges.shape[1] for layer in layers)
        work = outline_work(hypothesis, crossings)
        smallest = grid.size <= 2
        if smallest or (crossings <= LIMITS.max_vertices and work <= OUTLINE_WORK):
            budget.spend(work)
            regions = outline(hypothesis, grid, layers)
            if smallest or regions.vertices <= LIMITS.max_vertices:
                break
        grid = Grid(grid.x1, grid.x2, max(2, grid.size // 2))
    if grid.size < asked:
        notes.append(
            Note(
                "picture_coarsened",
                f"The boundary is so intricate that it is drawn at resolution {grid.size}.",
                {"resolution": grid.size},
            )
        )
    return regions
