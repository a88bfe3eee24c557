"""What the class answered: results, one student's work, grades, and the activities themselves."""

from typing import Any

from pydantic_core import from_json
from sqlalchemy import select

from app.rooms.caller import Caller
from app.rooms.database import Database
from app.rooms.forms import Challenge, Lesson, Poll, Progress
from app.rooms.gradebook import gradebook
from app.rooms.refusals import Declined
from app.rooms.samples import points_for
from app.rooms.scoring import mark
from app.rooms.snapshots import listed_members
from app.rooms.studying import choice_count
from app.rooms.tables import activities, answers, members
from app.rooms.views import Results, SavedActivities, Work
from app.rooms.visit import Record, Visit, reading
from linear_lab.messages import Refusal

Fields = dict[str, Any]

SAVED_FIELDS: dict[str, type[Progress]] = {"poll": Poll, "lesson": Lesson, "challenge": Challenge}
# All that the class is told of a classmate's answer.
NAMELESS = ("hypothesis", "terms", "e_in", "e_out")


class Reports:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._last: tuple[object, bytes] = (None, b"")

    def results(self, caller: Caller, id: str) -> bytes:
        """As JSON. At the reveal a whole class asks for the same, so the last is kept."""
        with reading(self._database, caller) as visit:
            found = visit.find_activity(id)
            if not visit.is_teacher and not (found and found.state == "revealed"):
                message = "The results are the teacher's until they are revealed."
                raise Declined("forbidden", Refusal("not_revealed", message))
            activity = found or visit.activity(id)
            if visit.is_teacher:
                return _results(visit, activity).model_dump_json().encode()
            # Nobody can answer what is revealed, so its results change only with the version.
            key, last = (visit.room.origin, visit.code, visit.room.version, id), self._last
            if last[0] != key:
                self._last = last = key, _results(visit, activity).model_dump_json().encode()
            return last[1]

    def work(self, caller: Caller, id: str, member: int) -> Work:
        with reading(self._database, caller) as visit:
            visit.require_teacher()
            activity = visit.activity(id)
            entry = _latest(activity, _answers(visit, activity)).get(member)
            if entry is None or activity.kind != "challenge":
                message = "This student has no answer to a challenge here."
                raise Declined("missing", Refusal("answer_unknown", message))
            query = select(members.c.secret).filter_by(room=visit.code, number=member)
            challenge = from_json(activity.shown) | from_json(activity.sealed)
            points = points_for(visit.connection.execute(query).scalar_one(), challenge)
            return Work.model_validate({"answer": entry, "test": challenge["test"], **points})

    def grades(self, caller: Caller) -> bytes:
        with reading(self._database, caller) as visit:
            visit.require_teacher()
            students, columns = listed_members(visit), {}
            for activity in _tasks(visit):
                if activity.state != "draft":
                    entries = _latest(activity, _answers(visit, activity))
                    absent = None if visit.state_of(activity) == "open" else 0
                    columns[activity.id] = [
                        entries[number]["mark"] if number in entries else absent
                        for number in (student["member"] for student in students)
                    ]
            return gradebook(visit.room.title, students, columns)

    def saved(self, caller: Caller) -> SavedActivities:
        with reading(self._database, caller) as visit:
            visit.require_teacher()
            return SavedActivities(title=visit.room.title, activities=[*map(_saved, _tasks(visit))])


def _tasks(visit: Visit) -> list[Record]:
    query = select(activities).where(activities.c.room == visit.code, activities.c.kind != "setup")
    return list(visit.connection.execute(query.order_by(activities.c.position)))


def _answers(visit: Visit, activity: Record) -> list[Record]:
    query = select(answers).filter_by(room=visit.code, activity=activity.id)
    query = query.where(answers.c.round <= activity.round)
    return list(visit.connection.execute(query.order_by(answers.c.round, answers.c.member)))


def _latest(activity: Record, given: list[Record]) -> dict[int, Fields]:
    """Each member's answer in the last round that they took part in, with its mark."""
    goal = from_json(activity.shown).get("goal")
    entries = {answer.member: from_json(answer.entry) for answer in given}
    return {
        member: entry | {"member": member, "mark": mark(entry, activity.right_choice, goal)}
        for member, entry in entries.items()
    }


def _results(visit: Visit, activity: Record) -> Results:
    given, sealed = _answers(visit, activity), from_json(activity.sealed)
    entries = list(_latest(activity, given).values())
    results = {name: sealed[name] for name in ("workspace", "target") if name in sealed}
    if "workspace" in results and _holds_a_test_point(visit, results["workspace"]):
        del results["workspace"]
    if activity.kind != "challenge":
        rounds = [[0] * choice_count(from_json(activity.shown)) for _ in range(activity.round)]
        for answer in given:
            rounds[answer.round - 1][from_json(answer.entry)["choice"]] += 1
        results |= {"counts": rounds[-1], "rounds": rounds, "right": activity.right_choice}
    if visit.is_teacher:
        results["entries"] = entries
    elif activity.kind == "challenge":
        # In the order of joining, they would tell who is who.
        nameless = [{name: entry[name] for name in NAMELESS} for entry in entries]
        results["entries"] = sorted(nameless, key=lambda entry: (entry["terms"], str(entry)))
    return Results.model_validate(results)


def _holds_a_test_point(visit: Visit, workspace: Fields) -> bool:
    """A poll and a challenge about one table share its held-out rows, which must stay sealed."""
    data = workspace["data"]
    points = {tuple(x) for x in (*data.get("X", []), *(data.get("test") or {}).get("X", []))}
    query = select(activities.c.sealed).filter_by(room=visit.code, kind="challenge")
    # A generator's test points come from a secret seed, so no workspace has them.
    given = visit.connection.scalars(query.where(~activities.c.sealed.startswith('{"dataset"')))
    return any(tuple(x) in points for sealed in given for x in from_json(sealed)["test"]["X"])


def _saved(activity: Record) -> Fields:
    """With no state, due time or seed: next term's class gets points of its own."""
    fields = from_json(activity.shown) | from_json(activity.sealed)
    fields |= {"kind": activity.kind, "right": activity.right_choice}
    drawn = ("X", "y", "test", "task") if "dataset" in fields else ()
    names = [name for name in SAVED_FIELDS[activity.kind].model_fields if name not in drawn]
    return {"id": activity.id} | {
        name: fields[name] for name in names if fields.get(name) is not None
    }
