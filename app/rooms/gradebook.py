"""Grades as a CSV file that Canvas and Moodle match by id, and that a spreadsheet opens safely."""

import csv
import io
import re
from typing import Any

# Canvas needs these five, in this order. It tries the id as each of the two SIS columns.
IDENTITY = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section"]
# Some spreadsheets split a line at semicolons, so a cell can begin after one too.
FORMULA = re.compile(r"""(^|;)(?=[\s"]*[=+\-@＝＋－＠])""")


def as_text(cell: str | None) -> str:
    # Canvas takes a row whose name holds these two words for the assignments' full marks.
    return FORMULA.sub(r"\1'", cell or "").replace("Points Possible", "Points possible")


def gradebook(
    title: str, students: list[dict[str, Any]], columns: dict[str, list[int | None]]
) -> bytes:
    """`columns` has each activity's marks, in the order of `students`."""
    rows: list[list[Any]] = []
    for place, student in enumerate(students):
        name, id = as_text(student["name"]), as_text(student["student_id"])
        marks = [column[place] for column in columns.values()]
        rows.append([name, "", id, id, "", *marks, sum(filter(None, marks))])
    file = io.StringIO()
    writer = csv.writer(file)
    writer.writerow([*IDENTITY, *(as_text(f"{title}: {name}") for name in [*columns, "total"])])
    writer.writerows(sorted(rows, key=lambda row: (not row[2], row[2])))
    return file.getvalue().encode("utf-8-sig")  # Without the mark, Excel garbles Chinese names.
