"""OVA and OVO over any binary learner."""

from abc import abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import ClassVar, Literal

import numpy as np

from app.kernels.hypothesis import CompiledRule
from app.training.fit import Fit, Recording, TrainedModel
from app.training.learners.binary import BinaryLearner
from app.training.learners.descents import Logistic
from app.training.learners.record import THREE_CLASSES, Attempt, Learner
from app.work import cost, memory
from app.work.budget import Budget
from linear_lab import course
from linear_lab.arrays import Floats, Ints
from linear_lab.course.multiclass import Problem, all_pairs
from linear_lab.messages import Refusal
from linear_lab.model.hypothesis import Rule, Targets
from linear_lab.recipes import Recipe


class Decomposition(Learner):
    """Many classes, as several problems for any binary learner."""

    base: BinaryLearner = Logistic()
    problems: ClassVar[Callable[[Ints, int], Iterator[Problem]]]

    @abstractmethod
    def rule(self, weights: Floats, classes: int) -> Rule: ...

    def subproblems(self, y: Ints, classes: int) -> Iterator[Problem]:
        return type(self).problems(y, classes)

    def recipe(self, seed: int) -> Recipe:
        kind = self.rule(np.empty((0, 0)), 2).kind
        return replace(self.base.recipe(seed), kind=kind, problems=type(self).problems)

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
        count, fits = self.rows(classes), []
        for k, (rows, signs) in enumerate(self.subproblems(y, classes)):
            if not len(signs):
                fits.append(Fit(np.zeros(Z.shape[1]), 0, "closed_form", 0.0))
                continue
            # Each problem gets an equal share of what is left, so that none goes untrained.
            share, first = budget.left / (count - k), None if start is None else start[k]
            attempt = Attempt(budget, share, seed, first, frames, rounding)
            part = Z[rows] if isinstance(rows, slice) else Z.take(rows, axis=0)  # take is quicker
            try:
                fits.append(self.base.solve(part, signs, attempt))
            except Refusal as refusal:
                raise refusal.at("base") from None
            budget.spend(cost.SUBPROBLEM)
        return TrainedModel(self.rule(np.array([fit.weights for fit in fits]), classes), fits)


class Ova(Decomposition):
    """One versus all: the largest score wins (soft), or the only positive one (hard)."""

    model: Literal["ova"] = "ova"
    decision: Literal["soft", "hard"] = "soft"
    title = "One versus all"
    task, kind, error = "multiclass", "ova-soft", None
    example = THREE_CLASSES | {"base": {"model": "pla"}, "decision": "hard"}
    main_options = ("base", "decision")
    problems = course.one_versus_all

    def rule(self, weights: Floats, classes: int) -> Rule:
        if self.decision == "hard":
            return CompiledRule("ova-hard", weights, classes)
        return CompiledRule(self.kind, weights, classes, probabilistic=self.base.kind == "logistic")

    def least_work(self, points: int, terms: int, classes: int = 2) -> float:
        return classes * self.base.least_work(points, terms)

    def rows(self, classes: int) -> int:
        return classes


class Ovo(Decomposition):
    """One versus one: most votes wins, and a tie goes to the largest summed score."""

    model: Literal["ovo"] = "ovo"
    title = "One versus one"
    task, kind, error = "multiclass", "ovo", None
    example = THREE_CLASSES | {"base": {"model": "regression-classifier"}}
    main_options = ("base",)
    problems = course.one_versus_one

    def rule(self, weights: Floats, classes: int) -> Rule:
        return CompiledRule(self.kind, weights, classes, np.array(all_pairs(classes)))

    def least_work(self, points: int, terms: int, classes: int = 2) -> float:
        pair = self.base.least_work(2 * points // classes + 1, terms)
        return self.rows(classes) * (pair + cost.choosing_a_pair(points))

    def memory(self, points: int, terms: int, classes: int = 2) -> float:
        return memory.fitting(points, copied_terms=terms)

    def rows(self, classes: int) -> int:
        return classes * (classes - 1) // 2


def base_of(learner: Learner) -> Learner:
    """The learner that takes the steps."""
    return learner.base if isinstance(learner, Decomposition) else learner
