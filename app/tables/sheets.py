"""The child process that reads a workbook for `workbook.py`, with calamine.

calamine has no limits, and running out of memory there ends the process. So it runs here, under
limits that the system enforces. This module imports little, and so starts quickly.
"""

import faulthandler
import io
import math
import os
import pickle
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Any
from zipfile import ZipFile

import python_calamine as calamine

XLS_STREAMS = [f"{name}\0".encode("utf-16-le") for name in ("Workbook", "Book", "WORKBOOK", "BOOK")]
ODS_TYPE = b"application/vnd.oasis.opendocument.spreadsheet"
ODS_MERGED_DOWN = re.compile(rb'number-rows-spanned="(?!1")')
XLSX_FILLED_CELL = re.compile(rb"""<c r ?= ?["']([A-Z]{1,3})(\d{1,7})[^<>/]*+>(?!</)""")
LONGEST_CELL = 1000
PATIENCE = 10  # Where processor time cannot be limited, the clock may run this many times longer.


def _answers() -> Iterator[object]:
    """To the file: its size unpacked, its survey and its sheets. To a sheet: sizes, then cells."""
    body = pickle.load(sys.stdin.buffer)
    if body.startswith(b"PK"):
        archive = ZipFile(io.BytesIO(body))
        yield sum(part.file_size for part in archive.infolist() if "/media/" not in part.filename)
        yield _survey(archive)
    else:
        yield len(body)
        yield ("xls", 0, 0, False) if any(name in body for name in XLS_STREAMS) else "unsupported"
    book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(body))
    sheets = [s for s in book.sheets_metadata if s.typ == calamine.SheetTypeEnum.WorkSheet]
    sheets.sort(key=lambda sheet: sheet.visible != calamine.SheetVisibleEnum.Visible)
    yield [sheet.name for sheet in sheets] or "damaged"
    while True:
        sheet = book.get_sheet_by_name(pickle.load(sys.stdin.buffer))
        yield sheet.start[0] + 1 if sheet.start else 1, sheet.height, sheet.width
        values = sheet.to_python()
        yield sum(len(value) for row in values for value in row if isinstance(value, str))
        yield _cells(sheet, values)


def _survey(archive: ZipFile) -> tuple[str, int, int, bool] | str:
    """The format, how far its cells reach, and whether calamine will miss some merged ones."""
    names = archive.namelist()
    if "mimetype" in names and archive.read("mimetype").startswith(ODS_TYPE):
        return "ods", 0, 0, bool(ODS_MERGED_DOWN.search(archive.read("content.xml")))
    if "xl/workbook.xml" not in names:
        return "unsupported"
    # A stray far cell is caught beforehand, since only Linux limits this process's memory.
    parts = (archive.read(name) for name in names if name.startswith("xl/worksheets/"))
    ends = ({m[1]: m[2] for m in XLSX_FILLED_CELL.finditer(part)} for part in parts)
    sizes = [(max(map(int, end.values())), max(map(_column, end))) for end in ends if end]
    return "xlsx", *max(sizes, key=math.prod, default=(0, 0)), False


def _column(letters: bytes) -> int:
    return sum((letter - 64) * 26**at for at, letter in enumerate(reversed(letters)))


def _cells(sheet: calamine.CalamineSheet, values: list[list[Any]]) -> list[list[str | float]]:
    rows = [list(map(_cell, row)) for row in values]
    is_used = [row.count("") < len(row) for row in rows]
    # Only ranges that overlap, as in no sound file, can cover more cells than there are.
    for top, row, column in islice(_merged(sheet), sheet.height * sheet.width):
        rows[row][column] = rows[top if is_used[row] else row][column]
    return rows


def _merged(sheet: calamine.CalamineSheet) -> Iterator[tuple[int, int, int]]:
    """A merged cell counts downwards only: spread across, a title would pass for a header."""
    first_row, first_column = sheet.start or (0, 0)
    for (top, left), (bottom, _) in sheet.merged_cell_ranges or []:
        top, bottom, column = top - first_row, bottom - first_row, left - first_column
        if top >= 0 and 0 <= column < sheet.width:
            for row in range(top + 1, min(bottom + 1, sheet.height)):
                yield top, row, column


def _cell(value: object) -> str | float:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return float(value) if value == value else ""
    return str(value)[:LONGEST_CELL]


def _limit_this_process(most_bytes: int, most_seconds: int) -> None:
    # Out of memory, Rust needs more of it to print a backtrace, and then waits on itself for ever.
    os.environ["RUST_BACKTRACE"] = "0"
    faulthandler.dump_traceback_later(PATIENCE * most_seconds, exit=True)
    if sys.platform != "win32":
        import resource

        for name, limit in {"CORE": 0, "CPU": most_seconds, "DATA": most_bytes}.items():
            with suppress(ValueError, OSError):  # macOS refuses to limit memory.
                resource.setrlimit(getattr(resource, f"RLIMIT_{name}"), (limit, limit))


def _send(answer: object) -> None:
    pickle.dump(answer, sys.stdout.buffer)
    sys.stdout.buffer.flush()


if __name__ == "__main__":
    _limit_this_process(*map(int, sys.argv[1:]))
    try:
        for answer in _answers():
            _send(answer)
    except BaseException as error:  # A panic in Rust is no Exception.
        if isinstance(error, MemoryError) or "PyObject pointer is null" in str(error):
            sys.exit(2)  # With no answer, as when the system ends it.
        _send("unsupported" if isinstance(error, calamine.PasswordError) else "damaged")
