"""Numbers as people write them."""

import math
import re

from app.tables.rows import Cell
from app.tables.spec import Mark

SHEET_ERRORS = ("#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!")
NA_WORDS = {"NA", "N/A", "n/a", "NaN", "nan", "NULL", "null"}
NO_LABEL = {"", "?", "<NA>", "\\N", *NA_WORDS, *SHEET_ERRORS}
# "None" and "-" are gaps among numbers, but can be the names of classes.
NO_NUMBER = {text.lower() for text in NO_LABEL} | {"none", "n.a.", "-", "--", "–", "—", "."}
TRUTHS = {"true": 1.0, "false": 0.0}
LONGEST_NUMBER = 60

OTHER: dict[Mark, Mark] = {".": ",", ",": "."}
PLAIN_SIGNS = str.maketrans(
    "０１２３４５６７８９．，＋－％−–\xa0\u202f\u2009’'", "0123456789.,+-%--     ", "$€£¥￥₹₩"
)
SPELLINGS = {
    mark: re.compile(
        rf"([+-]?)(\d*|[1-9]\d{{0,2}}(?:[{group} ]\d{{3}})+)(?:[{mark}](\d*))?"
        r"(?:(?:[eEdD]| ?[x×] ?10\^)([+-]?\d{1,4}))?( ?%)?"
    )
    for mark, group in OTHER.items()
}
DOLLARS = re.compile(r"\b[A-Z]{1,2}\$")  # As NT$ and US$.
HAS_DIGIT = re.compile(r"\d")


def to_number(cell: Cell, mark: Mark) -> float:
    """NaN for what is no number with this decimal mark."""
    if not isinstance(cell, str):
        return cell
    if "_" not in cell and (mark == "." or "." not in cell):
        try:  # The quick way, which serves nearly every cell.
            return float(cell if mark == "." else cell.replace(",", "."))
        except ValueError:
            pass
    if len(cell) >= LONGEST_NUMBER or not HAS_DIGIT.search(cell):
        return TRUTHS.get(cell.strip().lower(), math.nan)
    text = DOLLARS.sub("", cell).translate(PLAIN_SIGNS).strip()
    if text.startswith("(") and text.endswith(")"):
        text = "-" + text[1:-1]
    elif text.endswith("-"):
        text = "-" + text[:-1]
    match = SPELLINGS[mark].fullmatch(text)
    if not match or not (match[2] or match[3]):
        return math.nan
    sign, whole, fraction, exponent, percent = match.groups("")
    digits = whole.replace(OTHER[mark], "").replace(" ", "")
    return float(f"{sign}{digits}.{fraction}e{int(exponent or 0) - 2 * bool(percent)}")


def is_number(cell: Cell) -> bool:
    return not math.isnan(to_number(cell, ".")) or not math.isnan(to_number(cell, ","))


def is_truth(cell: Cell) -> bool:
    return isinstance(cell, str) and cell.strip().lower() in TRUTHS


def is_missing(cell: Cell) -> bool:
    return isinstance(cell, str) and cell.strip().lower() in NO_NUMBER
