"""OVA and OVO over any two-class learner."""

from collections.abc import Callable, Iterator
from typing import Any, ClassVar, Literal, Self

import numpy as np
from pydantic import Field

from linear_lab import course
from linear_lab.arrays import Floats, Ints
from linear_lab.course.multiclass import Problem
from linear_lab.fit.engine import Engine
from linear_lab.fit.learners.base import THREE_CLASSES, Context, Learner, Stepwise
from linear_lab.fit.learners.descents import Logistic
from linear_lab.fit.loop import Run
from linear_lab.messages import Refusal
from linear_lab.model.hypothesis import Rule, Targets


class Decomposition(Learner):
    """Many classes, as several problems for a two-class learner."""

    base: Stepwise = Field(default=Logistic(), description="Any two-class model, with its options.")
    cut: ClassVar[Callable[[Ints, int], Iterator[Problem]]]

    @property
    def solver(self) -> Stepwise:
        return self.base

    def problems(self, y: Targets, classes: int) -> Iterator[Problem]:
        return type(self).cut(y, classes)

    def with_options(self, **options: Any) -> Self:
        return self.model_copy(update={"base": self.base.with_options(**options)})

    def fit(
        self, Z: Floats, y: Targets, context: Context, start: Floats | None = None
    ) -> list[Run]:
        turns, runs = context.engine.in_turn(self.rows(context.classes)), []
        for k, (rows, signs) in zip(turns, self.problems(y, context.classes), strict=True):
            part = Z[rows] if isinstance(rows, slice) else Z.take(rows, axis=0)  # take is quicker
            w = None if start is None else start[k]
            try:
                # Validation can take all the rows of one of OVO's pairs.
                run = self.base.solve(part, signs, context, w) if len(part) else Run(0 * Z[0])
            except Refusal as refusal:
                raise refusal.at("base") from None
            runs.append(run)
        return runs


class Ova(Decomposition):
    """One versus all: the largest score wins (soft), or the only positive one (hard)."""

    model: Literal["ova"] = "ova"
    decision: Literal["soft", "hard"] = "soft"
    title = "One versus all"
    task, kind, error = "multiclass", "ova-soft", None
    example = THREE_CLASSES | {"base": {"model": "pla"}, "decision": "hard"}
    main_options = ("base", "decision")
    cut = course.one_versus_all

    def rule(self, weights: Floats, classes: int, engine: Engine) -> Rule:
        if self.decision == "hard":
            return engine.rule_type("ova-hard", weights, classes)
        is_logistic = self.base.kind == "logistic"
        return engine.rule_type(self.kind, weights, classes, probabilistic=is_logistic)


class Ovo(Decomposition):
    """One versus one: most votes wins, and a tie goes to the largest summed score."""

    model: Literal["ovo"] = "ovo"
    title = "One versus one"
    task, kind, error = "multiclass", "ovo", None
    example = THREE_CLASSES | {"base": {"model": "regression-classifier"}}
    main_options = ("base",)
    cut = course.one_versus_one

    def rows(self, classes: int) -> int:
        return classes * (classes - 1) // 2

    def rule(self, weights: Floats, classes: int, engine: Engine) -> Rule:
        return engine.rule_type(self.kind, weights, classes, np.array(course.all_pairs(classes)))
