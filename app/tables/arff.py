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
ATTRIBUTE = re.compile(rf"@\w+\s++(?P<name>{WORD})\s*+(?:\{{\s*+(?P<first_class>{WORD}))?")


def _statements(lines: list[str]) -> Iterator[tuple[int, str]]:
    numbered = enumerate(map(str.strip, lines), 1)
    return ((number, text) for number, text in numbered if text and text[0] not in "%`")


def is_arff(lines: list[str]) -> bool:
    return next(_statements(lines), (0, ""))[1][:9].upper() == "@RELATION"


class _Feed:
    """Gives the library a line at a time, so `line` is always the one that it is at."""

    def __init__(self, statements: list[tuple[int, str]]) -> None:
        self._statements, self.line = statements, statements[0][0]
        self.first_classes: list[str | None] = []  # None for an attribute that is not nominal.

    def __iter__(self) -> Iterator[str]:
        yield "@relation table"  # Its own name is of no use here, and is often left unquoted.
        for line, text in self._statements[1:]:
            self.line = line
            if not text[:10].upper().startswith("@ATTRIBUTE"):
                yield text
            elif match := ATTRIBUTE.match(text):
                self.first_classes.append(match["first_class"])
                yield f"@attribute {match['name']} string"
            else:
                raise ValueError("an attribute has no name")


def to_table(lines: list[str]) -> Table:
    require_splittable(lines, ",")
    statements = list(_statements(lines))
    data = [text for _, text in statements if text[0] != "@"]
    width = sum(text[:10].upper().startswith("@ATTRIBUTE") for _, text in statements)
    require_size(len(data), width)  # A sparse row is filled out to every column.

    feed, is_sparse = _Feed(statements), bool(data) and data[0].startswith("{")
    try:
        file = arff.load(feed, return_type=arff.LOD_GEN if is_sparse else arff.DENSE_GEN)
        # What a sparse row leaves out is 0, or the first class.
        absent = [(first or "0").strip("'\"") for first in feed.first_classes]
        rows = [Row(feed.line, _cells(values, absent)) for values in file["data"]]
    except (arff.ArffException, ValueError, LookupError, csv.Error):
        raise Refusal(
            "damaged_arff",
            f"Line {feed.line} is not valid ARFF, or does not fit the attributes declared above "
            "it. Mend it, or save the table as CSV.",
            line=feed.line,
        ) from None
    table = Table(rows, [name[:LONGEST_NAME] for name, _ in file["attributes"]])
    # ARFF marks no target. By custom it is named so, or else is the last attribute.
    names = [name.lower() for name in table.names]
    target = next((names.index(name) for name in TARGET_NAMES if name in names), len(names) - 1)
    if feed.first_classes[target]:
        table.declared = Declared(target, "classification", keep_na=True)
    return table


def _cells(values: list[str | None] | dict[int, str | None], absent: list[str]) -> list[Cell]:
    if isinstance(values, dict):
        values = [values.get(at, zero) for at, zero in enumerate(absent)]
    return [value or "" for value in values]
