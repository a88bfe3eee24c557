"""The threads that wait on the database, so that the loop that serves drags never does."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from typing import TYPE_CHECKING, TypeVar
from weakref import WeakValueDictionary

from app.rooms.refusals import database_down
from app.settings import Settings

if TYPE_CHECKING:
    from app.rooms.store import Store

Outcome = TypeVar("Outcome")
PATIENCE_SECONDS = 20
POLLS_AT_ONCE = 8


class DatabaseThreads:
    """Polls have their own thread, so they go on while a write waits or a report is made.

    More threads would only take the interpreter from the drags more often.
    """

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._readers = ThreadPoolExecutor(1, "rooms-read")
        self._reporters = ThreadPoolExecutor(1, "rooms-report")
        self._writers = ThreadPoolExecutor(1, "rooms-write")
        self._lines: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()
        self._store: Store | None = None
        self._loading = threading.Lock()

    async def read(self, task: Callable[["Store"], Outcome]) -> Outcome:
        return await self._run(self._readers, task)

    async def poll(self, room: str, task: Callable[["Store"], Outcome]) -> Outcome:
        """What a whole class asks at once. Only a few wait at the thread, so others get past."""
        line = self._lines.setdefault(room, asyncio.Semaphore(POLLS_AT_ONCE))
        return await self._run(self._readers, task, line)

    async def read_much(self, task: Callable[["Store"], Outcome]) -> Outcome:
        return await self._run(self._reporters, task)

    async def write(self, task: Callable[["Store"], Outcome]) -> Outcome:
        return await self._run(self._writers, task)

    def close(self) -> None:
        for threads in (self._readers, self._reporters, self._writers):
            threads.shutdown(cancel_futures=True)
        if self._store:
            self._store.database.close()

    async def _run(
        self,
        threads: ThreadPoolExecutor,
        task: Callable[["Store"], Outcome],
        line: asyncio.Semaphore | None = None,
    ) -> Outcome:
        try:
            async with asyncio.timeout(PATIENCE_SECONDS), line or nullcontext():
                return await asyncio.wrap_future(threads.submit(lambda: task(self._loaded())))
        except TimeoutError:
            raise database_down() from None

    def _loaded(self) -> "Store":
        with self._loading:
            if self._store is None:
                # Imported late: a server that never holds a room should not pay for SQLAlchemy.
                from app.rooms.store import Store

                self._store = Store(self._settings)
            return self._store
