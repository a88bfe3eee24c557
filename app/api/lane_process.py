"""The heavy lane's process. It reads settings, then calls, from stdin, and replies on stdout.

One thread reads the calls and runs the short ones itself. The main thread runs the long ones.
"""

import ctypes
import gc
import os
import pickle
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from queue import Queue
from typing import BinaryIO, NoReturn

from app.api.job import Call
from app.api.probation import FullTry, Outgrown, Probation
from app.api.replies import Reply
from app.api.routes import LANE_JOBS
from app.settings import Settings
from app.training.warm import warm_up
from app.work.budget import Budget

LIBC = ctypes.CDLL(None) if sys.platform == "linux" else None


def release_memory() -> None:
    """Return freed memory to the system. If glibc kept it, it would add to the next peak."""
    gc.collect()
    if trim := getattr(LIBC, "malloc_trim", None):
        trim(0)


def lower_priority(nice: int) -> None:
    if sys.platform != "win32":
        os.nice(nice)
    elif nice:
        this_process, below_normal = ctypes.c_void_p(-1), 0x4000
        ctypes.windll.kernel32.SetPriorityClass(this_process, below_normal)


class GivingWay(Budget):
    """Pauses its job, whenever that counts some work, until the way is clear."""

    def __init__(self, way_is_clear: threading.Event, limits: Settings) -> None:
        super().__init__(limits=limits)
        self._way_is_clear = way_is_clear

    def spend(self, work: float) -> None:
        if not self._way_is_clear.is_set():
            self._way_is_clear.wait()
        self.spent += work


class Tracks:
    def __init__(self, settings: Settings, calls: BinaryIO, replies: BinaryIO) -> None:
        self._settings, self._calls, self._replies = settings, calls, replies
        self._long_calls = Queue[Call]()
        self._writing, self._way_is_clear = threading.Lock(), threading.Event()
        self._way_is_clear.set()

    def write(self, message: object) -> None:
        with self._writing:
            pickle.dump(message, self._replies, pickle.HIGHEST_PROTOCOL)
            self._replies.flush()

    def read_next(self) -> None:
        is_short, call = pickle.load(self._calls)
        if not is_short:
            self._long_calls.put(call)
            return
        self._way_is_clear.clear()
        self.write((True, self._try(call)))
        self._way_is_clear.set()
        if not self._long_calls.unfinished_tasks:  # Else the collector would walk all of its rows.
            release_memory()

    def run_next_long(self) -> None:
        call = self._long_calls.get()
        budget = GivingWay(self._way_is_clear, self._settings)
        self.write((False, LANE_JOBS[call.path].execute(call, budget)))
        del call
        release_memory()
        self._long_calls.task_done()

    def _try(self, call: Call) -> Reply | Outgrown:
        job, settings = LANE_JOBS[call.path], self._settings
        trial = Probation if job.is_batch else FullTry
        budget = trial(light=job.allowance(settings.short_work_seconds), limits=settings)
        try:
            return job.execute(call, budget)
        except Outgrown as outgrown:
            return Outgrown(outgrown.work)  # Its traceback would keep the job's arrays alive.


def until_the_worker_goes(step: Callable[[], None]) -> NoReturn:
    """Then the whole process ends, even while its other thread is in the middle of a job."""
    try:
        while True:
            step()
    except (EOFError, OSError, pickle.UnpicklingError):
        os._exit(0)
    except BaseException:
        traceback.print_exc()
        os._exit(1)


def main() -> None:
    # Ctrl+C or a service manager may signal every process of the server at once. The lane must
    # still finish the request that its worker is waiting for, and the worker then ends it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    replies, sys.stdout = sys.stdout.buffer, sys.stderr
    settings: Settings = pickle.load(sys.stdin.buffer)
    # Garbage is collected between requests only. While 100,000 rows are being built, collecting
    # would take longer than building them.
    gc.disable()
    warm_up()
    gc.freeze()
    lower_priority(settings.lane_nice)  # On Linux, for this thread and those that it starts.
    tracks = Tracks(settings, sys.stdin.buffer, replies)
    with suppress(OSError):
        tracks.write(None)
    threading.Thread(target=until_the_worker_goes, args=[tracks.read_next]).start()
    until_the_worker_goes(tracks.run_next_long)


if __name__ == "__main__":
    main()
