"""The work that one request may do, counted from sizes in seconds of a reference core."""

import math

from app.schema import LIMITS
from linear_lab.messages import Refusal

LOWER_SIZES = "Use fewer points, classes or terms, a lower degree, or a lower resolution."


class Outgrown(Exception):
    """A request that was begun as light turned out heavy. It is run again in the heavy lane."""


class Budget:
    def __init__(self, total: float | None = None, *, light: float = math.inf) -> None:
        self.total = LIMITS.max_work_seconds if total is None else total
        self.spent = 0.0
        self._light = light

    @property
    def left(self) -> float:
        return max(0.0, self.total - self.spent)

    def require(self, work: float, advice: str = LOWER_SIZES) -> None:
        """Refuse, before it starts, work that cannot be avoided and does not fit."""
        if work > self.left:
            times = math.ceil(min((self.spent + work) / self.total, 1e12) * 10) / 10
            raise Refusal(
                "too_much_work",
                f"This needs {times:g} times the work allowed for one request. {advice}",
                times=times,
            )
        if self.spent + work > self._light:
            raise Outgrown

    def spend(self, work: float) -> None:
        """Count work, which may overdraw the budget."""
        self.spent += work
        if self.spent > self._light:
            raise Outgrown

    def charge(self, work: float, advice: str = LOWER_SIZES) -> None:
        """`require`, then `spend`."""
        self.require(work, advice)
        self.spend(work)

    def allowance(self, share: float = 1.0) -> float:
        """What a loop may use before it stops. It must then `spend` what it used."""
        # A loop cut short by the light limit has passed it, so `spend` discards its result.
        return min(self.left * share, self._light - self.spent + 1e-6)


def require_memory(size: float, advice: str = LOWER_SIZES) -> None:
    """Refuse a request whose arrays would take more than the allowed number of bytes."""
    if size > LIMITS.max_memory_bytes:
        needed, limit = math.ceil(size / 1e6), LIMITS.max_memory_bytes // 10**6
        raise Refusal(
            "too_much_memory",
            f"This needs about {needed:,} MB, and one request may use {limit:,} MB. {advice}",
            needed=needed,
            limit=limit,
        )
