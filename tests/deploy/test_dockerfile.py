"""Replays the Dockerfile's own lines in a clean folder, since tests may have no Docker engine."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from string import Template

import httpx
import psutil
import pytest

from app.settings import usable_cpus
from tests.deploy.checks import assert_serves_and_trains
from tests.rest import problem
from tests.rooms.people import Person, new_room
from tests.servers import ROOT, running_server

AS_ROOT = os.geteuid() == 0
ON_ANOTHER_PROCESSOR = """
import llvmlite.binding as llvm
llvm.get_host_cpu_name = lambda: "another"
llvm.get_host_cpu_features = llvm.FeatureMap

from app.kernels.compiled import KERNELS
from app.training.warm import warm_up
warm_up()
assert any(kernel.stats.cache_hits for kernel in KERNELS)
assert not any(kernel.stats.cache_misses for kernel in KERNELS)
"""


def instructions(prefix):
    text = (
        (ROOT / "Dockerfile").read_text().replace("\\\n", " ").replace("/opt/lab", f"{prefix}/lab")
    )
    return [line.split(maxsplit=1) for line in text.splitlines() if line and line[0] != "#"]


def as_user(user):
    uid, gid = map(int, user.split(":"))
    assert uid != 0
    return {"user": uid, "group": gid, "extra_groups": []} if AS_ROOT else {}


def base_python(user):
    """Stands in for the base image's: one that the container's user may run."""
    check = "import ensurepip, sys; assert sys.version_info >= (3, 11)"
    for python in (Path(sys.executable).resolve(), Path("/usr/bin/python3")):
        try:
            subprocess.run([python, "-c", check], check=True, cwd="/", **as_user(user))
        except (OSError, subprocess.CalledProcessError):
            continue
        return python
    return pytest.fail("no Python 3.11 with venv that another user may run; install python3-venv")


def build(prefix):
    """Runs the build's steps, and returns the image's settings by instruction."""
    steps = instructions(prefix)
    image = dict(steps)
    (prefix / "python").symlink_to(base_python(image["USER"]))
    allowed = {line[1:] for line in (ROOT / ".dockerignore").read_text().split() if line[0] == "!"}
    env, folder = {"PATH": f"{prefix}:/usr/bin:/bin"}, prefix
    # pip needs this machine's certificates and index; bytecode is written as in a real image.
    outside = {k: v for k, v in os.environ.items() if not k.startswith(("PYTHON", "LINEAR_LAB"))}
    for instruction, rest in steps:
        if instruction == "ENV":
            env |= dict(Template(pair).substitute(env).split("=", 1) for pair in rest.split())
        elif instruction == "WORKDIR":
            folder = Path(rest)
            folder.mkdir(parents=True, exist_ok=True)
        elif instruction == "COPY":
            *sources, target = rest.split()
            assert set(sources) <= allowed
            for source in (ROOT / name for name in sources):
                (shutil.copytree if source.is_dir() else shutil.copy)(source, folder / target)
        elif instruction == "RUN":
            # Only root can give a folder away. Anyone else runs the server as themselves.
            rest = rest if AS_ROOT else rest.partition(" && chown ")[0]
            subprocess.run(rest, shell=True, check=True, cwd=folder, env=outside | env, umask=0o022)
        else:
            assert instruction in ("FROM", "USER", "VOLUME", "EXPOSE", "HEALTHCHECK", "CMD")
    return image | {"ENV": env, "WORKDIR": folder}


def test_the_image_serves_a_class_as_a_user_who_can_write_nothing():
    with tempfile.TemporaryDirectory() as name:
        prefix = Path(name)
        prefix.chmod(0o755)
        image = build(prefix)
        subprocess.run(["chmod", "-R", "a-w", prefix / "lab"], check=True)
        assert image["ENV"].pop("LINEAR_LAB_HOST") == "0.0.0.0"  # A test listens on loopback only.
        env = image["ENV"] | {
            "HOME": "/nonexistent",
            "NUMBA_DEBUG_CACHE": "1",
            "PYTHONUNBUFFERED": "1",
        }
        user = as_user(image["USER"])
        command = json.loads(image["CMD"])
        health = json.loads(image["HEALTHCHECK"].partition("CMD")[2])
        elsewhere = [prefix / "lab/venv/bin/python", "-c", ON_ANOTHER_PROCESSOR]
        subprocess.run(elsewhere, cwd="/", env=env, check=True, stdout=subprocess.DEVNULL, **user)
        popen = {"env": env, **user}

        with running_server(
            command=command, cwd=image["WORKDIR"], popen=popen, workers=None, database_url=None
        ) as server:
            assert_serves_and_trains(server.url)
            with httpx.Client(base_url=server.url, timeout=60) as http:
                refused = Person(http).send("POST", body={"title": "Lecture"})
                assert problem(refused, 503)["type"] == "rooms_unwritable"
                volume = Path(image["VOLUME"])
                volume.chmod(0o755)  # as when one is mounted there
                assert new_room(http).snapshot()["role"] == "teacher"
                assert (volume / "linear-lab/rooms.sqlite3").is_file()
            assert psutil.Process(server.process.pid).uids().real != 0
            env["LINEAR_LAB_PORT"] = str(server.port)
            assert subprocess.run(health, cwd="/", env=env, **user).returncode == 0
            server.start_lanes(min(2, usable_cpus()))
            assert "[cache] data loaded" in server.log
            assert "Traceback" not in server.log
        assert server.process.returncode == 0
        assert subprocess.run(health, cwd="/", env=env, capture_output=True, **user).returncode == 1
