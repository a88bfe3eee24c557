"""A limit on the time that a student's code may take.

A hand-written PLA often loops until no mistake is left, and one drag can make that never happen.
Jupyter may handle a drag outside the main thread, where neither a signal nor its Interrupt button
reaches. So the clock is read as each line of Python runs.
"""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any


class OutOfTime(BaseException):
    """Not an `Exception`, which the student's own `except` might swallow."""


@contextmanager
def limited_to(seconds: float) -> Iterator[None]:
    """Only time spent computing counts, so a busy machine stops nothing."""
    deadline, allowance = time.monotonic() + seconds, time.thread_time() + seconds
    before = sys.gettrace()

    def watch(*event: Any) -> Any:
        # The first clock is much quicker to read.
        if time.monotonic() > deadline and time.thread_time() > allowance:
            raise OutOfTime(
                f"Stopped after {seconds:g} seconds. If the points are not separable, PLA never "
                "halts: limit its steps. For a slow model, raise time_limit."
            )
        return watch

    sys.settrace(watch)
    try:
        yield
    finally:
        sys.settrace(before)
