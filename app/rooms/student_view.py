"""One activity as one student has it. All that must wait for the reveal is let out here."""

from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Self

from pydantic_core import from_json

from app.rooms import marks
from app.rooms.forms import Fields
from app.rooms.marks import Activity, Given, Ruling
from app.rooms.samples import POINTS, Source, own_question
from app.rooms.visit import Visit
from linear_lab import exercises

# An entry's other fields wait for the reveal, and so does any that is added later.
OWN_WORK = {
    "choice", "value", "answer", "try", "given",
    "learner", "transform", "seed", "hypothesis", "postfix", "terms", "e_in",
}  # fmt: skip
TOLD = OWN_WORK | {"right", "slip", "hint", "read"}


@dataclass(frozen=True)
class Published:
    """An activity with what is the same for every student, and what their numbers come from."""

    activity: Activity
    view: Fields
    source: Source | None
    seed: str

    @classmethod
    def of(cls, visit: Visit, activity: Activity) -> Self:
        view, is_own = common_view(activity), activity.shown.get("own_sample")
        sealed = (
            from_json(visit.sealed(activity.id)) if is_own or activity.kind == "exercise" else {}
        )
        if activity.kind == "exercise":
            view = exercises.draw(view["exercise"], 0).shown() | view
            del view["given"]
        elif activity.kind == "number" and is_own:
            view = {name: view[name] for name in view if name not in POINTS}
        return cls(activity, view, Source.of(sealed) if is_own else None, sealed.get("seed", ""))


def time_of(seconds: float | None) -> datetime | None:
    return None if seconds is None else datetime.fromtimestamp(seconds, UTC)


def common_view(activity: Activity) -> Fields:
    names = ("id", "kind", "state", "round", "step", "points", "title")
    view = activity.shown | {name: getattr(activity, name) for name in names}
    return view | {"due": time_of(activity.due)}


def own_entry(entry: Fields, *, is_late: bool) -> Fields:
    allowed = TOLD if entry.get("told") else OWN_WORK
    return {name: entry[name] for name in entry if name in allowed} | {"late": is_late or None}


def next_try(exercise: Activity, given: list[Given]) -> int | None:
    """None once they have been told that they are right, or have used every try."""
    told = [each.entry["right"] for each in given if each.entry.get("told")]
    return None if any(told) or len(told) >= exercise.shown["tries"] else len(told) + 1


def student_view(
    published: Published, owner: str | None, given: list[Given], ruling: Ruling, now: float
) -> Fields:
    """`owner` seeds their own numbers, if they may answer."""
    activity, state = published.activity, marks.state_for(published.activity, ruling, now)
    view: Fields = published.view | {"state": state}
    if ruling.due is not None and (activity.state != "open" or ruling.due > (activity.due or 1e99)):
        view["due"] = time_of(ruling.due)
    if activity.kind == "setup":
        return view
    marked, is_revealed = marks.marked(activity, given, ruling, now), state == "revealed"
    newest = next((each for each in reversed(given) if each.round == activity.round), None)
    # Once it is revealed, a first vote stands for a student who cast no second.
    answer = (marked.answer or marked.late) if is_revealed else newest
    if answer:
        is_late = marks.is_late(activity, answer.reveals, ruling)
        sealed = answer.entry | {"mark": marked.mark} if is_revealed else {}
        own = own_entry(answer.entry, is_late=is_late)
        view["answer"] = sealed | own | {"sequence": answer.sequence}
    if is_revealed or marked.reason in ("set", "excused") or (newest and "told" in newest.entry):
        view |= {"mark": marked.mark, "reason": marked.reason}
    if is_revealed:
        right = activity.right if not published.source else answer and answer.entry.get("expected")
        view |= {"right": right, "explanation": activity.explanation}
    elif not marks.may_earn(activity, ruling, now):
        view["late"] = True
    if owner and published.source:
        view |= published.source.own(owner, activity.shown)
    elif owner and activity.kind == "exercise":
        view |= _own_exercise(published, owner, given, answer, is_revealed)
    return view


def _own_exercise(
    published: Published, owner: str, given: list[Given], answer: Given | None, is_revealed: bool
) -> Fields:
    """When it is over, they see the numbers that they answered, and not a fresh set."""
    attempt, name = next_try(published.activity, given), published.view["exercise"]
    if attempt is None or (is_revealed and answer):
        numbers = (answer or given[-1]).entry
    else:
        question = own_question(name, published.seed, owner, attempt)
        numbers = {"try": attempt, "given": question.given}
        numbers["solution"] = is_revealed and question.solution
    names = ("try", "given", "solution") if is_revealed else ("try", "given")
    return {name: numbers[name] for name in names} | ({} if attempt else {"done": True})
