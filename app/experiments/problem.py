"""A learning problem as arrays, and training on it as `train` does."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Protocol, Self, TypeVar

import numpy as np
from pydantic import Field, model_validator

from app.experiments.summary import Errors
from app.learn import cost
from app.learn.arrays import Floats, Ints
from app.learn.features import Features
from app.learn.hypothesis import Targets
from app.messages import Note, Refusal
from app.schema import Number, Seed, Spec
from app.training.budget import Budget, require_memory
from app.training.learners import Fitted, Learner, LearnerSpec, require_class_count
from app.training.points import (
    ClassList,
    Inputs,
    Label,
    LabelsOrValues,
    PointsSpec,
    find_classes,
    to_inputs,
)
from app.training.predict import checked, to_targets
from app.training.split import hold_out

LOWER = "Use fewer points, test points or terms, or a quicker model."


@dataclass(frozen=True)
class Result:
    """`e_out` is empty without test points."""

    fitted: Fitted
    e_in: Errors
    e_out: Errors

    @property
    def was_cut(self) -> bool:
        return any(fit.stopped == "work_limit" for fit in self.fitted.fits)


@dataclass(frozen=True)
class Problem:
    """Training and test rows in Z-space. `classes` is 0 for regression."""

    learner: Learner
    classes: int
    seed: int
    Z: Floats
    y: Targets
    Z_test: Floats
    y_test: Targets

    def solve(self, budget: Budget, start: Floats | None = None) -> Result:
        budget.spend(_scoring_work(self.learner, self.classes, *self._size))
        try:
            fitted = self.learner.fit(
                self.Z, self.y, budget, classes=self.classes, seed=self.seed, start=start
            )
        except Refusal as refusal:
            raise refusal.at("learner") from None
        return self.assess(fitted)

    def assess(self, fitted: Fitted) -> Result:
        rule = fitted.rule
        e_out = rule.errors(rule.scores(self.Z_test), self.y_test) if len(self.y_test) else {}
        return Result(fitted, rule.errors(rule.scores(self.Z), self.y), e_out)

    def on_terms(self, columns: Ints) -> "Problem":
        Z, Z_test = self.Z.take(columns, axis=1), self.Z_test.take(columns, axis=1)
        return Problem(self.learner, self.classes, self.seed, Z, self.y, Z_test, self.y_test)

    def validating_on(self, rows: Ints) -> "Problem":
        """These training rows become the test rows."""
        Z, y = np.delete(self.Z, rows, axis=0), np.delete(self.y, rows)
        return replace(self, Z=Z, y=y, Z_test=self.Z[rows], y_test=self.y[rows])

    def without_test(self) -> "Problem":
        return replace(self, Z_test=self.Z_test[:0], y_test=self.y_test[:0])

    @property
    def _size(self) -> tuple[int, int, int]:
        return len(self.y), len(self.y_test), self.Z.shape[1]


def _scoring_work(learner: Learner, classes: int, points: int, tests: int, terms: int) -> float:
    return 25 * cost.CALL + cost.scoring(points + tests, terms, learner.rows(classes))


def solving_work(learner: Learner, classes: int, points: int, tests: int, terms: int) -> float:
    """The least that `Problem.solve` can take."""
    scoring = _scoring_work(learner, classes, points, tests, terms)
    return scoring + learner.least_work(points, terms, classes)


def problem_memory(learner: Learner, classes: int, points: int, tests: int, terms: int) -> float:
    """Z, one copy of it, and the scores."""
    row = 64 + 16 * terms + 17 * learner.rows(classes)
    return (points + tests) * row + learner.memory(points, terms, classes)


def main_measure(learner: Learner) -> str:
    """The error by which hypotheses are compared."""
    return "squared" if learner.task == "regression" else "zero_one"


class Cuttable(Protocol):
    @property
    def was_cut(self) -> bool: ...


Run = TypeVar("Run", bound=Cuttable)


def whole_runs(runs: Iterable[Run]) -> Iterator[Run]:
    """Stops at a run that the work limit cut short, which would bias the rest.

    Only the first is kept even so, as there would be nothing to answer with.
    """
    for index, run in enumerate(runs):
        if index == 0 or not run.was_cut:
            yield run
        if run.was_cut:
            return


class PointsRequest(Spec):
    """An experiment on given points."""

    X: Inputs
    y: LabelsOrValues
    classes: ClassList | None = Field(default=None, description="Their order; sorted by default.")
    test: PointsSpec | None = Field(default=None, description="Scored as `e_out`.")
    holdout: Number | None = Field(
        default=None, ge=0, lt=1, description="In place of `test`: a share of the rows."
    )
    learner: LearnerSpec
    seed: Seed = 0

    @model_validator(mode="after")
    def _one_source_of_e_out(self) -> Self:
        if self.test is not None and self.holdout:
            raise Refusal(
                "test_and_holdout", "Give test points or a hold-out, not both.", loc=("holdout",)
            )
        return self


class Points:
    """The arrays of a `PointsRequest`, split as `train` splits them."""

    def __init__(self, request: PointsRequest) -> None:
        self._request = request
        self.classes: list[Label] = []
        self.notes: list[Note] = []
        if request.learner.task != "regression":
            self.classes, self.notes = find_classes(request.y, request.classes)
            require_class_count(request.learner, len(self.classes))
        X = to_inputs(request.X)
        y = to_targets(request.y, self.classes, len(X))
        self.X, self.y, self.X_test, self.y_test = X, y, X[:0], y[:0]
        self._kept: Ints | None = None
        self._held: Ints | None = None
        if request.test is not None:
            self.X_test = to_inputs(request.test.X, ("test", "X"), inputs=X.shape[1])
            self.y_test = to_targets(request.test.y, self.classes, len(self.X_test), ("test", "y"))
        elif request.holdout:
            kept, held = self._kept, self._held = hold_out(
                self.strata, request.holdout, request.seed
            )
            self.X, self.y, self.X_test, self.y_test = X[kept], y[kept], X[held], y[held]

    @property
    def strata(self) -> Ints:
        return self.y if self.classes else np.zeros(len(self.y), np.int64)

    def problem(self, features: Features, budget: Budget) -> Problem:
        learner, classes = self._request.learner, len(self.classes)
        points, tests = len(self.X), len(self.X_test)
        require_memory(problem_memory(learner, classes, points, tests, len(features.terms)), LOWER)
        reading = (points + tests) * (features.inputs + 1) * cost.NUMBER
        budget.charge(reading + features.work(points + tests), LOWER)
        test_field = ("test", "X") if self._held is None else ("X",)
        Z = checked(features, self.X, self._kept)
        Z_test = checked(features, self.X_test, self._held, test_field)
        return Problem(learner, classes, self._request.seed, Z, self.y, Z_test, self.y_test)
