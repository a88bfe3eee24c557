"""A number as people type it: -1/2, −0.5, 0,5, 1/(1+e²), ln 2, or in full-width digits."""

import math
import re
import unicodedata
from functools import partial
from typing import Any

import numpy as np

from linear_lab import course
from linear_lab.messages import Refusal
from linear_lab.model import terms

MOST_CHARACTERS = 200
UNARY: dict[str, Any] = terms.UNARY | {"ln": np.log, "theta": course.theta}
VALUE = rf"(?:{terms.NUMBER}|e\b|pi\b)"
SPELLINGS = {
    "[−–—]": "-",
    r"^([-+]?0)[·⋅](?=\d+$)": r"\1.",
    r"[×·⋅]": "*",
    "[÷⁄]": "/",
    r"\*\*": "^",
    "[,。]": ".",
    r"[\[{]": "(",
    r"[\]}]": ")",
    "%": "/100",
    "√": " sqrt ",
    "π": " pi ",
    "θ": " theta ",
    r"^\s*[=≈]": "",
    # log10(2) is not ln 10 · 2, and ln e² is not (ln e)².
    r"log(\d+)(?=\s*(?:\(|e\b|pi|sqrt)|\s+[\d.])": r"log_\1 ",
    rf"(ln|log_\d+\b|log)\s*((?:sqrt\s*)?{VALUE}(?:\s*\^\s*-?(?:{VALUE}|\([^()]*\)))?)": r"\1(\2)",
}
DOUBTS: dict[str, Any] = {  # The second meanings of 1,250, of 2·5 and of 1/2π.
    r"\b[1-9]\d{0,2}(,\d{3})+\b|^\s*[-−+]?[1-9]\d{0,2}([,\s]\d{3})+(?=(\.\d*)?\s*$)": (
        lambda number: re.sub(r"[,\s]", "", number[0])
    ),
    r"(?<=\d)[·⋅](?=\d)": ".",
    r"(/\s*[\d.]+)\s*(?=[(√πpsl]|e(?![-−+]?\d))": r"\1/",
}
WORD = re.compile(rf"{terms.NUMBER}|log_\d+|[a-z]+|\S")
REASONS = {
    "empty": "An answer is missing. Give a number for each part.",
    "long": f"An answer has at most {MOST_CHARACTERS} characters.",
    "name": "'{text}' has a word that is not known. Use numbers, e, pi, ln, log2, exp and sqrt.",
    "syntax": "'{text}' cannot be read as one number. Check its brackets and signs.",
    "undefined": "'{text}' has no finite value.",
    "shape": "The answer needs just these parts: {text}.",
}


def unreadable(reason: str, text: str = "") -> Refusal:
    return Refusal("unreadable_answer", REASONS[reason].format(text=text), reason=reason, text=text)


def is_within(value: float, right: float, tolerance: float) -> bool:
    """The edge counts, although 0.26 − 0.25 is a little over 0.01 in binary."""
    return abs(value - right) <= tolerance + 1e-12 * max(abs(right), tolerance)


def read_number(typed: Any, near: float = 0) -> float:
    """1,250 is 1.25 to some and 1250 to others, so it is read as whichever is nearer `near`."""
    if type(typed) in (int, float) and abs(typed) < 1e308:
        return float(typed)
    text = "" if typed is None else str(typed).strip()
    if not text or len(text) > MOST_CHARACTERS:
        raise unreadable("long" if text else "empty")
    if isinstance(typed, list | tuple):
        raise unreadable("syntax", text)
    plain = _in_plain_characters(re.sub("(?i)(?<=log)[₀-₉]+", r"_\g<0> ", text))
    meanings = dict.fromkeys([plain, *(re.sub(*doubt, plain) for doubt in DOUBTS.items())])
    readings = [_value_of(each) for each in meanings]
    if values := [each for each in readings if isinstance(each, float)]:
        return min(values, key=lambda value: abs(value - near))
    raise unreadable(str(readings[0]), text)


def _value_of(text: str) -> float | str:
    """Or the reason why it has none."""
    for spelling, plain in SPELLINGS.items():
        text = re.sub(spelling, plain, text)
    logs = {name: partial(_log, float(name[4:])) for name in re.findall("log_[0-9]+", text)}
    try:
        postfix = terms.parse(_as_term(text), 0, (*UNARY.keys() - {"neg"}, *logs))
    except Refusal as fault:
        return "name" if "name" in fault.ctx else "syntax"
    with np.errstate(all="ignore"):
        value = float(terms.evaluate(postfix, np.empty((1, 0)), UNARY | logs))
    return value if math.isfinite(value) else "undefined"


def _log(base: float, value: float) -> Any:
    return np.log2(value) / np.log2(base)


def _in_plain_characters(text: str) -> str:
    # Normalising alone would turn 2² into 22, and 1½ into 11/2.
    text = re.sub("[⁺⁻]?[⁰¹²³⁴-⁹]+", r"^(\g<0>)", text.replace("₂", "2 "))
    text = re.sub(r"(\d*)\s*([¼-¾⅐-⅞])", r"(0\1+\2)", text)
    text = unicodedata.normalize("NFKC", text).lower()
    return re.sub(r"\d", lambda digit: str(int(digit[0])), text)


def _as_term(text: str) -> str:
    """Puts in the brackets of `ln 2` and the product of `2e`, which a term must spell out."""
    written, before = [], "("
    for word in WORD.findall(text):
        is_value = word[0].isalnum() or word[0] == "."
        ends_value = before in (")", "e", "pi") or re.fullmatch(terms.NUMBER, before)
        if ends_value and (word[0].isalpha() or word == "("):
            written.append("*")
        value = repr(math.e) if word == "e" else word
        written.append(f"({value})" if before in UNARY and is_value else value)
        before = word
    return " ".join(written)
