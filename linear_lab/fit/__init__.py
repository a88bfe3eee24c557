"""The one fit. REST, the shell, experiments, lessons, rooms and the estimators all call `fit`.

learners/       each learner's options, and which of the course's functions it runs
loop.py         the one loop that takes steps
units.py        keeping the inputs' units out of the result
diagnosis.py    what is true of a result; `notes.py` puts it into words
validation.py   folds
engine.py       how the arithmetic is done. The server brings a compiled engine
"""

import numpy as np

from linear_lab.arrays import Floats
from linear_lab.fit import units
from linear_lab.fit.absent_classes import never_predicting_absent
from linear_lab.fit.engine import Engine
from linear_lab.fit.learners.base import Context, Learner
from linear_lab.fit.loop import Run
from linear_lab.fit.recorder import Recording
from linear_lab.fit.result import Points, Result
from linear_lab.model.extent import without_rounding
from linear_lab.model.features import Features

__all__ = ["Points", "Result", "fit"]

NUMPY = Engine()


@np.errstate(all="ignore")  # An overflow shows in the size of w.
def fit(
    learner: Learner, points: Points, phi: Features,
    *, seed: int = 0, start: Floats | None = None, frames: Recording = 0,
    Z: Floats | None = None, engine: Engine = NUMPY,
) -> Result:  # fmt: skip
    """Train `learner` on Φ of the points.

    `start` has a row for each row of weights, and overrules `init`. `frames` says which steps to
    record. A caller that has Z already may pass it.
    """
    extent = engine.extent(points.X)
    if (X := without_rounding(points.X, extent)) is not points.X:
        points, extent = points._replace(X=X), engine.extent(X)
    features = phi.fitted_to(X)
    is_off_scale = extent.is_off_scale and features.scaling is None
    context = Context(engine, points.classes, seed, frames, units.rounding_in(features))

    def solve(learner: Learner) -> list[Run]:
        nonlocal Z
        if is_off_scale and learner.solver.chooses_steps:
            return units.descend_scaled(learner, points, features, context, start)
        if units.needs_centring(learner, features, extent):
            return units.solve_centred(learner, points, features, context)
        Z = points.transformed(features, engine) if Z is None else Z
        return learner.fit(Z, points.y, context, start)

    runs = solve(learner)
    if units.halted_early(learner, points, features, runs, is_off_scale, engine):
        runs = solve(learner.with_options(tolerance=0.0))
    Z = points.transformed(features, engine) if Z is None else Z

    rule = learner.rule(np.array([run.weights for run in runs]), points.classes, engine)
    if learner.task == "multiclass":
        rule, runs = never_predicting_absent(rule, runs, Z, points.y)
    return Result(learner, points, features, Z, rule, runs, is_off_scale, engine)
