"""`error-surface`: E_in over two weights of a hypothesis, with its gradient and minimum."""

from typing import Annotated

import numpy as np
from pydantic import Field, StrictBool
from scipy.special import logsumexp

from app.schema import LIMITS, WHOLE, Answer, Number, Spec, items, whole
from app.training.hypothesis import MAX_ROWS, HypothesisSpec
from app.training.points import Inputs, LabelsOrValues, to_inputs, to_targets
from app.training.predict import checked
from app.work import cost
from app.work.budget import Budget
from linear_lab.analysis.surface import Slice
from linear_lab.arrays import Floats
from linear_lab.fit.learners.descents import WeightDecay
from linear_lab.fit.least_squares import least_squares
from linear_lab.messages import Refusal, overflow
from linear_lab.model.hypothesis import Measure, Rule, Targets, signs_of

MARGIN = 0.2  # of the covered span, on each side

Two = Annotated[list[Number], items(2, 2)]
TermIndex = Annotated[int, whole(0, LIMITS.max_terms - 1), WHOLE]


class SurfaceRequest(Spec):
    hypothesis: HypothesisSpec
    X: Inputs
    y: LabelsOrValues
    axes: Annotated[list[TermIndex], items(2, 2)] = Field(
        default=[0, 1], description="The two weights that vary, as positions in `terms`."
    )
    row: Annotated[int, whole(0, MAX_ROWS - 1), WHOLE] = Field(
        default=0, description="For many classes: the row of weights that they belong to."
    )
    error: Measure | None = Field(
        default=None,
        description="By default squared for regression, zero_one for sign, else cross_entropy.",
    )
    weight_decay: WeightDecay = 0
    ranges: Annotated[list[Two], items(2, 2)] | None = Field(
        default=None,
        description="[low, high] for each axis. By default they hold zero, the hypothesis, "
        "the minimum and `cover`.",
    )
    cover: Annotated[list[Two], items(0, 1000)] = Field(
        default=[], description="More places for the default ranges to hold, such as a path."
    )
    aspect: Number = Field(
        default=1, ge=0.1, le=10, description="The first default range's length over the second's."
    )
    resolution: Annotated[int, whole(2, LIMITS.max_resolution), WHOLE] = Field(
        default=min(48, LIMITS.max_resolution), description="Nodes on each axis, ends included."
    )
    solve: StrictBool = Field(default=False, description="For the squared error: give `solution`.")


class Place(Answer):
    weights: list[float] = Field(description="The two weights of `axes`.")
    value: float


class SurfaceAnswer(Answer):
    error: Measure
    ranges: list[list[float]]
    values: list[list[float]] = Field(description="Rows run from the second axis's low end up.")
    is_slice: bool = Field(description="Whether other weights are held at the hypothesis's.")
    at: Place = Field(description="The hypothesis itself.")
    gradient: list[float] | None = Field(description="There, along `axes`; null for zero_one.")
    minimum: Place | None = Field(
        description="The lowest place in this plane, or null if the error falls for ever. "
        "For zero_one, the lowest of the nodes and the hypothesis."
    )
    solution: Place | None = Field(
        default=None, description="Least squares over all of the row's weights, and its own error."
    )


@np.errstate(all="ignore")
def error_surface(request: SurfaceRequest, budget: Budget | None = None) -> SurfaceAnswer:
    budget = budget or Budget()
    X = to_inputs(request.X)
    hypothesis, classes = request.hypothesis.build(X.shape[1])
    features, rule = hypothesis.features, hypothesis.rule
    y = to_targets(request.y, classes, len(X))
    _check_choice(request, rule)
    measure, rows = _measure(request, rule), len(rule.weights)
    # Each node scores the points anew, and so does each try in the search for the minimum.
    nodes_work = request.resolution**2 * cost.NUMBER + (request.resolution**2 + 300) * len(X) * (
        2 * cost.EXP if measure == "cross_entropy" else 10 * cost.MULTIPLY
    )
    budget.require_memory(cost.memory(features, len(X), 2 * rows, 1 + 3 * request.solve))
    solves = request.solve and measure == "squared"
    work = cost.transform(features, len(X)) + cost.answering(features, len(X), rows, 0)
    budget.charge(work + nodes_work + solves * cost.factoring(len(X), len(features.terms)))

    Z, targets = _problem(request, rule, checked(features, X), y)
    plane = _slice(request, measure, rule, Z, targets, y)
    here = rule.weights[request.row, request.axes]
    lowest = plane.minimum(near=here)
    ranges = _ranges(request, [here] if lowest is None else [here, lowest])
    across, up = np.meshgrid(*(np.linspace(low, high, request.resolution) for low, high in ranges))
    nodes = np.column_stack((across.ravel(), up.ravel()))
    values = plane.values(nodes)
    if not (np.isfinite(nodes).all() and np.isfinite(values).all()):
        raise overflow()
    if measure == "zero_one":
        lowest = _nearest_lowest(plane, nodes, values, here)
    return SurfaceAnswer(
        error=measure,
        ranges=ranges.tolist(),
        values=values.reshape(across.shape).tolist(),
        is_slice=(rule.weights.size if rule.kind == "multinomial" else len(features.terms)) > 2,
        at=_place(plane, here),
        gradient=None if measure == "zero_one" else plane.gradient(here).tolist(),
        minimum=None if lowest is None else _place(plane, lowest),
        solution=_solution(request, Z, targets) if solves else None,
    )


def _check_choice(request: SurfaceRequest, rule: Rule) -> None:
    rows, terms = rule.weights.shape
    if request.axes[0] == request.axes[1] or max(request.axes) >= terms:
        raise Refusal(
            "surface_axes",
            f"A surface needs two different weights, and the hypothesis has {terms}. "
            "Give two positions in `terms`, counting from 0.",
            loc=("axes",),
            terms=terms,
        )
    if request.row >= rows:
        raise Refusal(
            "surface_row",
            f"The rows of weights are numbered from 0 to {rows - 1}. Choose one of them.",
            loc=("row",),
            last=rows - 1,
        )
    if any(low >= high for low, high in request.ranges or []):
        raise Refusal(
            "surface_ranges", "A range is empty. Give its low end first.", loc=("ranges",)
        )


def _measure(request: SurfaceRequest, rule: Rule) -> Measure:
    only: dict[str, Measure] = {"regression": "squared", "multinomial": "cross_entropy"}
    usual = only.get(rule.kind, "zero_one" if rule.kind == "sign" else "cross_entropy")
    if rule.kind in only and request.error not in (None, usual):
        raise Refusal(
            "surface_error",
            f"The only surface of kind '{rule.kind}' is {usual}. Leave `error` out.",
            loc=("error",),
            kind=rule.kind,
        )
    return request.error or usual


def _problem(request: SurfaceRequest, rule: Rule, Z: Floats, y: Targets) -> tuple[Floats, Targets]:
    """Every kind comes down to one binary problem, or one regression."""
    row = request.row
    if rule.pairs is not None:
        in_pair = np.isin(y, rule.pairs[row])
        if not in_pair.any():
            raise Refusal(
                "surface_empty_pair",
                "No point belongs to either class of this pair. Add some, or choose another row.",
                loc=("row",),
            )
        return Z[in_pair], signs_of(y[in_pair], rule.pairs[row, 0])
    return Z, y if rule.kind == "regression" else signs_of(y, row if len(rule.weights) > 1 else 1)


def _solution(request: SurfaceRequest, Z: Floats, targets: Targets) -> Place:
    w = least_squares(Z, targets, request.weight_decay, 0).weights
    value = (np.square(Z @ w - targets).sum() + request.weight_decay * w @ w) / len(Z)
    if not np.isfinite(value):
        raise overflow()
    return Place(weights=w[request.axes].tolist(), value=value)


def _slice(
    request: SurfaceRequest, measure: Measure, rule: Rule, Z: Floats, targets: Targets, y: Targets
) -> Slice:
    """The weights that are held still add an offset to each score."""
    row, axes = request.row, request.axes
    held = rule.weights.copy()
    held[row, axes] = 0
    rest, constant = Z @ held[row], 0.0
    if rule.kind == "multinomial":
        # −ln P(y) is the cross-entropy of this class against the others taken together,
        # plus, for a point of another class, −ln of its class's share among those others.
        S = held @ Z.T
        others = logsumexp(np.delete(S, row, axis=0), axis=0)
        rest -= others
        constant = float(np.where(y == row, 0, others - S[y, np.arange(len(y))]).mean())
    if not np.isfinite(rest).all():
        raise overflow()
    if request.weight_decay:
        decayed = held if rule.kind == "multinomial" else held[row]
        constant += request.weight_decay / len(Z) * float(np.square(decayed).sum())
    columns = np.ascontiguousarray(Z[:, axes])
    return Slice(measure, columns, rest, targets, request.weight_decay, constant)


def _ranges(request: SurfaceRequest, places: list[Floats]) -> Floats:
    if request.ranges:
        return np.array(request.ranges)
    held = np.array([[0, 0], *places, *request.cover], np.float64)
    low, high = held.min(axis=0), held.max(axis=0)
    shape = np.array([request.aspect, 1])
    half = (((high - low) / shape).max() or 1) * (0.5 + MARGIN) * shape
    centre = (low + high) / 2
    return np.column_stack((centre - half, centre + half))


def _nearest_lowest(plane: Slice, nodes: Floats, values: Floats, here: Floats) -> Floats:
    if plane.value(here) <= values.min():
        return here
    lowest = nodes[values == values.min()]
    return np.asarray(lowest[np.hypot(*(lowest - here).T).argmin()])


def _place(plane: Slice, v: Floats) -> Place:
    return Place(weights=v.tolist(), value=plane.value(v))
