"""Budgets that let the scheduler take a job back, or pause it. None of them changes an answer.

Nobody knows beforehand how long a job is: Newton may need 6 steps or 1,000. So a job is tried with
a small allowance, and starts again somewhere else if it passes that.
"""

import threading

from app.settings import Settings
from app.work.budget import LOWER_SIZES, Budget


class OverAllowance(Exception):
    """The work has passed the allowance, or is about to. `work` is as much as is known of.

    No job may catch it.
    """

    def __init__(self, work: float = 0.0) -> None:
        super().__init__(work)
        self.work = work


class WorkAllowance(Budget):
    """Gives up only on work that is certain. A run that might be long often converges soon."""

    def __init__(self, allowance: float, limits: Settings | None = None) -> None:
        super().__init__(limits=limits)
        self._allowance = allowance

    def require(self, work: float, advice: str = LOWER_SIZES) -> None:
        super().require(work, advice)
        self._allow(work)

    def spend(self, work: float) -> None:
        self._allow(work)
        self.spent += work

    def _allow(self, work: float) -> None:
        if self.spent + work > self._allowance:
            raise OverAllowance(self.spent + work)


class ForecastAllowance(WorkAllowance):
    """Also gives up as soon as the job foresees too much work."""

    def foresee(self, work: float) -> None:
        self._allow(work)


class PausingBudget(Budget):
    """Pauses its job, whenever that counts some work, until `may_run` is set."""

    def __init__(self, may_run: threading.Event, limits: Settings) -> None:
        super().__init__(limits=limits)
        self._may_run = may_run

    def spend(self, work: float) -> None:
        if not self._may_run.is_set():
            self._may_run.wait()
        self.spent += work
