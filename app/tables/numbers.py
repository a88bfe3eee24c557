"""Numbers as people write them."""

import math
import re
from collections import Counter
from collections.abc import Iterable

from app.tables.rows import Cell
from app.tables.spec import Mark

# "None" and "-" are gaps among numbers, but can be the names of classes.
NO_LABEL = {"", "?", "NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "<NA>", "\\N"}
SHEET_ERRORS = ("#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!")
NO_LABEL.update(SHEET_ERRORS)
NO_NUMBER = {text.lower() for text in NO_LABEL} | {"none", "n.a.", "-", "--", "–", "—", "."}
LONGEST_NUMBER = 60

PLAIN_SIGNS = str.maketrans(
    "０１２３４５６７８９．，＋－％−–\xa0\u202f\u2009’'", "0123456789.,+-%--     ", "$€£¥￥"
)
SPELLINGS = {
    mark: re.compile(
        rf"([+-]?)(\d*|[1-9]\d{{0,2}}(?:[{group} ]\d{{3}})+)(?:[{mark}](\d*))?"
        r"(?:[eEdD]([+-]?\d{1,4}))?( ?%)?"
    )
    for mark, group in ((".", ","), (",", "."))
}
HAS_DIGIT = re.compile(r"\d")
# 1,234 is a thousand times 1.234, and either spelling can mean either.
TWO_READINGS = re.compile(r"\D{0,3}[1-9]\d{0,2}[.,]\d{3}\D{0,3}")


def is_missing(cell: Cell) -> bool:
    return isinstance(cell, str) and cell.strip().lower() in NO_NUMBER


def plain_number(cell: Cell, mark: Mark) -> float:
    """The quick way, which serves nearly every cell. NaN for the others."""
    if not isinstance(cell, str):
        return cell
    if "_" in cell or (mark == "," and "." in cell):
        return math.nan
    try:
        return float(cell if mark == "." else cell.replace(",", "."))
    except ValueError:
        return math.nan


def to_number(cell: Cell, mark: Mark) -> float | None:
    """None for what is no number with this decimal mark. NaN is none; infinity is one."""
    if not math.isnan(number := plain_number(cell, mark)):
        return number
    text = str(cell)
    return (
        _spelt_number(text, mark) if len(text) < LONGEST_NUMBER and HAS_DIGIT.search(text) else None
    )


def _spelt_number(cell: str, mark: Mark) -> float | None:
    text = cell.translate(PLAIN_SIGNS).strip()
    if text.startswith("(") and text.endswith(")"):
        text = "-" + text[1:-1]
    elif text.endswith("-"):
        text = "-" + text[:-1]
    match = SPELLINGS[mark].fullmatch(text)
    if not match or not (match[2] or match[3]):
        return None
    sign, whole, fraction, exponent, percent = match.groups("")
    digits = whole.replace(",", "").replace(".", "").replace(" ", "")
    return float(f"{sign}{digits}.{fraction}e{int(exponent or 0) - 2 * bool(percent)}")


def other(mark: Mark) -> Mark:
    return "," if mark == "." else "."


def is_number(cell: Cell) -> bool:
    if to_number(cell, ".") is not None:
        return True
    return (
        isinstance(cell, str) and ("," in cell or "." in cell) and to_number(cell, ",") is not None
    )


def evident_mark(cells: Iterable[Cell]) -> Mark | None:
    """The decimal mark of most of the cells that can be read in only one way."""
    votes: Counter[Mark] = Counter()
    for cell in cells:
        if isinstance(cell, str) and ("," in cell or "." in cell):
            as_point, as_comma = to_number(cell, "."), to_number(cell, ",")
            if (as_point is None) != (as_comma is None):
                votes["," if as_point is None else "."] += 1
    return votes.most_common(1)[0][0] if votes else None


def has_two_readings(cell: Cell) -> bool:
    return isinstance(cell, str) and bool(TWO_READINGS.fullmatch(cell.strip())) and is_number(cell)
