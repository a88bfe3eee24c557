"""The record of a learner: what it says about itself, and what it can do."""

from abc import abstractmethod
from typing import Annotated, Any, ClassVar, Literal, NamedTuple

from pydantic import Field, model_validator

from app.kernels.hypothesis import CompiledRule
from app.schema import Number, Spec
from app.training.fit import Fit, Recording, TrainedModel
from app.work import memory
from app.work.budget import Budget
from linear_lab.arrays import Floats
from linear_lab.messages import Refusal
from linear_lab.model.hypothesis import Kind, Measure, Targets, signs_of
from linear_lab.recipes import Recipe

Task = Literal["regression", "binary", "multiclass"]
WeightDecay = Annotated[
    Number, Field(ge=0, le=1e300, description="λ: minimise E_in + (λ/N) w·w, with w₀ included.")
]

_X = [[0.5, 0.6], [0.8, 0.1], [-0.6, 0.4], [-0.3, 0.8], [-0.4, -0.7], [0.2, -0.5]]
TWO_CLASSES = {"X": _X, "y": [1, 1, -1, 1, -1, -1]}
THREE_CLASSES = {"X": _X, "y": ["a", "a", "b", "b", "c", "c"]}

# Each learner states these itself. Inheriting one would quietly make it pass for another learner.
FACTS = ("title", "task", "kind", "error", "example")


class Attempt(NamedTuple):
    """What one run of an algorithm is given, besides its points."""

    budget: Budget
    max_work: float
    seed: int
    start: Floats | None
    frames: Recording
    rounding: float = 0.0


class Learner(Spec):
    """Its fields are the learner's options, with their defaults."""

    model: str

    title: ClassVar[str]
    task: ClassVar[Task]
    kind: ClassVar[Kind]  # of the hypothesis that it gives
    error: ClassVar[Measure | None]  # the one that it works on; None if that is its base's
    example: ClassVar[dict[str, Any]]  # a body for its route
    main_options: ClassVar[tuple[str, ...]] = ()  # those that the page shows unfolded
    # Defaults that depend on an option: {option: {value: {other option: its default there}}}
    variants: ClassVar[dict[str, dict[str, dict[str, Any]]]] = {}
    keeps_best: ClassVar[bool] = False  # whether each step also gives the best w so far

    @model_validator(mode="before")
    @classmethod
    def _from_request(cls, given: Any) -> Any:
        """Programs may give a request to `train` where a learner is due."""
        return getattr(given, "options", given)

    @abstractmethod
    def recipe(self, seed: int) -> Recipe:
        """The same training in the course's own functions."""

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
        frames: Recording = 0,
        rounding: float = 0.0,
    ) -> TrainedModel:
        """Train on class numbers from 0, some of which may have no points, or on values.

        The work is spent from `budget`. `start`, shaped like `Rule.weights`, overrules `init`.
        `frames` says which steps of each fit to record. `rounding` is `rounding_in` Z's features.
        """

    @abstractmethod
    def least_work(self, points: int, terms: int, classes: int = 2) -> float:
        """The work that cannot be avoided: a closed form, or the first step."""

    def memory(self, points: int, terms: int, classes: int = 2) -> float:
        """Bytes needed beside Z."""
        return memory.fitting(points)

    def rows(self, classes: int) -> int:
        """How many rows of weights it learns."""
        return 1

    @property
    def traced_error(self) -> Measure | None:
        return self.error


class Single(Learner):
    """A learner of one weight vector."""

    @abstractmethod
    def solve(self, Z: Floats, y: Floats, attempt: Attempt) -> Fit:
        """Train on ±1, or on values, and spend the work."""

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
        targets = y if self.task == "regression" else signs_of(y)
        first = None if start is None else start[0]
        fit = self.solve(Z, targets, Attempt(budget, budget.left, seed, first, frames, rounding))
        return TrainedModel(CompiledRule(self.kind, fit.weights[None]), [fit])


def require_class_count(learner: Learner, classes: int) -> None:
    if learner.task == "binary" and classes > 2:
        raise Refusal(
            "binary_model",
            f"This model separates two classes, and there are {classes}. "
            "Use ova or ovo with it as the base, or multinomial.",
            loc=("y",),
            count=classes,
        )
