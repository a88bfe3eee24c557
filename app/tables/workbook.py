"""Excel workbooks. calamine reads one only after its size in memory is known to be safe."""

import io
import lzma
import re
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from xml.parsers import expat

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from app.schema import LIMITS
from app.tables.numbers import is_number
from app.tables.rows import (
    CELL_WORK,
    LINE_WORK,
    MOST_CELLS,
    Cell,
    Charge,
    Row,
    filled_width,
    require_size,
)
from linear_lab.messages import Refusal

ZIP, OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
MOST_UNPACKED = 4 * LIMITS.max_body_bytes
MOST_PARTS = 2000
MOST_SHEETS_TRIED = 20
LONGEST_TEXT, LONGEST_CELL = 2**19, 1000
BYTE_WORK, TAG_WORK, ATTRIBUTE_WORK = 1.5e-8, 1.5e-6, 4e-7

REFERENCE = re.compile(r"([A-Za-z]{1,3})([0-9]{1,7})")
ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, RuntimeError)


def is_workbook(body: bytes) -> bool:
    return body.startswith((ZIP, OLD_OFFICE))


class Workbook:
    def __init__(self, body: bytes, charge: Charge) -> None:
        self._charge = charge
        with _reading():
            self._book = CalamineWorkbook.from_filelike(_checked_copy(body, charge))
        sheets = [s for s in self._book.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet]
        sheets.sort(key=lambda sheet: sheet.visible != SheetVisibleEnum.Visible)
        self.sheets = [sheet.name for sheet in sheets]
        if not sheets:
            raise _damaged()

    def read(self, wanted: str | None) -> tuple[str, list[Row]]:
        """The sheet that is asked for, else the first with a table of numbers."""
        if wanted is not None:
            name = self._named(wanted)
            return name, self._rows(name)
        for name in self.sheets[:MOST_SHEETS_TRIED]:
            rows = self._rows(name)
            if sum(_could_be_point(row.cells) for row in rows[:200]) > 1:
                return name, rows
        return self.sheets[0], self._rows(self.sheets[0])

    def _named(self, wanted: str) -> str:
        positions = {str(position): name for position, name in enumerate(self.sheets, 1)}
        if wanted in self.sheets or wanted in positions:
            return wanted if wanted in self.sheets else positions[wanted]
        raise Refusal(
            "unknown_sheet",
            f"There is no sheet {wanted!r}. Choose one of: {', '.join(self.sheets[:30])}.",
            loc=("query", "sheet"),
            sheet=wanted,
            sheets=self.sheets[:30],
        )

    def _rows(self, name: str) -> list[Row]:
        with _reading():
            sheet = self._book.get_sheet_by_name(name)
            self._charge(sheet.height * (LINE_WORK + 3 * sheet.width * CELL_WORK))
            values = sheet.to_python()
        first = sheet.start[0] + 1 if sheet.start else 1
        rows = (Row(line, list(map(_cell, cells))) for line, cells in enumerate(values, first))
        return [row for row in rows if filled_width(row.cells)]


def _could_be_point(cells: list[Cell]) -> bool:
    filled = [cell for cell in cells[:50] if cell != ""]
    return len(filled) > 1 and any(map(is_number, filled))


def _cell(value: object) -> Cell:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return float(value) if value == value else ""
    return str(value)[:LONGEST_CELL]


def _damaged() -> Refusal:
    return Refusal(
        "damaged_workbook",
        "The workbook is damaged or incomplete. Save it again, as .xlsx or CSV.",
    )


def _too_large() -> Refusal:
    limit = round(MOST_UNPACKED / 2**20, 3)
    return Refusal(
        "workbook_too_large",
        f"Unpacked, the workbook is larger than {limit:g} MB. Save only the table, as CSV.",
        limit=limit,
    )


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except (*ZIP_FAULTS, CalamineError, expat.ExpatError, ValueError, LookupError, OverflowError):
        raise _damaged() from None
    except BaseException as error:
        # A panic in Rust is no Exception, and its class cannot be imported.
        if type(error).__name__ == "PanicException":
            raise _damaged() from None
        raise


def _checked_copy(body: bytes, charge: Charge) -> io.BytesIO:
    """A new archive of just the measured parts, so that no size in the old one is trusted."""
    archive = zipfile.ZipFile(io.BytesIO(body)) if body.startswith(ZIP) else None
    if archive is None or "xl/workbook.xml" not in archive.namelist():
        raise Refusal(
            "unsupported_file",
            "This is an archive, a document, or an old or password-protected workbook. "
            "Save the table as .xlsx or CSV, with no password.",
        )
    parts = {
        part.filename: part
        for part in archive.infolist()
        if part.filename.endswith((".xml", ".rels")) and "/" in part.filename
    }
    size = sum(part.file_size for part in parts.values())
    if size > MOST_UNPACKED or len(parts) > MOST_PARTS:
        raise _too_large()
    charge(size * BYTE_WORK)
    copy, survey = io.BytesIO(), _Survey()
    with zipfile.ZipFile(copy, "w") as checked:
        for name, part in parts.items():
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise _damaged()
            with archive.open(part) as packed:
                xml = packed.read(part.file_size)
            tags = xml.count(b"<") - xml.count(b"</")
            charge(tags * TAG_WORK + xml.count(b"=") * ATTRIBUTE_WORK)
            survey.add(xml)
            checked.writestr(name, xml)
    if survey.text_size() > MOST_UNPACKED:
        raise _too_large()
    copy.seek(0)
    return copy


class _Survey:
    """Measures what calamine allocates: each sheet's rectangle, and a copy of a string per use."""

    def __init__(self) -> None:
        self._lengths: Counter[int] = Counter()
        self._uses: Counter[int] = Counter()
        self._columns: dict[str, int] = {}

    def text_size(self) -> int:
        return sum(self._lengths[index] * uses for index, uses in self._uses.items())

    def add(self, xml: bytes) -> None:
        # No spreadsheet writes so long a tag or text, and parsing one takes many times its size.
        blocks = range(LONGEST_TEXT, len(xml), LONGEST_TEXT)
        if any(xml.find(b"<", end - LONGEST_TEXT, end) < 0 for end in blocks):
            raise _damaged()
        self._row = self._column = self._height = self._width = 0
        self._string, self._is_shared, self._index = -1, False, ""
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler = self._start
        parser.CharacterDataHandler = self._text
        parser.StartDoctypeDeclHandler = self._refuse_entities
        parser.Parse(xml, True)
        self._count_use()
        require_size(self._height, self._width)

    def _refuse_entities(self, *_: object) -> None:
        raise _damaged()

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        tag = tag.rpartition(":")[2]
        if tag == "c":
            self._count_use()
            self._is_shared = attributes.get("t") == "s"
            self._move_to(attributes.get("r"))
        elif tag in ("v", "is"):
            self._height, self._width = max(self._height, self._row), max(self._width, self._column)
        elif tag == "row":
            self._row, self._column = int(attributes.get("r", self._row + 1)), 0
        elif tag == "si":
            self._string += 1
        elif tag == "sst" and int(attributes.get("uniqueCount", 0)) > MOST_CELLS:
            raise _too_large()

    def _move_to(self, reference: str | None) -> None:
        if reference is None:
            self._column += 1
            return
        match = REFERENCE.fullmatch(reference)
        if not match:
            raise _damaged()
        if match[1] not in self._columns:
            letters = enumerate(reversed(match[1].upper()))
            self._columns[match[1]] = sum((ord(letter) - 64) * 26**at for at, letter in letters)
        self._row, self._column = int(match[2]), self._columns[match[1]]

    def _text(self, text: str) -> None:
        if self._string >= 0:
            self._lengths[self._string] += len(text)
        elif self._is_shared:
            self._index = (self._index + text.strip())[-20:]

    def _count_use(self) -> None:
        if self._is_shared:
            self._uses[int(self._index) if self._index.isdecimal() else 0] += 1
        self._is_shared, self._index = False, ""
