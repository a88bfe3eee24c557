"""LIBSVM's sparse lines: `label index:value …`, where an absent index is 0."""

import re
from itertools import islice

from app.tables.rows import (
    CELL_WORK,
    LINE_WORK,
    NUMBER_WORK,
    Cell,
    Charge,
    Row,
    Table,
    require_size,
)
from app.tables.spec import Skipped

START = re.compile(r"[^\s:;]{1,200}\s+(qid:\d+\s+)?\d+:[-+.\w]+(\s+\d+:|\s*$)")


def _content(line: str) -> str:
    return line.partition("#")[0].strip()


def is_libsvm(lines: list[str]) -> bool:
    # A row of zeros is a bare label, which says nothing about the format.
    contents = (_content(line[:500]) for line in lines)
    sample = list(islice((text for text in contents if " " in text or "\t" in text), 50))
    return 2 * sum(bool(START.match(text)) for text in sample) > len(sample)


def read_libsvm(lines: list[str], charge: Charge) -> Table:
    pairs = sum(line.count(":") for line in lines)
    require_size(len(lines), 0, 2 * pairs)
    charge(len(lines) * LINE_WORK + 2 * pairs * NUMBER_WORK)
    sparse: list[tuple[int, str, dict[int, str]]] = []
    skipped: list[Skipped] = []
    for number, line in enumerate(lines, 1):
        words = _content(line).split(None, line.count(":") + 1)
        if not words or words[0].startswith("```"):
            continue
        values = _values(words[1:])
        # A lone word is a row of zeros only if it can be a label, which here is a number.
        if values is None or ":" in words[0] or not (values or words[0][-1].isdigit()):
            skipped.append({"line": number, "reason": "not_libsvm"})
        else:
            sparse.append((number, words[0], values))

    used = {index for _, _, values in sparse for index in values}
    indices = range(0 if 0 in used else 1, max(used, default=0) + 1)
    require_size(len(sparse), len(indices) + 1)
    charge(len(sparse) * len(indices) * CELL_WORK)
    rows = []
    for number, label, values in sparse:
        cells: list[Cell] = [values.get(index, 0.0) for index in indices]
        rows.append(Row(number, [*cells, label]))
    return Table([*map(str, indices), "label"], rows, skipped, has_roles=True)


def _values(words: list[str]) -> dict[int, str] | None:
    values = {}
    for word in words:
        index, colon, value = word.partition(":")
        if index == "qid":
            continue
        if not (colon and index.isdecimal() and len(index) < 10) or int(index) in values:
            return None
        values[int(index)] = value
    return values
