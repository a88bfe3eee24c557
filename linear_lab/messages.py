"""What any layer can say to the user: a refusal, or a note beside a result."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

Location = tuple[str | int, ...]


class Refusal(Exception):
    """A request that cannot be served. REST gives it as a 422.

    `type` is stable, and the page words its own message from `type` and `ctx`.
    `msg` names the cause and the cure. `loc` is the path to the field at fault.
    """

    def __init__(self, type: str, msg: str, /, *, loc: Location = (), **ctx: Any) -> None:
        super().__init__(msg)
        self.type = type
        self.msg = msg
        self.loc = loc
        self.ctx = ctx

    def at(self, *loc: str | int) -> "Refusal":
        """The same refusal, placed inside the field `loc`."""
        return Refusal(self.type, self.msg, loc=(*loc, *self.loc), **self.ctx)


@contextmanager
def within(*loc: str | int) -> Iterator[None]:
    """Whatever is refused here lies inside the field `loc`."""
    try:
        yield
    except Refusal as refusal:
        raise refusal.at(*loc) from None


@contextmanager
def as_value_errors() -> Iterator[None]:
    """For the library's public names, whose callers expect bad input to be a `ValueError`."""
    try:
        yield
    except Refusal as refusal:
        raise ValueError(refusal.msg) from None


@dataclass(frozen=True)
class Note:
    """What a teacher would point out about a result."""

    code: str
    message: str
    params: dict[str, Any] = field(default_factory=dict)


class FitWarning(RuntimeWarning):
    """An estimator's way to give a `Note`. Filter this class to keep a loop of fits quiet."""


def overflow() -> Refusal:
    return Refusal(
        "overflow",
        "The numbers grew too large to compute with. Scale the inputs, or use smaller values.",
    )
