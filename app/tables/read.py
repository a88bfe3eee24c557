"""`read_points`: a file's bytes in; points, the choices made and the rows left out, out."""

from app.tables import delimited, layout, libsvm, workspace
from app.tables.columns import Columns
from app.tables.points import PointReader
from app.tables.rows import Charge, Row, Table, shown
from app.tables.spec import Imported, ImportQuery
from app.tables.text import decode, to_lines
from app.tables.workbook import Workbook, is_workbook
from linear_lab.messages import Note, Refusal

SAMPLE_ROWS = 8
BYTE_WORK = 3e-8


def read_points(body: bytes, query: ImportQuery, charge: Charge) -> Imported:
    answer = Imported()
    try:
        _read(body, query, answer, charge)
    except Refusal as refusal:
        if not query.preview:
            raise
        answer.problem = {"type": refusal.type, "msg": refusal.msg, "ctx": refusal.ctx}
    return answer


def _read(body: bytes, query: ImportQuery, answer: Imported, charge: Charge) -> None:
    charge(len(body) * BYTE_WORK)
    slot_order: list[str] = []
    if is_workbook(body):
        table = _from_workbook(body, query, answer, charge)
    else:
        text, answer.encoding = decode(body, query.encoding)
        if workspace.is_json(text):
            answer.format = "workspace"
            data = workspace.read_workspace(text, charge).data
            table = workspace.to_table(data)
            query = query.model_copy(update={"task": query.task or data.task})
            slot_order = [*data.class_names().values()] if data.task == "classification" else []
        else:
            table = _from_text(to_lines(text), query, answer, charge)
        del text
    answer.header = any(table.names)
    _show(table.rows, answer)
    columns = Columns(table, charge)
    answer.columns, answer.kinds = columns.names, columns.kinds

    inputs = columns.find_all(query.inputs) if query.inputs else []
    target = (
        columns.find(query.target, "target") if query.target else columns.default_target(inputs)
    )
    answer.target = columns.names[target]
    if table.rows:
        inputs = inputs or columns.default_inputs(target, answer.notes)
    answer.inputs = [columns.names[column] for column in inputs]
    if target in inputs:
        raise Refusal(
            "target_is_input",
            f"The column {answer.target!r} is both an input and the target. Choose another.",
            loc=("query", "target"),
            column=answer.target,
        )
    PointReader(table, columns, query, answer, charge).read(inputs, target)
    if slot_order and answer.classes:
        rank = {name: position for position, name in enumerate(slot_order)}
        answer.classes.sort(key=lambda label: rank.get(str(label), 0))


def _show(rows: list[Row], answer: Imported) -> None:
    answer.sample = [
        {"line": line, "cells": [shown(cell) for cell in cells]}
        for line, cells in rows[:SAMPLE_ROWS]
    ]


def _empty() -> Refusal:
    return Refusal("empty_file", "The file is empty. Choose one with a point on each line.")


def _from_workbook(body: bytes, query: ImportQuery, answer: Imported, charge: Charge) -> Table:
    book = Workbook(body, charge)
    answer.format, answer.sheets = "xlsx", book.sheets
    answer.sheet, rows = book.read(query.sheet)
    rows = [row for row in rows if row.line > query.skip]
    if not rows:
        raise _empty()
    _show(rows, answer)
    return layout.to_table(delimited.Split(rows), query.header, None, answer.notes, charge)


def _from_text(lines: list[str], query: ImportQuery, answer: Imported, charge: Charge) -> Table:
    if not query.encoding and not str(answer.encoding).startswith("utf"):
        message = (
            f"The file is not UTF-8, and is read as {answer.encoding}. "
            "If its names look wrong, set the encoding."
        )
        answer.notes.append(Note("guessed_encoding", message, {"encoding": answer.encoding}))
    declared = delimited.declared_delimiter(lines)
    ignored = min(len(lines), max(query.skip, declared is not None))
    lines[:ignored] = [""] * ignored
    delimited.unwrap(lines)
    if not any(map(str.strip, lines)):
        raise _empty()
    if not query.delimiter and libsvm.is_libsvm(lines):
        answer.format = "libsvm"
        return libsvm.read_libsvm(lines, charge)
    answer.format = "delimited"
    answer.delimiter = query.delimiter or declared or delimited.guess_delimiter(lines)
    split = delimited.split(lines, answer.delimiter, charge)
    _show(split.rows, answer)
    return layout.to_table(split, query.header, answer.delimiter, answer.notes, charge)
