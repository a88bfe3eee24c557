"""What every learner's spec can do: fit arrays within a budget, and say what that takes."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from app.learn.fit import STOPS, Fit, Stop
from app.learn.hypothesis import Kind, Rule, Targets
from app.learn.multiclass import signs_of
from app.schema import Number, Spec
from app.work.budget import Budget
from linear_lab.arrays import Floats
from linear_lab.messages import Refusal

Task = Literal["regression", "binary", "multiclass"]
WeightDecay = Annotated[
    Number, Field(ge=0, le=1e300, description="λ: minimise E_in + (λ/N) w·w, with w₀ included.")
]


@dataclass(frozen=True)
class Fitted:
    rule: Rule
    fits: list[Fit]  # one, or for OVA and OVO one per row of weights

    @property
    def steps(self) -> int:
        return sum(fit.steps for fit in self.fits)

    @property
    def stopped(self) -> Stop:
        return max((fit.stopped for fit in self.fits), key=STOPS.index)


class Learner(Spec):
    task: ClassVar[Task]

    @abstractmethod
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
        """Train on class numbers from 0, some of which may have no points, or on values.

        The work is spent from `budget`. `start`, shaped like `Rule.weights`, overrules `init`.
        `frames` is the most steps to record for each fit: 0, or at least 2.
        """

    @abstractmethod
    def least_work(self, points: int, terms: int, classes: int = 2) -> float:
        """The work that cannot be avoided: a closed form, or the first step."""

    def memory(self, points: int, terms: int, classes: int = 2) -> float:
        """Bytes needed beside Z."""
        return 64 * points

    def rows(self, classes: int) -> int:
        """How many rows of weights it learns."""
        return 1


class Single(Learner):
    """A learner of one weight vector."""

    task: ClassVar[Task] = "binary"
    kind: ClassVar[Kind] = "sign"

    @abstractmethod
    def solve(
        self, Z: Floats, y: Floats, work: float, seed: int, start: Floats | None, frames: int
    ) -> Fit:
        """Train on ±1, or on values, using about `work` at most."""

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
        targets = y if self.task == "regression" else signs_of(y)
        first = None if start is None else start[0]
        fit = self.solve(Z, targets, budget.allowance(), seed, first, frames)
        budget.spend(fit.work)
        return Fitted(Rule(self.kind, fit.weights[None]), [fit])


def require_class_count(learner: Learner, classes: int) -> None:
    if learner.task == "binary" and classes > 2:
        raise Refusal(
            "binary_model",
            f"This model separates two classes, and there are {classes}. "
            "Use ova or ovo with it as the base, or multinomial.",
            loc=("y",),
            count=classes,
        )
