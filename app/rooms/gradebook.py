"""CSV files that a spreadsheet opens safely: points, and grades that a gradebook takes as they are.

The rules are those of Canvas's lib/gradebook_importer.rb and Moodle's grade/import/csv.
"""

import csv
import io
import json
import re
from collections.abc import Iterable
from typing import Any, Literal

from app.home import HOME
from app.lessons.format import Language
from app.lessons.library import library
from app.rooms.forms import Fields
from app.rooms.marks import Activity
from app.rooms.refusals import Declined
from app.rooms.views import Cell, MarksRow

Gradebook = Literal["canvas", "moodle"]

# Canvas needs these five, in this order. It tries the id as each of the two SIS columns.
IDENTITY = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section"]
# Some spreadsheets split a line at semicolons, so a cell can begin after one too.
FORMULA = re.compile(r"""(^|;)(?=[\s"]*[=+\-@＝＋－＠])""")
# Canvas drops a column whose name holds one of these, with these capitals.
CANVAS_TOTALS = re.compile(r"(Current|Final|Override) (Score|Points|Grade|Status)")
LONGEST_NAME = 100  # for each half of a column's name. Both gradebooks keep 255 characters.


def as_text(cell: str | None) -> str:
    # Canvas takes a row whose name holds these two words for the assignments' full marks.
    return FORMULA.sub(r"\1'", cell or "").replace("Points Possible", "Points possible")


def _csv(rows: Iterable[Iterable[Any]]) -> str:
    file = io.StringIO()
    csv.writer(file).writerows(rows)
    return file.getvalue()


def points_file(points: Fields) -> bytes:
    if "X" not in points:
        message = "This activity has no such points for you. Join the room, and check its kind."
        raise Declined("missing", "points_unknown", message)
    header = [*(f"x{n + 1}" for n in range(len(points["X"][0]))), "y"]
    labels = [as_text(y) if isinstance(y, str) else y for y in points["y"]]
    return _csv([header, *([*x, y] for x, y in zip(points["X"], labels, strict=True))]).encode()


def gradebook(
    title: str, plan: list[Activity], students: list[MarksRow], to: Gradebook | None, lang: Language
) -> bytes:
    students = sorted(students, key=lambda each: (not each.student_id, as_text(each.student_id)))
    if to:
        plan = [activity for activity in plan if activity.points]
        names = [f"{_shortened(title)}: {_shortened(_name_of(each, lang))}" for each in plan]
        # Moodle stops at the first row that it cannot match, and Canvas matches it by its name.
        students = [each for each in students if each.student_id and each.listed is not False]
    rows: list[list[Any]]
    if to == "canvas":
        names = [CANVAS_TOTALS.sub(lambda found: found[0].capitalize(), name) for name in names]
        names = [re.sub(r"\((\d+)\)$", r"[\1]", name) for name in names]  # or it names an id
        full_marks = ["Points Possible", "", "", "", "", *(activity.points for activity in plan)]
        rows = [[*IDENTITY, *_distinct(names)], full_marks]
    elif to == "moodle":
        rows = [["ID number", "Student", *_distinct(names)]]
    else:
        total, *names = _distinct([f"{title}: total", *(f"{title}: {each.id}" for each in plan)])
        rows = [[*IDENTITY, *names, total]]
    rows += (_row(each, [each.marks[activity.id] for activity in plan], to) for each in students)
    return _csv(rows).encode("utf-8-sig")  # Without the mark, Excel garbles Chinese names.


def _row(student: MarksRow, cells: list[Cell], to: Gradebook | None) -> list[Any]:
    name, id = as_text(student.name), as_text(student.student_id)
    if to is None:
        return [name, "", id, id, "", *(cell.mark for cell in cells), student.total]
    if to == "moodle":  # Only a dash means no grade in a new grade item.
        return [id, name, *("-" if cell.mark is None else cell.mark for cell in cells)]
    # Under an id that Canvas does not know, a classmate's name would take over their grades.
    name = name if student.listed else f"{name} ({id})".strip()
    return [name, "", id, id, "", *("EX" if c.reason == "excused" else c.mark for c in cells)]


def _name_of(activity: Activity, lang: Language) -> str:
    """As the teacher's screen lists it."""
    if written := activity.title or activity.shown.get("question"):
        return str(written)
    if activity.kind == "exercise":
        words = json.loads((HOME / "static/locales" / lang / "practice.json").read_bytes())
        return str(words[f"exercise.{activity.shown['exercise']}"])
    lesson = library().lessons.get(activity.shown["lesson"])
    return lesson.title.in_language(lang) if lesson else activity.id


def _shortened(name: str) -> str:
    name = " ".join(name.split())
    return name if len(name) <= LONGEST_NAME else f"{name[: LONGEST_NAME - 1]}…"


def _distinct(names: list[str]) -> list[str]:
    """Of two columns with one name, Canvas reads the first twice."""
    taken: list[str] = []
    for name in map(as_text, names):
        copies = (f"{name} #{n}" if n > 1 else name for n in range(1, len(names) + 2))
        taken.append(next(copy for copy in copies if copy not in taken))
    return taken
