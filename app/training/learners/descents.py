"""Logistic regression and its multinomial form."""

from typing import Any, Literal

import numpy as np
from pydantic import Field

from app.kernels.descent import DescentSteps
from app.kernels.hypothesis import CompiledRule
from app.kernels.newton import NewtonSteps
from app.kernels.objective import separates
from app.kernels.sgd import SgdSteps
from app.kernels.steps import Stepper
from app.schema import Number
from app.training.epochs import ByEpochs
from app.training.fit import Fit, Recording, TrainedModel
from app.training.learners.record import THREE_CLASSES, TWO_CLASSES, Attempt, Single, WeightDecay
from app.training.learners.stepwise import Iterative, Rate
from app.work import cost, memory
from app.work.budget import Budget
from linear_lab import course, recipes
from linear_lab.arrays import Floats, Labels
from linear_lab.model.hypothesis import Targets

TARIFFS = {
    "gd": cost.descent,
    "normalized-gd": cost.descent,
    "sgd": cost.sgd,
    "newton": cost.newton,
}
USUAL_TOLERANCE = 1e-8
SGD_OPTIONS: dict[str, Any] = {"order": "random", "epoch_tolerance": 0}


class Descent(Iterative):
    optimizer: recipes.Optimizer = "gd"
    eta: Rate | None = Field(default=None, description="1 for gd and newton, else 0.1.")
    tolerance: Number = Field(
        default=USUAL_TOLERANCE, ge=0, description="On ‖∇E‖, which sgd never computes."
    )
    order: recipes.SgdOrder = Field(default="random", description="How sgd picks its points.")
    epoch_tolerance: Number = Field(
        default=0, ge=0, description="sgd stops when an epoch of N steps moves w by less."
    )
    weight_decay: WeightDecay = 0

    main_options = ("optimizer", "eta", "max_steps")
    variants = {
        "optimizer": {
            name: {"eta": eta} | (SGD_OPTIONS if name == "sgd" else {})
            for name, eta in recipes.USUAL_ETA.items()
        }
    }

    @property
    def rate(self) -> float:
        return float(recipes.USUAL_ETA[self.optimizer]) if self.eta is None else self.eta

    def algorithm(self, seed: int) -> recipes.Call:
        objective = recipes.MULTINOMIAL if self.task == "multiclass" else recipes.LOGISTIC
        E = objective.with_decay(self.weight_decay)
        return recipes.descent(
            E, self.optimizer, eta=self.rate, tolerance=self.tolerance,
            order=self.order, seed=seed, epoch_tolerance=self.epoch_tolerance,
        )  # fmt: skip

    def stepper(self, Z: Floats, y: Floats, w: Floats, seed: int) -> Stepper:
        penalty, eta, tolerance = self.weight_decay / len(Z), self.rate, self.tolerance
        match self.optimizer:
            case "sgd":
                steps = SgdSteps(Z, y, w, penalty=penalty, eta=eta, order=self.order, seed=seed)
                length = self.epoch_tolerance
                return ByEpochs(steps, len(Z), length) if length else steps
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
        is_separated = not self.weight_decay and separates(Z, y, fit.weights.ravel())
        epochs = fit.steps / len(Z) if self.optimizer == "sgd" else None
        if not is_separated and epochs is None:
            return fit
        stopped = "separable" if is_separated and fit.stopped == "converged" else fit.stopped
        return Fit(
            fit.weights, fit.steps, stopped, fit.work,
            separates=is_separated, trace=fit.trace, epochs=epochs,
        )  # fmt: skip


class Logistic(Descent, Single):
    """Logistic regression: descent on the cross-entropy error."""

    model: Literal["logistic"] = "logistic"
    title = "Logistic regression"
    task, kind, error = "binary", "logistic", "cross_entropy"
    example = TWO_CLASSES | {"optimizer": "newton", "weight_decay": 0.1}


class Multinomial(Descent):
    """Multinomial logistic regression: one row of weights per class, through softmax."""

    model: Literal["multinomial"] = "multinomial"
    title = "Multinomial logistic regression"
    task, kind, error = "multiclass", "multinomial", "cross_entropy"
    example = THREE_CLASSES | {"weight_decay": 0.1}

    def fit(
        self,
        Z: Floats,
        y: Targets,
        budget: Budget,
        *,
        classes: int = 2,
        seed: int = 0,
        start: Floats | None = None,
        frames: Recording = 0,
        rounding: float = 0.0,
    ) -> TrainedModel:
        if start is None:
            each_class = (signs for _, signs in course.one_versus_all(y, classes))
            start = self.first_weights(Z, each_class, classes)
        attempt = Attempt(budget, budget.left, seed, start, frames, rounding)
        fit = self.run(Z, y.astype(np.float64), start, attempt)
        return TrainedModel(CompiledRule(self.kind, fit.weights, classes), [fit])

    def memory(self, points: int, terms: int, classes: int = 2) -> float:
        return memory.multinomial(points, terms, classes, self.optimizer == "newton")

    def rows(self, classes: int) -> int:
        return classes
