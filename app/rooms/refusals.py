"""The ways in which a room says no, beyond a body that is not valid."""

from typing import Any, Literal

from linear_lab.messages import Refusal

Reason = Literal["anonymous", "forbidden", "missing", "conflict", "unavailable"]


class Declined(Exception):
    def __init__(self, reason: Reason, type: str, message: str, **details: Any) -> None:
        super().__init__(message)
        self.reason, self.refusal = reason, Refusal(type, message, **details)


class ValuesNeeded(Exception):
    """A number was mended, so each of these submissions, by its owner, must be scored again."""

    def __init__(self, submissions: dict[str, bytes]) -> None:
        super().__init__()
        self.submissions = submissions


def conflict(type: str, message: str, **details: Any) -> Declined:
    return Declined("conflict", type, message, **details)


def no_room() -> Declined:
    message = "There is no room with this code. Check the code: the room may also have expired."
    return Declined("missing", "room_unknown", message)


def no_activity() -> Declined:
    message = "This room has no such activity. Check its id."
    return Declined("missing", "activity_unknown", message)


def superseded() -> Declined:
    return conflict("superseded", "A later change is stored already, so this one is left out.")


def database_down() -> Declined:
    message = "Rooms cannot reach their database. Try again in a moment; the playground works."
    return Declined("unavailable", "rooms_database", message)
