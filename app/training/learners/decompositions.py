"""OVA and OVO over any binary learner."""

from abc import abstractmethod
from collections.abc import Iterator
from typing import Annotated, Literal

import numpy as np
from pydantic import Discriminator

from app.learn.fit import Fit
from app.learn.hypothesis import Rule, Targets
from app.learn.multiclass import Subproblem, all_pairs, one_versus_all, one_versus_one
from app.training.learners.base import Fitted, Learner
from app.training.learners.closed_form import RegressionClassifier
from app.training.learners.iterative import Logistic, Pla, Pocket
from app.work import cost
from app.work.budget import Budget
from linear_lab.arrays import Floats, Ints
from linear_lab.messages import Refusal

BinaryLearner = Annotated[RegressionClassifier | Pla | Pocket | Logistic, Discriminator("model")]


class Decomposition(Learner):
    """Many classes, as several problems for any binary learner."""

    task = "multiclass"
    base: BinaryLearner = Logistic()

    @abstractmethod
    def subproblems(self, y: Ints, classes: int) -> Iterator[Subproblem]: ...

    @abstractmethod
    def rule(self, weights: Floats, classes: int) -> Rule: ...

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
        rows, fits = self.rows(classes), []
        for row, part in enumerate(self.subproblems(y, classes)):
            if not len(part.signs):
                fits.append(Fit(np.zeros(Z.shape[1]), 0, "closed_form", 0.0))
                continue
            # Each problem gets an equal share of what is left, so that none goes untrained.
            work = budget.allowance(1 / (rows - row))
            first = None if start is None else start[row]
            try:
                fits.append(self.base.solve(part.select(Z), part.signs, work, seed, first, frames))
            except Refusal as refusal:
                raise refusal.at("base") from None
            budget.spend(fits[-1].work + 20 * cost.CALL)
        return Fitted(self.rule(np.array([fit.weights for fit in fits]), classes), fits)


class Ova(Decomposition):
    """One versus all: the largest score wins (soft), or the only positive one (hard)."""

    model: Literal["ova"] = "ova"
    decision: Literal["soft", "hard"] = "soft"

    def subproblems(self, y: Ints, classes: int) -> Iterator[Subproblem]:
        return one_versus_all(y, classes)

    def rule(self, weights: Floats, classes: int) -> Rule:
        if self.decision == "hard":
            return Rule("ova-hard", weights, classes)
        return Rule("ova-soft", weights, classes, probabilistic=self.base.kind == "logistic")

    def least_work(self, points: int, terms: int, classes: int = 2) -> float:
        return classes * self.base.least_work(points, terms)

    def rows(self, classes: int) -> int:
        return classes


class Ovo(Decomposition):
    """One versus one: most votes wins, and a tie goes to the largest summed score."""

    model: Literal["ovo"] = "ovo"

    def subproblems(self, y: Ints, classes: int) -> Iterator[Subproblem]:
        return one_versus_one(y, classes)

    def rule(self, weights: Floats, classes: int) -> Rule:
        return Rule("ovo", weights, classes, np.array(all_pairs(classes)))

    def least_work(self, points: int, terms: int, classes: int = 2) -> float:
        pair = self.base.least_work(2 * points // classes + 1, terms)
        return self.rows(classes) * (pair + 20 * cost.CALL + 4 * points * cost.MULTIPLY)

    def memory(self, points: int, terms: int, classes: int = 2) -> float:
        return points * (64 + 8 * terms)

    def rows(self, classes: int) -> int:
        return classes * (classes - 1) // 2
