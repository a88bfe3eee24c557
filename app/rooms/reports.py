"""What the class answered: results, one student's work, marks, and the activities themselves."""

from pydantic_core import from_json, to_json

from app.lessons.format import Language
from app.lessons.library import library
from app.rooms import debrief, membership
from app.rooms.forms import KINDS, SCREEN, Fields
from app.rooms.gradebook import Gradebook, gradebook
from app.rooms.mark_sheet import MarkSheet
from app.rooms.marks import Activity, Marked, plain
from app.rooms.planning import holds_a_test_point
from app.rooms.refusals import Declined
from app.rooms.samples import POINTS, points_for
from app.rooms.student_view import time_of
from app.rooms.views import Cell, Marks, MarksRow, Report, Results, SavedActivities, Work
from app.rooms.visit import Visit

# All that the class is told of a classmate's answer.
NAMELESS = ("hypothesis", "terms", "e_in", "e_out")


def results(visit: Visit, id: str) -> bytes:
    """As JSON."""
    if visit.is_teacher:
        return to_json(_results(visit, visit.activity(id)))
    found, member = visit.find_activity(id), visit.room.member or 0
    state = found and MarkSheet(visit, activity=id, member=member).state(found, member)
    if not found or state != "revealed" or visit.is_outside:
        message = "The results are the teacher's until they are revealed."
        raise Declined("forbidden", "not_revealed", message)
    return visit.kept(("results", id), lambda: to_json(_results(visit, found)))


def work(visit: Visit, id: str, member: int) -> Work:
    activity = visit.activity(id)
    marked = MarkSheet(visit, activity=id, member=member).marked(activity, member)
    if not (entry := _entry(member, marked)) or activity.kind != "challenge":
        message = "This student has no answer to a challenge here."
        raise Declined("missing", "answer_unknown", message)
    sealed = from_json(visit.sealed(id))
    points = points_for(membership.numbered(visit, member).sample, activity.shown, sealed)
    return Work.model_validate({"answer": entry, "test": sealed["test"], **points})


def marks(visit: Visit) -> Marks:
    plan, _, rows = _all_marks(visit)
    return Marks(activities=[activity.id for activity in plan], members=rows)


def grades(visit: Visit, to: Gradebook | None, lang: Language) -> bytes:
    plan, _, rows = _all_marks(visit)
    for cell in (cell for row in rows for cell in row.marks.values() if to and cell.mark == 0):
        if cell.due and cell.due.timestamp() > visit.caller.arrived and cell.reason != "set":
            cell.mark = None  # A gradebook would publish a 0 that they still have time to mend.
    return gradebook(visit.room.title, plan, rows, to, lang)


def lessons(visit: Visit) -> set[str]:
    return {each.shown.get("lesson", "") for each in _tasks(visit)} & library().lessons.keys()


def report(visit: Visit, lessons_right: dict[str, int], has_names: bool) -> Report:
    return debrief.report(*_all_marks(visit), lessons_right, has_names=has_names)


def saved(visit: Visit) -> SavedActivities:
    plan = [each for each in visit.plan() if (each.id, each.kind) != (SCREEN, "setup")]
    bodies = [{"id": each.id} | body(visit, each) for each in plan]
    return SavedActivities.of(visit.room.title, bodies)


def _tasks(visit: Visit) -> list[Activity]:
    return [each for each in visit.plan() if each.kind != "setup" and each.state != "draft"]


def _all_marks(visit: Visit) -> tuple[list[Activity], MarkSheet, list[MarksRow]]:
    plan, sheet, rows = _tasks(visit), MarkSheet(visit), []
    for member in membership.everyone(visit):
        cells = {}
        for activity in plan:
            mark, reason, answer, late = sheet.marked(activity, member.number)
            flags = {"answered": bool(answer or late) or None, "late": bool(late) or None}
            due = time_of(sheet.ruling(activity, member.number).due)
            cells[activity.id] = Cell(mark=mark, reason=reason, due=due, **flags)
        total = plain(round(sum(cell.mark or 0 for cell in cells.values()), 10))
        who = membership.described(visit, member)
        rows.append(MarksRow(**who, joined=member.joined, total=total, marks=cells))
    return plan, sheet, rows


def _entry(member: int, marked: Marked) -> Fields | None:
    """The answer that was judged, or else a late one."""
    if (answer := marked.answer or marked.late) is None:
        return None
    outcome = {"mark": marked.mark, "reason": marked.reason, "late": bool(marked.late) or None}
    return answer.entry | outcome | {"member": member}


def _results(visit: Visit, activity: Activity) -> Results:
    sheet, sealed = MarkSheet(visit, activity=activity.id), from_json(visit.sealed(activity.id))
    marked = {member: sheet.marked(activity, member) for member in sheet.answerers(activity)}
    entries = [entry for member in marked if (entry := _entry(member, marked[member]))]
    results = {name: sealed[name] for name in ("workspace", "target") if name in sealed}
    if "workspace" in results and (
        activity.kind == "setup" or holds_a_test_point(visit, results["workspace"]["data"])
    ):
        del results["workspace"]
    if not activity.shown.get("own_sample"):
        results["right"] = activity.right
    if activity.kind in ("exercise", "number"):
        results |= debrief.tally(activity, sheet)
    elif activity.kind != "challenge":
        rounds = [[0] * activity.choice_count for _ in range(activity.round)]
        for given in sheet.answers.values():
            for round, choice in {each.round: each.entry["choice"] for each in given}.items():
                if round <= activity.round:
                    rounds[round - 1][choice] += 1
        results |= {"counts": rounds[-1], "rounds": rounds}
    if visit.is_teacher:
        results |= {"entries": entries, "late": sum(bool(each.late) for each in marked.values())}
    elif activity.kind == "challenge":
        # In the order of joining, they would tell who is who.
        nameless = [{name: entry[name] for name in NAMELESS} for entry in entries]
        results["entries"] = sorted(nameless, key=lambda entry: (entry["terms"], str(entry)))
    return Results.model_validate(results)


def body(visit: Visit, activity: Activity) -> Fields:
    """With no state, due time or secret seed: next term's class gets points of its own."""
    sealed = from_json(visit.sealed(activity.id))
    fields = activity.shown | {name: sealed[name] for name in sealed if name != "seed"}
    fields |= {"kind": activity.kind, "title": activity.title, "explanation": activity.explanation}
    fields["right"] = None if "ask" in fields else activity.right
    fields["points"] = None if activity.points == 1 else activity.points
    drawn = (*POINTS, "task") if "dataset" in fields else ()
    names = [name for name in KINDS[activity.kind].model_fields if name not in drawn]
    return {name: fields[name] for name in names if fields.get(name) is not None}
