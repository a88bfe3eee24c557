"""What teachers and students send."""

import unicodedata
from typing import Annotated, Any, Literal, Self, TypeVar

from pydantic import (
    AfterValidator,
    AwareDatetime,
    Field,
    StrictBool,
    ValidationError,
    model_validator,
)
from pydantic_core import PydanticCustomError, from_json

from app.schema import LOCATED, WHOLE, Number, Seed, Spec, items, whole
from app.training.generators import DatasetSpec
from app.training.hypothesis import HypothesisSpec
from app.training.learners import LearnerSpec
from app.training.points import Inputs, LabelsOrValues, PointsSpec
from app.training.transform import TransformSpec
from linear_lab.messages import Refusal

ACTIVITY_ID = r"^[A-Za-z0-9][A-Za-z0-9_-]{0,59}$"
MOST_CHOICES = 8

Form = TypeVar("Form", bound=Spec)
State = Literal["draft", "open", "closed", "revealed"]


def _one_line(text: str) -> str:
    if any(unicodedata.category(letter) == "Cc" for letter in text.strip()):
        raise PydanticCustomError(
            "one_line", "This text holds a line break or another control character. Remove it"
        )
    return text.strip()


def _filled(text: str) -> str:
    if not text.strip():
        raise PydanticCustomError("blank_text", "This text is blank. Fill it in")
    return text.strip()


ONE_LINE, FILLED = AfterValidator(_one_line), AfterValidator(_filled)
Title = Annotated[str, Field(max_length=200), ONE_LINE, FILLED]
Question = Annotated[str, Field(max_length=2000), FILLED]
Caption = Annotated[str, Field(max_length=300), FILLED]
Choice = Annotated[int, whole(0, MOST_CHOICES - 1), WHOLE]
Round = Annotated[int, whole(1, 5), WHOLE]
Step = Annotated[int, whole(0, 1000), WHOLE]


class NewRoom(Spec):
    title: Title
    self_paced: StrictBool = Field(default=False, description="Homework, with student ids.")
    teacher_key: Annotated[str, Field(max_length=1000)] | None = None


class RoomChange(Spec):
    """What is left out stays as it is."""

    title: Title | None = None
    self_paced: StrictBool | None = None


class Me(Spec):
    """What is left out stays as it is, and null removes it."""

    name: Annotated[str, Field(max_length=100), ONE_LINE] | None = None
    student_id: Annotated[str, Field(max_length=64), ONE_LINE] | None = None


class Freeing(Spec):
    free: Annotated[str, Field(max_length=200), ONE_LINE] = Field(
        description="The student id to take from this member, if they still hold it."
    )


class Progress(Spec):
    """Without a `kind`, it moves an activity on. What is left out stays as it is."""

    state: State = "draft"
    round: Round = Field(default=1, description="2 takes a second vote, beside the first.")
    step: Step = Field(default=0, description="Of a lesson. 0 is the question.")
    due: AwareDatetime | None = Field(default=None, description="From then on it is closed.")


class Poll(Progress):
    kind: Literal["poll"]
    question: Question
    choices: Annotated[list[Caption], items(2, MOST_CHOICES)]
    right: Choice | None = None
    workspace: dict[str, Any] | None = None

    @model_validator(mode="after")
    def _right_is_a_choice(self) -> Self:
        if self.right is not None and self.right >= len(self.choices):
            raise no_such_choice(len(self.choices)).at("right")
        return self


class Lesson(Progress):
    kind: Literal["lesson"]
    lesson: Annotated[str, Field(max_length=60)]


class Setup(Progress):
    """The teacher's screen, for the students to follow. It takes no answers."""

    kind: Literal["setup"]
    workspace: dict[str, Any]


class Goal(Spec):
    e_out: Number | None = Field(default=None, gt=0, description="E_out must be under this.")
    max_terms: Annotated[int, whole(1, 10**6), WHOLE] | None = None


class Columns(Spec):
    inputs: Annotated[list[Caption], items(1, 1000)]
    target: Annotated[str, Field(max_length=300)]


class Challenge(Progress):
    kind: Literal["challenge"]
    question: Question
    X: Inputs | None = None
    y: LabelsOrValues | None = None
    test: PointsSpec | None = None
    task: Literal["classification", "regression"] | None = Field(
        default=None, description="By default, regression unless y holds a few labels."
    )
    dataset: Annotated[DatasetSpec, LOCATED] | None = Field(
        default=None, description="Its seed is replaced by a secret one."
    )
    own_sample: StrictBool = False
    goal: Goal | None = None
    labels: Annotated[list[Annotated[str, Field(max_length=300)]], items(0, 20)] | None = None
    columns: Columns | None = None

    @model_validator(mode="after")
    def _one_source(self) -> Self:
        given = [part is not None for part in (self.X, self.y, self.test)]
        if any(given) if self.dataset else not all(given) or self.own_sample:
            message = "Give either X, y and test, or a dataset. Only a dataset has `own_sample`."
            raise Refusal("challenge_points", message, loc=("dataset",))
        return self


Activity = Poll | Lesson | Setup | Challenge


class Vote(Spec):
    choice: Choice
    round: Round | None = Field(default=None, description="A vote for another round is refused.")


class Trained(Spec):
    learner: LearnerSpec
    transform: Annotated[TransformSpec, LOCATED] = TransformSpec()
    seed: Seed = 0


class ByHand(Spec):
    hypothesis: HypothesisSpec


def no_such_choice(count: int) -> Refusal:
    message = f"There are {count} choices, counted from 0. Pick one of them."
    return Refusal("choice_unknown", message, count=count)


def read_json(body: bytes) -> Any:
    try:
        return from_json(body.removeprefix(b"\xef\xbb\xbf"), allow_inf_nan=False)
    except ValueError as error:
        message = f"The body is not valid JSON: {error}. Check its brackets, commas and quotes."
        raise Refusal("json_invalid", message) from None


def filled_in(form: type[Form], data: Any) -> Form:
    """Raises a `Refusal` for the first fault."""
    try:
        return form.model_validate(data)
    except ValidationError as invalid:
        error = invalid.errors(include_input=False)[0]
        raise Refusal(
            error["type"], error["msg"], loc=error["loc"], **error.get("ctx", {})
        ) from None
