"""Reading a request's body within the limits on its size, its values and its time.

FastAPI would parse a body in the worker, before any dependency has said who is asking. So routes
read theirs with this module, and `openapi.py` describes them.
"""

import asyncio
from collections.abc import AsyncIterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from fastapi import Request
from starlette.requests import ClientDisconnect

from app.api.lane import Lane
from app.api.replies import Rejected, busy, refused
from app.rooms.forms import filled_in
from app.schema import read_json
from app.settings import Settings
from linear_lab.messages import Refusal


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
            raise Rejected(refused(Refusal("too_many_values", message, limit=self._limit)))


class BodyReader:
    """One worker's bodies. The large ones wait for its lane, and share a limit on bytes."""

    def __init__(self, settings: Settings, lane: Lane) -> None:
        self._settings, self._lane = settings, lane
        self._waiting: dict[int, int] = {}  # the size of each large body, by its request's id

    async def read(
        self, request: Request, *, is_json: bool = True, most_bytes: int | None = None
    ) -> list[bytes]:
        """The body in chunks. It counts as waiting until `release`, even if this fails."""
        settings, declared = self._settings, int(request.headers.get("content-length", 0))
        self._check_size(declared, most_bytes)
        chunks: list[bytes] = []
        values, size, counted = ValueCount(settings.max_values), 0, 0
        try:
            async with asyncio.timeout(settings.upload_seconds):
                while (message := await request.receive())["type"] != "http.disconnect":
                    chunks.append(message.get("body", b""))
                    size += len(chunks[-1])
                    self._check_size(size, most_bytes)
                    if is_json and max(size, declared) > settings.max_values:
                        for uncounted in chunks[counted:]:
                            values.add(uncounted)
                        counted = len(chunks)
                    if size > settings.light_body_bytes:
                        self._hold(request, size)
                    if not message.get("more_body"):
                        return chunks
        except TimeoutError:
            late = Refusal("upload_timeout", "The body took too long to arrive.")
            raise Rejected(refused(late, 408)) from None
        raise ClientDisconnect

    def release(self, request: Request) -> None:
        self._waiting.pop(id(request), None)

    def _hold(self, request: Request, size: int) -> None:
        self._waiting[id(request)] = size
        room = max(self._settings.max_waiting_bytes, size)  # One body may always wait alone.
        is_long = size > self._settings.short_body_bytes
        if (is_long and self._lane.full) or sum(self._waiting.values()) > room:
            raise busy()

    def _check_size(self, size: int, most_bytes: int | None) -> None:
        most = min(most_bytes or self._settings.max_body_bytes, self._settings.max_body_bytes)
        if size > most:
            limit, less = round(most / 2**20, 3), "less text" if most_bytes else "a smaller file"
            message = f"The body is larger than {limit:g} MB. Send fewer points, or {less}."
            raise Rejected(refused(Refusal("body_too_large", message, limit=limit), 413))


@dataclass(frozen=True)
class RawBody:
    """A dependency that gives the body's bytes. OpenAPI shows it as a `model`, or as a file."""

    model: Any = None
    most_bytes: int = 64 * 2**10

    async def __call__(self, request: Request) -> AsyncIterator[Any]:
        reader: BodyReader = request.app.state.bodies
        is_json = self.model is not None
        try:
            chunks = await reader.read(request, is_json=is_json, most_bytes=self.most_bytes)
            yield self.parse(b"".join(chunks))
        finally:
            reader.release(request)

    def parse(self, body: bytes) -> Any:
        return body


class FormBody(RawBody):
    """A dependency that gives a small body as its `model`."""

    def parse(self, body: bytes) -> Any:
        return filled_in(self.model, read_json(body))
