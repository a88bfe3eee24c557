"""Real servers for tests and benchmarks, on loopback ports that the system picks."""

import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import httpx
import psutil

ROOT = Path(__file__).parent.parent
COMMAND = (sys.executable, "-m", "app")


@dataclass
class Server:
    process: subprocess.Popen[bytes]
    log_file: Path
    url: str = ""

    @property
    def log(self) -> str:
        return self.log_file.read_text()

    @property
    def port(self) -> int:
        return int(self.url.rpartition(":")[2])

    def family(self) -> list[psutil.Process]:
        """The server's process and all that it started."""
        parent = psutil.Process(self.process.pid)
        return [parent, *parent.children(recursive=True)]

    def lanes(self) -> list[psutil.Process]:
        lanes = []
        for member in self.family():
            with suppress(psutil.NoSuchProcess):
                if "app.api.lane.process" in member.cmdline():
                    lanes.append(member)
        return lanes

    def start_lanes(self, workers: int = 1) -> list[psutil.Process]:
        """A lane starts with its worker's first heavy request. Workers that have one are paused,
        so that another must take the next."""
        padded = b'{"name": "line"}'.ljust(200_000)
        for _ in range(workers - len(self.lanes())):
            with ExitStack() as stack:
                for worker in filter(None, map(psutil.Process.parent, self.lanes())):
                    worker.suspend()
                    stack.callback(worker.resume)
                    wait_for(partial(is_paused, worker))
                url = f"{self.url}/api/v1/datasets/generate"
                httpx.post(url, content=padded, timeout=120).raise_for_status()
        assert len(self.lanes()) == workers
        return self.lanes()


def is_paused(process: psutil.Process) -> bool:
    return bool(process.status() == psutil.STATUS_STOPPED)


def is_alive(process: psutil.Process) -> bool:
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False


def wait_for(condition: Callable[[], Any], seconds: float = 120) -> Any:
    """The first true value of `condition()`."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"still waiting after {seconds} s"
        time.sleep(0.05)
    return value


@contextmanager
def running_server(
    *arguments: str,
    command: Sequence[str] = COMMAND,
    cwd: Path = ROOT,
    popen: dict[str, Any] | None = None,
    **settings: object,
) -> Iterator[Server]:
    """A ready server with one worker. `max_points=5` sets LINEAR_LAB_MAX_POINTS."""
    # Tests share the machine with a browser, which would starve a low-priority lane.
    settings = {"port": 0, "workers": 1, "no_browser": 1, "lane_nice": 0} | settings
    variables = {
        f"LINEAR_LAB_{name.upper()}": str(value)
        for name, value in settings.items()
        if value is not None
    }
    options: dict[str, Any] = {"env": os.environ} | (popen or {})
    options["env"] = {**options["env"], **variables}
    with tempfile.TemporaryDirectory() as folder:
        if "database_url" not in settings:  # Never the user's own rooms.
            options["env"]["LINEAR_LAB_DATABASE_URL"] = f"sqlite:///{folder}/rooms.sqlite3"
        log_file = Path(folder) / "log"
        with log_file.open("w") as log:
            process = subprocess.Popen(
                [*command, *arguments], cwd=cwd, stdout=log, stderr=log, **options
            )
        server = Server(process, log_file)

        def ready() -> re.Match[str] | None:
            assert process.poll() is None, f"the server stopped:\n{server.log}"
            return re.search(r"ready at (http://[^/]+)", server.log)

        try:
            server.url = wait_for(ready, 300)[1]
            yield server
        finally:
            _stop(server)


def _stop(server: Server) -> None:
    if server.process.poll() is not None:
        return
    family = server.family()
    server.process.terminate()
    try:
        server.process.wait(20)
    except subprocess.TimeoutExpired:
        for member in family:
            if member.is_running():
                member.kill()
        server.process.wait()
