"""From a table, and perhaps a test table, to the points of a request."""

import argparse
from typing import Any

from app.data.tables.read import read_points
from app.data.tables.rows import Charge
from app.data.tables.spec import Imported, ImportQuery
from app.messages import Refusal


def read_test(body: bytes, query: ImportQuery, training: Imported, charge: Charge) -> Imported:
    """The same columns as in training: by name if both files have names, else by position."""
    chosen = [*training.inputs, str(training.target)]
    if not (training.header and read_points(body, _previewing(query), charge).header):
        chosen = [str(training.columns.index(name) + 1) for name in chosen]
    columns = {"inputs": ",".join(chosen[:-1]), "target": chosen[-1]}
    return read_points(body, query.model_copy(update=columns), charge)


def _previewing(query: ImportQuery) -> ImportQuery:
    return query.model_copy(update={"preview": True})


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
