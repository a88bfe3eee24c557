"""A saved workspace as a user's file: within the server's limits, and as a table."""

import re

from app.schema import LIMITS
from app.tables.rows import LONGEST_NAME, Declared, Row, Table
from linear_lab.messages import Refusal
from linear_lab.workspace import FORMAT, Data, Workspace, damaged, parse_workspace

JSON_START = re.compile(r'[\ufeff \t\r\n]*[{[]\s*["{[}\]]')


def is_json(text: str) -> bool:
    return bool(JSON_START.match(text[:1000]))


def read_workspace(text: str) -> Workspace:
    if FORMAT not in text:
        message = "This is JSON, but not a saved Linear Lab workspace. Save the points as CSV."
        raise Refusal("not_a_workspace", message)
    if sum(map(text.count, ",[{")) > 2 * (limit := LIMITS.max_values):
        message = f"The workspace holds more than {limit:,} values. Use fewer points."
        raise Refusal("too_many_values", message, limit=limit)
    workspace = parse_workspace(text)
    require_limits(workspace)
    return workspace


def require_limits(workspace: Workspace) -> None:
    data, points, terms = workspace.data, LIMITS.max_points, LIMITS.max_terms
    for field, items, most in (
        ("data.X", data.X, points),
        ("data.test", data.test.X, points),
        ("data.generated", data.generated.test.X if data.generated else None, points),
        ("data.labels", data.labels, terms),
        ("data.columns", data.columns.inputs if data.columns else None, terms),
        ("transform.terms", workspace.transform.terms, terms),
        ("weights", workspace.weights, points),
    ):
        if len(items or []) > most:
            raise damaged(field)


def to_table(data: Data) -> Table:
    """The training points. A row's "line" is its number, from 1."""
    inputs = [f"x{number}" for number in range(1, data.inputs + 1)]
    if data.columns and len(data.columns.inputs) == data.inputs:
        inputs = data.columns.inputs
    classifies = data.task == "classification"
    target = data.columns.target if data.columns else "label" if classifies else "y"
    names = data.class_names() if classifies else {}
    rows = [
        Row(line, [*x, names[int(y)] if classifies else y])
        for line, (x, y) in enumerate(zip(data.X, data.y, strict=True), 1)
    ]
    declared = Declared(len(inputs), data.task, [*map(str, names.values())], keep_na=True)
    titles = [name[:LONGEST_NAME] for name in (*inputs, target)]
    return Table(rows, titles, has_roles=True, declared=declared)
