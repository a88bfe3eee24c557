"""What teachers and students get."""

from datetime import datetime
from typing import Any, Literal, Self

from pydantic import ConfigDict, Field

from app.rooms.forms import Fields, RosterEntry, State
from app.rooms.marks import Reason
from app.schema import Answer, omit_if_none
from app.training.answers import Errors


class Done(Answer):
    code: str = Field(description="The room's.")


class Member(Answer):
    name: str | None
    student_id: str | None


class OwnMember(Member):
    id_fixed: bool | None = omit_if_none()
    member: int | None = omit_if_none()


class ListedMember(Member):
    member: int
    listed: bool | None = omit_if_none()


class Entry(Answer):
    """One answer, as the server scored it."""

    model_config = ConfigDict(extra="allow")

    member: int | None = omit_if_none()
    choice: int | None = omit_if_none()
    hypothesis: Fields | None = omit_if_none()
    e_in: Errors | None = omit_if_none()
    e_out: Errors | None = omit_if_none()
    mark: int | float | None = omit_if_none()
    reason: Reason | None = omit_if_none()
    late: bool | None = omit_if_none()


class ActivityView(Answer):
    """Beside these, the fields of its kind that are not sealed."""

    model_config = ConfigDict(extra="allow")

    id: str
    kind: str
    state: State
    round: int
    step: int
    due: datetime | None
    points: int | float
    title: str | None = omit_if_none()
    late: bool | None = omit_if_none()
    right: int | float | None = omit_if_none()
    explanation: str | None = omit_if_none()
    answered: int | None = omit_if_none()
    bars: bool | None = omit_if_none()
    count_late: bool | None = omit_if_none()
    answer: Entry | None = omit_if_none()
    mark: int | float | None = omit_if_none()
    reason: Reason | None = omit_if_none()


class Snapshot(Answer):
    code: str
    title: str
    role: Literal["teacher", "student"]
    self_paced: bool
    locked: bool
    has_roster: bool
    expires: datetime | None = omit_if_none()
    poll_seconds: float
    sequence: int = Field(description="The greatest that this caller has sent.")
    current: str | None = Field(
        description="The activity that the teacher moved last, other than by closing."
    )
    activities: list[ActivityView]
    place: str | None = omit_if_none()
    me: OwnMember | None = omit_if_none()
    members: list[ListedMember] | None = omit_if_none()
    absent: list[ListedMember] | None = omit_if_none()


class Results(Answer):
    """`rounds` has each vote's counts, and `counts` the last's. Only the teacher's `entries` name
    their `member`. Beside these, what was sealed: a whole `workspace`, or a `target`; and for an
    exercise or a number, how many `answered` and were `correct`, with their `slips` or `values`.
    """

    model_config = ConfigDict(extra="allow")

    counts: list[int] | None = omit_if_none()
    rounds: list[list[int]] | None = omit_if_none()
    right: int | float | None = omit_if_none()
    entries: list[Entry] | None = omit_if_none()
    late: int | None = omit_if_none()


class Work(Answer):
    """A student's answer to a challenge, with the points that it was trained and tested on."""

    answer: Entry
    X: list[Any]
    y: list[Any]
    test: Fields


class Cell(Answer):
    mark: int | float | None
    reason: Reason
    answered: bool | None = omit_if_none()
    late: bool | None = omit_if_none()
    due: datetime | None = omit_if_none()


class MarksRow(ListedMember):
    joined: bool
    total: int | float
    marks: dict[str, Cell]


class Marks(Answer):
    activities: list[str]
    members: list[MarksRow]


class ReportRow(Answer):
    id: str
    kind: str
    answered: int
    share_right: float | None = Field(description="Null with no answers, or with no right one.")
    slips: dict[str, int] = Field(description="How many students made each.")
    wrong: Fields | None = omit_if_none()
    rounds: list[float | None] | None = omit_if_none()
    voters: list[int] | None = omit_if_none()
    first_try: float | None = omit_if_none()


class Behind(ListedMember):
    total: int | float
    possible: int | float
    missing: int


class Report(Answer):
    activities: list[ReportRow] = Field(description="The hardest first.")
    behind_count: int = Field(description="Students with under half of what has been marked.")
    behind: list[Behind] | None = omit_if_none()


class ReadRoster(Answer):
    roster: list[RosterEntry]
    without_id: list[str] = Field(description="The names that are left out, for want of an id.")
    columns: list[str]
    column: str = Field(description="The one that was taken for the ids.")


class SavedActivities(Answer):
    format: Literal["linear-lab-activities"] = "linear-lab-activities"
    version: Literal[1, 2] = Field(description="1 if it uses nothing that came with 2.")
    title: str
    activities: list[Fields] = Field(description="Each is an `id` and a body for PUT.")

    @classmethod
    def of(cls, title: str, activities: list[Fields]) -> Self:
        is_old = all(
            each["kind"] in ("poll", "lesson", "challenge")
            and not each.keys() & {"points", "title", "explanation", "learner"}
            for each in activities
        )
        return cls(version=1 if is_old else 2, title=title, activities=activities)


class ListedPlan(Answer):
    name: str
    lecture: int
    self_paced: bool = Field(description="It is homework.")
    title: str


class Addresses(Answer):
    addresses: list[str] = Field(description="This machine's, if the caller is on it.")
    listening: bool = Field(description="Whether the server lets other machines in.")
