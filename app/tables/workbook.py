"""From an Excel workbook to rows of cells, by calamine."""

import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from xml.parsers import expat

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from app.tables.numbers import is_number
from app.tables.rows import Cell, Row, filled_width
from app.tables.xlsx import ZIP
from linear_lab.messages import Refusal

OLD_OFFICE = b"\xd0\xcf\x11\xe0"
MOST_SHEETS_TRIED = 20
LONGEST_CELL = 1000
FAULTS = (zipfile.BadZipFile, zlib.error, expat.ExpatError, CalamineError)
GENERAL_FAULTS = (EOFError, OSError, RuntimeError, ValueError, LookupError, OverflowError)


def is_workbook(body: bytes) -> bool:
    return body.startswith((ZIP, OLD_OFFICE))


@contextmanager
def refusing_damage() -> Iterator[None]:
    try:
        yield
    except BaseException as error:
        # A panic in Rust is no Exception, and its class cannot be imported.
        if isinstance(error, FAULTS + GENERAL_FAULTS) or type(error).__name__ == "PanicException":
            raise Refusal(
                "damaged_workbook",
                "The workbook is damaged or incomplete. Save it again, as .xlsx or CSV.",
            ) from None
        raise


def sheet_names(book: CalamineWorkbook) -> list[str]:
    """With hidden sheets last."""
    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    if not sheets:
        raise ValueError("no worksheet")
    sheets.sort(key=lambda sheet: sheet.visible != SheetVisibleEnum.Visible)
    return [sheet.name for sheet in sheets]


def sheets_to_try(names: list[str], wanted: str | None) -> list[str]:
    """The last is read if none of the others has a table."""
    if wanted is None:
        return [*names[:MOST_SHEETS_TRIED], names[0]]
    known = {str(at): name for at, name in enumerate(names, 1)} | {name: name for name in names}
    if wanted not in known:
        raise Refusal(
            "unknown_sheet",
            f"There is no sheet {wanted!r}. Choose one of: {', '.join(names[:30])}.",
            loc=("query", "sheet"),
            sheet=wanted,
            sheets=names[:30],
        )
    return [known[wanted]]


def rows_of(sheet: CalamineSheet) -> list[Row]:
    lines = enumerate(sheet.to_python(), sheet.start[0] + 1 if sheet.start else 1)
    rows = (Row(line, list(map(_cell, cells))) for line, cells in lines)
    return [row for row in rows if filled_width(row.cells)]


def has_table(rows: list[Row]) -> bool:
    filled = ([cell for cell in row.cells[:50] if cell != ""] for row in rows[:200])
    return sum(len(cells) > 1 and any(map(is_number, cells)) for cells in filled) > 1


def _cell(value: object) -> Cell:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return float(value) if value == value else ""
    return str(value)[:LONGEST_CELL]
