"""The heavy lane's process. It reads settings, then inputs, from stdin, and replies on stdout.

One thread reads the inputs and runs the short ones itself. The main thread runs the long ones.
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

from app.api.lane.budgets import ForecastAllowance, OverAllowance, PausingBudget, WorkAllowance
from app.api.lane.job import JobInput
from app.api.replies import Reply
from app.api.routes import LANE_JOBS
from app.settings import Settings
from app.training.warm import warm_up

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


class Tracks:
    def __init__(self, settings: Settings, inputs: BinaryIO, replies: BinaryIO) -> None:
        self._settings, self._inputs, self._replies = settings, inputs, replies
        self._long_jobs = Queue[JobInput]()
        self._writing, self._long_may_run = threading.Lock(), threading.Event()
        self._long_may_run.set()

    def write(self, message: object) -> None:
        with self._writing:
            pickle.dump(message, self._replies, pickle.HIGHEST_PROTOCOL)
            self._replies.flush()

    def read_next(self) -> None:
        is_short, given = pickle.load(self._inputs)
        if not is_short:
            self._long_jobs.put(given)
            return
        self._long_may_run.clear()
        self.write((True, self._try(given)))
        self._long_may_run.set()
        if not self._long_jobs.unfinished_tasks:  # Else the collector would walk all of its rows.
            release_memory()

    def run_next_long(self) -> None:
        given = self._long_jobs.get()
        budget = PausingBudget(self._long_may_run, self._settings)
        self.write((False, LANE_JOBS[given.path].execute(given, budget)))
        del given
        release_memory()
        self._long_jobs.task_done()

    def _try(self, given: JobInput) -> Reply | OverAllowance:
        job, settings = LANE_JOBS[given.path], self._settings
        kind = ForecastAllowance if job.is_batch else WorkAllowance
        budget = kind(job.allowance(settings.short_work_seconds), settings)
        try:
            return job.execute(given, budget)
        except OverAllowance as over:
            return OverAllowance(over.work)  # Its traceback would keep the job's arrays alive.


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
