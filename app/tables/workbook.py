"""From an .xlsx, .xls or .ods workbook to rows of cells."""

import io
import math
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from xml.parsers import expat

from python_calamine import CalamineError

from app.schema import LIMITS
from app.tables import xlsx
from app.tables.numbers import is_number
from app.tables.rows import Row, filled_width, require_size
from app.tables.sheets import Book, GuardedBook
from app.tables.spec import Format, Imported
from linear_lab.messages import Note, Refusal

ZIP, OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
XLS_STREAMS = [f"{name}\0".encode("utf-16-le") for name in ("Workbook", "Book", "WORKBOOK", "BOOK")]
ODS_TYPE = b"application/vnd.oasis.opendocument.spreadsheet"
ODS_MERGED_DOWN = re.compile(rb'number-rows-spanned="(?!1")')
MOST_SHEETS_TRIED = 20
SLOWER_CORE = 3  # A child's time is real, while the limit on work is for a reference core.
FAULTS = (zipfile.BadZipFile, zlib.error, expat.ExpatError, CalamineError)
GENERAL_FAULTS = (EOFError, OSError, RuntimeError, ValueError, LookupError, OverflowError)


def is_workbook(body: bytes) -> bool:
    return body.startswith((ZIP, OLD_OFFICE))


def unpacked_size(body: bytes) -> int:
    if body.startswith(OLD_OFFICE):
        return len(body)
    with refusing_damage():
        parts = zipfile.ZipFile(io.BytesIO(body)).infolist()
    return min(xlsx.MOST_UNPACKED, sum(p.file_size for p in parts if p.filename.endswith(".xml")))


def read_rows(body: bytes, wanted: str | None, answer: Imported) -> list[Row]:
    """The rows of the sheet that is wanted, or else of the first that has a table."""
    with refusing_damage():
        kind, body = _measured(body, answer.notes)
        seconds = math.ceil(SLOWER_CORE * LIMITS.max_work_seconds)
        book = Book() if kind == "xlsx" else GuardedBook(LIMITS.max_memory_bytes, seconds)
        with closing(book):
            if not (names := book.open(body)):
                raise _unsupported()
            answer.format, answer.sheets = kind, names
            for name in sheets_to_try(names, wanted):
                first, height, width = book.turn_to(name)
                require_size(height, width)
                lines = enumerate(book.cells(), first)
                rows = [Row(line, cells) for line, cells in lines if filled_width(cells)]
                answer.sheet = name
                if has_table(rows):
                    break
    return rows


def _measured(body: bytes, notes: list[Note]) -> tuple[Format, bytes]:
    """The format, and the bytes for calamine to read."""
    if body.startswith(OLD_OFFICE):
        if not any(name in body for name in XLS_STREAMS):
            raise _unsupported()
        return "xls", body
    archive = zipfile.ZipFile(io.BytesIO(body))
    names = [name for name in archive.namelist() if name.endswith((".xml", ".rels"))]
    is_ods = "mimetype" in archive.namelist() and "content.xml" in names
    if is_ods and xlsx.unpack(archive, ["mimetype"])["mimetype"].startswith(ODS_TYPE):
        content = xlsx.unpack(archive, ["content.xml"])["content.xml"]
        if ODS_MERGED_DOWN.search(content):  # calamine lists no ranges for this format.
            message = (
                "The workbook has merged cells, and in an .ods they count only in their first row. "
                "If rows or names are missing, save it as .xlsx."
            )
            notes.append(Note("merged_cells", message, {}))
        return "ods", body
    if "xl/workbook.xml" not in names:
        raise _unsupported()
    parts = xlsx.unpack(archive, [name for name in names if "/" in name])
    return "xlsx", xlsx.checked_copy(parts)


def _unsupported() -> Refusal:
    return Refusal(
        "unsupported_file",
        "This is an archive, a document, or a password-protected workbook. "
        "Save the table as .xlsx or CSV, with no password.",
    )


@contextmanager
def refusing_damage() -> Iterator[None]:
    try:
        yield
    except MemoryError:
        raise Refusal(
            "workbook_too_heavy",
            "Opening the workbook takes more memory or time than is allowed. It may be damaged, "
            "or have a cell far from its table. Save only the table, as CSV.",
        ) from None
    except BaseException as error:
        # A panic in Rust is no Exception, and its class cannot be imported.
        if isinstance(error, FAULTS + GENERAL_FAULTS) or type(error).__name__ == "PanicException":
            raise Refusal(
                "damaged_workbook",
                "The workbook is damaged or incomplete. Save it again, as .xlsx or CSV.",
            ) from None
        raise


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


def has_table(rows: list[Row]) -> bool:
    filled = ([cell for cell in row.cells[:50] if cell != ""] for row in rows[:200])
    return sum(len(cells) > 1 and any(map(is_number, cells)) for cells in filled) > 1
