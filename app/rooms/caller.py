"""Who is asking, and of which room."""

import hashlib
import re
import time
from dataclasses import dataclass, field
from typing import Literal

from app.rooms.refusals import Declined

SECRET = r"^[!-~]{16,512}$"
Role = Literal["teacher", "student", "anyone"]


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def hashed_secret(secret: str) -> str:
    """A secret is long and random, so a plain hash cannot be turned back."""
    if not re.fullmatch(SECRET, secret):
        message = "Send a random secret of 16 to 512 characters, as `Authorization: Bearer …`."
        raise Declined("anonymous", "secret_needed", message)
    return digest(secret)


@dataclass(frozen=True)
class Caller:
    code: str
    secret: str  # hashed
    role: Role  # whom the route is for
    sequence: int | None = None  # A write is refused once one with a greater number is stored.
    is_careful: bool = False  # A write that would change marks is refused, to be confirmed.
    arrived: float = field(default_factory=lambda: time.time())
