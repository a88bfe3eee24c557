"""Where a job runs: at once in this worker if it is light, or else in the heavy lane.

Nobody knows beforehand whether Newton will need 6 steps or 1,000. So a small request is tried
here on probation, and starts again in the lane if its work passes the light allowance.
"""

from collections.abc import Awaitable, Callable
from contextlib import suppress

from app.api.job import Call, Job
from app.api.lane import Lane
from app.api.replies import Reply
from app.settings import Settings
from app.work.budget import LOWER_SIZES, Budget, Interruption

RUSH = 10  # With this many in the lane, a light request may take half as long.


class Outgrown(Interruption):
    """The work has passed the light allowance, or is about to."""


class Probation(Budget):
    """A budget that gives up past `light`. It never cuts a run short, so answers do not change."""

    def __init__(
        self, total: float | None = None, *, light: float, limits: Settings | None = None
    ) -> None:
        super().__init__(total, limits=limits)
        self._light = light

    def foresee(self, work: float) -> None:
        if self.spent + work > self._light:
            raise Outgrown

    def require(self, work: float, advice: str = LOWER_SIZES) -> None:
        super().require(work, advice)
        self.foresee(work)

    def spend(self, work: float) -> None:
        self.foresee(work)
        self.spent += work


class Scheduler:
    def __init__(self, settings: Settings, lane: Lane) -> None:
        self._settings, self._lane = settings, lane

    async def run(
        self, job: Job, call: Call, client_leaving: Callable[[], Awaitable[object]]
    ) -> Reply | None:
        """The reply, or None if the client left first. Raises `Busy` if the lane is full."""
        settings, lane = self._settings, self._lane
        if sum(map(len, call.chunks)) <= settings.light_body_bytes and not lane.has(call):
            # An attempt that proves heavy is time lost to drags, so a rush gets shorter attempts.
            light = settings.light_work_seconds / (1 + lane.length / RUSH)
            with suppress(Outgrown):
                return job.execute(call, Probation(light=light, limits=settings))
        return await lane.run(call, client_leaving())
