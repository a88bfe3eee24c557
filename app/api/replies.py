"""Replies as bytes, and the form of every error."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel
from pydantic_core import to_json

from app.messages import Refusal

MOST_ERRORS = 5
LONGEST_TEXT = 600

# pydantic's own words for these name neither the cause nor the cure.
PLAINER = {
    "missing": "This field is required. Add it",
    "extra_forbidden": "There is no such field here. Check its spelling and the model",
    "finite_number": "This is not a finite number. Correct it or leave the row out",
    "too_long": "This list has more than {max_length} entries. Use fewer",
    "too_short": "This list is too short. Give it at least {min_length}",
    "less_than_equal": "This is above the limit. Lower it to {le} or less",
    "model_type": "This must be a JSON object",
    "union_tag_not_found": 'Say which model this is, as in {{"model": "logistic"}}',
}


class Problem(BaseModel):
    loc: list[str | int]
    msg: str
    type: str
    ctx: dict[str, Any]


class Problems(BaseModel):
    detail: list[Problem]


@dataclass(frozen=True)
class Reply:
    status: int
    chunks: list[bytes]
    gzipped: bool = False


def refused(refusal: Refusal, status: int = 422, *, place: str = "body") -> Reply:
    """A refusal's `loc` is within `place`, unless it starts with "body" or "query" itself."""
    loc = refusal.loc if refusal.loc[:1] in (("body",), ("query",)) else (place, *refusal.loc)
    error = {"loc": loc, "msg": refusal.msg, "type": refusal.type, "ctx": refusal.ctx}
    if refusal.msg.endswith((".", "?")):
        return _reply(status, [error])
    return invalid([error])


def invalid(errors: Iterable[Mapping[str, Any]], *place: str) -> Reply:
    """The 422 for pydantic's errors. It never echoes the input."""
    problems = []
    for error, _ in zip(errors, range(MOST_ERRORS), strict=False):
        loc = [
            part for part in (*place, *error["loc"]) if part not in ("<rows>", "<flat>", "<name>")
        ]
        ctx = error.get("ctx", {})
        words = PLAINER[error["type"]].format(**ctx) if error["type"] in PLAINER else error["msg"]
        problems.append(
            {"loc": loc, "msg": f"{_path(loc)}: {words}.", "type": error["type"], "ctx": ctx}
        )
    return _reply(422, problems)


def _path(loc: list[str | int]) -> str:
    parts = [_short(part, 60) for part in loc[1:] or loc]
    path = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in parts)
    row = next((part for part in parts if isinstance(part, int)), None)
    names_row = row is not None and ("X" in parts or "y" in parts)
    return path.removeprefix(".") + (f" (row {row}, counting from 0)" if names_row else "")


def _reply(status: int, problems: list[dict[str, Any]]) -> Reply:
    return Reply(status, [to_json({"detail": _short(problems, LONGEST_TEXT)})])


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
