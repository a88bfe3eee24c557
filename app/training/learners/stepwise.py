"""What the learners that improve w step by step have in common."""

from abc import abstractmethod
from collections.abc import Iterable
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import Discriminator, Field, Tag

from app.kernels.least_squares import least_squares
from app.kernels.steps import FromCourse, Stepper
from app.schema import LIMITS, Number, Steps, items
from app.training.driver import drive, weight_limit
from app.training.fit import Fit
from app.training.learners.record import Attempt, Learner
from app.work import cost
from linear_lab.arrays import Floats, Labels
from linear_lab.messages import Refusal
from linear_lab.recipes import Call, Recipe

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


class Iterative(Learner):
    max_steps: Steps = DEFAULT_STEPS
    init: Init = Field(default="zero", description="Zero, w_LIN, or one weight for each term.")

    @abstractmethod
    def algorithm(self, seed: int) -> Call:
        """The course's generator of steps, with this learner's options."""

    @abstractmethod
    def tariff(self, points: int, terms: int, rows: int) -> cost.Tariff: ...

    def stepper(self, Z: Floats, y: Labels, w: Floats, seed: int) -> Stepper:
        """The algorithm itself. A learner that has a kernel gives that instead."""
        return FromCourse(self.algorithm(seed)(Z, y, w), w, len(Z))

    def recipe(self, seed: int) -> Recipe:
        return Recipe(self.kind, self.algorithm(seed), self.max_steps, self.init)

    def least_work(self, points: int, terms: int, classes: int = 2) -> float:
        rows = self.rows(classes)
        return self._init_work(points, terms, rows) + self.tariff(points, terms, rows).least

    def solve(self, Z: Floats, y: Floats, attempt: Attempt) -> Fit:
        start = self.first_weights(Z, [y], 1)[0] if attempt.start is None else attempt.start
        return self.run(Z, y, start, attempt)

    def run(self, Z: Floats, y: Labels, start: Floats, attempt: Attempt) -> Fit:
        size = (len(Z), Z.shape[1], start.size // Z.shape[1])
        before = self._init_work(*size)
        attempt.budget.spend(before)
        stepper = self.stepper(Z, y, start, attempt.seed)
        fit = drive(
            stepper,
            start,
            self.tariff(*size),
            max_steps=self.max_steps,
            max_weight=weight_limit(Z),
            max_work=attempt.max_work - before,
            spend=attempt.budget.spend,
            foresee=attempt.budget.foresee,
            frames=attempt.frames,
        )
        return self.conclude(fit, stepper, Z, y)

    def conclude(self, fit: Fit, stepper: Stepper, Z: Floats, y: Labels) -> Fit:
        """The fit, with what only this kind of learner can say of it."""
        return fit

    def first_weights(self, Z: Floats, targets: Iterable[Floats], rows: int) -> Floats:
        """`rows` rows of weights. `targets` gives each row's ±1 labels, for w_LIN."""
        if self.init == "zero":
            return np.zeros((rows, Z.shape[1]))
        if self.init == "regression":
            return np.array([least_squares(Z, y)[0] for y in targets])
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

    def _init_work(self, points: int, terms: int, rows: int) -> float:
        return rows * cost.least_squares(points, terms) if self.init == "regression" else 0.0
