"""Where a job runs: at once in this worker if it is light, or else in the heavy lane."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import lru_cache

from app.api.lane import Lane
from app.api.lane.budgets import ForecastAllowance, OverAllowance
from app.api.lane.job import Job, JobInput
from app.api.replies import Reply
from app.settings import Settings

BYTE_WORK = 50e-9  # a guess for a body that has not been parsed, which only decides its turn
JOBS_IN_A_ROUND = 4


@lru_cache(maxsize=1)
def _places_in(loop: asyncio.AbstractEventLoop) -> asyncio.Semaphore:
    return asyncio.Semaphore(JOBS_IN_A_ROUND)


async def _place_in_a_round() -> None:
    """Wait for a round of the event loop that has room for this job.

    uvloop accepts one connection in each round. If a round held every waiting job, newcomers to a
    busy server would wait for seconds.
    """
    loop = asyncio.get_running_loop()
    places = _places_in(loop)
    await places.acquire()
    loop.call_soon(places.release)


class Scheduler:
    def __init__(self, settings: Settings, lane: Lane) -> None:
        self._settings, self._lane = settings, lane

    async def run(
        self, job: Job, given: JobInput, client_leaving: Callable[[], Awaitable[object]]
    ) -> Reply:
        settings, lane, size = self._settings, self._lane, given.size
        work = size * BYTE_WORK
        if size <= settings.light_body_bytes and not lane.has(given):
            allowance = job.allowance(settings.light_work_seconds)
            await _place_in_a_round()
            try:
                return job.execute(given, ForecastAllowance(allowance, settings))
            except OverAllowance as over:
                work = over.work
        return await lane.run(given, client_leaving(), work, is_batch=job.is_batch)
