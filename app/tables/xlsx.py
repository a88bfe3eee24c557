"""Measures an .xlsx workbook before calamine reads it, since calamine has no limits of its own.

A small archive can unpack to gigabytes, and one far cell makes calamine allocate all that lies
between. Running out of memory there ends the process, so it must be foreseen.
"""

import io
import re
import zipfile
from collections import Counter
from functools import cache
from xml.parsers import expat

from app.schema import LIMITS
from app.tables.rows import MOST_CELLS, require_size
from linear_lab.messages import Refusal

MOST_UNPACKED = 4 * LIMITS.max_body_bytes
MOST_PARTS = 2000
MOST_MERGED = MOST_CELLS // 8  # Listing a range takes the memory of several cells.
LONGEST_TEXT = 2**19
REFERENCE = re.compile(r"([A-Za-z]{1,3})([0-9]{1,7})")


def unpack(archive: zipfile.ZipFile, names: list[str]) -> dict[str, bytes]:
    """Those parts, by name. None is read past the size that it declares."""
    parts = {name: archive.getinfo(name) for name in names}
    if sum(part.file_size for part in parts.values()) > MOST_UNPACKED or len(parts) > MOST_PARTS:
        raise _too_large()
    if {part.compress_type for part in parts.values()} - {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}:
        raise ValueError("zipfile cannot unpack other methods a piece at a time")
    return {name: archive.open(part).read(part.file_size) for name, part in parts.items()}


def checked_copy(parts: dict[str, bytes]) -> bytes:
    """A new archive of just the measured parts, so that no size in the old one is trusted."""
    copy, survey = io.BytesIO(), _Survey()
    with zipfile.ZipFile(copy, "w") as checked:
        while parts:  # Each part is let go as it is copied.
            name, xml = parts.popitem()
            survey.add(xml)
            checked.writestr(name, xml)
    if survey.text_size() > MOST_UNPACKED:
        raise _too_large()
    return copy.getvalue()


def _too_large() -> Refusal:
    limit = round(MOST_UNPACKED / 2**20, 3)
    return Refusal(
        "workbook_too_large",
        f"Unpacked, the workbook is larger than {limit:g} MB. Save only the table, as CSV.",
        limit=limit,
    )


@cache
def _column_number(letters: str) -> int:
    return sum((ord(letter) - 64) * 26**at for at, letter in enumerate(reversed(letters)))


class _Survey:
    """Measures what calamine allocates: each sheet's rectangle, and a copy of a string per use."""

    def __init__(self) -> None:
        self._lengths: Counter[int] = Counter()
        self._uses: Counter[int] = Counter()

    def text_size(self) -> int:
        return sum(self._lengths[index] * uses for index, uses in self._uses.items())

    def add(self, xml: bytes) -> None:
        # No spreadsheet writes so long a tag or text, and parsing one takes many times its size.
        blocks = range(LONGEST_TEXT, len(xml), LONGEST_TEXT)
        if any(xml.find(b"<", end - LONGEST_TEXT, end) < 0 for end in blocks):
            raise ValueError("a tag or text is too long")
        self._row = self._column = self._height = self._width = self._merged = 0
        self._cell = (0, 0)  # A link to another workbook has rows and values, but no cells.
        self._string, self._is_shared, self._index = -1, False, ""
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler = self._start
        parser.CharacterDataHandler = self._text
        parser.StartDoctypeDeclHandler = self._refuse_entities
        parser.Parse(xml, True)
        self._count_use()
        require_size(self._height, self._width)
        if self._merged > MOST_MERGED:
            raise _too_large()

    def _refuse_entities(self, *_: object) -> None:
        raise ValueError("entities can expand without bound")

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        tag = tag.rpartition(":")[2]
        if tag == "c":
            self._count_use()
            self._is_shared = attributes.get("t") == "s"
            self._move_to(attributes.get("r"))
            self._cell = self._row, self._column
        elif tag in ("v", "is"):
            row, column = self._cell
            self._height, self._width = max(self._height, row), max(self._width, column)
        elif tag == "row":
            self._row, self._column = int(attributes.get("r", self._row + 1)), 0
        elif tag == "mergeCell":
            self._merged += 1
        elif tag == "si":
            self._string += 1
        elif tag == "sst" and int(attributes.get("uniqueCount", 0)) > MOST_CELLS:
            raise _too_large()

    def _move_to(self, reference: str | None) -> None:
        if reference is None:
            self._column += 1
        elif match := REFERENCE.fullmatch(reference):
            self._row, self._column = int(match[2]), _column_number(match[1].upper())
        else:
            raise ValueError("not a cell's address")

    def _text(self, text: str) -> None:
        if self._string >= 0:
            self._lengths[self._string] += len(text)
        elif self._is_shared:
            self._index = (self._index + text.strip())[-20:]

    def _count_use(self) -> None:
        if self._is_shared:
            self._uses[int(self._index) if self._index.isdecimal() else 0] += 1
        self._is_shared, self._index = False, ""
