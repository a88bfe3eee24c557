"""E_in, E_val and E_out for each weight decay λ, and the λ that validation picks."""

from typing import Annotated

import numpy as np
from pydantic import Field

from app.experiments.common import PointsRequest
from app.experiments.sweep import Candidate, Sweep, SweepAnswer
from app.schema import items
from app.training.transform import TransformSpec
from app.work.budget import Budget
from app.work.meter import Meter
from linear_lab.fit.learners.descents import Descent, WeightDecay
from linear_lab.fit.validation import ValidationSpec
from linear_lab.messages import Note, Refusal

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
    learner, base, meter = request.learner, request.learner.solver, Meter(budget)
    if not isinstance(base, Descent):
        raise Refusal(
            "no_weight_decay",
            f"The model '{base.model}' has no weight decay. Use regression or logistic regression.",
            loc=("learner", *(() if base is learner else ("base",)), "model"),
            model=base.model,
        )
    split = request.split(learner, request.validation, meter.budget)
    phi = request.transform.features(split.X.shape[1])
    candidates = [Candidate(learner.with_options(weight_decay=d), phi) for d in request.decays]
    sweep = Sweep(candidates, split, request.seed, meter)

    decays = request.decays[: len(sweep.steps)]
    picked = max(sweep.best(), key=lambda position: decays[position])
    fewest_rows = len(split.whole.y) - max(map(len, split.parts))
    # Steps that we choose allow for the decay.
    notes = [] if base.chooses_steps else _overshoot_notes(base, decays, fewest_rows)
    answer = sweep.answer(picked, notes) | {"decays": decays, "best_decay": decays[picked]}
    return DecaySweepAnswer.model_validate(answer)


def _overshoot_notes(base: Descent, decays: list[float], points: int) -> list[Note]:
    """Decay multiplies w by 1 − 2ηλ/N at each step. From −1 down, w cannot settle."""
    too_large = [
        decay for decay in decays if base.optimizer in ("gd", "sgd") and base.rate * decay >= points
    ]
    if not too_large:
        return []
    message = (
        f"From λ = {min(too_large):g} up, the steps overshoot, so those errors say nothing about "
        "λ. Lower η, or use Newton."
    )
    return [Note("decay_overshoots", message, {"decay": min(too_large)})]
