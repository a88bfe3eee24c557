"""E_in, E_val and E_out for Q = 0, 1, 2, …, or for more and more terms, with the price of each."""

from typing import Annotated

import numpy as np
from pydantic import Field, StrictBool

from app.experiments.common import PointsRequest
from app.experiments.sweep import Candidate, Sweep, SweepAnswer
from app.schema import LIMITS, WHOLE, Degree, Number, whole
from app.training.transform import Terms, TransformSpec
from app.work.budget import Budget
from app.work.meter import Meter
from linear_lab.course import vc_bound
from linear_lab.fit.validation import Folds, ValidationSpec
from linear_lab.messages import Note, Refusal

GOOD_ZERO_ONE, GOOD_SHARE_OF_VARIANCE = 0.15, 0.25
# Fields that answer the same question, of which a request may give one.
RIVALS = (("terms", "max_degree"), ("terms", "first_degree"), ("validation", "folds"))


class DegreeSweepRequest(PointsRequest):
    """Train on Φ_0, Φ_1, … of the same points, or on the first 1, 2, … of `terms`."""

    max_degree: Degree = min(8, LIMITS.max_degree)
    first_degree: Degree = Field(default=0, description="For asking in batches.")
    terms: Terms | None = Field(default=None, description="Degree Q then means the first Q + 1.")
    fewest_terms: Annotated[int, whole(1, LIMITS.max_terms), WHOLE] = Field(
        default=1, description="Where a sweep over `terms` begins."
    )
    scale: StrictBool = Field(default=False, description="Each fold learns its own scaling.")
    mixed: StrictBool = Field(default=True, description="As in a transform.")
    folds: Folds = Field(default=10, description="Seeded and stratified. At most N are used.")
    validation: ValidationSpec | None = Field(default=None, description="In place of `folds`.")
    warm_start: StrictBool = Field(
        default=False, description="Each fold starts from its weights of the degree before."
    )
    good_enough: Number | None = Field(
        default=None,
        ge=0,
        description="The E_in at which 'linear first' stops: 0.15, or 25% of the variance of y.",
    )
    delta: Number = Field(default=0.05, gt=0, lt=1, description="δ in the VC bound.")

    @property
    def degrees(self) -> range:
        if self.terms:
            return range(self.fewest_terms - 1, len(self.terms))
        return range(self.first_degree, self.max_degree + 1)


class DegreeSweepAnswer(SweepAnswer):
    degrees: list[int]
    term_counts: list[int]
    vc_dimensions: list[int] = Field(description="The bound on d_VC for two classes.")
    vc_bounds: list[float] = Field(description="√((8/N) ln(4 (2N)^d_VC / δ)).")
    e_cv: dict[str, list[float]] = Field(description="The same as `e_val`.")
    validation_degree: int = Field(description="The lowest Q with the least `e_val`.")
    linear_first_degree: int | None = Field(description="The lowest Q ≥ 1 with a good enough E_in.")
    good_enough: float


@np.errstate(all="ignore")
def degree_sweep(request: DegreeSweepRequest, budget: Budget | None = None) -> DegreeSweepAnswer:
    learner, meter = request.learner, Meter(budget)
    _check(request)
    validation = request.validation or ValidationSpec(folds=request.folds, shuffle=True)
    try:
        split = request.split(learner, validation, meter.budget)
    except Refusal as refusal:
        if refusal.type != "validation_too_few" or request.validation:
            raise
        message = "Cross-validation needs at least two training points. Add some."
        raise Refusal("folds_too_few", message, loc=("X",)) from None
    degree = None if request.terms else request.max_degree
    top = TransformSpec(
        degree=degree, terms=request.terms, scale=request.scale, mixed=request.mixed
    )
    try:
        phi = top.features(split.X.shape[1])
    except Refusal as refusal:
        refusal.loc = refusal.loc[1:] if request.terms else ("max_degree",)
        raise
    spaces = (phi.only(range(q + 1)) if request.terms else phi.up_to(q) for q in request.degrees)
    candidates = [Candidate(learner, each) for each in spaces]
    sweep = Sweep(candidates, split, request.seed, meter, warm_start=request.warm_start)

    steps, picked = sweep.steps, sweep.best()[0]
    degrees = request.degrees[: len(steps)]
    rounded = [q for q, step in zip(degrees, steps, strict=True) if step.reported.was_rounded]
    answer = sweep.answer(picked, [_rounding_note(rounded[0])] if rounded else [])
    y, enough = split.training.y, request.good_enough
    if enough is None:
        enough = GOOD_ZERO_ONE if split.classes else GOOD_SHARE_OF_VARIANCE * float(y.var())
    errors = zip(degrees, answer["e_in"][answer["measure"]], strict=True)
    counts = [len(step.on_all.hypothesis.features.terms) for step in steps]
    answer |= {
        "degrees": list(degrees),
        "term_counts": counts,
        "vc_dimensions": counts,
        "vc_bounds": [vc_bound(len(y), count, request.delta) for count in counts],
        "e_cv": answer["e_val"],
        "validation_degree": degrees[picked],
        "linear_first_degree": next((q for q, error in errors if q and error <= enough), None),
        "good_enough": enough,
    }
    return DegreeSweepAnswer.model_validate(answer)


def _check(request: DegreeSweepRequest) -> None:
    if request.first_degree > (0 if request.warm_start else request.max_degree):
        raise Refusal(
            "first_degree",
            "`first_degree` must be at most `max_degree`, and 0 with `warm_start`.",
            loc=("first_degree",),
        )
    if request.fewest_terms > len(request.terms or ["1"]):
        raise Refusal(
            "fewest_terms",
            "`fewest_terms` needs a list of at least that many `terms`.",
            loc=("fewest_terms",),
        )
    for one, other in RIVALS:
        is_changed = getattr(request, other) != DegreeSweepRequest.model_fields[other].default
        if getattr(request, one) and is_changed:
            message = f"Give either `{one}` or `{other}`, not both."
            raise Refusal("either_field", message, loc=(other,), one=one, other=other)


def _rounding_note(degree: int) -> Note:
    message = (
        f"At Q = {degree} the terms are too alike to tell apart in floating point. Where "
        "that would raise E_in, the fit of the degree before is kept. Scaling the inputs helps."
    )
    return Note("sweep_rounding", message, {"degree": degree})
