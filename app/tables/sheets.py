"""A workbook's sheets, by calamine: in this process, or in a child that may be lost.

calamine has no limits, and running out of memory there ends the process. An .xlsx is measured
beforehand. What an .xls or .ods will take cannot be told short of reading it, so a child reads
it, with limits that the system enforces. The child imports little, and so starts quickly.
"""

import faulthandler
import io
import pickle
import sys
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from subprocess import DEVNULL, PIPE
from typing import Any

from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

from app.children import start_module

LONGEST_CELL = 1000
PATIENCE = 10  # Where processor time cannot be limited, the clock may run this many times longer.


class Book:
    def open(self, body: bytes) -> list[str]:
        """The sheets' names, with hidden ones last. Empty if a password is needed."""
        try:
            self._book = CalamineWorkbook.from_filelike(io.BytesIO(body))
        except PasswordError:
            return []
        every = self._book.sheets_metadata
        sheets = [sheet for sheet in every if sheet.typ == SheetTypeEnum.WorkSheet]
        if not sheets:
            raise ValueError("no worksheet")
        sheets.sort(key=lambda sheet: sheet.visible != SheetVisibleEnum.Visible)
        return [sheet.name for sheet in sheets]

    def turn_to(self, name: str) -> tuple[int, int, int]:
        """The sheet's first line, height and width."""
        self._sheet = sheet = self._book.get_sheet_by_name(name)
        return sheet.start[0] + 1 if sheet.start else 1, sheet.height, sheet.width

    def cells(self) -> list[list[str | float]]:
        """A merged cell counts in each row that it covers, if that row holds anything else."""
        rows = [list(map(_cell, row)) for row in self._sheet.to_python()]
        is_used = [row.count("") < len(row) for row in rows]
        # Only ranges that overlap, as in no sound file, can cover more cells than there are.
        for top, row, column in islice(self._covered(), self._sheet.height * self._sheet.width):
            if is_used[row]:
                rows[row][column] = rows[top][column]
        return rows

    def _covered(self) -> Iterator[tuple[int, int, int]]:
        """Downwards only: spread across its columns, a title would pass for a header."""
        sheet = self._sheet
        first_row, first_column = sheet.start or (0, 0)
        for (top, left), (bottom, _) in sheet.merged_cell_ranges or []:
            top, bottom, column = top - first_row, bottom - first_row, left - first_column
            if top >= 0 and 0 <= column < sheet.width:
                for row in range(top + 1, min(bottom + 1, sheet.height)):
                    yield top, row, column

    def close(self) -> None:
        """Nothing is held but memory."""


def _cell(value: object) -> str | float:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return float(value) if value == value else ""
    return str(value)[:LONGEST_CELL]


class GuardedBook(Book):
    """Raises `MemoryError` if the child passes a limit, and `ValueError` if the file is damaged."""

    def __init__(self, most_bytes: int, most_seconds: int) -> None:
        limits = str(most_bytes), str(most_seconds)
        self._child = start_module(__name__, *limits, stdin=PIPE, stdout=PIPE, stderr=DEVNULL)

    def open(self, body: bytes) -> list[str]:
        return list(self._ask("open", body))

    def turn_to(self, name: str) -> tuple[int, int, int]:
        first, height, width = self._ask("turn_to", name)
        return first, height, width

    def cells(self) -> list[list[str | float]]:
        return list(self._ask("cells"))

    def close(self) -> None:
        self._child.kill()
        self._child.communicate()

    def _ask(self, *question: object) -> Any:
        assert self._child.stdin and self._child.stdout  # noqa: PT018
        try:
            pickle.dump(question, self._child.stdin)
            self._child.stdin.flush()
            answer = pickle.load(self._child.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            raise MemoryError from None
        if answer is None:
            raise ValueError("calamine cannot read it")
        return answer


def _limit_this_process(most_bytes: int, most_seconds: int) -> None:
    faulthandler.dump_traceback_later(PATIENCE * most_seconds, exit=True)
    if sys.platform != "win32":
        import resource

        limits = {"CORE": 0, "CPU": most_seconds, "DATA": most_bytes}
        for name, limit in limits.items():
            with suppress(ValueError, OSError):  # macOS refuses to limit memory.
                resource.setrlimit(getattr(resource, f"RLIMIT_{name}"), (limit, limit))


def _serve() -> None:
    book = Book()
    while True:
        method, *arguments = pickle.load(sys.stdin.buffer)
        try:
            answer = getattr(book, method)(*arguments)
        except MemoryError:
            raise
        except BaseException:  # A panic in Rust is no Exception.
            answer = None
        pickle.dump(answer, sys.stdout.buffer)
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    _limit_this_process(*map(int, sys.argv[1:]))
    _serve()
