"""Saved workspaces. This mirrors static/js/state/read-workspace.js, for what decides a result."""

from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, StrictBool, ValidationError, model_validator
from pydantic_core import from_json

from app.schema import LIMITS, WHOLE, Number, items, whole
from app.tables.rows import NUMBER_WORK, Charge, Row, Table
from app.tables.spec import Task
from linear_lab.messages import Refusal

FORMAT = "linear-lab-workspace"
VERSION = 1
CLASS_SLOTS = 6

Numbers = Annotated[list[Number], items(0, LIMITS.max_points)]
Rows = Annotated[list[Numbers], items(0, LIMITS.max_points)]
Names = Annotated[list[str], items(0, LIMITS.max_terms)]


class Stored(BaseModel):
    """Fields that only the page needs are ignored."""

    model_config = ConfigDict(allow_inf_nan=False, frozen=True)


class Points(Stored):
    X: Rows = []
    y: Numbers = []


class Generated(Stored):
    test: Points


class AxisNames(Stored):
    inputs: Names
    target: str


class Data(Points):
    task: Task = "classification"
    inputs: Literal[1, 2] = 2
    test: Points = Points()
    labels: Names | None = None
    columns: AxisNames | None = None
    generated: Generated | None = None

    @model_validator(mode="after")
    def _points_fit(self) -> Self:
        generated = self.generated.test if self.generated else Points()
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


class Workspace(Stored):
    version: Annotated[int, Field(ge=1, strict=True)]
    data: Data
    learner: dict[str, Any] | None = None
    transform: Transform = Transform()
    evaluation: Literal["generator", "test", "holdout"] = "test"
    holdout: Annotated[Number, Field(gt=0, lt=1)] = 0.25
    seed: Annotated[int, Field(strict=True), WHOLE] = 0
    weights: Numbers | Rows | None = None


def is_json(text: str) -> bool:
    start = text[:1000].lstrip("\ufeff \t\r\n")
    return start[:1] in ("{", "[") and start[1:].lstrip()[:1] in ('"', "{", "[", "}", "]")


def read_workspace(text: str, charge: Charge) -> Workspace:
    if FORMAT not in text:
        raise Refusal(
            "not_a_workspace",
            "This is JSON, but not a saved Linear Lab workspace. Save the points as CSV.",
        )
    values = text.count(",") + text.count("[") + text.count("{")
    if values > 2 * LIMITS.max_values:
        raise Refusal(
            "too_many_values",
            f"The workspace holds more than {LIMITS.max_values:,} values. Use fewer points.",
            limit=LIMITS.max_values,
        )
    charge(values * 2 * NUMBER_WORK)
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


def to_table(data: Data) -> Table:
    """The training points. A row's "line" is its number, from 1."""
    inputs = ["x1", "x2"][: data.inputs]
    if data.columns and len(data.columns.inputs) == data.inputs:
        inputs = data.columns.inputs
    classifies = data.task == "classification"
    target = data.columns.target if data.columns else "label" if classifies else "y"
    names = data.class_names() if classifies else {}
    rows = [
        Row(line, [*x, names[int(y)] if classifies else y])
        for line, (x, y) in enumerate(zip(data.X, data.y, strict=True), 1)
    ]
    return Table([name[:200] for name in (*inputs, target)], rows, has_roles=True)
