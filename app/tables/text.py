"""From bytes to lines of text."""

import codecs
import math
import re

from charset_normalizer import from_bytes

from app.tables.rows import require_size
from linear_lab.messages import Refusal

# A table has too few words to tell every encoding apart. With Korean here, Chinese is misread;
# with UTF-16 that lacks a byte-order mark, so is a short table of plain ASCII.
LIKELY = ["utf_8", "utf_16", "utf_32", "gb18030", "cp950", "cp1252", "cp932", "cp1251"]
# Python's codecs include some that are no character sets, and may be slow or give broken text.
CHARACTER_SETS = re.compile(r"utf-[813]|ascii|cp\d|iso8859|gb|big5|euc_|shift_jis|koi8|mac-|tis-")
# What Windows saves under these names is a superset.
SUPERSETS = {"big5": "cp950", "gbk": "gb18030", "gb2312": "gb18030", "shift_jis": "cp932"}

CONTROLS = re.compile(r"[\x01-\x08\x0e-\x19\x1c-\x1f]")
INVISIBLE = re.compile(r"\x1b\[[0-9;]{0,20}m|[\x00\x1a\ufeff\u200b]+")
MARKUP_TABLE = re.compile(r"\s*+<.*</(table:)?table>", re.IGNORECASE | re.DOTALL)


def decode(body: bytes, encoding: str | None) -> tuple[str, str]:
    """The text, and the name of its encoding."""
    if not encoding:
        # Beside prose any table looks messy, so no amount of mess rules an encoding out. For the
        # same reason the library may rank valid UTF-8 second, though other text almost never is.
        matches = from_bytes(body, cp_isolation=LIKELY, threshold=math.inf)
        match = min(matches, key=lambda m: "utf_8" not in m.could_be_from_charset, default=None)
        if match is None:
            raise _binary()
        return str(match), match.encoding.replace("_", "-").replace("cp950", "big5")
    try:
        return body.decode(_codec(encoding)), encoding
    except UnicodeError as error:
        line = body.count(b"\n", 0, getattr(error, "start", 0)) + 1
        message = f"Line {line} is not valid {encoding}. Choose another encoding, or save as UTF-8."
        raise Refusal(
            "wrong_encoding", message, loc=("query", "encoding"), encoding=encoding, line=line
        ) from None


def _codec(name: str) -> str:
    try:
        codec = codecs.lookup(name).name
    except (LookupError, ValueError):
        codec = ""
    if not CHARACTER_SETS.match(codec):
        message = f"There is no encoding called {name!r}. Try utf-8, utf-16, gbk, big5 or latin-1."
        raise Refusal("unknown_encoding", message, loc=("query", "encoding"), encoding=name)
    return SUPERSETS.get(codec, codec)


def _binary() -> Refusal:
    message = "This file is not a table: it holds no readable text. Save the data as CSV or .xlsx."
    return Refusal("binary_file", message)


def to_lines(text: str) -> list[str]:
    """Refuses text that can be no table."""
    start, text = text[:4096], INVISIBLE.sub("", text)
    if start.startswith("%PDF") or len(CONTROLS.findall(start)) > max(2, len(start) / 50):
        raise _binary()
    if MARKUP_TABLE.match(text):
        raise Refusal(
            "markup_file",
            "Whatever its name, this file is a web page (HTML) or a spreadsheet in XML. "
            "Open it in a spreadsheet program, and save it as .xlsx or CSV.",
        )
    # "\r\r\n" is what Python's csv module writes on Windows.
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    require_size(rows=text.count("\n"))
    return text.split("\n")
