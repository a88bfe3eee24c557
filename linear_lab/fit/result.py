"""What a fit takes, and what it gives."""

from typing import NamedTuple

import numpy as np

from linear_lab.arrays import Floats, Ints
from linear_lab.fit.engine import Engine
from linear_lab.fit.learners.base import Learner
from linear_lab.fit.loop import STOPS, Run, Stop
from linear_lab.messages import Location, Refusal
from linear_lab.model.features import Features
from linear_lab.model.hypothesis import Hypothesis, Rule, Targets

Errors = dict[str, float]


class Points(NamedTuple):
    """`y` holds class numbers from 0, some of which may have no points, or else values."""

    X: Floats
    y: Targets
    classes: int = 0  # 0 for values
    rows: Ints | None = None  # their places among the user's rows, if they are only some of those
    field: Location = ("X",)  # where the user gave them, for a refusal

    @property
    def numbers(self) -> Ints:
        return np.arange(len(self.y)) if self.rows is None else self.rows

    @property
    def strata(self) -> Ints:
        """Groups that a split should keep in proportion."""
        return self.y if self.classes else np.zeros(len(self.y), np.int64)

    def only(self, positions: Ints) -> "Points":
        X, y = self.X.take(positions, axis=0), self.y[positions]
        return Points(X, y, self.classes, self.numbers[positions], self.field)

    def without(self, positions: Ints) -> "Points":
        is_kept = np.ones(len(self.y), bool)
        is_kept[positions] = False
        return self.only(np.flatnonzero(is_kept))

    def transformed(self, features: Features, engine: Engine) -> Floats:
        """Z. A term that is undefined at one of the points is refused."""
        try:
            return engine.transform(features, self.X, self.rows)
        except Refusal as refusal:
            raise refusal.at(*self.field) from None


class Result(NamedTuple):
    learner: Learner
    points: Points
    features: Features
    Z: Floats
    rule: Rule
    runs: list[Run]  # one, or for OVA and OVO one for each row of weights
    is_off_scale: bool
    engine: Engine

    @property
    def hypothesis(self) -> Hypothesis:
        return Hypothesis(self.features, self.rule)

    @property
    def steps(self) -> int:
        return sum(run.steps for run in self.runs)

    @property
    def epochs(self) -> float | None:
        """The most of any run."""
        return max((run.epochs for run in self.runs if run.epochs is not None), default=None)

    @property
    def stopped(self) -> Stop:
        """The worst of the runs' reasons."""
        return max((run.stopped for run in self.runs), key=STOPS.index)

    @property
    def is_scaled(self) -> bool:
        """Whether the steps were taken on scaled inputs."""
        return any(run.is_scaled for run in self.runs)

    def e_in(self) -> Errors:
        return self.rule.errors(self.rule.scores(self.Z), self.points.y)

    def errors_on(self, points: Points | None) -> Errors:
        """Empty without points."""
        if points is None:
            return {}
        Z = points.transformed(self.features, self.engine)
        return self.rule.errors(self.rule.scores(Z), points.y)
