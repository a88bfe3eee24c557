"""Reading a request's body within the limits on its size, its values and its time."""

import asyncio

import numpy as np
from starlette.types import Receive

from app.api.lane import Busy, Lane
from app.api.replies import Reply, refused
from app.settings import Settings
from linear_lab.messages import Refusal


class TurnedAway(Exception):
    """`reply` is None if the client has left."""

    def __init__(self, reply: Reply | None) -> None:
        self.reply = reply


class ValueCount:
    """Counts a JSON body's values as it arrives. Parsing them would take 50 times the bytes."""

    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._commas = self._containers = 0

    def add(self, chunk: bytes) -> None:
        data = np.frombuffer(chunk, np.uint8)
        self._commas += int(np.count_nonzero(data == ord(",")))
        self._containers += int(np.count_nonzero(data | 0x20 == ord("{")))  # [ and {
        if max(self._commas + 1, self._containers) > self._limit:
            message = (
                f"The body holds more than {self._limit:,} values. Send fewer points or inputs."
            )
            raise TurnedAway(refused(Refusal("too_many_values", message, limit=self._limit)))


class Bodies:
    """One worker's bodies. The large ones wait for its lane, and share a limit on bytes."""

    def __init__(self, settings: Settings, lane: Lane) -> None:
        self._settings, self._lane = settings, lane
        self._waiting: dict[int, int] = {}  # the size of each large body, by its list's id

    async def read(
        self, chunks: list[bytes], receive: Receive, declared: int, is_json: bool
    ) -> None:
        """Fill `chunks`. They count as waiting until `release`, even if this fails."""
        self._check_size(declared)
        try:
            async with asyncio.timeout(self._settings.upload_seconds):
                await self._fill(chunks, receive, declared, is_json)
        except TimeoutError:
            late = Refusal("upload_timeout", "The body took too long to arrive.")
            raise TurnedAway(refused(late, 408)) from None

    async def _fill(
        self, chunks: list[bytes], receive: Receive, declared: int, is_json: bool
    ) -> None:
        settings, size, counted = self._settings, 0, 0
        values = ValueCount(settings.max_values)
        while (message := await receive())["type"] != "http.disconnect":
            chunks.append(message.get("body", b""))
            size += len(chunks[-1])
            self._check_size(size)
            if is_json and max(size, declared) > settings.max_values:
                for uncounted in chunks[counted:]:
                    values.add(uncounted)
                counted = len(chunks)
            if size > settings.light_body_bytes:
                self._hold(chunks, size)
            if not message.get("more_body"):
                return
        raise TurnedAway(None)

    def release(self, chunks: list[bytes]) -> None:
        self._waiting.pop(id(chunks), None)

    def _hold(self, chunks: list[bytes], size: int) -> None:
        self._waiting[id(chunks)] = size
        room = max(self._settings.max_waiting_bytes, size)  # One body may always wait alone.
        is_long = size > self._settings.short_body_bytes
        if (is_long and self._lane.full) or sum(self._waiting.values()) > room:
            raise Busy

    def _check_size(self, size: int) -> None:
        if size > self._settings.max_body_bytes:
            limit = round(self._settings.max_body_bytes / 2**20, 3)
            message = f"The body is larger than {limit:g} MB. Send fewer points, or a smaller file."
            raise TurnedAway(refused(Refusal("body_too_large", message, limit=limit), 413))
