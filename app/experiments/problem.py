"""A learning problem as arrays, and training on it as `train` does."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Protocol, TypeVar

import numpy as np
from pydantic import Field

from app.experiments.summary import Errors
from app.training.fit import TrainedModel
from app.training.learners import Learner, LearnerSpec, require_class_count
from app.training.points import (
    ClassList,
    Label,
    LabelsOrValues,
    find_classes,
    to_inputs,
)
from app.training.split import SplitRequest
from app.work import cost, memory
from app.work.budget import Budget
from linear_lab.analysis.span import rounding_in
from linear_lab.arrays import Floats, Ints
from linear_lab.messages import Note, Refusal
from linear_lab.model.features import Features
from linear_lab.model.hypothesis import Targets

LOWER = "Use fewer points, test points or terms, or a quicker model."


@dataclass(frozen=True)
class AssessedModel:
    """`e_out` is empty without test points."""

    fitted: TrainedModel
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
    rounding: float = 0.0  # `rounding_in` its features

    def solve(self, budget: Budget, start: Floats | None = None) -> AssessedModel:
        budget.spend(_scoring_work(self.learner, self.classes, *self._size))
        try:
            fitted = self.learner.fit(
                self.Z, self.y, budget,
                classes=self.classes, seed=self.seed, start=start, rounding=self.rounding,
            )  # fmt: skip
        except Refusal as refusal:
            raise refusal.at("learner") from None
        return self.assess(fitted)

    def assess(self, fitted: TrainedModel) -> AssessedModel:
        rule = fitted.rule
        e_out = rule.errors(rule.scores(self.Z_test), self.y_test) if len(self.y_test) else {}
        return AssessedModel(fitted, rule.errors(rule.scores(self.Z), self.y), e_out)

    def on_terms(self, columns: Ints) -> "Problem":
        Z, Z_test = self.Z.take(columns, axis=1), self.Z_test.take(columns, axis=1)
        return replace(self, Z=Z, Z_test=Z_test)

    def validating_on(self, rows: Ints) -> "Problem":
        """The same problem, with the given rows taken out of training and used as the test rows."""
        Z, y = np.delete(self.Z, rows, axis=0), np.delete(self.y, rows)
        return replace(self, Z=Z, y=y, Z_test=self.Z[rows], y_test=self.y[rows])

    def without_test(self) -> "Problem":
        return replace(self, Z_test=self.Z_test[:0], y_test=self.y_test[:0])

    @property
    def _size(self) -> tuple[int, int, int]:
        return len(self.y), len(self.y_test), self.Z.shape[1]


def _scoring_work(learner: Learner, classes: int, points: int, tests: int, terms: int) -> float:
    return cost.assessing(points + tests, terms, learner.rows(classes))


def solving_work(learner: Learner, classes: int, points: int, tests: int, terms: int) -> float:
    """The least work that `Problem.solve` can take."""
    scoring = _scoring_work(learner, classes, points, tests, terms)
    return scoring + learner.least_work(points, terms, classes)


def problem_memory(learner: Learner, classes: int, points: int, tests: int, terms: int) -> float:
    arrays = memory.experiment(points + tests, terms, learner.rows(classes))
    return arrays + learner.memory(points, terms, classes)


def main_measure(learner: Learner) -> str:
    """The error by which hypotheses are compared."""
    return "squared" if learner.task == "regression" else "zero_one"


class Cuttable(Protocol):
    @property
    def was_cut(self) -> bool: ...


Run = TypeVar("Run", bound=Cuttable)


def whole_runs(runs: Iterable[Run]) -> Iterator[Run]:
    """Yield runs until the work limit cuts one short. That run is dropped: it would bias the means.

    The very first run is kept even if it was cut short, or the answer would be empty.
    """
    for index, run in enumerate(runs):
        if index == 0 or not run.was_cut:
            yield run
        if run.was_cut:
            return


class PointsRequest(SplitRequest):
    """An experiment on given points."""

    y: LabelsOrValues
    classes: ClassList | None = Field(default=None, description="Their order; sorted by default.")
    learner: LearnerSpec


class GivenPoints:
    """The arrays of a `PointsRequest`."""

    def __init__(self, request: PointsRequest, budget: Budget | None = None) -> None:
        self._request = request
        self.classes: list[Label] = []
        self.notes: list[Note] = []
        if request.learner.task != "regression":
            self.classes, self.notes = find_classes(request.y, request.classes)
            require_class_count(request.learner, len(self.classes))
        self.split = request.split(to_inputs(request.X), self.classes, budget)
        self.X, self.y, self.y_test = self.split.X, self.split.y, self.split.y_test

    @property
    def rows_of_weights(self) -> int:
        return self._request.learner.rows(len(self.classes))

    def problem(self, features: Features, budget: Budget, more_memory: float = 0) -> Problem:
        learner, classes = self._request.learner, len(self.classes)
        points, tests = len(self.y), len(self.y_test)
        size = problem_memory(learner, classes, points, tests, len(features.terms))
        budget.require_memory(size + more_memory, LOWER)
        reading = cost.numbers((points + tests) * (features.inputs + 1))
        budget.charge(reading + cost.transform(features, points + tests), LOWER)
        Z, Z_test = self.split.training_rows(features), self.split.test_rows(features)
        rows = Z, self.y, Z_test, self.y_test
        return Problem(learner, classes, self._request.seed, *rows, rounding_in(features))
