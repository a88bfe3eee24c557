"""E_in, E_val and E_out for each weight decay λ, and the λ that validation picks."""

from typing import Annotated

import numpy as np
from pydantic import Field

from app.experiments.problem import GivenPoints, PointsRequest
from app.experiments.sweep import Candidate, Sweep, SweepAnswer
from app.schema import items
from app.training.learners import Decomposition, Learner, base_of
from app.training.learners.descents import Descent
from app.training.learners.record import WeightDecay
from app.training.transform import TransformSpec
from app.training.validation import Validation
from app.work.budget import Budget
from linear_lab.messages import Note, Refusal
from linear_lab.validation import ValidationSpec

MOST_DECAYS = 200


class DecaySweepRequest(PointsRequest):
    """Train on the same points and terms, with each λ in place of the learner's own."""

    transform: TransformSpec = TransformSpec()
    decays: Annotated[list[WeightDecay], items(1, MOST_DECAYS)]
    validation: ValidationSpec = ValidationSpec(folds=10, shuffle=True)


class DecaySweepAnswer(SweepAnswer):
    decays: list[float]
    best_decay: float = Field(description="The largest λ with the least `e_val`.")


@np.errstate(all="ignore")
def decay_sweep(request: DecaySweepRequest, budget: Budget | None = None) -> DecaySweepAnswer:
    budget, base = budget or Budget(), base_of(request.learner)
    if "weight_decay" not in type(base).model_fields:
        raise Refusal(
            "no_weight_decay",
            f"The model '{base.model}' has no weight decay. Use regression or logistic regression.",
            loc=("learner", *(() if base is request.learner else ("base",)), "model"),
            model=base.model,
        )
    points = GivenPoints(request, budget)
    validation = Validation(request.validation, points.split, points.classes, request.seed)
    features = request.transform.features(points.X, budget)
    sweep = Sweep(points, features, validation, budget, candidates=len(request.decays))
    steps = sweep.run(Candidate(_decayed(request.learner, d), features) for d in request.decays)

    decays = request.decays[: len(steps)]
    picked = max(sweep.best(steps), key=lambda position: decays[position])
    fewest_rows = len(points.y) - max(map(len, validation.parts))
    notes = points.notes + validation.notes() + _overshoot_notes(base, decays, fewest_rows)
    answer = sweep.answer(steps, picked, len(request.decays), notes)
    return DecaySweepAnswer.model_validate(
        answer | {"decays": decays, "best_decay": decays[picked]}
    )


def _decayed(learner: Learner, decay: float) -> Learner:
    if isinstance(learner, Decomposition):
        return learner.model_copy(update={"base": _decayed(learner.base, decay)})
    return learner.model_copy(update={"weight_decay": decay})


def _overshoot_notes(base: Learner, decays: list[float], points: int) -> list[Note]:
    """Decay multiplies w by 1 − 2ηλ/N at each step. From −1 down, w cannot settle."""
    if not (isinstance(base, Descent) and base.optimizer in ("gd", "sgd")):
        return []
    if not (too_large := [decay for decay in decays if base.rate * decay >= points]):
        return []
    message = (
        f"From λ = {min(too_large):g} up, the steps overshoot, so those errors say nothing about "
        "λ. Lower η, or use Newton."
    )
    return [Note("decay_overshoots", message, {"decay": min(too_large)})]
