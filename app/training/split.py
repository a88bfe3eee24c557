"""Training rows and test rows: those given as `test`, or a share set aside."""

from dataclasses import dataclass, replace
from typing import Annotated, Any, Self

import numpy as np
from pydantic import Field, model_validator

from app.schema import LIMITS, WHOLE, Number, Seed, Spec, items, whole
from app.training.named_test import NamedTest, Test
from app.training.points import Inputs, Label, to_inputs
from app.training.predict import checked, to_targets
from app.work.budget import Budget
from linear_lab.arrays import Floats, Ints
from linear_lab.holdout import hold_out, set_aside
from linear_lab.messages import Refusal
from linear_lab.model.features import Features
from linear_lab.model.hypothesis import Targets

RowNumber = Annotated[int, whole(0, LIMITS.max_points - 1), WHOLE]


@dataclass(frozen=True)
class Split:
    """`kept` and `held` are row numbers in the request's X, if a share was set aside."""

    X: Floats
    y: Targets
    X_test: Floats
    y_test: Targets
    kept: Ints | None = None
    held: Ints | None = None
    unused: int = 0  # rows that are for neither training nor testing

    @property
    def size(self) -> int:
        return len(self.X) + len(self.X_test) + self.unused

    @property
    def numbers(self) -> Ints:
        """The training rows' places in the request's X."""
        return np.arange(len(self.X)) if self.kept is None else self.kept

    def without(self, rows: Ints) -> "Split":
        """`rows` are positions among the training rows."""
        X, y = np.delete(self.X, rows, axis=0), np.delete(self.y, rows)
        return replace(self, X=X, y=y, kept=np.delete(self.numbers, rows), unused=len(rows))

    def validating_on(self, rows: Ints) -> "Split":
        """As `without`, but those rows are the test rows."""
        rest = self.without(rows)
        return Split(rest.X, rest.y, self.X[rows], self.y[rows], rest.kept, self.numbers[rows])

    def training_rows(self, features: Features) -> Floats:
        return checked(features, self.X, self.kept)

    def test_rows(self, features: Features) -> Floats:
        field = ("test", "X") if self.held is None else ("X",)
        return checked(features, self.X_test, self.held, field)


class SplitRequest(Spec):
    X: Inputs = Field(description="N rows of d numbers; a flat list means d = 1.")
    y: list[Any]
    test: Test | None = Field(default=None, description="Scored as `e_out`.")
    holdout: Number | None = Field(
        default=None, ge=0, lt=1, description="In place of `test`: a share of the rows."
    )
    held_out: Annotated[list[RowNumber], items(1, LIMITS.max_points)] | None = Field(
        default=None, description="In place of `test` or `holdout`: these very rows."
    )
    seed: Seed = 0

    @model_validator(mode="after")
    def _one_source_of_e_out(self) -> Self:
        if sum(map(bool, (self.test, self.holdout, self.held_out))) > 1:
            raise Refusal(
                "test_and_holdout", "Give test points or a hold-out, not both.", loc=("holdout",)
            )
        return self

    def split(self, X: Floats, classes: list[Label], budget: Budget | None = None) -> Split:
        """`X` is this request's, as an array."""
        y = to_targets(self.y, classes, len(X))
        if self.holdout or self.held_out:
            strata = strata_of(y, classes)
            kept, held = (
                hold_out(strata, self.holdout, self.seed)
                if self.holdout
                else set_aside(strata, self.held_out or [])
            )
            return Split(X[kept], y[kept], X[held], y[held], kept, held)
        if self.test is None:
            return Split(X, y, X[:0], y[:0])
        if isinstance(self.test, NamedTest):
            return Split(X, y, *self.test.points(X.shape[1], classes, budget or Budget()))
        X_test = to_inputs(self.test.X, ("test", "X"), inputs=X.shape[1])
        return Split(X, y, X_test, to_targets(self.test.y, classes, len(X_test), ("test", "y")))


def strata_of(y: Targets, classes: list[Label]) -> Ints:
    return y if classes else np.zeros(len(y), np.int64)
