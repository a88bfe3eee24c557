"""Students who repeat a recording, each on their own sample and with their own seed."""

import asyncio
import math
import random
import time
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import Any

from app.training.datasets import generate
from app.training.generators import DatasetSpec
from benchmarks.recording import Recording, Sent
from benchmarks.traffic import Client, post

FRAME = 1 / 60
SURFACE_PAUSE = 0.075  # as in static/js/views/training/slice.js
DRAG_SECONDS, MEAN_THINKING_SECONDS = 2, 3
SHARES = {"click": 55, "drag": 35, "lesson": 8, "curve": 2}
ONE_WITH_SURFACE_IN = 10
BROWSER = "accept-encoding: gzip\r\nsec-fetch-site: same-origin\r\n"


@dataclass
class Tally:
    requests: int = 0
    errors: int = 0
    refits: list[float] = field(default_factory=list)  # a second, for each drag
    first_results: list[float] = field(default_factory=list)  # seconds, for each curve


class Student:
    def __init__(self, port: int, recording: Recording, seed: int, tally: Tally) -> None:
        self._port, self._seed, self._tally = port, seed, tally
        self._idle: list[Client] = []
        self._quickest = math.inf
        self._surface: asyncio.Task[None] | None = None
        self._sample = generate(DatasetSpec(name="soft", n=50, n_test=1000, seed=seed))
        self._has_surface = seed % ONE_WITH_SURFACE_IN == 0
        moving = recording.moving_with_surface if self._has_surface else recording.moving
        self._moving, self._coarse_surface = self._own([moving, recording.coarse_surface])
        surface = [recording.surface] if self._has_surface else []
        self._rest = self._own([recording.at_rest, *surface])
        self._click = self._own([*recording.click, *surface])
        self._curve = self._own(recording.curve)
        # A lesson sets up the same points for everyone.
        lesson = recording.lessons[seed % len(recording.lessons)]
        self._lesson = [post(sent.route, sent.body, BROWSER) for sent in lesson]

    def _own(self, requests: Iterable[Sent]) -> list[bytes]:
        return [post(sent.route, self._own_body(sent.body), BROWSER) for sent in requests]

    def _own_body(self, body: dict[str, Any]) -> dict[str, Any]:
        def points(sample: Any, count: int) -> dict[str, Any]:
            return {"X": sample.X[:count], "y": [max(y, 0) for y in sample.y[:count]]}

        if "X" not in body:
            return body | {"seed": self._seed}
        own = body | points(self._sample, len(body["X"]))
        if (test := body.get("test")) and "dataset" in test:
            own["test"] = test | {"dataset": test["dataset"] | {"seed": self._seed}}
        elif test:
            own["test"] = points(self._sample.test, len(test["X"]))
        return own

    @asynccontextmanager
    async def _connection(self) -> AsyncIterator[Client]:
        """As in a browser: an idle one if there is one, and a cancelled request closes its own."""
        client = self._idle.pop() if self._idle else await Client(self._port).__aenter__()
        try:
            yield client
        except BaseException:
            await client.__aexit__()
            raise
        self._idle.append(client)

    async def leave(self) -> None:
        if self._surface:
            await self._surface
        while self._idle:
            await self._idle.pop().__aexit__()

    async def send(self, *requests: bytes) -> None:
        for request in requests:
            self._tally.requests += 1
            try:
                async with self._connection() as client:
                    status, _ = await client.send(request)
            except (OSError, asyncio.IncompleteReadError):
                status = 0
            self._tally.errors += status != 200

    async def click(self) -> None:
        await self.send(*self._click)

    async def lesson(self) -> None:
        await self.send(*self._lesson)

    async def curve(self) -> None:
        began = time.perf_counter()
        await self.send(self._curve[0])
        self._tally.first_results.append(time.perf_counter() - began)
        await self.send(*self._curve[1:])

    async def drag(self) -> None:
        self._tally.refits.append(0)  # which stands if it is cut off
        place, began = len(self._tally.refits) - 1, time.perf_counter()
        fits = await self.move()
        self._tally.refits[place] = fits / (time.perf_counter() - began)
        await self.send(*self._rest)

    async def move(self) -> int:
        """One fit in flight, at most one a frame. The surface has its own request in flight."""
        began, fits = time.perf_counter(), 0
        while (sent := time.perf_counter()) < began + DRAG_SECONDS:
            await self.send(self._moving)
            fits, took = fits + 1, time.perf_counter() - sent
            if self._has_surface and (self._surface is None or self._surface.done()):
                self._surface = asyncio.create_task(self._follow_with_surface())
            await asyncio.sleep(max(FRAME - took, self._pause_after(took)))
        return fits

    async def _follow_with_surface(self) -> None:
        await self.send(self._coarse_surface)
        await asyncio.sleep(SURFACE_PAUSE)

    def _pause_after(self, took: float) -> float:
        """The rule of static/js/state/drag-throttle.js."""
        self._quickest = min(self._quickest, took)
        queued = took - self._quickest
        return max(min(5 * queued, 0.085 - took), 0) if queued >= 0.008 else 0

    async def attend(self, seconds: float) -> None:
        """Thinks and acts in turn. An action begun in time is finished."""
        chance, end = random.Random(self._seed), time.perf_counter() + seconds
        while time.perf_counter() + (pause := chance.expovariate(1 / MEAN_THINKING_SECONDS)) < end:
            await asyncio.sleep(pause)
            (action,) = chance.choices(list(SHARES), list(SHARES.values()))
            await getattr(self, action)()
