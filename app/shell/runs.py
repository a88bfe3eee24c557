"""One file in, one entry of the report out."""

import argparse
import os
import sys
import traceback
from collections.abc import Iterator
from dataclasses import asdict
from glob import glob
from itertools import chain
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from app import problems
from app.kernels import subnormals
from app.schema import LIMITS
from app.shell import links, tables, workspaces
from app.shell.options import import_query, training_fields
from app.tables.text import decode
from app.tables.workbook import is_workbook
from app.tables.workspace import is_json, read_workspace
from app.training.train import REQUESTS, train
from linear_lab.messages import Note, Refusal, overflow
from linear_lab.workspace import Workspace

Entry = dict[str, Any]
ANSWER_FIELDS = {"hypothesis", "e_in", "e_val", "e_out", "steps", "epochs", "stopped", "notes"}


def _matches(name: str) -> list[str]:
    """Windows's shells hand over `*.csv` as it was typed."""
    is_pattern = not os.path.exists(name) and {"*", "?"} & set(name)  # noqa: PTH110
    return (is_pattern and sorted(glob(name))) or [name]  # noqa: PTH207


def expand(names: list[str]) -> Iterator[str]:
    """A folder stands for the files in it and below it, except hidden ones."""
    for name in chain.from_iterable(map(_matches, names)):
        if links.is_link(name):
            yield name
            continue
        found = (path for path in sorted(Path(name).rglob("*")) if path.is_file())
        parts = ((path, path.relative_to(name).parts) for path in found)
        files = [str(path) for path, below in parts if not any(p.startswith(".") for p in below)]
        yield from files or [name]


def run_file(name: str, options: argparse.Namespace) -> Entry:
    """A file that fails has `error`, shaped like an entry of REST's `detail`."""
    try:
        entry = _run_link(name) if links.is_link(name) else _run_body(read_file(name), options)
    except (Refusal, ValidationError) as error:
        entry = {"error": describe(error)}
    except Exception:
        traceback.print_exc()  # Even a bug must not cost the other files their results.
        entry = {"error": {"type": "internal", "msg": "Linear Lab failed on it, which is a bug."}}
    return {"file": name, **entry}


def describe(error: Refusal | ValidationError) -> Entry:
    if isinstance(error, Refusal):
        return {"type": error.type, "msg": error.msg}
    if error.title == "TrainAnswer" and problems.has_overflowed(error):
        return describe(overflow())
    problem = problems.of_invalid(error.errors(include_url=False, include_input=False), "body")[0]
    return {"type": problem["type"], "msg": problem["msg"]}


def read_file(name: str) -> bytes:
    try:
        if name == "-":
            body = sys.stdin.buffer.read(LIMITS.max_body_bytes + 1)
        else:
            with Path(name).open("rb") as file:
                body = file.read(LIMITS.max_body_bytes + 1)
    except OSError as error:
        raise Refusal("unreadable_file", f"It cannot be read: {error.strerror}.") from None
    if len(body) > LIMITS.max_body_bytes:
        limit = round(LIMITS.max_body_bytes / 2**20, 3)
        raise Refusal(
            "body_too_large",
            f"The file is larger than {limit:g} MB. "
            "Use a smaller one, or raise LINEAR_LAB_MAX_BODY_BYTES.",
            limit=limit,
        )
    return body


def _train(model: str, body: dict[str, Any]) -> Entry:
    request = REQUESTS[model].model_validate({**body, "view": None})
    with subnormals.flushed():
        answer = train(request)
    held = len(answer.held_out or [])
    return {
        "model": model,
        "n": len(body["y"]) - held - len(answer.validation_rows or []),
        "n_test": held or len(body.get("test", {}).get("y", [])),
        **answer.model_dump(mode="json", include=ANSWER_FIELDS),
    }


def _run_body(body: bytes, options: argparse.Namespace) -> Entry:
    text = "" if is_workbook(body) else decode(body, options.encoding)[0]
    if is_json(text):
        return _run_workspace(read_workspace(text))
    line = text.lstrip("\ufeff")
    return _run_link(line) if links.is_link(line) else _run_table(body, options)


def _run_link(text: str) -> Entry:
    return {**_run_workspace(links.read_link(text)), "format": "link"}


def _run_workspace(workspace: Workspace) -> Entry:
    entry = _train(*workspaces.train_request(workspace))
    if workspace.weights is not None:
        message = "The workspace also holds weights set by hand; these are the learned ones."
        entry["notes"].append(asdict(Note("hand_weights", message, {"weights": workspace.weights})))
    columns = workspace.data.columns
    names = columns.model_dump() if columns else {}
    return {**entry, **names, "format": "workspace", "labels": workspace.data.labels}


def _run_table(body: bytes, options: argparse.Namespace) -> Entry:
    if options.model is None:
        raise Refusal("no_model", "A table needs a model. Add one, as in --model logistic.")
    query = import_query(options)
    table = tables.read_training(body, query, options)
    classes, against_rest = tables.chosen_classes(options, table), options.positive is not None
    request = {**training_fields(options), **tables.points_of(table, classes, against_rest)}
    if options.classes:
        request["classes"] = classes
    elif table.classes and not against_rest:
        request["classes"] = table.classes  # A file may declare their order.
    read = table.model_dump(mode="json", include={"format", "inputs", "target", "skipped"})
    notes = table.notes + tables.unused_columns(table, query)
    if options.test is not None:
        try:
            test = tables.read_test(read_file(options.test), query, table, options)
        except Refusal as refusal:
            message = f"In the test file {options.test}: {refusal.msg}"
            if refusal.type == "unknown_column":
                message += " Name this file's columns with --test-inputs and --test-target."
            raise Refusal(refusal.type, message) from None
        request["test"] = tables.points_of(test, classes, against_rest)
        read["test_skipped"] = test.skipped
        notes += [
            Note(note.code, f"In the test file: {note.message}", note.params) for note in test.notes
        ]
        notes += tables.unknown_labels(table, test)
    entry = _train(options.model, request)
    return {**entry, **read, "notes": [*map(asdict, notes), *entry["notes"]]}
