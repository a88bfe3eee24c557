import os
import shlex
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace

import psutil
import pytest

from app.settings import default_workers, usable_cpus
from tests.servers import COMMAND, ROOT, wait_for

pytestmark = pytest.mark.slow


def run(*arguments, **variables):
    options = {"cwd": ROOT, "env": os.environ | variables, "timeout": 120}
    return subprocess.run([*COMMAND, *arguments], capture_output=True, text=True, **options)


def test_help_mentions_the_train_command_which_has_its_own():
    assert "linear-lab train FILE" in run("--help").stdout
    assert "--model" in run("train", "--help").stdout


def test_a_bad_option_or_variable_is_named():
    bad = {"LINEAR_LAB_WORKERS": "many"}
    for result in (run("--workers", "0"), run(**bad), run("train", "a.csv", **bad)):
        assert result.returncode == 2
        assert "workers (LINEAR_LAB_WORKERS)" in result.stderr


def test_a_port_in_use_is_explained():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = run("--port", str(taken.getsockname()[1]))
    assert result.returncode == 1
    assert "Try another --port" in result.stderr


@contextmanager
def start(*arguments, **variables):
    """In a process group of its own, like a terminal's job."""
    with subprocess.Popen(
        [*COMMAND, "--no-browser", *arguments],
        cwd=ROOT,
        env=os.environ | variables,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        process_group=0,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as server:
        try:
            yield server
        finally:
            server.kill()


@pytest.fixture
def in_a_terminal():
    """A child inherits an ignored SIGHUP, but starts with the default in place of a handler."""
    before = signal.signal(signal.SIGHUP, lambda *_: None)
    yield
    signal.signal(signal.SIGHUP, before)


@pytest.mark.usefixtures("in_a_terminal")
@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGHUP], ids=["Ctrl+C", "closed"])
def test_a_stop_while_compiling_is_quiet_and_leaves_no_half_cache(tmp_path, ending):
    with start("--port", "0", NUMBA_CACHE_DIR=str(tmp_path)) as server:
        wait_for(lambda: any(tmp_path.glob("*/*")))
        children = psutil.Process(server.pid).children()
        os.killpg(server.pid, ending)
        output = server.communicate(timeout=60)[0]
    assert (server.returncode, len(output.splitlines())) == (130, 1)
    assert not any(child.is_running() for child in children)
    assert not any(tmp_path.iterdir())


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere the second bind fails")
def test_a_port_taken_during_the_start_is_explained():
    with HTTPServer(("127.0.0.1", 0), BaseHTTPRequestHandler, bind_and_activate=False) as rival:
        rival.server_bind()
        with start("--port", str(rival.server_port), "--workers", "1") as server:
            # Its second thread starts once it has bound the port, and asks whether that answers.
            wait_for(lambda: psutil.Process(server.pid).num_threads() > 1)
            rival.server_activate()
            rival.timeout = 120
            rival.handle_request()
            output = server.communicate(timeout=120)[0]
    assert server.returncode == 1
    assert "Try another --port" in output
    assert "ready" not in output


@pytest.mark.parametrize(
    ("files", "cpus"),
    [
        ({}, 16),
        ({"cpu.max": "max 100000"}, 16),
        ({"cpu.max": "250000 100000"}, 3),
        ({"cpu.max": "6400000 100000"}, 16),
        ({"cpu/cpu.cfs_quota_us": "50000", "cpu/cpu.cfs_period_us": "100000"}, 1),
        ({"cpu/cpu.cfs_quota_us": "-1", "cpu/cpu.cfs_period_us": "100000"}, 16),
    ],
)
def test_usable_cpus_are_the_smaller_of_affinity_and_quota(tmp_path, monkeypatch, files, cpus):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: set(range(16)), raising=False)
    (tmp_path / "cpu").mkdir()
    for name, text in files.items():
        (tmp_path / name).write_text(text + "\n")
    assert usable_cpus(tmp_path) == cpus


def test_a_class_gets_a_worker_for_each_cpu_and_one_user_gets_two(monkeypatch):
    monkeypatch.setattr("app.settings.usable_cpus", lambda: 16)
    assert (default_workers("0.0.0.0"), default_workers("127.0.0.1")) == (16, 2)


def test_windows_gets_one_worker(monkeypatch):
    monkeypatch.setattr("app.settings.usable_cpus", lambda: 16)
    monkeypatch.setattr("app.settings.sys", SimpleNamespace(platform="win32"))
    assert (default_workers("0.0.0.0"), default_workers("127.0.0.1")) == (1, 1)


def test_the_loops_run_as_plain_python_for_the_debugger():
    command = [COMMAND[0], "-W", "error", "-m", "app.training.warm"]
    subprocess.run(command, cwd=ROOT, env=os.environ | {"NUMBA_DISABLE_JIT": "1"}, check=True)


def test_train_is_quiet_when_its_reader_has_gone():
    command = f"echo '1 2' | {shlex.join(COMMAND)} train - --model linear-regression | true"
    assert subprocess.run(command, shell=True, cwd=ROOT, capture_output=True).stderr == b""
