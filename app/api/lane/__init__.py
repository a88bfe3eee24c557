"""Who runs when. `scheduler.py` runs a light job at once, and gives any other to the heavy lane.

The lane is one low-priority process for each worker, started when it is first needed.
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

from starlette.requests import ClientDisconnect

from app.api.lane.budgets import OverAllowance
from app.api.lane.connection import Connection
from app.api.lane.fair_queue import FairQueue
from app.api.lane.job import BATCH_SHARE, JobInput
from app.api.replies import Reply, busy, logger
from app.settings import Settings


@dataclass(eq=False)
class QueuedJob:
    given: JobInput
    is_batch: bool
    result: Future[Reply] = field(default_factory=Future)
    waiters: int = 0


class Track:
    def __init__(self, is_short: bool) -> None:
        self.is_short = is_short
        self.thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="lane")
        self.queue = FairQueue[QueuedJob]()
        self.jobs: set[QueuedJob] = set()  # those that wait, and the one that runs
        self.deadline = math.inf

    def drop(self, queued: QueuedJob) -> None:
        self.queue.discard(queued)
        self.jobs.discard(queued)


class Lane:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._short, self._long = self._tracks = Track(is_short=True), Track(is_short=False)
        self._jobs: dict[object, QueuedJob] = {}
        self._connection: Connection | None = None
        self._connecting, self._is_closed = threading.Lock(), False

    @property
    def full(self) -> bool:
        """Whether a long job would be turned away."""
        return self._is_full(self._long)

    @property
    def length(self) -> int:
        return len(self._jobs)

    def has(self, given: JobInput) -> bool:
        """Whether the same request is already waiting or running."""
        return bool(self._jobs) and self._key(given) in self._jobs

    async def start(self) -> None:
        await asyncio.wrap_future(self._short.thread.submit(self._connect))

    async def keep_alive(self) -> None:
        """Replace a dead process before a request has to wait for that, and end one that hangs."""
        while True:
            await asyncio.sleep(1)
            if connection := self._connection:
                if any(time.monotonic() > track.deadline for track in self._tracks):
                    logger.warning("The heavy lane's process hangs. Ending it.")
                    await asyncio.to_thread(connection.end)
                if not connection.is_alive and not self._jobs:
                    await self.start()

    async def run(
        self, given: JobInput, client_gone: Awaitable[object], work: float, *, is_batch: bool
    ) -> Reply:
        """The reply. A job that nobody waits for any longer is dropped.

        `work` is the best guess so far at how long it is.
        """
        gone, key = asyncio.ensure_future(client_gone), self._key(given)
        is_new = key not in self._jobs
        queued = self._jobs.setdefault(key, QueuedJob(given, is_batch))
        queued.waiters += 1
        if is_new:
            self._queue(queued, self._first_track(queued, work), work)
        finished, loop = asyncio.Event(), asyncio.get_running_loop()

        def wake(_: object) -> None:
            with suppress(RuntimeError):  # The loop has closed.
                loop.call_soon_threadsafe(finished.set)

        queued.result.add_done_callback(wake)
        gone.add_done_callback(wake)
        try:
            await finished.wait()
            if not queued.result.done():
                raise ClientDisconnect
            if queued.result.cancelled():
                raise busy()
            return queued.result.result()
        finally:
            gone.cancel()
            queued.waiters -= 1
            if not queued.waiters:
                del self._jobs[key]
                for track in self._tracks:
                    track.drop(queued)

    def close(self) -> None:
        """Call once no client is waiting."""
        with self._connecting:
            self._is_closed = True
        if self._connection:
            self._connection.end()
        for track in self._tracks:
            track.thread.shutdown(cancel_futures=True)

    def _key(self, given: JobInput) -> object:
        """Identical small requests share a key, and so are run once. A large one's key is unique.

        When a whole class opens one lesson, every student sends the same request.
        """
        small = given.size <= self._settings.light_body_bytes
        return (given.path, b"".join(given.chunks), given.query, given.gzip) if small else object()

    def _is_full(self, track: Track) -> bool:
        return len(track.jobs) > self._settings.max_waiting

    def _first_track(self, queued: QueuedJob, work: float) -> Track:
        """Only a batch says reliably how long it is. Any other job of modest size gets a try."""
        settings = self._settings
        is_long_batch = queued.is_batch and work > BATCH_SHARE * settings.short_work_seconds
        is_large = queued.given.size > settings.short_body_bytes
        return self._long if is_long_batch or is_large else self._short

    def _queue(self, queued: QueuedJob, track: Track, work: float) -> None:
        """A cancelled result tells those who wait that the lane is busy."""
        if self._is_full(track):
            queued.result.cancel()
            return
        track.jobs.add(queued)
        # A click goes before a batch, even one that is shorter.
        track.queue.add(queued, work, self._settings.short_work_seconds if queued.is_batch else 0)
        track.thread.submit(self._serve_next, track)

    def _serve_next(self, track: Track) -> None:
        if (queued := track.queue.take()) is None:
            return
        outcome = None
        try:
            connection = self._connect() if queued.waiters else None
            track.deadline = time.monotonic() + self._settings.lane_seconds
            outcome = connection.ask(queued.given, track.is_short) if connection else None
        except OSError as error:
            logger.error("The heavy lane's process cannot start: %s.", error.strerror)
        finally:
            track.deadline = math.inf
            track.drop(queued)
        if isinstance(outcome, OverAllowance):
            self._queue(queued, self._long, outcome.work)
        elif outcome is None:
            queued.result.cancel()
        else:
            queued.result.set_result(outcome)

    def _connect(self) -> Connection | None:
        with self._connecting:
            if self._is_closed:
                return None
            if self._connection is None or not self._connection.is_alive:
                if self._connection:
                    logger.warning("The heavy lane's process died. Starting another.")
                self._connection = Connection(self._settings)
            connection = self._connection
        connection.wait_until_ready()
        return connection
