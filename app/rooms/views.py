"""What teachers and students get."""

from datetime import datetime
from typing import Any, Literal

from pydantic import ConfigDict, Field

from app.rooms.forms import State
from app.schema import Answer, omit_if_none
from app.training.answers import Errors


class Done(Answer):
    code: str = Field(description="The room's.")


class Member(Answer):
    name: str | None
    student_id: str | None


class ListedMember(Member):
    member: int


class Entry(Answer):
    """One answer, as the server scored it."""

    model_config = ConfigDict(extra="allow")

    member: int | None = omit_if_none()
    choice: int | None = omit_if_none()
    hypothesis: dict[str, Any] | None = omit_if_none()
    e_in: Errors | None = omit_if_none()
    e_out: Errors | None = omit_if_none()
    mark: int | None = omit_if_none()


class ActivityView(Answer):
    """Beside these, the fields of its kind that are not sealed."""

    model_config = ConfigDict(extra="allow")

    id: str
    kind: str
    state: State
    round: int
    step: int
    due: datetime | None
    right: int | None = omit_if_none()
    answered: int | None = omit_if_none()
    answer: Entry | None = omit_if_none()


class Snapshot(Answer):
    code: str
    title: str
    role: Literal["teacher", "student"]
    self_paced: bool
    expires: datetime | None = omit_if_none()
    poll_seconds: float
    sequence: int = Field(description="The greatest that this caller has sent.")
    current: str | None = Field(
        description="The activity that the teacher moved last, other than by closing."
    )
    activities: list[ActivityView]
    me: Member | None = omit_if_none()
    members: list[ListedMember] | None = omit_if_none()


class Results(Answer):
    """Beside these, what was sealed: a poll's whole `workspace`, or a challenge's `target`."""

    model_config = ConfigDict(extra="allow")

    counts: list[int] | None = omit_if_none()
    rounds: list[list[int]] | None = omit_if_none()
    right: int | None = omit_if_none()
    entries: list[Entry] | None = omit_if_none()


class Work(Answer):
    """A student's answer to a challenge, with the points that it was trained and tested on."""

    answer: Entry
    X: list[Any]
    y: list[Any]
    test: dict[str, Any]


class SavedActivities(Answer):
    format: Literal["linear-lab-activities"] = "linear-lab-activities"
    version: Literal[1] = 1
    title: str
    activities: list[dict[str, Any]] = Field(description="Each is an `id` and a body for PUT.")


class Addresses(Answer):
    addresses: list[str] = Field(description="This machine's, if the caller is on it.")
    listening: bool = Field(description="Whether the server lets other machines in.")
