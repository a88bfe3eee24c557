"""The learners that improve w step by step."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import Discriminator, Field, Tag

from app.learn.descent import Optimizer, Order, descend
from app.learn.fit import Fit, weight_limit
from app.learn.hypothesis import Rule, Targets
from app.learn.multiclass import one_versus_all
from app.learn.perceptron import perceptron
from app.learn.regression import least_squares
from app.schema import LIMITS, Number, Spec, Steps, items
from app.training.learners.base import Fitted, Learner, Single, WeightDecay
from app.work import cost
from app.work.budget import Budget
from linear_lab.arrays import Floats
from linear_lab.messages import Refusal

DEFAULT_STEPS = min(1000, LIMITS.max_steps)


def _init_form(value: Any) -> str:
    if not isinstance(value, list):
        return "<name>"
    return "<rows>" if value and isinstance(value[0], list) else "<flat>"


Weights = Annotated[list[Number], items(1, LIMITS.max_terms)]
Init = Annotated[
    Annotated[Literal["zero", "regression"], Tag("<name>")]
    | Annotated[Weights, Tag("<flat>")]
    | Annotated[list[Weights], items(1, LIMITS.max_classes), Tag("<rows>")],
    Discriminator(_init_form),
]
Rate = Annotated[Number, Field(gt=0)]


class Iterative(Spec):
    max_steps: Steps = DEFAULT_STEPS
    init: Init = Field(default="zero", description="Zero, w_LIN, or one weight for each term.")

    def first_weights(self, Z: Floats, targets: Iterator[Floats], rows: int) -> Floats:
        """`rows` rows of weights. `targets` gives each row's ±1 labels, for w_LIN."""
        if self.init == "zero":
            return np.zeros((rows, Z.shape[1]))
        if self.init == "regression":
            return np.array([least_squares(Z, y).weights for y in targets])
        given: list[Any] = self.init if isinstance(self.init[0], list) else [self.init] * rows
        if len(given) != rows or any(len(row) != Z.shape[1] for row in given):
            raise Refusal(
                "init_length",
                f"The starting weights need one number for each of the {Z.shape[1]} terms"
                + (f", in {rows} rows." if rows > 1 else "."),
                loc=("init",),
                terms=Z.shape[1],
            )
        weights = np.array(given, np.float64)
        if np.abs(weights).max() > weight_limit(Z):
            raise Refusal(
                "init_too_large",
                "The starting weights are too large to compute with. Use smaller ones.",
                loc=("init",),
            )
        return weights

    def init_work(self, points: int, terms: int, rows: int = 1) -> float:
        return rows * cost.least_squares(points, terms) if self.init == "regression" else 0.0


class Perceptron(Iterative, Single):
    order: Literal["cycle", "random"] = "cycle"
    eta: Rate = 1

    def solve(
        self, Z: Floats, y: Floats, work: float, seed: int, start: Floats | None, frames: int
    ) -> Fit:
        before = self.init_work(*Z.shape)
        fit = perceptron(
            Z,
            y,
            self.first_weights(Z, iter([y]), 1)[0] if start is None else start,
            pocket=isinstance(self, Pocket),
            order=self.order,
            eta=self.eta,
            max_steps=self.max_steps,
            seed=seed,
            work=work - before,
            frames=frames,
        )
        return fit.after(before) if before else fit

    def least_work(self, points: int, terms: int, classes: int = 2) -> float:
        return (
            self.init_work(points, terms) + 10 * cost.CALL + 3 * points * cost.perceptron_row(terms)
        )


class Pla(Perceptron):
    """The perceptron learning algorithm: on a mistake, w ← w + η y z."""

    model: Literal["pla"] = "pla"


class Pocket(Perceptron):
    """PLA that keeps the first best w, the initial one included."""

    model: Literal["pocket"] = "pocket"
    order: Literal["cycle", "random"] = "random"


class Descent(Iterative):
    optimizer: Optimizer = "gd"
    eta: Rate | None = Field(default=None, description="1 for gd and newton, else 0.1.")
    tolerance: Number = Field(default=1e-8, ge=0, description="On ‖∇E‖. sgd stops by count alone.")
    order: Order = Field(default="random", description="How sgd picks its points.")
    weight_decay: WeightDecay = 0

    def descend(
        self, Z: Floats, y: Floats, start: Floats, work: float, seed: int, frames: int
    ) -> Fit:
        before = self.init_work(len(Z), Z.shape[1], start.size // Z.shape[1])
        fit = descend(
            Z,
            y,
            start,
            optimizer=self.optimizer,
            eta=self.eta or (1.0 if self.optimizer in ("gd", "newton") else 0.1),
            max_steps=self.max_steps,
            tolerance=self.tolerance,
            order=self.order,
            weight_decay=self.weight_decay,
            seed=seed,
            work=work - before,
            frames=frames,
        )
        return fit.after(before) if before else fit

    def first_step_work(self, points: int, terms: int, rows: int) -> float:
        work = self.init_work(points, terms, rows) + 3 * cost.gradient(points, terms, rows)
        return work + (cost.newton_step(points, terms, rows) if self.optimizer == "newton" else 0)


class Logistic(Descent, Single):
    """Logistic regression: descent on the cross-entropy error."""

    kind = "logistic"
    model: Literal["logistic"] = "logistic"

    def solve(
        self, Z: Floats, y: Floats, work: float, seed: int, start: Floats | None, frames: int
    ) -> Fit:
        first = self.first_weights(Z, iter([y]), 1)[0] if start is None else start
        return self.descend(Z, y, first, work, seed, frames)

    def least_work(self, points: int, terms: int, classes: int = 2) -> float:
        return self.first_step_work(points, terms, 1)


class Multinomial(Descent, Learner):
    """Multinomial logistic regression: one row of weights per class, through softmax."""

    task = "multiclass"
    model: Literal["multinomial"] = "multinomial"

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
    ) -> Fitted:
        if start is None:
            start = self.first_weights(
                Z, (part.signs for part in one_versus_all(y, classes)), classes
            )
        fit = self.descend(Z, y.astype(np.float64), start, budget.allowance(), seed, frames)
        budget.spend(fit.work)
        return Fitted(Rule("multinomial", fit.weights, classes), [fit])

    def least_work(self, points: int, terms: int, classes: int = 2) -> float:
        return self.first_step_work(points, terms, classes)

    def memory(self, points: int, terms: int, classes: int = 2) -> float:
        hessian = 16 * (classes * terms) ** 2 if self.optimizer == "newton" else 0
        return 32 * points * classes + hessian

    def rows(self, classes: int) -> int:
        return classes
