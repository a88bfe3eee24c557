"""E_in, E_out and the cross-validation error for Q = 0, 1, 2, …, with the price of each Q."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Annotated

import numpy as np
from pydantic import Field, StrictBool

from app.experiments.problem import (
    LOWER,
    AssessedModel,
    GivenPoints,
    PointsRequest,
    Problem,
    main_measure,
    solving_work,
    whole_runs,
)
from app.experiments.summary import Errors, Progress, as_lists, by_measure, progress
from app.schema import LIMITS, WHOLE, Degree, Number, whole
from app.training.hypothesis import HypothesisSpec
from app.training.learners.closed_form import LeastSquares
from app.training.notes import rounding_note
from app.training.transform import TransformSpec
from app.work import cost
from app.work.budget import Budget
from linear_lab.arrays import Floats, Ints
from linear_lab.course import term_count, vc_bound
from linear_lab.features import Features, polynomial
from linear_lab.hypothesis import Hypothesis
from linear_lab.messages import Note, Refusal
from linear_lab.terms import Postfix
from linear_lab.units import Extent

MOST_DIGITS_LOST = 8
GOOD_ZERO_ONE, GOOD_SHARE_OF_VARIANCE = 0.15, 0.25


class DegreeSweepRequest(PointsRequest):
    """Train on Φ_0, Φ_1, … of the same points."""

    max_degree: Degree = min(8, LIMITS.max_degree)
    first_degree: Degree = Field(default=0, description="For asking in batches.")
    scale: StrictBool = False
    folds: Annotated[int, whole(2, 1000), WHOLE] = Field(
        default=10, description="Seeded and stratified. At most N are used."
    )
    warm_start: StrictBool = Field(
        default=False, description="An iterative learner starts from the degree before."
    )
    good_enough: Number | None = Field(
        default=None,
        ge=0,
        description="The E_in at which 'linear first' stops: 0.15, or 25% of the variance of y.",
    )
    delta: Number = Field(default=0.05, gt=0, lt=1, description="δ in the VC bound.")


class DegreeSweepAnswer(Progress):
    degrees: list[int]
    term_counts: list[int]
    vc_dimensions: list[int] = Field(description="The bound on d_VC for two classes.")
    vc_bounds: list[float] = Field(description="√((8/N) ln(4 (2N)^d_VC / δ)).")
    e_in: dict[str, list[float]]
    e_out: dict[str, list[float]] | None
    e_cv: dict[str, list[float]]
    folds: int
    measure: str = Field(description="The error by which the degrees are picked.")
    validation_degree: int = Field(description="The lowest Q with the least `e_cv`.")
    linear_first_degree: int | None = Field(description="The lowest Q ≥ 1 with a good enough E_in.")
    good_enough: float
    hypotheses: list[HypothesisSpec]
    postfix: list[Postfix] = Field(description="Of the highest degree. The others use its start.")


@dataclass(frozen=True)
class _Step:
    degree: int
    result: AssessedModel
    e_cv: Errors
    was_cut: bool


def deal_folds(strata: Ints, folds: int, seed: int) -> list[Ints]:
    """Shuffle, sort by class, and deal the rows round, so each fold mirrors the whole."""
    shuffled = np.random.default_rng(seed).permutation(len(strata))
    rows = shuffled[np.argsort(strata[shuffled], kind="stable")]
    return [np.sort(rows[fold::folds]) for fold in range(min(folds, len(rows)))]


@np.errstate(all="ignore")
def degree_sweep(request: DegreeSweepRequest, budget: Budget | None = None) -> DegreeSweepAnswer:
    budget = budget or Budget()
    points = GivenPoints(request, budget)
    _check(request, points)
    top = _top_features(request, points.X)
    folds = deal_folds(points.strata, request.folds, request.seed)
    notes = list(points.notes)
    steps = list(whole_runs(_steps(request, points, top, folds, budget, notes)))
    if not request.scale and Extent.of(points.X).digits_lost(steps[-1].degree) > MOST_DIGITS_LOST:
        notes.append(rounding_note(top, scaling_helps=True))

    degrees, measure = [step.degree for step in steps], main_measure(request.learner)
    spaces = [replace(polynomial(q, top.inputs), scaling=top.scaling) for q in degrees]
    counts = [len(features.terms) for features in spaces]
    e_in = by_measure([step.result.e_in for step in steps])
    e_cv = by_measure([step.e_cv for step in steps])
    enough = request.good_enough
    if enough is None:
        enough = GOOD_ZERO_ONE if points.classes else GOOD_SHARE_OF_VARIANCE * float(points.y.var())
    good = (q for q, error in zip(degrees, e_in[measure], strict=True) if q and error <= enough)
    # Errors this close count as equal. Otherwise rounding noise would pick the best degree.
    rounding = 1e-9 * e_cv[measure].min() + 1e-24 * np.mean(points.y**2)
    asked = request.max_degree - request.first_degree + 1
    answer = {
        "degrees": degrees,
        "term_counts": counts,
        "vc_dimensions": counts,
        "vc_bounds": [vc_bound(len(points.y), count, request.delta) for count in counts],
        "e_in": as_lists(e_in),
        "e_out": as_lists(by_measure([step.result.e_out for step in steps])),
        "e_cv": as_lists(e_cv),
        "folds": len(folds),
        "measure": measure,
        "validation_degree": degrees[np.argmax(e_cv[measure] <= e_cv[measure].min() + rounding)],
        "linear_first_degree": next(good, None),
        "good_enough": enough,
        "hypotheses": [
            HypothesisSpec.of(Hypothesis(features, step.result.fitted.rule), points.classes)
            for features, step in zip(spaces, steps, strict=True)
        ],
        "postfix": spaces[-1].postfix,
    }
    return DegreeSweepAnswer.model_validate(
        answer | progress(len(steps), asked, steps[0].was_cut, notes, budget)
    )


def _check(request: DegreeSweepRequest, points: GivenPoints) -> None:
    if len(points.y) < 2:
        raise Refusal(
            "folds_too_few",
            "Cross-validation needs at least two training points. Add some.",
            loc=("X",),
        )
    if request.first_degree > (0 if request.warm_start else request.max_degree):
        raise Refusal(
            "first_degree",
            "`first_degree` must be at most `max_degree`, and 0 with `warm_start`.",
            loc=("first_degree",),
        )


def _top_features(request: DegreeSweepRequest, X: Floats) -> Features:
    try:
        return TransformSpec(degree=request.max_degree, scale=request.scale).features(X)
    except Refusal as refusal:
        refusal.loc = ("max_degree",)
        raise


def _steps(
    request: DegreeSweepRequest,
    points: GivenPoints,
    top: Features,
    folds: list[Ints],
    budget: Budget,
    notes: list[Note],
) -> Iterator[_Step]:
    whole_problem = points.problem(top, budget)
    N, learner, classes = len(points.y), request.learner, len(points.classes)
    before: list[AssessedModel] = []  # the previous degree's fits: on all rows, then on each fold
    for degree in range(request.first_degree, request.max_degree + 1):
        terms = term_count(degree, top.inputs)
        copying = cost.copying_folds(len(folds), N, terms, learner.rows(classes))
        work = copying + solving_work(learner, classes, N, len(points.y_test), terms)
        work += len(folds) * solving_work(learner, classes, N, 0, terms)
        if before and work > budget.left:
            return
        budget.require(work, LOWER)
        budget.spend(copying)

        problem = whole_problem.on_terms(np.arange(terms))
        starts = [_padded(result, terms) for result in before] if request.warm_start else []
        results = [
            (problem.validating_on(folds[k - 1]) if k else problem).solve(
                budget, starts[k] if starts else None
            )
            for k in range(len(folds) + 1)
        ]
        if before and _lost_to_rounding(problem, before[0], results[0]):
            fitted = results[0].fitted
            rule = replace(fitted.rule, weights=_padded(before[0], terms))
            results[0] = problem.assess(replace(fitted, rule=rule))
            if all(note.code != "sweep_rounding" for note in notes):
                notes.append(_rounding_note(degree))
        e_cv = {
            name: sum(
                len(rows) / N * r.e_out[name] for rows, r in zip(folds, results[1:], strict=True)
            )
            for name in results[0].e_in
        }
        before = results
        yield _Step(degree, results[0], e_cv, any(result.was_cut for result in results))


def _padded(result: AssessedModel, terms: int) -> Floats:
    """The same hypothesis in a larger Φ_Q: the new terms get weight 0."""
    weights = result.fitted.rule.weights
    return np.pad(weights, ((0, 0), (0, terms - weights.shape[1])))


def _lost_to_rounding(problem: Problem, before: AssessedModel, now: AssessedModel) -> bool:
    """Φ_Q contains Φ_(Q−1), so only rounding can make least squares fit worse at the higher Q."""
    if not isinstance(problem.learner, LeastSquares) or problem.learner.weight_decay:
        return False
    size = 1.0 if problem.classes else float(np.mean(problem.y**2))
    return now.e_in["squared"] > before.e_in["squared"] * (1 + 1e-12) + 1e-18 * size


def _rounding_note(degree: int) -> Note:
    return Note(
        "sweep_rounding",
        f"At Q = {degree} the terms are too alike to tell apart in floating point. Where that "
        "would raise E_in, the fit of the degree before is kept. Scaling the inputs helps.",
        {"degree": degree},
    )
