"""Logistic regression and its multinomial form."""

from typing import ClassVar, Literal

import numpy as np
from pydantic import Field

from app.kernels.descent import DescentSteps
from app.kernels.hypothesis import CompiledRule
from app.kernels.newton import NewtonSteps
from app.kernels.objective import separates
from app.kernels.sgd import SgdSteps
from app.kernels.steps import Stepper
from app.schema import Number
from app.training.fit import Fit, TrainedModel
from app.training.learners.record import THREE_CLASSES, TWO_CLASSES, Attempt, Single, WeightDecay
from app.training.learners.stepwise import Iterative, Rate
from app.work import cost, memory
from app.work.budget import Budget
from linear_lab import course, recipes
from linear_lab.arrays import Floats, Labels
from linear_lab.hypothesis import Targets

TARIFFS = {
    "gd": cost.descent,
    "normalized-gd": cost.descent,
    "sgd": cost.sgd,
    "newton": cost.newton,
}


class Descent(Iterative):
    optimizer: recipes.Optimizer = "gd"
    eta: Rate | None = Field(default=None, description="1 for gd and newton, else 0.1.")
    tolerance: Number = Field(default=1e-8, ge=0, description="On ‖∇E‖. sgd stops by count alone.")
    order: recipes.SgdOrder = Field(default="random", description="How sgd picks its points.")
    weight_decay: WeightDecay = 0

    objective: ClassVar[recipes.Objective]
    main_options = ("optimizer", "eta", "max_steps")
    variants = {
        "optimizer": {
            name: {"eta": eta, "order": "random"} if name == "sgd" else {"eta": eta}
            for name, eta in recipes.USUAL_ETA.items()
        }
    }

    @property
    def rate(self) -> float:
        return self.eta or float(recipes.USUAL_ETA[self.optimizer])

    def algorithm(self, seed: int) -> recipes.Call:
        E = self.objective.with_decay(self.weight_decay)
        return recipes.descent(
            E, self.optimizer, eta=self.rate, tolerance=self.tolerance, order=self.order, seed=seed
        )

    def stepper(self, Z: Floats, y: Floats, w: Floats, seed: int) -> Stepper:
        penalty, eta, tolerance = self.weight_decay / len(Z), self.rate, self.tolerance
        match self.optimizer:
            case "sgd":
                return SgdSteps(Z, y, w, penalty=penalty, eta=eta, order=self.order, seed=seed)
            case "newton":
                return NewtonSteps(Z, y, w, penalty=penalty, eta=eta, tolerance=tolerance)
            case "gd" | "normalized-gd":
                normalized = self.optimizer == "normalized-gd"
                return DescentSteps(
                    Z, y, w, penalty=penalty, eta=eta, tolerance=tolerance, normalized=normalized
                )

    def tariff(self, points: int, terms: int, rows: int) -> cost.Tariff:
        return TARIFFS[self.optimizer](points, terms, rows)

    def conclude(self, fit: Fit, stepper: Stepper, Z: Floats, y: Labels) -> Fit:
        if isinstance(stepper, NewtonSteps) and stepper.has_minimum:
            return Fit(
                fit.weights, fit.steps, fit.stopped, fit.work, trace=fit.trace, has_minimum=True
            )
        if self.weight_decay or not separates(Z, y, fit.weights.ravel()):
            return fit
        stopped = "separable" if fit.stopped == "converged" else fit.stopped
        return Fit(fit.weights, fit.steps, stopped, fit.work, separates=True, trace=fit.trace)


class Logistic(Descent, Single):
    """Logistic regression: descent on the cross-entropy error."""

    model: Literal["logistic"] = "logistic"
    title = "Logistic regression"
    task, kind, error = "binary", "logistic", "cross_entropy"
    example = TWO_CLASSES | {"optimizer": "newton", "weight_decay": 0.1}
    objective = recipes.LOGISTIC


class Multinomial(Descent):
    """Multinomial logistic regression: one row of weights per class, through softmax."""

    model: Literal["multinomial"] = "multinomial"
    title = "Multinomial logistic regression"
    task, kind, error = "multiclass", "multinomial", "cross_entropy"
    example = THREE_CLASSES | {"weight_decay": 0.1}
    objective = recipes.MULTINOMIAL

    def fit(
        self,
        Z: Floats,
        y: Targets,
        budget: Budget,
        *,
        classes: int = 2,
        seed: int = 0,
        start: Floats | None = None,
        frames: int = 0,
    ) -> TrainedModel:
        if start is None:
            each_class = (signs for _, signs in course.one_versus_all(y, classes))
            start = self.first_weights(Z, each_class, classes)
        attempt = Attempt(budget, budget.left, seed, start, frames)
        fit = self.run(Z, y.astype(np.float64), start, attempt)
        return TrainedModel(CompiledRule(self.kind, fit.weights, classes), [fit])

    def memory(self, points: int, terms: int, classes: int = 2) -> float:
        return memory.multinomial(points, terms, classes, self.optimizer == "newton")

    def rows(self, classes: int) -> int:
        return classes
