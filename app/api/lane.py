"""The heavy lane: one low-priority process for each worker, started when it is first needed.

Slow requests run there, so that the worker stays free for quick ones. A thread would not do: JSON,
pydantic and LAPACK hold the GIL, which would stall the worker.

The lane has two tracks, each with a bounded queue. A job on the short track runs at once, while the
job on the long track pauses. One that proves long moves to the long track.
"""

import asyncio
import math
import threading
import time
from collections.abc import Awaitable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field

from app.api.job import BATCH_SHARE, Call, logger
from app.api.lane_link import Link
from app.api.probation import Outgrown
from app.api.replies import Reply
from app.api.turns import Turns
from app.settings import Settings


class Busy(Exception):
    """The lane cannot take this request now."""


@dataclass(eq=False)
class Ticket:
    call: Call
    is_batch: bool
    result: Future[Reply] = field(default_factory=Future)
    waiters: int = 0


class Track:
    def __init__(self, is_short: bool) -> None:
        self.is_short = is_short
        self.thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="lane")
        self.turns = Turns[Ticket]()
        self.tickets: set[Ticket] = set()  # those that wait, and the one that runs
        self.deadline = math.inf

    def drop(self, ticket: Ticket) -> None:
        self.turns.discard(ticket)
        self.tickets.discard(ticket)


class Lane:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._short, self._long = self._tracks = Track(is_short=True), Track(is_short=False)
        self._tickets: dict[object, Ticket] = {}
        self._link: Link | None = None
        self._linking, self._is_closed = threading.Lock(), False

    @property
    def full(self) -> bool:
        """Whether a long job would be turned away."""
        return self._is_full(self._long)

    @property
    def length(self) -> int:
        return len(self._tickets)

    def has(self, call: Call) -> bool:
        """Whether the same request is already waiting or running."""
        return bool(self._tickets) and self._key(call) in self._tickets

    async def start(self) -> None:
        await asyncio.wrap_future(self._short.thread.submit(self._ready_link))

    async def keep_alive(self) -> None:
        """Replace a dead process before a request has to wait for that, and end one that hangs."""
        while True:
            await asyncio.sleep(1)
            if link := self._link:
                if any(time.monotonic() > track.deadline for track in self._tracks):
                    logger.warning("The heavy lane's process hangs. Ending it.")
                    await asyncio.to_thread(link.end)
                if not link.is_alive and not self._tickets:
                    await self.start()

    async def run(
        self, call: Call, client_gone: Awaitable[object], work: float = 0, *, is_batch: bool = False
    ) -> Reply | None:
        """The reply, or None if the client left first. A call that nobody waits for is dropped.

        `work` is the best guess so far at how long it is.
        """
        gone, key = asyncio.ensure_future(client_gone), self._key(call)
        is_new = key not in self._tickets
        ticket = self._tickets.setdefault(key, Ticket(call, is_batch))
        ticket.waiters += 1
        if is_new:
            self._queue(ticket, self._first_track(ticket, work), work)
        finished, loop = asyncio.Event(), asyncio.get_running_loop()

        def wake(_: object) -> None:
            with suppress(RuntimeError):  # The loop has closed.
                loop.call_soon_threadsafe(finished.set)

        ticket.result.add_done_callback(wake)
        gone.add_done_callback(wake)
        try:
            await finished.wait()
            if not ticket.result.done():
                return None
            if ticket.result.cancelled():
                raise Busy
            return ticket.result.result()
        finally:
            gone.cancel()
            ticket.waiters -= 1
            if not ticket.waiters:
                del self._tickets[key]
                for track in self._tracks:
                    track.drop(ticket)

    def close(self) -> None:
        """Call once no client is waiting."""
        with self._linking:
            self._is_closed = True
        if self._link:
            self._link.end()
        for track in self._tracks:
            track.thread.shutdown(cancel_futures=True)

    def _key(self, call: Call) -> object:
        """Identical small requests share a key, and so are run once. A large one's key is unique.

        When a whole class opens one lesson, every student sends the same request.
        """
        small = call.size <= self._settings.light_body_bytes
        return (call.path, b"".join(call.chunks), call.query, call.gzip) if small else object()

    def _is_full(self, track: Track) -> bool:
        return len(track.tickets) > self._settings.max_waiting

    def _first_track(self, ticket: Ticket, work: float) -> Track:
        """Only a batch says reliably how long it is. Any other job of modest size gets a try."""
        settings = self._settings
        is_long_batch = ticket.is_batch and work > BATCH_SHARE * settings.short_work_seconds
        is_large = ticket.call.size > settings.short_body_bytes
        return self._long if is_long_batch or is_large else self._short

    def _queue(self, ticket: Ticket, track: Track, work: float) -> None:
        """A cancelled result tells those who wait that the lane is busy."""
        if self._is_full(track):
            ticket.result.cancel()
            return
        track.tickets.add(ticket)
        # A click goes before a batch, even one that is shorter.
        track.turns.add(ticket, work, self._settings.short_work_seconds if ticket.is_batch else 0)
        track.thread.submit(self._serve_next, track)

    def _serve_next(self, track: Track) -> None:
        if (ticket := track.turns.take()) is None:
            return
        outcome = None
        try:
            link = self._ready_link() if ticket.waiters else None
            track.deadline = time.monotonic() + self._settings.lane_seconds
            outcome = link.ask(ticket.call, track.is_short) if link else None
        except OSError as error:
            logger.error("The heavy lane's process cannot start: %s.", error.strerror)
        finally:
            track.deadline = math.inf
            track.drop(ticket)
        if isinstance(outcome, Outgrown):
            self._queue(ticket, self._long, outcome.work)
        elif outcome is None:
            ticket.result.cancel()
        else:
            ticket.result.set_result(outcome)

    def _ready_link(self) -> Link | None:
        with self._linking:
            if self._is_closed:
                return None
            if self._link is None or not self._link.is_alive:
                if self._link:
                    logger.warning("The heavy lane's process died. Starting another.")
                self._link = Link(self._settings)
            link = self._link
        link.wait_until_ready()
        return link
