"""Weka's ARFF, by liac-arff.

The library is told that every attribute is a string, and the cells are then read like those of any
other table. It knows no dates, refuses a whole file for one bad number, and can take exponential
time over a faulty list of classes.
"""

import csv
import re
from collections.abc import Iterator

import arff

from app.tables.columns import TARGET_NAMES
from app.tables.delimited import require_splittable
from app.tables.rows import LONGEST_NAME, Cell, Declared, Row, Table, require_size
from linear_lab.messages import Refusal

WORD = r"""'(?:\\.|[^'\\])*+'|"[^"]*+"|[^\s{},]++"""
ATTRIBUTE = re.compile(rf"(?i)@attribute\s*+(?P<name>{WORD}|)\s*+(?:\{{\s*+(?P<first>{WORD}))?")


def _statements(lines: list[str]) -> Iterator[tuple[int, str]]:
    numbered = enumerate(map(str.strip, lines), 1)
    return ((number, text) for number, text in numbered if text and text[0] not in "%`")


def is_arff(lines: list[str]) -> bool:
    return next(_statements(lines), (0, ""))[1][:9].upper() == "@RELATION"


def to_table(lines: list[str]) -> Table:
    require_splittable(lines, ",")
    (line, _), *statements = _statements(lines)
    attributes = {at: match for at, text in statements if (match := ATTRIBUTE.match(text))}
    first_classes = [match["first"] for match in attributes.values()]  # None unless nominal.
    data = [text for _, text in statements if text[0] != "@"]
    require_size(len(data), len(attributes))  # A sparse row is filled out to every column.

    def feed() -> Iterator[str]:
        """A line at a time, so `line` is always the one that the library is at."""
        nonlocal line
        yield "@relation table"  # Its own name is of no use here, and is often left unquoted.
        for line, text in statements:
            yield f"@attribute {attributes[line]['name']} string" if line in attributes else text

    is_sparse = bool(data) and data[0].startswith("{")
    # What a sparse row leaves out is 0, or the first class.
    absent = [(first or "0").strip("'\"") for first in first_classes]
    try:
        file = arff.load(feed(), return_type=arff.LOD_GEN if is_sparse else arff.DENSE_GEN)
        rows = [Row(line, _cells(values, absent)) for values in file["data"]]
    except (arff.ArffException, ValueError, LookupError, csv.Error):
        message = (
            f"Line {line} is not valid ARFF, or does not fit the attributes declared above it. "
            "Mend it, or save the table as CSV."
        )
        raise Refusal("damaged_arff", message, line=line) from None
    table = Table(rows, [name[:LONGEST_NAME] for name, _ in file["attributes"]])
    # ARFF marks no target. By custom it is named so, or else is the last attribute.
    names = [name.lower() for name in table.names]
    target = next((names.index(name) for name in TARGET_NAMES if name in names), len(names) - 1)
    if first_classes[target]:
        table.declared = Declared(target, "classification", keep_na=True)
    return table


def _cells(values: list[str | None] | dict[int, str | None], absent: list[str]) -> list[Cell]:
    if isinstance(values, dict):
        values = [values.get(at, zero) for at, zero in enumerate(absent)]
    return [value or "" for value in values]
