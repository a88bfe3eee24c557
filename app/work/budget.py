"""The work and memory that one request may use, and the other limits that it runs under."""

import math

from app.settings import Settings, get_settings
from linear_lab.messages import Refusal

LOWER_SIZES = "Use fewer points, classes or terms, a lower degree, or a lower resolution."


class Budget:
    """Work is in seconds of a reference core, as `cost` estimates it."""

    def __init__(self, total: float | None = None, *, limits: Settings | None = None) -> None:
        self.limits = limits or get_settings()
        self.total = self.limits.max_work_seconds if total is None else total
        self.spent = 0.0

    @property
    def left(self) -> float:
        return max(0.0, self.total - self.spent)

    def foresee(self, work: float) -> None:
        """Say that up to this much work is coming. Only a scheduler's budget acts on that."""

    def require(self, work: float, advice: str = LOWER_SIZES) -> None:
        """Refuse, before it starts, work that cannot be avoided and does not fit."""
        if work > self.left:
            times = math.ceil(min((self.spent + work) / self.total, 1e12) * 10) / 10
            raise Refusal(
                "too_much_work",
                f"This needs {times:g} times the work allowed for one request. {advice}",
                times=times,
            )

    def spend(self, work: float) -> None:
        """Count work, which may overdraw the budget."""
        self.spent += work

    def charge(self, work: float, advice: str = LOWER_SIZES) -> None:
        """`require`, then `spend`."""
        self.require(work, advice)
        self.spend(work)

    def require_memory(self, size: float, advice: str = LOWER_SIZES) -> None:
        """Refuse a request whose arrays would take more than the allowed number of bytes."""
        if size > self.limits.max_memory_bytes:
            needed, limit = math.ceil(size / 1e6), self.limits.max_memory_bytes // 10**6
            raise Refusal(
                "too_much_memory",
                f"This needs about {needed:,} MB, and one request may use {limit:,} MB. {advice}",
                needed=needed,
                limit=limit,
            )
