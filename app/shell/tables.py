"""From a table, and perhaps a test table, to the points of a request."""

import argparse
from functools import partial
from typing import Any

from app.tables.read import read_points
from app.tables.spec import Imported, ImportQuery
from app.work.budget import Budget
from linear_lab.messages import Note, Refusal

MOST_NAMED = 10
MOST_UNUSED_NAMED = 100


def _read(body: bytes, query: ImportQuery, **changes: Any) -> Imported:
    """Reading a file has a budget of its own, as it has by REST."""
    charge = partial(Budget().charge, advice="Use fewer rows or columns.")
    return read_points(body, ImportQuery(**query.model_dump() | changes), charge)


def read_training(body: bytes, query: ImportQuery, options: argparse.Namespace) -> Imported:
    """Read the table for the model's task, even if the reader would have guessed the other task."""
    if options.model == "linear-regression":
        return _read(body, query, task="regression")
    table = _read(body, query)
    return table if table.classes else _read(body, query, task="classification")


def read_test(
    body: bytes, query: ImportQuery, training: Imported, options: argparse.Namespace
) -> Imported:
    columns = {"inputs": options.test_inputs, "target": options.test_target}
    return _read(body, query, like=training.reading, **columns)


def unknown_labels(training: Imported, test: Imported) -> list[Note]:
    """--classes would drop such rows without a word, and --positive count them with the rest."""
    unknown = [*dict.fromkeys(test.y).keys() - set(training.classes or test.y)]
    if not unknown:
        return []
    labels = sorted(map(str, unknown))[:MOST_NAMED]
    known = [*map(str, (training.classes or [])[:MOST_NAMED])]
    message = (
        f"The test file has labels that the training file lacks: {', '.join(labels)}. If they "
        f"stand for any of {', '.join(known)}, E_out is wrong: respell them, or try --merge-labels."
    )
    return [Note("unknown_test_labels", message, {"labels": labels, "classes": known})]


def unused_columns(table: Imported, query: ImportQuery) -> list[Note]:
    used = {*table.input_columns, table.target}
    kinds = zip(table.columns, table.kinds, strict=True)
    usable = (name for name, kind in kinds if kind == "number" or name in table.categories)
    unused = [name for name in usable if name not in used]
    if query.inputs or not unused:
        return []
    more = ", …" if len(unused) > MOST_UNUSED_NAMED else ""
    message = (
        f"The inputs were chosen by default, and {len(unused)} other column(s) are not "
        f"used: {', '.join(unused[:MOST_UNUSED_NAMED])}{more}. "
        "Name them with --inputs, or take every column of numbers with --inputs all."
    )
    return [Note("unused_columns", message, {"count": len(unused), "columns": unused})]


def chosen_classes(options: argparse.Namespace, table: Imported) -> list[int | str]:
    """The labels that --classes or --positive name."""
    names = options.classes or ([] if options.positive is None else [options.positive])
    known = {str(label): label for label in table.classes or []}
    known |= {f"+{label}": label for label in known.values() if isinstance(label, int)}
    for name in names:
        if name not in known:
            listed = ", ".join(map(str, (table.classes or [])[:20]))
            raise Refusal(
                "unknown_class", f"There is no class {name!r}. Choose from: {listed}.", label=name
            )
    return [known[name] for name in names]


def points_of(table: Imported, classes: list[int | str], against_rest: bool) -> dict[str, Any]:
    if against_rest:
        return {"X": table.X, "y": [1 if label == classes[0] else -1 for label in table.y]}
    rows = [row for row, label in enumerate(table.y) if not classes or label in classes]
    return {"X": [table.X[row] for row in rows], "y": [table.y[row] for row in rows]}
