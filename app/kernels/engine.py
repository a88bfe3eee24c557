"""The engine that `linear_lab.fit` is given on the server: the same sums, compiled."""

import numpy as np

from app.kernels.descent import DescentSteps
from app.kernels.hypothesis import CompiledRule
from app.kernels.newton import NewtonSteps
from app.kernels.objective import Objective, objective
from app.kernels.perceptron import PlaSteps, PocketSteps
from app.kernels.scans import column_ranges
from app.kernels.sgd import SgdSteps
from linear_lab.arrays import Floats, Labels
from linear_lab.fit.engine import Engine
from linear_lab.fit.learners.base import Stepwise
from linear_lab.fit.learners.descents import Descent
from linear_lab.fit.learners.perceptrons import Perceptron
from linear_lab.fit.loop import Stepper
from linear_lab.model.extent import Extent

# By name and not by class, so a new learner that extends one of these runs its own algorithm.
PERCEPTRONS = {"pla": PlaSteps, "pocket": PocketSteps}
DESCENTS = ("logistic", "multinomial", "linear-regression", "regression-classifier")
FEW_STEPS = 8


def has_kernel(learner: Stepwise) -> bool:
    return learner.model in PERCEPTRONS or learner.model in DESCENTS


class Kernels(Engine):
    rule_type = CompiledRule

    def extent(self, X: Floats) -> Extent:
        lows, highs = column_ranges(X).tolist()
        return Extent.between(lows, highs, len(X))

    def stepper(self, learner: Stepwise, Z: Floats, y: Labels, w: Floats, seed: int) -> Stepper:
        if not has_kernel(learner):
            return super().stepper(learner, Z, y, w, seed)
        if isinstance(learner, Perceptron):
            y = np.asarray(y, np.float64)
            return PERCEPTRONS[learner.model](Z, y, w, learner.eta, learner.order, seed)
        assert isinstance(learner, Descent)
        problem = _problem(learner, Z, y, w)
        eta, tolerance = float(learner.rate), float(learner.tolerance)
        if learner.optimizer == "sgd":
            return SgdSteps(problem, w, eta, learner.order, seed, learner.epoch_tolerance)
        if learner.optimizer == "newton":
            return NewtonSteps(problem, w, eta, tolerance)
        return DescentSteps(problem, w, eta, tolerance, learner.optimizer == "normalized-gd")

    def error(self, descent: Descent, Z: Floats, y: Labels, w: Floats) -> float:
        if not has_kernel(descent):
            return super().error(descent, Z, y, w)
        return objective(_problem(descent, Z, y, w), w.flatten(), True)[0]

    def gap(self, descent: Descent, Z: Floats, y: Labels, w: Floats) -> float | None:
        """Most runs end near their minimum, and a few of Newton's steps then reach it."""
        if not has_kernel(descent):
            return None
        newton = NewtonSteps(_problem(descent, Z, y, w), w, eta=1.0, tolerance=1e-9)
        before, newton.most_rows = newton.error, FEW_STEPS * len(Z)
        newton.advance(FEW_STEPS)
        return before - newton.error if newton.has_minimum else None


def _problem(descent: Descent, Z: Floats, y: Labels, w: Floats) -> Objective:
    penalty = np.full(w.shape, descent.weight_decay / len(Z)).ravel()
    return Z, np.asarray(y, np.float64), penalty, descent.error == "squared"
