"""What the class got wrong. Only answers that count are looked at, and no mark set by hand."""

from collections import Counter
from dataclasses import replace
from typing import Any

from app.rooms.forms import Fields
from app.rooms.mark_sheet import MarkSheet
from app.rooms.marks import EARNS, Activity, Given, counting, judged
from app.rooms.views import MarksRow, Report
from linear_lab.exercises import read_number

MOST_VALUES = 10


def report(
    plan: list[Activity],
    sheet: MarkSheet,
    students: list[MarksRow],
    lessons_right: dict[str, int],
    *,
    has_names: bool,
) -> Report:
    """A lesson is marked for taking part, so its right choice comes from `lessons_right`."""
    rights = (lessons_right.get(each.shown.get("lesson", ""), each.right) for each in plan)
    rows = [_row(replace(each, right=at), sheet) for each, at in zip(plan, rights, strict=True)]
    rows.sort(key=lambda row: (row["share_right"] is None, row["share_right"]))
    standings = [_standing(plan, student) for student in students]
    behind = [each for each in standings if each["total"] < each["possible"] / 2]
    behind.sort(key=lambda each: each["total"] / each["possible"])
    named = {"behind": behind} if has_names else {}
    return Report.model_validate({"activities": rows, "behind_count": len(behind), **named})


def tally(activity: Activity, sheet: MarkSheet) -> Fields:
    """For the projector's bars, in which each student stands once."""
    _, final = _counted(activity, sheet)
    slips = _slips([[entry] for entry in final.values()])
    correct = sum(judged(activity, entry) in EARNS for entry in final.values())
    found = {"answered": len(final), "correct": correct, "slips": slips}
    if activity.kind == "number" and not activity.shown.get("own_sample"):
        values = Counter(_essence(activity, entry)[1] for entry in final.values())
        found["values"] = [{"value": v, "count": n} for v, n in values.most_common(MOST_VALUES)]
    return found


def _counted(activity: Activity, sheet: MarkSheet) -> tuple[list[list[Given]], dict[int, Fields]]:
    """Each student's answers that count, and by member the one that was judged."""
    counted, final = [], {}
    for member in sheet.answerers(activity):
        if answer := sheet.marked(activity, member).answer:
            given, ruling = sheet.given(activity, member), sheet.ruling(activity, member)
            counted.append(counting(activity, given, ruling))
            final[member] = answer.entry
    return counted, final


def _slips(by_student: list[list[Fields]]) -> dict[str, int]:
    """How many students made each."""
    made = ({entry.get("slip") for entry in entries} for entries in by_student)
    return dict(Counter(slip for slips in made for slip in slips if slip).most_common())


def _essence(activity: Activity, entry: Fields) -> tuple[str, Any]:
    """What two wrong answers must share to be the same mistake."""
    if "choice" in entry:
        return "choice", entry["choice"]
    if "value" in entry and "expected" not in entry:
        return "value", read_number(entry["value"], near=activity.right or 0)
    return "reason", judged(activity, entry)


def _share_right(activity: Activity, entries: list[Fields]) -> float | None:
    reasons = [judged(activity, entry) for entry in entries]
    if not reasons or "took_part" in reasons:
        return None
    return sum(reason in EARNS for reason in reasons) / len(reasons)


def _row(activity: Activity, sheet: MarkSheet) -> Fields:
    counted, final = _counted(activity, sheet)
    # Every try of a homework stands, but a second vote replaces the first.
    tries = ([each.entry for each in given if each.entry.get("told")] for given in counted)
    slips = _slips([[*told, last] for told, last in zip(tries, final.values(), strict=True)])
    row = {"id": activity.id, "kind": activity.kind, "answered": len(final), "slips": slips}
    row["share_right"] = _share_right(activity, [*final.values()])
    failed = (member for member in final if judged(activity, final[member]) not in EARNS)
    wrong = {member: _essence(activity, final[member]) for member in failed}
    if slips:
        row["wrong"] = dict(zip(("slip", "count"), next(iter(slips.items())), strict=True))
    elif wrong:
        essence, count = Counter(wrong.values()).most_common(1)[0]
        member = next(member for member in wrong if wrong[member] == essence)
        row["wrong"] = dict([essence], count=count, member=member)
    if activity.round > 1:
        votes = [{each.round: each.entry for each in given} for given in counted]
        cast = [[each[n + 1] for each in votes if n + 1 in each] for n in range(activity.round)]
        row["rounds"] = [_share_right(activity, entries) for entries in cast]
        row["voters"] = [len(entries) for entries in cast]
    if activity.kind == "exercise":
        row["first_try"] = _share_right(activity, [given[0].entry for given in counted])
    return row


def _standing(plan: list[Activity], student: MarksRow) -> Fields:
    cells = [(activity.points, student.marks[activity.id]) for activity in plan if activity.points]
    return student.model_dump(include={"member", "name", "student_id", "total"}) | {
        "possible": sum(points for points, cell in cells if cell.mark is not None),
        "missing": sum(cell.reason == "no_answer" for _, cell in cells),
    }
