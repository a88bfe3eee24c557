"""Serving jobs: read the body within its limits, then run it inline or in the heavy lane."""

import asyncio
from contextlib import suppress

import numpy as np
from starlette.types import ASGIApp, Receive, Scope, Send

from app.api.jobs import JOBS, Call, execute
from app.api.lane import Busy, Lane
from app.api.replies import Reply, refused
from app.settings import Settings
from app.work.budget import Outgrown
from linear_lab.messages import Refusal

RETRY_SECONDS = b"2"
RUSH = 10  # With this many in the lane, a light request may take half as long.
LOOPBACK = ("127.0.0.1", "::1")


class TurnedAway(Exception):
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


class Dispatcher:
    """ASGI middleware that takes every POST to a job, and passes on the rest."""

    def __init__(self, app: ASGIApp, settings: Settings, lane: Lane) -> None:
        self._app, self._settings, self._lane = app, settings, lane
        self._held_bytes = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["method"] != "POST" or scope["path"] not in JOBS:
            await self._app(scope, receive, send)
            return
        headers = dict(scope["headers"])
        host = (scope.get("client") or LOOPBACK)[0]
        # A script on this machine gains nothing from gzip. A browser may be behind a tunnel.
        local = host in LOOPBACK and b"sec-fetch-site" not in headers
        gzip = not local and b"gzip" in headers.get(b"accept-encoding", b"")
        call = Call(scope["path"], [], scope["query_string"], gzip)
        held: list[int] = []
        try:
            size = await self._read(call, int(headers.get(b"content-length", 0)), receive, held)
            reply = await self._answer(call, size, receive)
        except TurnedAway as refusal:
            reply = refusal.reply
        except Busy:
            message = "The server is busy with other large requests. Try again in a moment."
            reply = refused(Refusal("busy", message), 503)
        except TimeoutError:
            reply = refused(Refusal("upload_timeout", "The body took too long to arrive."), 408)
        finally:
            self._held_bytes -= sum(held)
        if reply is not None:
            del call
            await send_reply(reply, send)

    async def _read(self, call: Call, declared: int, receive: Receive, held: list[int]) -> int:
        """Fill `call.chunks`. A large body's bytes count against the lane's queue, in `held`."""
        settings, size, counted = self._settings, 0, 0
        self._check_size(declared)
        values = None if JOBS[call.path].upload else ValueCount(settings.max_values)
        message = await receive()
        deadline = asyncio.get_running_loop().time() + settings.upload_seconds
        while True:
            if message["type"] == "http.disconnect":
                raise TurnedAway(None)
            call.chunks.append(message.get("body", b""))
            size += len(call.chunks[-1])
            self._check_size(size)
            if values and max(size, declared) > settings.max_values:
                for chunk in call.chunks[counted:]:
                    values.add(chunk)
                counted = len(call.chunks)
            if size > settings.light_body_bytes:
                held.append(len(call.chunks[-1]) if held else size)
                self._held_bytes += held[-1]
                alone = self._held_bytes == size
                if self._lane.full or (self._held_bytes > settings.max_waiting_bytes and not alone):
                    raise Busy
            if not message.get("more_body"):
                return size
            async with asyncio.timeout_at(deadline):
                message = await receive()

    def _check_size(self, size: int) -> None:
        if size > self._settings.max_body_bytes:
            limit = round(self._settings.max_body_bytes / 2**20, 3)
            message = f"The body is larger than {limit:g} MB. Send fewer points, or a smaller file."
            raise TurnedAway(refused(Refusal("body_too_large", message, limit=limit), 413))

    async def _answer(self, call: Call, size: int, receive: Receive) -> Reply | None:
        if size <= self._settings.light_body_bytes and not self._lane.has(call):
            # An attempt that proves heavy is time lost to drags, so a rush gets shorter attempts.
            light = self._settings.light_work_seconds / (1 + self._lane.length / RUSH)
            with suppress(Outgrown):
                return execute(call, light)
        # Once the body has been read, the next message is the client's leaving.
        return await self._lane.run(call, receive())


async def send_reply(reply: Reply, send: Send) -> None:
    headers = [
        (b"content-type", b"application/json"),
        (b"content-length", b"%d" % sum(map(len, reply.chunks))),
    ]
    if reply.gzipped:
        headers.append((b"content-encoding", b"gzip"))
    if reply.status == 503:
        headers.append((b"retry-after", RETRY_SECONDS))
    await send({"type": "http.response.start", "status": reply.status, "headers": headers})
    for left, chunk in enumerate(reply.chunks, 1 - len(reply.chunks)):
        await send({"type": "http.response.body", "body": chunk, "more_body": left < 0})
