"""What the experiments have in common."""

from typing import Any

from pydantic import Field

from app.training.learners import LearnerSpec
from app.training.points import ClassList, LabelsOrValues
from app.training.split import SplitRequest
from app.work import cost
from app.work.meter import Meter
from linear_lab.fit import Points, Result, fit
from linear_lab.fit.learners.base import Learner
from linear_lab.messages import Refusal
from linear_lab.model.features import Features


class PointsRequest(SplitRequest):
    """An experiment on given points."""

    y: LabelsOrValues
    classes: ClassList | None = Field(default=None, description="Their order; sorted by default.")
    learner: LearnerSpec


def fit_in_experiment(
    learner: Learner, points: Points, phi: Features, seed: int, meter: Meter,
    *, tested: int, **more: Any,
) -> Result:  # fmt: skip
    """`fit`, with the work set aside to score it on its own points and on `tested` others."""
    scoring = cost.scoring(len(points.y) + tested, len(phi.terms), learner.rows(points.classes))
    meter.budget.spend(25 * cost.CALL + scoring)
    try:
        return fit(learner, points, phi, seed=seed, engine=meter, **more)
    except Refusal as refusal:
        raise refusal.at("learner") if "init" in refusal.loc else refusal from None


def main_measure(learner: Learner) -> str:
    """The error by which hypotheses are compared."""
    return "squared" if learner.task == "regression" else "zero_one"
