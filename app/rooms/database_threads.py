"""The threads that wait on the database, so that the loop that serves drags never does."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from typing import Literal, TypeVar
from weakref import WeakValueDictionary

from app.rooms import store
from app.rooms.refusals import database_down
from app.settings import Settings

Outcome = TypeVar("Outcome")
Use = Literal["poll", "read", "report", "write"]
PATIENCE_SECONDS = 20
POLLS_AT_ONCE = 8


class DatabaseThreads:
    """Reading has its own thread, so it goes on while a write waits or a report is made.

    More threads would only take the interpreter from the drags more often.
    """

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._threads = {
            use: ThreadPoolExecutor(1, f"rooms-{use}") for use in ("read", "report", "write")
        }
        self._threads["poll"] = self._threads["read"]
        self._lines: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()
        self._database: store.database.Database | None = None
        self._loading = threading.Lock()

    async def run(
        self, use: Use, task: Callable[["store.database.Database"], Outcome], room: str = ""
    ) -> Outcome:
        """A whole class polls at once. Only a few of a room wait at the thread, so others pass."""
        line = self._lines.setdefault(room, asyncio.Semaphore(POLLS_AT_ONCE))
        try:
            async with asyncio.timeout(PATIENCE_SECONDS), line if use == "poll" else nullcontext():
                submitted = self._threads[use].submit(lambda: task(self._loaded()))
                return await asyncio.wrap_future(submitted)
        except TimeoutError:
            raise database_down() from None

    def close(self) -> None:
        for thread in self._threads.values():
            thread.shutdown(cancel_futures=True)
        if self._database:
            self._database.close()

    def _loaded(self) -> "store.database.Database":
        with self._loading:
            self._database = self._database or store.database.Database(self._settings)
            return self._database
