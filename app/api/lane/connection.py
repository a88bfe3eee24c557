"""A worker's end of the pipes to its lane's process."""

import pickle
import subprocess
import threading
from contextlib import suppress
from queue import SimpleQueue

from app.api.lane.budgets import OverAllowance
from app.api.lane.job import JobInput
from app.api.replies import Reply
from app.children import start_module
from app.settings import Settings

Outcome = Reply | OverAllowance


class Connection:
    """Starts the process. One short call and one long call may be under way at once."""

    def __init__(self, settings: Settings) -> None:
        pipe = subprocess.PIPE
        self._process = start_module("app.api.lane.process", stdin=pipe, stdout=pipe)
        self._writing, self._ready = threading.Lock(), threading.Event()
        self._outcomes = {is_short: SimpleQueue[Outcome | None]() for is_short in (True, False)}
        self._listener = threading.Thread(target=self._listen, name="lane-connection", daemon=True)
        self._write(settings)
        self._listener.start()

    @property
    def is_alive(self) -> bool:
        return self._listener.is_alive() and self._process.poll() is None

    def wait_until_ready(self) -> None:
        """Also returns if the process dies first."""
        self._ready.wait()

    def ask(self, given: JobInput, is_short: bool) -> Outcome | None:
        """None if the process died. It must not be asked again after that."""
        self._write((is_short, given))
        return self._outcomes[is_short].get()

    def end(self) -> None:
        self._process.kill()
        self._listener.join()

    def _write(self, message: object) -> None:
        assert self._process.stdin is not None
        # If the process has died, `_listen` finds out.
        with self._writing, suppress(OSError, ValueError):
            pickle.dump(message, self._process.stdin, pickle.HIGHEST_PROTOCOL)
            self._process.stdin.flush()

    def _listen(self) -> None:
        process = self._process
        assert process.stdout is not None
        with suppress(EOFError, OSError, pickle.UnpicklingError):
            pickle.load(process.stdout)  # The first message says that it is ready.
            self._ready.set()
            while True:
                is_short, outcome = pickle.load(process.stdout)
                self._outcomes[is_short].put(outcome)
                del outcome  # It may be large, and the next one may be long in coming.
        with suppress(OSError), process:
            process.kill()
        process.wait()
        self._ready.set()
        for outcomes in self._outcomes.values():
            outcomes.put(None)
