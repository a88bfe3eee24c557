"""Whose turn it is in the lane: the shortest job's, yet nobody waits for ever.

Imagine that all who wait shared the processor equally. Jobs are taken in the order in which they
would then finish. This is fair queueing, and it needs to know nothing of who sent what.
"""

import threading
from typing import Generic, TypeVar

Entry = TypeVar("Entry")

# Longer jobs count as this long. Their full share of waiting would outlast the page's patience.
LONGEST = 1.0


class FairQueue(Generic[Entry]):
    """Safe to use from several threads."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._waiting: dict[Entry, tuple[float, float]] = {}  # when it would finish, and its work
        self._clock = 0.0  # the work that a job would have had, if it had waited from the start

    def add(self, entry: Entry, work: float, delay: float = 0.0) -> None:
        """With `delay`, it takes its turn as if it were so much longer."""
        work = min(work, LONGEST)
        with self._lock:
            self._waiting[entry] = (self._clock + work + delay, work)

    def discard(self, entry: Entry) -> None:
        with self._lock:
            self._waiting.pop(entry, None)

    def take(self) -> Entry | None:
        with self._lock:
            if not self._waiting:
                return None
            entry = min(self._waiting, key=self._waiting.__getitem__)
            sharing = len(self._waiting)
            self._clock += self._waiting.pop(entry)[1] / sharing
            return entry
