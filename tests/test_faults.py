"""What goes wrong around a server: its cache, its parent, and the system's limits."""

import os
import resource
import shutil
import subprocess
import sys
from contextlib import ExitStack, closing
from http.client import HTTPConnection

import pytest

from app.kernels.machine_code import cache_folder
from app.training.warm import warm_up
from tests.servers import ROOT, is_alive, running_server, wait_for

pytestmark = pytest.mark.slow

COMPILED_AGAIN = """
from app.kernels.compiled import KERNELS
from app.training.warm import warm_up
warm_up()
print(*sorted(kernel.__name__ for kernel in KERNELS if kernel.stats.cache_misses))
"""
COMPILED_LATER = """
from app.training.warm import warm_up
warm_up()
from app.api.routes import JOBS
from app.api import API
from app.api.lane.job import JobInput
from app.kernels.compiled import KERNELS
from app.work.budget import Budget
from pydantic_core import to_json
from tests.api.examples import examples
from tests.released.asked import ordinary

before = {kernel: len(kernel.signatures) for kernel in KERNELS}
bodies = list(examples().items())
for path, body in bodies + [(f"{API}/{route}", body) for route, body in ordinary()]:
    if path in JOBS and not JOBS[path].upload:
        JOBS[path].execute(JobInput(path, [to_json(body)]), Budget())
print(*(kernel.__name__ for kernel in KERNELS if not kernel.signatures))
print(*(kernel.__name__ for kernel in KERNELS if len(kernel.signatures) != before.get(kernel, 0)))
"""


def printed_by(script, **variables):
    command, env = [sys.executable, "-c", script], os.environ | variables
    return subprocess.check_output(command, cwd=ROOT, env=env, text=True).split()


def test_damaged_cache_files_are_compiled_again_and_only_once(tmp_path):
    warm_up()
    folder = shutil.copytree(cache_folder(), tmp_path / cache_folder().name)

    def flipped(content):
        middle = len(content) // 2
        return content[:middle] + bytes([content[middle] ^ 1]) + content[middle + 1 :]

    for pattern, damage in {
        "*.column_ranges-*.nbi": lambda content: b"",
        "*.squared_error-*.nbi": lambda content: content[:-20] + b"?" * 20,
        "*.rows_within-*.nbc": lambda content: content[:100],
        "*._outline-*.nbc": flipped,
    }.items():
        for file in folder.glob(pattern):
            file.write_bytes(damage(file.read_bytes()))
    again = printed_by(COMPILED_AGAIN, NUMBA_CACHE_DIR=str(tmp_path))
    assert again == ["_outline", "column_ranges", "rows_within", "squared_error"]
    assert printed_by(COMPILED_AGAIN, NUMBA_CACHE_DIR=str(tmp_path)) == []


def test_no_request_needs_a_kernel_that_the_start_has_not_loaded():
    assert printed_by(COMPILED_LATER) == []


def test_workers_and_lanes_end_when_their_parent_is_killed():
    with running_server(workers=2) as server:
        server.start_lanes(2)
        family = server.family()
        server.process.kill()
        server.process.wait()
        try:
            wait_for(lambda: not any(map(is_alive, family)), 60)
        finally:
            for member in filter(is_alive, family):
                member.kill()


def with_open_files(soft, hard):
    limit = lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (soft, hard))  # noqa: E731
    return running_server(popen={"preexec_fn": limit})


def test_a_class_connects_although_the_limit_on_open_files_starts_low():
    hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    with with_open_files(64, hard) as server, ExitStack() as stack:
        for _ in range(150):
            student = HTTPConnection("127.0.0.1", server.port, timeout=30)
            stack.enter_context(closing(student)).request("GET", "/healthz")
            assert student.getresponse().read() == b'{"status":"ok"}'
        assert "open files" not in server.log


def test_a_limit_on_open_files_that_cannot_be_raised_is_reported():
    with with_open_files(256, 256) as server:
        assert "only 256 open files" in server.log
