"""What teachers and students send."""

import unicodedata
from datetime import datetime
from typing import Annotated, Any, Literal, Self, TypeVar

from pydantic import (
    AfterValidator,
    AwareDatetime,
    Field,
    PlainSerializer,
    StrictBool,
    ValidationError,
    model_validator,
)
from pydantic_core import PydanticCustomError

from app.rooms.caller import SECRET
from app.schema import LOCATED, WHOLE, Number, Seed, Spec, items, whole
from app.training.generators import DatasetSpec
from app.training.hypothesis import HypothesisSpec
from app.training.learners import LearnerSpec
from app.training.points import Inputs, LabelsOrValues, PointsSpec
from app.training.transform import TransformSpec
from linear_lab.messages import Refusal

ACTIVITY_ID = r"^[A-Za-z0-9][A-Za-z0-9_-]{0,59}$"
MOST_CHOICES = 8
SCREEN = "screen"  # the id under which the page shares what the teacher does outside the plan

Fields = dict[str, Any]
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
# PostgreSQL cannot store a NUL, which text that is copied from a PDF often has.
Explanation = Annotated[str, Field(max_length=2000), AfterValidator(lambda t: t.replace("\0", ""))]
Caption = Annotated[str, Field(max_length=300), FILLED]
Choice = Annotated[int, whole(0, MOST_CHOICES - 1), WHOLE]
Round = Annotated[int, whole(1, 5), WHOLE]
Step = Annotated[int, whole(0, 1000), WHOLE]
Name = Annotated[str, Field(max_length=100), ONE_LINE]
StudentId = Annotated[str, Field(max_length=64), ONE_LINE]
Due = Annotated[AwareDatetime, PlainSerializer(datetime.timestamp, float)]
Mark = Annotated[Number, Field(ge=0, le=100)]  # Moodle refuses a grade above 100.


class NewRoom(Spec):
    title: Title
    self_paced: StrictBool = Field(default=False, description="Homework, with student ids.")
    teacher_key: Annotated[str, Field(max_length=1000)] | None = None


class RosterEntry(Spec):
    student_id: Annotated[StudentId, FILLED]
    name: Name | None = None


class RoomChange(Spec):
    """What is left out stays as it is."""

    title: Title | None = None
    self_paced: StrictBool | None = None
    locked: StrictBool | None = Field(default=None, description="Nobody new can join.")
    roster: Annotated[list[RosterEntry], items(0, 100_000)] | None = Field(
        default=None, description="Only these ids can join. Null or [] removes it."
    )
    order: Annotated[list[Annotated[str, Field(pattern=ACTIVITY_ID)]], items(0, 10_000)] = Field(
        default=[], description="These activities come first, and the rest keep their order."
    )


class Me(Spec):
    """What is left out stays as it is, and null removes it."""

    name: Name | None = None
    student_id: StudentId | None = None


class MemberChange(Me):
    """What is left out stays as it is, and null removes it."""

    free: Annotated[str, Field(max_length=200), ONE_LINE] | None = Field(
        default=None, description="The student id to take from this member, if they still hold it."
    )
    secret: Annotated[str, Field(pattern=SECRET)] | None = Field(
        default=None, description="Their new way in, with all their work. The old one ends."
    )


class RulingChange(Spec):
    """The teacher's word on one student's mark. What is left out stays, and null removes it."""

    mark: Mark | None = None
    excused: StrictBool = False
    due: Due | None = Field(default=None, description="Until then they may answer, and it counts.")


class Progress(Spec):
    """What any activity has. What is left out stays as it is."""

    state: State = Field(default="draft", description="Students do not see a draft.")
    round: Round = Field(default=1, description="2 takes a second vote, beside the first.")
    step: Step = Field(default=0, description="Of a lesson. 0 is the question.")
    due: Due | None = Field(default=None, description="With a time zone. It closes then.")
    points: Mark = 1
    title: Name | None = Field(default=None, description="Its name in lists and gradebooks.")
    explanation: Explanation | None = Field(default=None, description="It comes with the reveal.")
    count_late: StrictBool = Field(
        default=False, description="Whether answers given after the reveals so far count."
    )
    bars: StrictBool | None = Field(default=None, description="The projector shows the answers.")


class Move(Progress):
    """Without a `kind`, it moves an activity on. What is left out stays as it is."""

    workspace: Fields | None = Field(
        default=None, description="Of a lesson: the teacher's changes within its step."
    )


class Poll(Progress):
    kind: Literal["poll"]
    question: Question
    choices: Annotated[list[Caption], items(2, MOST_CHOICES)]
    right: Choice | None = None
    workspace: Fields | None = None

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
    workspace: Fields


class Goal(Spec):
    e_out: Number | None = Field(default=None, gt=0, description="E_out must be under this.")
    max_terms: Annotated[int, whole(1, 10**6), WHOLE] | None = Field(
        default=None, description="The constant counts, and so does each summand of a typed term."
    )


class Columns(Spec):
    inputs: Annotated[list[Caption], items(1, 1000)]
    target: Annotated[str, Field(max_length=300)]


class WithPoints(Progress):
    question: Question
    X: Inputs | None = None
    y: LabelsOrValues | None = None
    test: PointsSpec | None = None
    task: Literal["classification", "regression"] | None = Field(
        default=None, description="By default, regression unless y holds a few labels."
    )
    dataset: Annotated[DatasetSpec, LOCATED] | None = Field(
        default=None,
        description="Its seed is replaced by a secret one. It has 1,000 test points by default.",
    )
    own_sample: StrictBool = Field(default=False, description="Other points for each student.")
    labels: Annotated[list[Annotated[str, Field(max_length=300)]], items(0, 20)] | None = None
    columns: Columns | None = None
    learner: LearnerSpec | None = Field(
        default=None, description="Fixes these options, and `init`."
    )

    def require_one_source(self, *, needs_test: bool) -> None:
        given = [part is not None for part in (self.X, self.y, self.test)]
        if any(given) if self.dataset else not all(given[: 2 + needs_test]) or self.own_sample:
            message = "Give either X, y and test, or a dataset. Only a dataset has `own_sample`."
            raise Refusal("challenge_points", message, loc=("dataset",))


class Challenge(WithPoints):
    kind: Literal["challenge"]
    goal: Goal | None = None

    @model_validator(mode="after")
    def _one_source(self) -> Self:
        self.require_one_source(needs_test=True)
        return self


class Exercise(Progress):
    kind: Literal["exercise"]
    exercise: Annotated[str, Field(max_length=60)]
    question: Question | None = None
    tries: Annotated[int, whole(1, 20), WHOLE] = Field(default=3, description="In homework.")


class AskedNumber(WithPoints):
    """Its value is either typed, as `right`, or what `train` gives at the path `ask`."""

    kind: Literal["number"]
    tolerance: Number = Field(ge=0, description="It is absolute, and includes its edge.")
    right: Number | None = None
    workspace: Fields | None = None
    ask: Annotated[str, Field(max_length=100)] | None = Field(
        default=None, description="Such as `e_in.squared`, `steps` or `hypothesis.weights.1`."
    )
    transform: Annotated[TransformSpec, LOCATED] | None = None
    seed: Seed | None = Field(default=None, description="The learner's.")

    @model_validator(mode="after")
    def _typed_or_computed(self) -> Self:
        typed = self.right is not None or self.workspace is not None
        computed = any((self.ask, self.learner, self.X, self.dataset, self.own_sample))
        if typed == computed or not (self.right is not None or (self.ask and self.learner)):
            message = "Give either `right`, or `ask` with a learner and its points."
            raise Refusal("number_source", message, loc=("right",))
        if self.ask:
            self.require_one_source(needs_test=self.ask.startswith("e_out"))
        return self


Activity = Poll | Lesson | Setup | Challenge | Exercise | AskedNumber
KINDS: dict[str, type[Activity]] = {
    "poll": Poll, "lesson": Lesson, "setup": Setup, "challenge": Challenge,
    "exercise": Exercise, "number": AskedNumber,
}  # fmt: skip


class InRound(Spec):
    round: Round | None = Field(default=None, description="An answer for another is refused.")


class Vote(InRound):
    choice: Choice


class TypedNumber(InRound):
    value: Any = Field(description="A number, or text such as `-1/2`.")


class Solved(InRound):
    answer: Fields
    attempt: Annotated[int, whole(1, 1000), WHOLE] | None = Field(
        default=None, alias="try", description="To repeat a try gives its stored reply."
    )


class Trained(Spec):
    learner: LearnerSpec
    transform: Annotated[TransformSpec, LOCATED] = TransformSpec()
    seed: Seed = 0


class ByHand(Spec):
    hypothesis: HypothesisSpec


def no_such_choice(count: int) -> Refusal:
    message = f"There are {count} choices, counted from 0. Pick one of them."
    return Refusal("choice_unknown", message, count=count)


def filled_in(form: type[Form], data: Any) -> Form:
    """Raises a `Refusal` for the first fault."""
    try:
        return form.model_validate(data)
    except ValidationError as invalid:
        error = invalid.errors(include_input=False)[0]
        details = error.get("ctx", {})
        raise Refusal(error["type"], error["msg"], loc=error["loc"], **details) from None
