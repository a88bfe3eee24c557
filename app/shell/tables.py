"""From a table, and perhaps a test table, to the points of a request."""

import argparse
from functools import partial
from typing import Any

from app.tables.read import read_points
from app.tables.rows import Charge
from app.tables.spec import Imported, ImportQuery
from app.work.budget import Budget
from linear_lab.messages import Refusal


def new_charge() -> Charge:
    """Reading a file has a budget of its own, as it has by REST."""
    return partial(Budget().charge, advice="Use fewer rows or columns.")


def _read(body: bytes, query: ImportQuery, **changes: Any) -> Imported:
    return read_points(body, query.model_copy(update=changes), new_charge())


def read_training(body: bytes, query: ImportQuery, model: str) -> Imported:
    """Read the table for the model's task, even if the reader would have guessed the other task."""
    if model == "linear-regression":
        return _read(body, query, task="regression")
    table = _read(body, query)
    return table if table.classes else _read(body, query, task="classification")


def read_test(body: bytes, query: ImportQuery, training: Imported) -> Imported:
    """The same columns as in training: by name if both files have names, else by position."""
    chosen = [*training.inputs, str(training.target)]
    if not (training.header and _read(body, query, preview=True).header):
        chosen = [str(training.columns.index(name) + 1) for name in chosen]
    has_names = isinstance(training.y[0], str)
    task = "classification" if has_names else "regression"
    test = _read(body, query, inputs=",".join(chosen[:-1]), target=chosen[-1], task=task)
    return test.model_copy(update={"y": [*map(str, test.y)]}) if has_names else test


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
