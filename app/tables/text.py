"""From bytes to lines of text."""

import codecs
import re
from contextlib import suppress

from app.tables.rows import MOST_LINES, too_many_rows
from linear_lab.messages import Refusal

BOMS = [
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
]
# Python's codecs include some that are no character sets, and may be slow or give broken text.
CHARACTER_SETS = re.compile(
    r"utf-(8|16|32)|ascii|cp\d|iso8859|gb|big5|euc_|shift_jis|koi8|mac-|tis-"
)
# What Windows saves under these names is a superset.
SUPERSETS = {"big5": "cp950", "gbk": "gb18030", "gb2312": "gb18030", "shift_jis": "cp932"}
OTHER_SETS = ["cp932", "euc_jp", "cp949", "cp1251", "cp1250", "cp1253", "mac_roman"]
SAMPLE = 4096

CONTROLS = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
INVISIBLE = re.compile(r"\x1b\[[0-9;]{0,20}m|[\x00\x1a\ufeff\u200b]+")
NOT_ASCII = re.compile(r"[^\x00-\x7f]+")
WESTERN = re.compile(
    r"(?<=[A-Za-z])[ß-öø-ÿœšž]{1,3}|[ß-öø-ÿœšž]{1,2}(?=[A-Za-z])|[À-ÖØ-Ý](?=[A-Za-z])"
    r"|(?<=[A-Z])[À-ÖØ-Ý]{1,2}|°(?![ABD-EG-JL-Za-z])|µ(?=[gmlLsSVAF])|[à²³£€±×–—‘’“”«»\xa0]"
)
# Characters that are frequent in tables, for the short texts that are valid in both Chinese sets.
FREQUENT = set(
    "是否男女正负負类類别別标標签籤身高体體重长長宽寬度年龄齡数數量价價格面积積温溫成绩績分名称稱"
    "号號甲乙丙大小中好坏壞红紅蓝藍绿綠猫貓狗鸟鳥花时時间間值入出有无無良恶惡性通过過不合"
)


def decode(body: bytes, encoding: str | None) -> tuple[str, str]:
    """The text, and the name of its encoding."""
    name = encoding or _announced(body) or _unicode(body) or _legacy(body)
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
    try:
        text = body.decode(SUPERSETS.get(codec, codec))
    except UnicodeError as error:
        line = body.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise Refusal(
            "wrong_encoding",
            f"Line {line} is not valid {name}. Choose another encoding, or save the file as UTF-8.",
            loc=("query", "encoding"),
            encoding=name,
            line=line,
        ) from None
    _require_text(text[:SAMPLE])
    return text, name


def to_lines(text: str) -> list[str]:
    # "\r\r\n" is what Python's csv module writes on Windows.
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if text.count("\n") > MOST_LINES:
        raise too_many_rows()
    return INVISIBLE.sub("", text).split("\n")


def _require_text(start: str) -> None:
    # Fixed-width exports pad text with NULs.
    start = re.sub(r"(?<=\w)\x00+(?=[,;\t\r\n\"])", "", start)
    if start.startswith("%PDF") or len(CONTROLS.findall(start)) > max(2, len(start) / 50):
        raise Refusal(
            "binary_file",
            "This file is not a table: it holds no readable text. Save the data as CSV or .xlsx.",
        )


def _announced(body: bytes) -> str | None:
    return next((name for bom, name in BOMS if body.startswith(bom)), None)


def _unicode(body: bytes) -> str | None:
    start = body[:SAMPLE]
    even, odd = start[::2].count(0), start[1::2].count(0)
    if max(even, odd) > len(start) / 5 and min(even, odd) < max(even, odd) / 5:
        return "utf-16-be" if even > odd else "utf-16-le"
    return "utf-8" if _decodes(body, "utf-8") else None


def _decodes(body: bytes, encoding: str) -> bool:
    with suppress(UnicodeError):
        body.decode(SUPERSETS.get(encoding, encoding))
        return True
    return False


def _legacy(body: bytes) -> str:
    """A table has too few words for open-ended detection, so the likely sets get the first try."""
    _require_text(body[:SAMPLE].decode("latin-1"))
    first = re.search(rb"[\x80-\xff]", body)
    start = max(0, first.start() - 40) if first else 0
    sample = body[start : start + SAMPLE]
    western = "cp1252" if _decodes(body, "cp1252") else "latin-1"
    scores = {western: _western_score(sample.decode(western))}
    for name, common in (("gb18030", _is_common_gb), ("big5", _is_common_big5)):
        if _decodes(body, name):
            codec = SUPERSETS.get(name, name)
            signs = "".join(NOT_ASCII.findall(sample.decode(codec, "ignore")))
            points = [common(s.encode(codec, "replace")) + 0.2 * (s in FREQUENT) for s in signs]
            scores[name] = sum(points) / max(1, len(points))
    best = max(scores, key=scores.__getitem__)
    return best if scores[best] >= 0.5 else _detected(body, sample) or best


def _western_score(text: str) -> float:
    """The share of runs outside ASCII that look like accents in a word, or a lone symbol."""
    runs = list(NOT_ASCII.finditer(text))
    fits = [(m := WESTERN.match(text, run.start())) and m.end() == run.end() for run in runs]
    return sum(map(bool, fits)) / max(1, len(runs))


def _is_common_gb(code: bytes) -> bool:
    """Punctuation, or one of GB 2312's 3,755 common characters."""
    return (
        len(code) == 2 and code[1] >= 0xA1 and (0xB0 <= code[0] <= 0xD7 or code[0] in b"\xa1\xa3")
    )


def _is_common_big5(code: bytes) -> bool:
    """Punctuation, or one of Big5's 5,401 common characters."""
    return b"\xa4\x40" <= code <= b"\xc6\x7e" or code[0] == 0xA1


def _detected(body: bytes, sample: bytes) -> str | None:
    from charset_normalizer import from_bytes  # Rarely needed, and slow to load.

    whole_lines = sample[: sample.rfind(b"\n") + 1] or sample
    matches = from_bytes(whole_lines, cp_isolation=["gb18030", "cp950", "cp1252", *OTHER_SETS])
    return next((match.encoding for match in matches if _decodes(body, match.encoding)), None)
