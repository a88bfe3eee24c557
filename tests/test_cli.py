import os
import socket
import subprocess

import pytest

from app.settings import default_workers, usable_cpus
from tests.servers import COMMAND, ROOT


def run(*arguments, **variables):
    options = {"cwd": ROOT, "env": os.environ | variables, "timeout": 120}
    return subprocess.run([*COMMAND, *arguments], capture_output=True, text=True, **options)


def test_help_mentions_the_train_command_which_has_its_own():
    assert "linear-lab train FILE" in run("--help").stdout
    assert "--model" in run("train", "--help").stdout


def test_a_bad_option_or_variable_is_named():
    for result in (run("--workers", "0"), run(LINEAR_LAB_WORKERS="many")):
        assert result.returncode == 2
        assert "workers (LINEAR_LAB_WORKERS)" in result.stderr


def test_a_port_in_use_is_explained():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = run("--port", str(taken.getsockname()[1]))
    assert result.returncode == 1
    assert "Try another --port" in result.stderr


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


def test_the_loops_run_as_plain_python_for_the_debugger():
    command = [COMMAND[0], "-W", "error", "-m", "app.training.warm"]
    subprocess.run(command, cwd=ROOT, env=os.environ | {"NUMBA_DISABLE_JIT": "1"}, check=True)
