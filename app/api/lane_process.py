"""The heavy lane's process. It reads settings, then calls, from stdin, and replies on stdout."""

import ctypes
import gc
import os
import pickle
import signal
import sys
from contextlib import suppress

from app.api.job import Call
from app.api.replies import Reply
from app.api.routes import JOBS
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


def execute(call: Call, settings: Settings) -> Reply:
    return JOBS[call.path].execute(call, Budget(limits=settings))


def main() -> None:
    # Ctrl+C or a service manager may signal every process of the server at once. The lane must
    # still finish the request that its worker is waiting for, and the worker then ends it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    replies, sys.stdout = sys.stdout.buffer, sys.stderr
    settings: Settings = pickle.load(sys.stdin.buffer)
    warm_up()
    lower_priority(settings.lane_nice)
    # Garbage is collected between requests only. While 100,000 rows are being built, collecting
    # would take longer than building them.
    gc.freeze()
    gc.disable()
    reply = Reply(200, [])
    with suppress(EOFError, BrokenPipeError, pickle.UnpicklingError):
        while True:
            pickle.dump(reply, replies, pickle.HIGHEST_PROTOCOL)
            replies.flush()
            del reply
            release_memory()
            reply = execute(pickle.load(sys.stdin.buffer), settings)


if __name__ == "__main__":
    main()
