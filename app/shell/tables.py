"""From a table, and perhaps a test table, to the points of a request."""

import argparse
from functools import partial
from typing import Any

from app.tables.labels import respelt
from app.tables.numbers import NA_WORDS
from app.tables.read import read_points
from app.tables.spec import Imported, ImportQuery
from app.training.learners import LEARNERS
from app.work.budget import Budget
from linear_lab.messages import Note, Refusal

MOST_NAMED = 10
MOST_UNUSED_NAMED = 100
NAME_THEM = "Name this file's columns with --test-inputs and --test-target."


def _read(body: bytes, query: ImportQuery, **changes: Any) -> Imported:
    """Reading a file has a budget of its own, as it has by REST."""
    charge = partial(Budget().charge, advice="Use fewer rows or columns.")
    return read_points(body, query.model_copy(update=changes), charge)


def read_training(body: bytes, query: ImportQuery, options: argparse.Namespace) -> Imported:
    """Read the table for the model's task, even if the reader would have guessed the other task."""
    if options.model == "linear-regression":
        return _read(body, query, task="regression")
    table = _read(body, query)
    if not table.classes:
        return _read(body, query, task="classification")
    needs_two = LEARNERS[options.model].task == "binary"
    is_chosen = query.target or options.classes or options.positive
    if needs_two and not is_chosen and len(table.classes) == len(table.y) > 2:
        return _read(body, query, task="classification", pass_over=True)
    return table


def read_test(
    body: bytes, query: ImportQuery, training: Imported, options: argparse.Namespace
) -> Imported:
    """The same columns as in training: by name if both files have names, else by position."""
    chosen = [*training.inputs, str(training.target)]
    seen = _read(body, query, preview=True) if training.header else Imported()
    if not seen.header:
        chosen = [str(training.columns.index(name) + 1) for name in chosen]
    # An index that no line of a LIBSVM file has is 0 throughout. Column 1 holds its place.
    is_sparse = seen.format == training.format == "libsvm" and not options.test_inputs
    absent = {
        at for at, name in enumerate(training.inputs) if is_sparse and name not in seen.columns
    }
    chosen = ["1" if at in absent else name for at, name in enumerate(chosen)]
    has_names = isinstance(training.y[0], str)
    try:
        test = _read(
            body,
            query,
            inputs=options.test_inputs or ",".join(chosen[:-1]),
            target=options.test_target or chosen[-1],
            task="classification" if has_names else "regression",
            day_first=training.day_first,
            keep_na=query.keep_na or not NA_WORDS.isdisjoint(training.classes or []),
        )
    except Refusal as refusal:
        if refusal.type != "unknown_column":
            raise
        raise Refusal(refusal.type, f"{refusal.msg} {NAME_THEM}") from None
    if absent:
        test.X = [[0.0 if at in absent else x for at, x in enumerate(row)] for row in test.X]
    width, expected = len(test.columns), len(training.columns)
    if not seen.header and width != expected and not (options.test_inputs and options.test_target):
        message = (
            f"It has {width} columns and the training file has {expected}, but they are matched "
            f"by position, so E_out may be wrong. {NAME_THEM}"
        )
        test.notes.append(Note("test_width", message, {"columns": width, "expected": expected}))
    if has_names:
        names = [*map(str, test.y)]
        known = [*map(str, training.classes or [])]
        test.y = [*(respelt(names, known) if query.merge_labels else names)]
    return test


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
    used = {*table.inputs, table.target}
    kinds = zip(table.columns, table.kinds, strict=True)
    unused = [name for name, kind in kinds if kind == "number" and name not in used]
    if query.inputs or not unused:
        return []
    more = ", …" if len(unused) > MOST_UNUSED_NAMED else ""
    message = (
        f"The inputs were chosen by default, and {len(unused)} other column(s) of numbers are not "
        f"used: {', '.join(unused[:MOST_UNUSED_NAMED])}{more}. "
        "Choose with --inputs, or use --inputs all."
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
