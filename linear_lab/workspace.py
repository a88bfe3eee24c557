"""Saved workspaces, and what each asks to have trained.

This mirrors the page's state/read-workspace.js and state/request.js, for what decides a result.
"""

from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, StrictBool, ValidationError, model_validator
from pydantic_core import from_json

from linear_lab.fit.learners import LEARNERS
from linear_lab.fit.validation import ValidationSpec
from linear_lab.messages import Refusal
from linear_lab.schema import WHOLE, Number, whole

FORMAT = "linear-lab-workspace"
VERSION = 2  # the newest. It is written only for more than two inputs
MOST_INPUTS = 1000
CLASS_SLOTS = 6
DEFAULT_LEARNERS: dict[str, dict[str, Any]] = {
    "classification": {"model": "logistic", "eta": 4, "max_steps": 200},
    "regression": {"model": "linear-regression"},
}

# A list stops at its first bad item, or a long one would give an error for each.
Numbers = Annotated[list[Number], Field(fail_fast=True)]
Rows = Annotated[list[Numbers], Field(fail_fast=True)]
Names = Annotated[list[str], Field(fail_fast=True)]
RowNumbers = Annotated[list[Annotated[int, Field(ge=0, strict=True)]], Field(fail_fast=True)]


class Stored(BaseModel):
    """Fields that only the page needs are ignored."""

    model_config = ConfigDict(allow_inf_nan=False, frozen=True)


class StoredPoints(Stored):
    X: Rows = []
    y: Numbers = []


class Generated(Stored):
    test: StoredPoints


class AxisNames(Stored):
    inputs: Names
    target: str


class Data(StoredPoints):
    task: Literal["classification", "regression"] = "classification"
    inputs: Annotated[int, whole(1, MOST_INPUTS), WHOLE] = 2
    test: StoredPoints = StoredPoints()
    labels: Names | None = None
    columns: AxisNames | None = None
    generated: Generated | None = None
    held_out: RowNumbers | None = Field(default=None, alias="heldOut")

    @model_validator(mode="after")
    def _points_fit(self) -> Self:
        generated = self.generated.test if self.generated else StoredPoints()
        for points in (self, self.test, generated):
            is_even = len(points.X) == len(points.y) and set(map(len, points.X)) <= {self.inputs}
            are_slots = self.task == "regression" or set(points.y) <= set(range(CLASS_SLOTS))
            if not (is_even and are_slots):
                raise ValueError("the points do not fit the task")
        return self

    def class_names(self) -> dict[int, str]:
        """The name of each class slot in use, in order, as the page's CSV export writes it."""
        slots = sorted({int(slot) for slot in self.y})
        if self.labels is None and len(slots) == 2:
            return dict(zip(slots, ("-1", "1"), strict=True))
        names = dict(enumerate(self.labels or []))
        return {slot: names.get(slot) or str(slot) for slot in slots}


class Transform(Stored):
    degree: Annotated[int, whole(0, 100), WHOLE] = 1
    terms: Names | None = None
    scale: StrictBool = False
    mixed: StrictBool = True


class Workspace(Stored):
    version: Annotated[int, Field(ge=1, strict=True)]
    data: Data
    learner: dict[str, Any] | None = None
    transform: Transform = Transform()
    evaluation: Literal["generator", "test", "holdout"] = "test"
    holdout: Annotated[Number, Field(gt=0, lt=1)] = 0.25
    validation: ValidationSpec | None = None
    seed: Annotated[int, Field(strict=True), WHOLE] = 0
    weights: Numbers | Rows | None = None

    def test_points(self) -> StoredPoints:
        """Those that measure E_out. A class that training never saw cannot be scored."""
        data = self.data
        generated = data.generated.test if data.generated else StoredPoints()
        points = {"generator": generated, "test": data.test}.get(self.evaluation, StoredPoints())
        if data.task == "regression":
            return points
        known = set(data.y)
        rows = [row for row, label in enumerate(points.y) if label in known]
        return StoredPoints(X=[points.X[row] for row in rows], y=[points.y[row] for row in rows])

    def effective_learner(self) -> dict[str, Any]:
        """A binary model meets a third class inside OVA."""
        learner = DEFAULT_LEARNERS[self.data.task] if self.learner is None else self.learner
        known = LEARNERS.get(str(learner.get("model")))
        if known is None or (known.task == "regression") != (self.data.task == "regression"):
            raise damaged("learner.model")
        is_outnumbered = known.task == "binary" and len(set(self.data.y)) > 2
        return {"model": "ova", "base": learner} if is_outnumbered else dict(learner)


def parse_workspace(text: str) -> Workspace:
    """From the text of a saved file. No limit is set on its size."""
    try:
        stored = from_json(text.lstrip("\ufeff"))
    except ValueError:
        raise damaged("JSON") from None
    if not isinstance(stored, dict) or stored.get("format") != FORMAT:
        raise damaged("format")
    if isinstance(stored.get("version"), int) and stored["version"] > VERSION:
        raise Refusal(
            "newer_workspace",
            "The workspace was made by a newer version of Linear Lab. Upgrade to open it.",
        )
    try:
        return Workspace.model_validate(stored)
    except ValidationError as error:
        place = error.errors(include_input=False)[0]["loc"][:2]
        raise damaged(".".join(map(str, place))) from None


def damaged(field: str) -> Refusal:
    return Refusal(
        "damaged_workspace",
        f"The workspace is damaged: {field} is missing or not valid. Save it again.",
        field=field,
    )
