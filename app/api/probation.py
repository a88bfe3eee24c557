"""Trying a job with a small allowance, since nobody knows beforehand how long it is.

Newton may need 6 steps or 1,000. A job that passes its allowance starts again somewhere else.
"""

from app.settings import Settings
from app.work.budget import LOWER_SIZES, Budget, Interruption


class Outgrown(Interruption):
    """The work has passed the allowance, or is about to. `work` is as much as is known of."""

    def __init__(self, work: float = 0.0) -> None:
        super().__init__(work)
        self.work = work


class Probation(Budget):
    """A budget that gives up past `light`. It never cuts a run short, so answers do not change."""

    def __init__(
        self, total: float | None = None, *, light: float, limits: Settings | None = None
    ) -> None:
        super().__init__(total, limits=limits)
        self._light = light

    def foresee(self, work: float) -> None:
        self._allow(work)

    def require(self, work: float, advice: str = LOWER_SIZES) -> None:
        super().require(work, advice)
        self._allow(work)

    def spend(self, work: float) -> None:
        self._allow(work)
        self.spent += work

    def _allow(self, work: float) -> None:
        if self.spent + work > self._light:
            raise Outgrown(self.spent + work)


class FullTry(Probation):
    """Gives up only on work that is certain. A run that might be long often converges soon."""

    def foresee(self, work: float) -> None:
        pass
