"""The heavy lane: one low-priority process for each worker, behind a bounded queue.

Slow requests run there, so that the worker stays free for quick ones. A thread would not do: JSON,
pydantic and LAPACK hold the GIL, which would stall the worker.
"""

import asyncio
import math
import pickle
import subprocess
import time
from collections.abc import Awaitable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass

from app.api.job import Call, logger
from app.api.replies import Reply
from app.children import start_module
from app.settings import Settings


class Busy(Exception):
    """The lane cannot take this request now."""


@dataclass
class Ticket:
    result: Future[Reply]
    waiters: int = 0


class Lane:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._queue = ThreadPoolExecutor(max_workers=1, thread_name_prefix="lane")
        self._process: subprocess.Popen[bytes] | None = None
        self._tickets: dict[object, Ticket] = {}
        self._deadline = math.inf

    @property
    def full(self) -> bool:
        return len(self._tickets) > self._settings.max_waiting

    @property
    def length(self) -> int:
        return len(self._tickets)

    def has(self, call: Call) -> bool:
        """Whether the same request is already waiting or running."""
        return bool(self._tickets) and self._key(call) in self._tickets

    def _key(self, call: Call) -> object:
        """Identical small requests share a key, and so are run once. A large one's key is unique.

        When a whole class opens one lesson, every student sends the same request.
        """
        small = sum(map(len, call.chunks)) <= self._settings.light_body_bytes
        return (call.path, b"".join(call.chunks), call.query, call.gzip) if small else object()

    async def start(self) -> None:
        await asyncio.wrap_future(self._queue.submit(self._living_process))

    async def keep_alive(self) -> None:
        """Replace a dead process before a request has to wait for that, and end one that hangs."""
        while True:
            await asyncio.sleep(1)
            if time.monotonic() > self._deadline and (process := self._process):
                logger.warning("The heavy lane's process hangs. Ending it.")
                process.kill()
            if not self._tickets and (self._process is None or self._process.poll() is not None):
                with suppress(Busy):
                    await self.start()

    async def run(self, call: Call, client_gone: Awaitable[object]) -> Reply | None:
        """The reply, or None if the client left first. A call that nobody waits for is dropped."""
        gone = asyncio.ensure_future(client_gone)
        key = self._key(call)
        if key not in self._tickets:
            if self.full:
                gone.cancel()
                raise Busy
            self._tickets[key] = Ticket(self._queue.submit(self._exchange, call))
        ticket = self._tickets[key]
        ticket.waiters += 1
        finished, loop = asyncio.Event(), asyncio.get_running_loop()

        def wake(_: object) -> None:
            with suppress(RuntimeError):  # The loop has closed.
                loop.call_soon_threadsafe(finished.set)

        ticket.result.add_done_callback(wake)
        gone.add_done_callback(wake)
        try:
            await finished.wait()
            return ticket.result.result() if ticket.result.done() else None
        finally:
            gone.cancel()
            ticket.waiters -= 1
            if not ticket.waiters:
                del self._tickets[key]
                if ticket.result.cancel():
                    # Free the body: the queue holds on to a cancelled call until its turn comes.
                    call.chunks.clear()

    def close(self) -> None:
        """Call once no client is waiting."""
        self._queue.shutdown(wait=False, cancel_futures=True)
        if process := self._process:
            process.kill()
        self._queue.shutdown()
        self._bury()

    def _exchange(self, call: Call) -> Reply:
        process = self._living_process()
        self._deadline = time.monotonic() + self._settings.lane_seconds
        try:
            self._write(process, call)
            return self._read(process)
        finally:
            self._deadline = math.inf

    def _write(self, process: subprocess.Popen[bytes], message: Settings | Call) -> None:
        assert process.stdin is not None
        with suppress(OSError):  # If the process has died, `_read` finds out.
            pickle.dump(message, process.stdin, pickle.HIGHEST_PROTOCOL)
            process.stdin.flush()

    def _read(self, process: subprocess.Popen[bytes]) -> Reply:
        assert process.stdout is not None
        try:
            reply: Reply = pickle.load(process.stdout)
        except (EOFError, OSError, pickle.UnpicklingError):
            self._bury()
            raise Busy from None
        return reply

    def _living_process(self) -> subprocess.Popen[bytes]:
        if self._process is not None and self._process.poll() is None:
            return self._process
        if self._process is not None:
            logger.warning("The heavy lane's process died. Starting another.")
            self._bury()
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        process = self._process = start_module("app.api.lane_process", **pipes)
        self._write(process, self._settings)
        self._read(process)  # The process sends an empty reply when it is ready.
        return process

    def _bury(self) -> None:
        if process := self._process:
            self._process = None
            with suppress(OSError), process:
                process.kill()
