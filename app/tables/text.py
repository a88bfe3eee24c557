"""From bytes to lines of text."""

import codecs
import math
import re

from charset_normalizer import from_bytes

from app.tables.rows import require_size
from linear_lab.messages import Refusal

# A table has too few words to tell every encoding apart. With Korean here, Chinese is misread;
# with UTF-16 that lacks a byte-order mark, so is a short table of plain ASCII.
LIKELY = ["ascii", "utf_8", "utf_16", "utf_32", "gb18030", "cp950", "cp1252", "cp932", "cp1251"]
USUAL_NAMES = {"ascii": "utf-8", "cp950": "big5"}
# Python's codecs include some that are no character sets, and may be slow or give broken text.
CHARACTER_SETS = re.compile(
    r"utf-(8|16|32)|ascii|cp\d|iso8859|gb|big5|euc_|shift_jis|koi8|mac-|tis-"
)
# What Windows saves under these names is a superset.
SUPERSETS = {"big5": "cp950", "gbk": "gb18030", "gb2312": "gb18030", "shift_jis": "cp932"}

CONTROLS = re.compile(r"[\x01-\x08\x0e-\x19\x1c-\x1f]")
INVISIBLE = re.compile(r"\x1b\[[0-9;]{0,20}m|[\x00\x1a\ufeff\u200b]+")
MARKUP_TABLE = re.compile(r"[\s\ufeff]*+<.*</(table:)?table>", re.IGNORECASE | re.DOTALL)


def decode(body: bytes, encoding: str | None) -> tuple[str, str]:
    """The text, and the name of its encoding."""
    name = encoding or _guess(body)
    try:
        text = body.decode(_codec(name))
    except UnicodeError as error:
        line = body.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise Refusal(
            "wrong_encoding",
            f"Line {line} is not valid {name}. Choose another encoding, or save the file as UTF-8.",
            loc=("query", "encoding"),
            encoding=name,
            line=line,
        ) from None
    start = text[:4096]
    if body.startswith((b"%PDF", b"\x89PNG")) or len(CONTROLS.findall(start)) > max(
        2, len(start) / 50
    ):
        raise _binary()
    if MARKUP_TABLE.match(text):
        raise Refusal(
            "markup_file",
            "Whatever its name, this file is a web page (HTML) or a spreadsheet in XML. "
            "Open it in a spreadsheet program, and save it as .xlsx or CSV.",
        )
    return text, name


def _guess(body: bytes) -> str:
    # Beside prose any table looks messy, so no amount of mess rules an encoding out.
    matches = from_bytes(body, cp_isolation=LIKELY, threshold=math.inf)
    if not matches:
        raise _binary()
    # Other text is almost never valid UTF-8, so that match goes first however odd it looks.
    match = min(matches, key=lambda each: "utf_8" not in each.could_be_from_charset)
    return USUAL_NAMES.get(match.encoding, match.encoding.replace("_", "-"))


def _codec(name: str) -> str:
    try:
        codec = codecs.lookup(name).name
    except (LookupError, ValueError):
        codec = ""
    if not CHARACTER_SETS.match(codec):
        raise Refusal(
            "unknown_encoding",
            f"There is no encoding called {name!r}. Try utf-8, utf-16, gbk, big5 or latin-1.",
            loc=("query", "encoding"),
            encoding=name,
        )
    return SUPERSETS.get(codec, codec)


def _binary() -> Refusal:
    return Refusal(
        "binary_file",
        "This file is not a table: it holds no readable text. Save the data as CSV or .xlsx.",
    )


def to_lines(text: str) -> list[str]:
    # "\r\r\n" is what Python's csv module writes on Windows.
    text = INVISIBLE.sub("", text).replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    require_size(rows=text.count("\n"))
    return text.split("\n")
