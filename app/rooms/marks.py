"""A mark is never stored. `marked` works it out from the answers and the teacher's ruling.

`reveals` counts the times that an activity was revealed or hidden again, and each answer records
it. An answer counts if the teacher has `forgiven` that many, for the class or for its student.
An answer within a student's more time records none, since the reveals are kept from them.
"""

import math
from dataclasses import dataclass
from typing import Literal, NamedTuple

from app.rooms.forms import Fields
from app.rooms.methods import follows
from linear_lab.exercises import is_within, read_number

Reason = Literal[
    "right", "wrong", "took_part", "goal_met", "error_too_high", "too_many_terms", "wrong_method",
    "late", "no_answer", "waiting", "set", "excused",
]  # fmt: skip
EARNS = ("right", "took_part", "goal_met")


@dataclass(frozen=True)
class Activity:
    """As it is stored, but for its sealed part. `basis` changes with whatever voids its answers."""

    id: str
    kind: str
    shown: Fields
    basis: str = ""
    right: float | None = None
    state: str = "draft"
    round: int = 1
    step: int = 0
    due: float | None = None
    points: float = 1
    title: str | None = None
    explanation: str | None = None
    reveals: int = 0
    forgiven: int = 0
    bars: bool | None = None

    @property
    def choice_count(self) -> int:
        return len(self.shown.get("choices", ())) or int(self.shown.get("options", 0))


class Given(NamedTuple):
    """One answer. Another with the same first three fields replaces it."""

    round: int
    attempt: int
    reveals: int
    sequence: int
    entry: Fields


class Ruling(NamedTuple):
    """What the teacher has decided for one student."""

    mark: float | None = None
    excused: bool = False
    due: float | None = None
    forgiven: int = 0

    def has_time(self, now: float) -> bool:
        return self.due is not None and now < self.due


class Marked(NamedTuple):
    """`answer` is the one that was judged, and `late` the last of those that do not count."""

    mark: float | None
    reason: Reason
    answer: Given | None
    late: Given | None


def marked(activity: Activity, answers: list[Given], ruling: Ruling, now: float) -> Marked:
    """`answers` are one student's, in order."""
    counted = counting(activity, answers, ruling)
    late = [each for each in answers if is_late(activity, each.reveals, ruling)]
    # The last answer stands, unless the student was told that an earlier one was right.
    best = [each for each in counted if each.entry.get("told") and each.entry["right"]]
    answer = next(reversed(best or counted), None)
    mark: float | None
    reason: Reason
    if ruling.excused:
        mark, reason = None, "excused"
    elif ruling.mark is not None:
        mark, reason = plain(ruling.mark), "set"
    elif answer:
        reason = judged(activity, answer.entry)
        mark = activity.points if reason in EARNS else 0
    elif state_for(activity, ruling, now) == "open" and may_earn(activity, ruling, now):
        mark, reason = None, "waiting"
    else:
        mark, reason = 0, "late" if late else "no_answer"
    return Marked(mark, reason, answer, late[-1] if late else None)


def counting(activity: Activity, answers: list[Given], ruling: Ruling) -> list[Given]:
    in_time = (each for each in answers if not is_late(activity, each.reveals, ruling))
    return [each for each in in_time if each.round <= activity.round]


def is_late(activity: Activity, reveals: int, ruling: Ruling) -> bool:
    return reveals > max(activity.forgiven, ruling.forgiven)


def may_earn(activity: Activity, ruling: Ruling, now: float) -> bool:
    return ruling.has_time(now) or not is_late(activity, activity.reveals, ruling)


def state_for(activity: Activity, ruling: Ruling, now: float) -> str:
    """More time keeps an activity open for its student, even if the class has the answer."""
    if ruling.has_time(now) and activity.state != "draft":
        return "open"
    is_overdue = activity.due is not None and activity.due <= now
    return "closed" if activity.state == "open" and is_overdue else activity.state


def judged(activity: Activity, entry: Fields) -> Reason:
    match activity.kind:
        case "challenge":
            return _against_the_goal(activity.shown, entry)
        case "exercise":
            is_right = entry["right"]
        case "number":
            right: float = entry.get("expected", activity.right or 0)
            value = read_number(entry["value"], near=right)
            is_right = is_within(value, right, activity.shown["tolerance"])
        case _ if activity.right is None:
            return "took_part"
        case _:
            is_right = entry["choice"] == activity.right
    return "right" if is_right else "wrong"


def _against_the_goal(challenge: Fields, entry: Fields) -> Reason:
    goal, method = challenge["goal"] or {}, challenge.get("learner")
    measure = "squared" if entry["hypothesis"]["kind"] == "regression" else "zero_one"
    if method and not follows(entry.get("learner"), method):
        return "wrong_method"
    if goal.get("e_out") and not entry["e_out"].get(measure, math.inf) < goal["e_out"]:
        return "error_too_high"
    if goal.get("max_terms") and entry["terms"] > goal["max_terms"]:
        return "too_many_terms"
    return "goal_met" if any(goal.values()) else "took_part"


def plain(number: float) -> float:
    """A whole number is written as 1, not 1.0."""
    return int(number) if number % 1 == 0 and abs(number) < 2**53 else number
