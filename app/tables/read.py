"""`read_points`: a file's bytes in; points, the choices made and the rows left out, out.

Each step fills in `answer`, so that a preview can show what was known when a later one refused.
"""

from collections.abc import Callable

from app.schema import LIMITS
from app.tables import (
    arff,
    columns,
    declared,
    defaults,
    delimited,
    header,
    layout,
    libsvm,
    summaries,
    workbook,
    workspace,
)
from app.tables.columns import Column
from app.tables.decimals import guess_marks
from app.tables.points import PointReader
from app.tables.rows import MOST_LINES, Row, Table, name_of, require_size, shown
from app.tables.spec import Imported, ImportQuery, SampleRow
from app.tables.suspects import note_units
from app.tables.text import decode, to_lines
from linear_lab.messages import Note, Refusal

SAMPLE_ROWS = 8


def read_points(body: bytes, query: ImportQuery, charge: Callable[[float], None]) -> Imported:
    """`charge` is told the work once, before it starts, and may refuse it."""
    answer = Imported()
    try:
        charge(seconds_to_read(body))
        _read(body, query, answer)
    except Refusal as refusal:
        if not query.preview:
            raise
        answer.problem = {"type": refusal.type, "msg": refusal.msg, "ctx": refusal.ctx}
    return answer


def read_cells(body: bytes) -> tuple[list[str], list[list[str]]]:
    """The first row, which is the header if there is one, and the rows below it, as text.

    Spaces do not split a line, since people's names hold them.
    """
    if workbook.is_workbook(body):
        rows = workbook.read_rows(body, None, Imported())
    else:
        lines = to_lines(decode(body, None)[0])
        lines = lines[bool(delimited.SEP_LINE.fullmatch(lines[0])) :]
        table = delimited.split(lines, delimited.guess_delimiter(lines, delimited.DELIMITERS[:-1]))
        # A line with a stray quote is kept whole, so that nobody drops off a list unseen.
        unsplit = [Row(row["line"], [lines[row["line"] - 1]]) for row in table.skipped]
        rows = sorted(table.rows + unsplit)
    if not rows:
        raise _empty()
    names, *below = ([name_of(cell) for cell in row.cells] for row in rows)
    return names, below


def seconds_to_read(body: bytes) -> float:
    """A rough estimate, for a reference core. A small workbook or sparse file can hold much."""
    if workbook.is_workbook(body):
        return 0.3 + 60e-9 * workbook.unpacked_size(body)
    lines = min(max(body.count(b"\n"), body.count(b"\r")), MOST_LINES)
    return min(3e-6 * len(body), 0.1) + 120e-9 * len(body) + 9e-6 * lines


def _read(body: bytes, query: ImportQuery, answer: Imported) -> None:
    if workbook.is_workbook(body):
        table = _from_workbook(body, query, answer)
    else:
        text, answer.encoding = decode(body, query.encoding or workspace.encoding_of(body))
        if workspace.is_json(text):
            return _read_workspace(text, query, answer)
        table = _from_text(text, query, answer)
        del text
    return _to_points(table, query, answer)


def _read_workspace(text: str, query: ImportQuery, answer: Imported) -> None:
    answer.format = "workspace"
    data = workspace.read_workspace(text).data
    query = query.model_copy(update={"task": query.task or data.task, "keep_na": True})
    _to_points(workspace.to_table(data), query, answer)
    if answer.classes and data.task == "classification":
        rank = {name: at for at, name in enumerate(data.class_names().values())}
        answer.classes.sort(key=lambda label: rank.get(str(label), 0))


def _from_workbook(body: bytes, query: ImportQuery, answer: Imported) -> Table:
    rows = workbook.read_rows(body, query.sheet, answer)
    table = Table([row for row in rows if row.line > query.skip])
    if not table.rows:
        raise _empty()
    return _laid_out(table, query, answer)


def _from_text(text: str, query: ImportQuery, answer: Imported) -> Table:
    lines = to_lines(text)
    if not query.encoding and not str(answer.encoding).startswith("utf"):
        message = (
            f"The file's encoding is guessed to be {answer.encoding}. "
            "If its names look wrong, set the encoding."
        )
        answer.notes.append(Note("guessed_encoding", message, {"encoding": answer.encoding}))
    hint = delimited.SEP_LINE.fullmatch(lines[0])
    ignored = min(len(lines), max(query.skip, bool(hint)))
    lines = delimited.unwrapped([""] * ignored + lines[ignored:])
    if not any(map(str.strip, lines)):
        raise _empty()
    if not query.delimiter and arff.is_arff(lines):
        answer.format = "arff"
        return arff.to_table(lines)
    if not query.delimiter and libsvm.is_libsvm(lines):
        answer.format, pairs = "libsvm", sum(line.count(":") for line in lines)
        require_size(len(lines), cells=2 * pairs)
        table = libsvm.to_table(lines)
        if query.decimal != ",":
            libsvm.require_single_labels(table)
        return table
    answer.format = "delimited"
    delimiter = query.delimiter or (hint[1] if hint else delimited.guess_delimiter(lines))
    answer.delimiter = delimiter
    return _laid_out(delimited.split(lines, delimiter), query, answer)


def _laid_out(table: Table, query: ImportQuery, answer: Imported) -> Table:
    answer.sample = _sample(table.rows)
    head = declared.take_header(table) if query.header is not False else None
    pattern = layout.pattern_of(table.rows[bool(head) :])
    if not head and query.header is not False:
        is_spaced = answer.delimiter == " "
        head = header.find_header(table, pattern, is_spaced, bool(query.header), answer.notes)
    if head:
        table.names = header.names_of(head, pattern, table.rows, answer.notes)
    layout.drop_top(table, pattern, head, query.header is False, answer.notes)
    layout.even_out(table, pattern, head, answer.delimiter)
    return table


def _to_points(table: Table, query: ImportQuery, answer: Imported) -> None:
    answer.header, answer.sample = any(table.names), _sample(table.rows)
    every = columns.columns_of(table)
    answer.columns, answer.kinds = [c.name for c in every], [c.kind for c in every]

    note_units(every[: layout.SAMPLE_COLUMNS], answer.notes)
    inputs, target = _chosen(every, query, answer)
    if len(table.rows) * len(inputs) > LIMITS.max_values:
        raise Refusal(
            "too_many_values",
            f"These columns hold more than {LIMITS.max_values:,} values. Use fewer rows or inputs.",
            limit=LIMITS.max_values,
        )
    if target.position == table.declared.target:
        task, keep_na = query.task or table.declared.task, query.keep_na or table.declared.keep_na
        query = query.model_copy(update={"task": task, "keep_na": keep_na})

    chosen = [*inputs, target]
    if query.decimal:
        answer.decimal, marks = query.decimal, dict.fromkeys(chosen, query.decimal)
    else:
        marks = guess_marks(chosen, every, answer)
    texts = [c for c in every if c.kind in ("text", "index")][: summaries.NAME_COLUMNS]
    PointReader(table, marks, query, answer).read(inputs, target, texts)


def _chosen(
    every: list[Column], query: ImportQuery, answer: Imported
) -> tuple[list[Column], Column]:
    inputs = []
    if query.inputs and not columns.means_all(every, query.inputs):
        inputs = columns.find_inputs(every, query.inputs)
    if query.target:
        target = columns.find(every, query.target, "target")
    else:
        target = defaults.default_target(every, inputs, query, answer.notes)
    answer.target = target.name
    if target.table.rows and not inputs:
        inputs = defaults.default_inputs(every, target, query, answer.notes)
        columns.require_few(inputs)
    for column in inputs:
        column.kind = "date" if column.holds_dates else column.kind
    answer.inputs, answer.kinds = [c.name for c in inputs], [c.kind for c in every]
    if target in inputs:
        raise Refusal(
            "target_is_input",
            f"The column {target.name!r} is both an input and the target. Choose another.",
            loc=("query", "target"),
            column=target.name,
        )
    return inputs, target


def _sample(rows: list[Row]) -> list[SampleRow]:
    return [{"line": line, "cells": list(map(shown, cells))} for line, cells in rows[:SAMPLE_ROWS]]


def _empty() -> Refusal:
    return Refusal("empty_file", "The file is empty. Choose one with a point on each line.")
