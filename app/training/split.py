"""A request's points as arrays: those for training, for validation and for testing."""

from typing import Annotated, Any, NamedTuple, Self

from pydantic import Field, model_validator

from app.schema import LIMITS, WHOLE, Number, Seed, Spec, items, whole
from app.training.named_test import NamedTest, Test
from app.training.points import Inputs, Label, find_classes, to_inputs, to_targets
from app.work.budget import Budget
from linear_lab.arrays import Floats, Ints
from linear_lab.fit import Points
from linear_lab.fit.holdout import hold_out, set_aside
from linear_lab.fit.learners.base import Learner
from linear_lab.fit.validation import ValidationSpec, notes_on_parts
from linear_lab.messages import Location, Note, Refusal

RowNumber = Annotated[int, whole(0, LIMITS.max_points - 1), WHOLE]


class Split(NamedTuple):
    X: Floats  # all of the request's rows
    classes: list[Label]
    whole: Points  # all but the test rows
    test: Points | None
    parts: list[Ints]  # positions in `whole` to validate on: none, one list, or one for each fold
    notes: list[Note]

    @property
    def size(self) -> int:
        return len(self.whole.y) + (len(self.test.y) if self.test else 0)

    @property
    def folds(self) -> list[Ints]:
        return self.parts if len(self.parts) > 1 else []

    @property
    def validation(self) -> Points | None:
        """The rows that the reported hypothesis is not trained on. With folds there are none."""
        return self.whole.only(self.parts[0]) if len(self.parts) == 1 else None

    @property
    def training(self) -> Points:
        return self.whole.without(self.parts[0]) if len(self.parts) == 1 else self.whole


class SplitRequest(Spec):
    X: Inputs = Field(description="N rows of d numbers; a flat list means d = 1.")
    y: list[Any]
    test: Test | None = Field(
        default=None, description="Points, or a sample's test points. They are scored as `e_out`."
    )
    holdout: Number | None = Field(
        default=None,
        ge=0,
        lt=1,
        description="In place of `test`: a share of the rows, drawn by `seed` within each class.",
    )
    held_out: Annotated[list[RowNumber], items(1, LIMITS.max_points)] | None = Field(
        default=None, description="In place of `test` or `holdout`: these very rows, from 0."
    )
    seed: Seed = Field(default=0, description="Fixes every random choice.")

    @model_validator(mode="after")
    def _one_source_of_e_out(self) -> Self:
        if sum(map(bool, (self.test, self.holdout, self.held_out))) > 1:
            raise Refusal(
                "test_and_holdout", "Give test points or a hold-out, not both.", loc=("holdout",)
            )
        return self

    def split(self, learner: Learner, validation: ValidationSpec | None, budget: Budget) -> Split:
        """Test rows are set aside first."""
        X, order = to_inputs(self.X), vars(self).get("classes")
        classes, notes = ([], []) if learner.task == "regression" else find_classes(self.y, order)
        require_class_count(learner, len(classes))
        points, test = Points(X, to_targets(self.y, classes, len(X)), len(classes)), None
        if self.holdout:
            points, test = map(points.only, hold_out(points.strata, self.holdout, self.seed))
        elif self.held_out:
            points, test = map(points.only, set_aside(points.strata, self.held_out))
        elif isinstance(self.test, NamedTest):
            test = Points(*self.test.points(X.shape[1], classes, budget), field=("test", "X"))
        elif self.test:
            X_test = to_inputs(self.test.X, ("test", "X"), inputs=X.shape[1])
            y_test = to_targets(self.test.y, classes, len(X_test), ("test", "y"))
            test = Points(X_test, y_test, field=("test", "X"))
        parts = validation.parts(points.strata, self.seed) if validation else []
        if classes and validation and not (validation.share or validation.shuffle):
            notes += notes_on_parts(points.y, parts, classes)
        return Split(X, classes, points, test, parts, notes)


def require_class_count(learner: Learner, classes: int, loc: Location = ("y",)) -> None:
    if learner.task == "binary" and classes > 2:
        raise Refusal(
            "binary_model",
            f"This model separates two classes, and there are {classes}. "
            "Use ova or ovo with it as the base, or multinomial.",
            loc=loc,
            count=classes,
        )
