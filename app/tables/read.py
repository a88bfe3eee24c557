"""`read_points`: a file's bytes in; points, the choices made and the rows left out, out.

Each step fills in `answer`, so that a preview can show what was known when a later one refused.
"""

import re
from collections.abc import Callable

from app.tables import arff, declared, delimited, header, layout, libsvm, workbook, workspace
from app.tables.choice import choose
from app.tables.columns import columns_of
from app.tables.decimals import guess_marks
from app.tables.numbers import NA_WORDS
from app.tables.points import PointReader
from app.tables.rows import MOST_LINES, Row, Table, name_of, require_size, shown
from app.tables.spec import Imported, ImportQuery, Reading, SampleRow
from app.tables.suspects import note_units
from app.tables.text import decode, to_lines
from linear_lab.messages import Note, Refusal

SAMPLE_ROWS = 8
FAR_INDEX = re.compile(rb"\s\d{3}:")  # In LIBSVM, it fills every row with hundreds of zeros.
INHERITED = {"task", "missing", "keep_na", "merge_labels"}


def read_points(body: bytes, query: ImportQuery, charge: Callable[[float], None]) -> Imported:
    """`charge` is told the work once, before it starts, and may refuse it."""
    answer = Imported()
    try:
        charge(seconds_to_read(body))
        _to_points(_read(body, query, answer), query, answer)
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
        return 0.3 + 250e-9 * len(body)
    lines = min(max(body.count(b"\n"), body.count(b"\r")), MOST_LINES)
    filling = min(5e-4 * lines, 0.3) if FAR_INDEX.search(body, 0, 10_000) else 0
    return min(3e-6 * len(body), 0.1) + 120e-9 * len(body) + 9e-6 * lines + filling


def _read(body: bytes, query: ImportQuery, answer: Imported) -> Table:
    if workbook.is_workbook(body):
        rows = workbook.read_rows(body, query.sheet, answer)
        if not (rows := [row for row in rows if row.line > query.skip]):
            raise _empty()
        return _laid_out(Table(rows), query, answer)
    text, answer.encoding = decode(body, query.encoding)
    if workspace.is_json(text):
        answer.format = "workspace"
        return workspace.to_table(workspace.read_workspace(text).data)
    return _from_text(text, query, answer)


def _from_text(text: str, query: ImportQuery, answer: Imported) -> Table:
    lines = to_lines(text)
    if not query.encoding and not str(answer.encoding).startswith("utf"):
        message = f"The encoding is guessed to be {answer.encoding}. If names look wrong, set it."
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
        answer.format = "libsvm"
        require_size(len(lines), cells=2 * text.count(":"))
        return libsvm.to_table(lines, [way.name for way in query.ways], query.decimal == ",")
    answer.format = "delimited"
    answer.delimiter = query.delimiter or (hint[1] if hint else delimited.guess_delimiter(lines))
    return _laid_out(delimited.split(lines, answer.delimiter), query, answer)


def _laid_out(table: Table, query: ImportQuery, answer: Imported) -> Table:
    if query.header is not False:
        table.rows = layout.upright(table.rows)
    answer.sample = _sample(table.rows)
    head = declared.take_header(table) if query.header is not False else None
    known = {value for way in query.ways for value in way.values or []}
    pattern = layout.pattern_of(table.rows[bool(head) :], known)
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
    every = columns_of(table)
    answer.columns, answer.kinds = [c.name for c in every], [c.kind for c in every]
    answer.categories = [column.name for column in every if column.is_category]
    note_units(every[: layout.SAMPLE_COLUMNS], answer.notes)
    *inputs, target = chosen = choose(every, query, answer)

    if like := query.training:
        query = _completed(query, **like.model_dump(include=INHERITED))
    if target.position == table.declared.target:
        query = _completed(query, task=table.declared.task, keep_na=table.declared.keep_na)
    answer.decimal = query.decimal
    if not query.decimal:
        guess_marks(chosen, every, answer)
    PointReader(table, query, answer).read(inputs, target, every)
    answer.reading = Reading(
        columns=[column.way for column in chosen],
        width=len(every),
        header=answer.header,
        task=answer.task,
        missing=query.missing,
        keep_na=query.keep_na or not NA_WORDS.isdisjoint(target.classes),
        merge_labels=query.merge_labels,
    ).model_dump_json(exclude_defaults=True)


def _completed(query: ImportQuery, **options: object) -> ImportQuery:
    return query.model_copy(update=options | query.model_dump(exclude_defaults=True))


def _sample(rows: list[Row]) -> list[SampleRow]:
    return [{"line": line, "cells": list(map(shown, cells))} for line, cells in rows[:SAMPLE_ROWS]]


def _empty() -> Refusal:
    return Refusal("empty_file", "The file is empty. Choose one with a point on each line.")
