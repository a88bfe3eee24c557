"""How a fit's arithmetic is done."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from linear_lab.arrays import Floats, Ints, Labels
from linear_lab.course.weight_decay import decayed_error
from linear_lab.fit.least_squares import least_squares
from linear_lab.fit.loop import CourseSteps, Run, Stepper
from linear_lab.model.extent import Extent
from linear_lab.model.features import Features
from linear_lab.model.hypothesis import Rule

if TYPE_CHECKING:
    from linear_lab.fit.learners.base import Stepwise
    from linear_lab.fit.learners.descents import Descent


class Engine:
    """This one runs the course's own functions, for as long as they take.

    A subclass may do the same sums sooner, or count them, but never other sums.
    """

    rule_type = Rule

    def extent(self, X: Floats) -> Extent:
        return Extent.of(X)

    def transform(self, features: Features, X: Floats, rows: Ints | None = None) -> Floats:
        return features.checked(X, rows)

    def least_squares(self, Z: Floats, y: Labels, decay: float = 0, rounding: float = 0) -> Run:
        return least_squares(Z, y, decay, rounding)

    def stepper(self, learner: "Stepwise", Z: Floats, y: Labels, w: Floats, seed: int) -> Stepper:
        return CourseSteps(learner.states(Z, y, w, seed), learner.first_state(w), len(Z))

    def error(self, descent: "Descent", Z: Floats, y: Labels, w: Floats) -> float:
        """What the descent minimises: E_in, with any weight decay."""
        return float(decayed_error(descent.objective.error, descent.weight_decay)(Z, y, w))

    def gap(self, descent: "Descent", Z: Floats, y: Labels, w: Floats) -> float | None:
        """How far `error` is above its minimum, if an engine can prove one at little cost."""
        return None

    def count_factoring(self, Z: Floats) -> None:
        """To choose its steps, a descent is about to factor a copy of Z."""

    def count_gradients(self, Z: Floats, count: int) -> None:
        """To choose its steps, a descent is about to take so many gradients in plain numpy."""

    def in_turn(self, problems: int) -> Iterable[int]:
        """The numbers of OVA's or OVO's problems, each as its training begins."""
        return range(problems)

    def for_checks(self, points: int, weights: int) -> "Engine":
        """The engine for a side question of this size, such as whether the points are separable."""
        return self


def is_small(points: int, weights: int) -> bool:
    """Whether a side question of this size is answered within a second or so."""
    return (points + weights) * (weights**2 + 100) <= 6e7
