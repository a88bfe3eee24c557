"""The form and the words of every error, for REST and the shell alike."""

import math
from collections.abc import Collection, Iterable, Mapping
from itertools import pairwise
from typing import Any

from pydantic import BaseModel, ValidationError

from linear_lab.messages import Location, Refusal

MOST_ERRORS = 5
LONGEST_TEXT = 600

AN_OBJECT = 'This must be a JSON object. Write it as {{"field": value}}'
A_MODEL = 'Say which model this is, as in {{"model": "logistic"}}'
# pydantic's own words for these name neither the cause nor the cure.
PLAINER = {
    "missing": "This field is required. Add it",
    "extra_forbidden": "There is no such field here. Check its spelling and the model",
    "finite_number": "This is not a finite number. Correct it or leave the row out",
    "too_long": "This list has more than {max_length} entries. Use fewer",
    "too_short": "This list is too short. Give it at least {min_length}",
    "less_than_equal": "This is above the limit. Lower it to {le} or less",
    "less_than": "This must be below {lt}. Lower it",
    "greater_than": "This must be above {gt}. Raise it",
    "greater_than_equal": "This must be at least {ge}. Raise it",
    "float_type": "This must be one number: not text, null or a list",
    "int_type": "This must be a whole number, written without quotes",
    "bool_type": "This must be true or false, written without quotes",
    "string_type": "This must be text. Put it in quotes",
    "string_too_short": "This text is empty. Fill it in or leave it out",
    "string_too_long": "This text has more than {max_length} characters. Shorten it",
    "list_type": "This must be a list. Put its entries in [square brackets]",
    "literal_error": "This is not one of the choices. Use {expected}",
    "dict_type": AN_OBJECT,
    "model_type": AN_OBJECT,
    "model_attributes_type": A_MODEL,
    "union_tag_not_found": A_MODEL,
    "union_tag_invalid": "This model cannot be used here. Choose from {expected_tags}",
}
# What pydantic adds to a path to say which member of a union it tried.
TAGS = ("<rows>", "<flat>", "<name>")
TAGGED_FIELDS = ("base", "learner")


class Problem(BaseModel):
    loc: list[str | int]
    msg: str
    type: str
    ctx: dict[str, Any]


class Problems(BaseModel):
    detail: list[Problem]


def of_refusal(refusal: Refusal, place: str = "body") -> list[dict[str, Any]]:
    """A refusal's `loc` is within `place`, unless it starts with "body" or "query" itself."""
    loc = refusal.loc if refusal.loc[:1] in (("body",), ("query",)) else (place, *refusal.loc)
    msg = f"In the test points: {refusal.msg}" if loc[1:2] == ("test",) else refusal.msg
    error = {"loc": loc, "msg": msg, "type": refusal.type, "ctx": refusal.ctx}
    # A message that is no whole sentence is pydantic's, and gets plainer words.
    return [_short(error, LONGEST_TEXT)] if msg.endswith((".", "?")) else of_invalid([error])


def of_invalid(
    errors: Iterable[Mapping[str, Any]], *place: str, fields: Collection[str] = ()
) -> list[dict[str, Any]]:
    """For pydantic's errors. It never echoes the input. `fields` are the request's own."""
    problems = []
    for error, _ in zip(errors, range(MOST_ERRORS), strict=False):
        loc = _untagged((*place, *error["loc"]))
        ctx = error.get("ctx", {})
        words = PLAINER[error["type"]].format(**ctx) if error["type"] in PLAINER else error["msg"]
        if error["type"] == "extra_forbidden" and fields and len(loc) == 2:
            words = f"There is no such field here. Use one of: {', '.join(sorted(fields))}"
        elif error["type"] == "string_pattern_mismatch" and loc[-1] == "delimiter":
            words = "Give one character, or comma, semicolon, tab, space or pipe"
        problems.append(
            {"loc": loc, "msg": f"{_path(loc)}: {words}.", "type": error["type"], "ctx": ctx}
        )
    return [_short(problem, LONGEST_TEXT) for problem in problems]


def has_overflowed(error: ValidationError) -> bool:
    """For an error in building an answer, where a number that is not finite is no bug."""
    return any(item["type"] == "finite_number" for item in error.errors(include_input=False))


def _untagged(loc: Location) -> list[str | int]:
    """The path as it is in the user's own JSON."""
    return [
        part
        for before, part in pairwise((None, *loc))
        if part is not None and part not in TAGS and before not in TAGGED_FIELDS
    ]


def _path(loc: list[str | int]) -> str:
    parts = [_short(part, 60) for part in loc[1:] or loc]
    path = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in parts)
    row = next((part for part in parts if isinstance(part, int)), None)
    names_row = row is not None and ("X" in parts or "y" in parts)
    return path.removeprefix(".") + (f" (row {row}, counting from 0)" if names_row else "")


def _short(value: Any, length: int) -> Any:
    """A JSON value that is safe to send back, however large the user's own was."""
    if isinstance(value, dict):
        return {key: _short(item, length if key == "msg" else 220) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_short(item, length) for item in value[:30]]
    if (
        value is None
        or isinstance(value, int)
        or (isinstance(value, float) and math.isfinite(value))
    ):
        return value
    text = str(value).encode(errors="replace").decode()
    return text if len(text) <= length else text[:length] + "…"
