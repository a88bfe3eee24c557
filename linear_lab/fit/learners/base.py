"""What a learner says about itself, and what it can do."""

from abc import abstractmethod
from collections.abc import Iterator
from typing import Annotated, Any, ClassVar, Literal, NamedTuple, Self

import numpy as np
from pydantic import Field

from linear_lab import course
from linear_lab.arrays import Floats, Labels
from linear_lab.course.multiclass import Problem
from linear_lab.fit.algorithms import Partial
from linear_lab.fit.engine import Engine
from linear_lab.fit.loop import Run, take_steps, usable, weight_limit
from linear_lab.fit.recorder import Recording
from linear_lab.messages import Refusal
from linear_lab.model.hypothesis import Kind, Measure, Rule, Targets, signs_of
from linear_lab.schema import WHOLE, Number, Spec

Task = Literal["regression", "binary", "multiclass"]
Rate = Annotated[Number, Field(gt=0)]

_X = [[0.5, 0.6], [0.8, 0.1], [-0.6, 0.4], [-0.3, 0.8], [-0.4, -0.7], [0.2, -0.5]]
TWO_CLASSES = {"X": _X, "y": [1, 1, -1, 1, -1, -1]}
THREE_CLASSES = {"X": _X, "y": ["a", "a", "b", "b", "c", "c"]}


class Context(NamedTuple):
    """What every run of one fit shares, besides the points."""

    engine: Engine
    classes: int = 2
    seed: int = 0
    frames: Recording = 0
    rounding: float = 0.0  # how far Z's columns may be off, as a share of their length
    scaling: Floats | None = None  # if Z is scaled, the A for which the user's w is A v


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

    @abstractmethod
    def fit(
        self, Z: Floats, y: Targets, context: Context, start: Floats | None = None
    ) -> list[Run]:
        """A run for each of `problems`. `start` is shaped like `Rule.weights`."""

    @property
    @abstractmethod
    def solver(self) -> "Stepwise":
        """The learner that takes the steps: this one, or the base of OVA and OVO."""

    def problems(self, y: Targets, classes: int) -> Iterator[Problem]:
        """The rows that each run sees, and their labels as the course has them."""
        yield slice(None), signs_of(y) if self.task == "binary" else y

    def rows(self, classes: int) -> int:
        """How many rows of weights it learns."""
        return classes if self.task == "multiclass" else 1

    def rule(self, weights: Floats, classes: int, engine: Engine) -> Rule:
        """From each run's weights."""
        return engine.rule_type(self.kind, weights.reshape(-1, weights.shape[-1]), max(classes, 2))

    def with_options(self, **options: Any) -> Self:
        """A copy in which `solver` has these options. They are not checked."""
        return self.model_copy(update=options)


class Stepwise(Learner):
    """A learner that improves w step by step."""

    max_steps: Annotated[int, Field(ge=0, strict=True), WHOLE] = Field(
        default=1000, description="Updates of w. For sgd it counts steps, not epochs."
    )
    init: Literal["zero", "regression"] | list[Number] | list[list[Number]] = Field(
        default="zero",
        description="Zero, w_LIN, or one weight for each term. multinomial may have a row a class.",
    )

    keeps_best: ClassVar[bool] = False  # whether its state holds the best w so far, after w

    @abstractmethod
    def algorithm(self, seed: int) -> Partial:
        """The course's generator of steps, with this learner's options: `(Z, y, w)` runs it."""

    @property
    def solver(self) -> "Stepwise":
        return self

    @property
    def takes_steps(self) -> bool:
        return True

    @property
    def chooses_steps(self) -> bool:
        """Whether the user has left the size of its steps to us."""
        return False

    @property
    def is_plain_least_squares(self) -> bool:
        return False

    def fit(
        self, Z: Floats, y: Targets, context: Context, start: Floats | None = None
    ) -> list[Run]:
        ((_, labels),) = self.problems(y, context.classes)
        w = start if start is None or self.task == "multiclass" else start.ravel()
        return [self.solve(Z, labels, context, w)]

    def solve(self, Z: Floats, y: Labels, context: Context, w: Floats | None = None) -> Run:
        """One run, on labels as the course has them. It begins at `w`, or else at `init`."""
        w = self.first_weights(Z, y, context) if w is None else w
        if not len(usable(w.reshape(1, -1), limit := weight_limit(Z))):
            message = "The starting weights are too large to compute with. Use smaller ones."
            raise Refusal("init_too_large", message, loc=("init",))
        stepper = context.engine.stepper(self, Z, y, w, context.seed)
        return take_steps(stepper, w, self.max_steps, limit, context.frames)

    def first_state(self, w: Floats) -> Floats:
        return np.tile(w.ravel(), 1 + self.keeps_best)

    def states(self, Z: Floats, y: Labels, w: Floats, seed: int) -> Iterator[Floats]:
        """The state after each step, by the course's own functions."""
        states: Iterator[Floats] = iter(self.algorithm(seed)(Z, y, w.copy()))
        return states

    def first_weights(self, Z: Floats, y: Labels, context: Context) -> Floats:
        rows, terms = self.rows(context.classes), Z.shape[1]
        has_rows = self.task == "multiclass"
        if self.init == "zero":
            W = np.zeros((rows, terms))
        elif self.init == "regression":
            targets = [signs for _, signs in course.one_versus_all(y, rows)] if has_rows else [y]
            W = np.array([context.engine.least_squares(Z, each).weights for each in targets])
        else:
            given: list[Any] = self.init
            given = given if given and isinstance(given[0], list) else [given] * rows
            if len(given) != rows or any(len(row) != terms for row in given):
                raise Refusal(
                    "init_length",
                    f"The starting weights need one number for each of the {terms} terms"
                    + (f", in {rows} rows." if rows > 1 else "."),
                    loc=("init",),
                    terms=terms,
                )
            W = np.array(given, np.float64)
        return W if has_rows else W[0]
