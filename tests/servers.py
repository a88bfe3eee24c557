"""Real servers for tests and benchmarks, on loopback ports that the system picks."""

import os
import re
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import psutil

ROOT = Path(__file__).parent.parent
COMMAND = (sys.executable, "-m", "app")


@dataclass
class Server:
    process: subprocess.Popen
    log_file: Path
    url: str = ""

    @property
    def log(self):
        return self.log_file.read_text()

    @property
    def port(self):
        return int(self.url.rpartition(":")[2])

    def family(self):
        """The server's process and all that it started."""
        parent = psutil.Process(self.process.pid)
        return [parent, *parent.children(recursive=True)]

    def lanes(self):
        living = (member for member in self.family() if member.status() != psutil.STATUS_ZOMBIE)
        return [member for member in living if "app.api.lane_process" in member.cmdline()]


def wait_for(condition, seconds=120):
    """The first true value of `condition()`."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"still waiting after {seconds} s"
        time.sleep(0.05)
    return value


@contextmanager
def running_server(*arguments, command=COMMAND, cwd=ROOT, popen=None, **settings):
    """A ready server with one worker. `max_points=5` sets LINEAR_LAB_MAX_POINTS."""
    # Tests share the machine with a browser, which would starve a low-priority lane.
    settings = {"port": 0, "workers": 1, "no_browser": 1, "lane_nice": 0} | settings
    variables = {f"LINEAR_LAB_{name.upper()}": str(value) for name, value in settings.items()}
    options = {"env": os.environ} | (popen or {})
    options["env"] = {**options["env"], **variables}
    with tempfile.TemporaryDirectory() as folder:
        log_file = Path(folder) / "log"
        with log_file.open("w") as log:
            process = subprocess.Popen(
                [*command, *arguments], cwd=cwd, stdout=log, stderr=log, **options
            )
        server = Server(process, log_file)

        def ready():
            assert process.poll() is None, f"the server stopped:\n{server.log}"
            return re.search(r"ready at (http://[^/]+)", server.log)

        try:
            server.url = wait_for(ready, 300)[1]
            yield server
        finally:
            _stop(server)


def _stop(server):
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
