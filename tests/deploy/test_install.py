"""The package, installed outside the checkout. Its dependencies are borrowed from this Python."""

import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import venv

import httpx
import pytest

from tests.deploy.checks import assert_serves_and_trains
from tests.servers import ROOT, running_server

CLEAN = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}


def run(*command, **options):
    return subprocess.run(command, check=True, capture_output=True, text=True, **options).stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The files that git does not ignore, as they are now, committed to a new repository."""
    folder = tmp_path_factory.mktemp("repository")
    for name in run("git", "ls-files", "-co", "--exclude-standard", cwd=ROOT).splitlines():
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for command in (["init"], ["add", "."], [*identity, "commit", "--no-gpg-sign", "-m", "test"]):
        run("git", *command, cwd=folder)
    return folder


@pytest.fixture(scope="module", params=["wheel", "git"])
def installed(repository, tmp_path_factory, request):
    """A folder with the package in its `venv`, and with a student's own app.py."""
    tmp_path, source = tmp_path_factory.mktemp("installed"), request.param
    (tmp_path / "app.py").write_text("raise SystemExit('this is the student\\'s own app')")
    pip = [sys.executable, "-m", "pip"]
    package = f"git+{repository.as_uri()}"
    if source == "wheel":
        run(*pip, "wheel", "--no-deps", "--wheel-dir", tmp_path, repository)
        (package,) = tmp_path.glob("*.whl")
    venv.create(tmp_path / "venv", symlinks=True)
    run(*pip, "--python", tmp_path / "venv/bin/python", "install", "--no-deps", package)
    (site_packages,) = tmp_path.glob("venv/lib/*/site-packages")
    (site_packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    return tmp_path


def test_the_installed_command_serves_and_trains(repository, installed):
    command = [str(installed / "venv/bin/linear-lab")]
    with running_server(command=command, cwd=installed, popen={"env": CLEAN}) as server:
        assert_serves_and_trains(server.url)
        assert httpx.get(f"{server.url}/docs").status_code == 200
    (site_packages,) = installed.glob("venv/lib/*/site-packages")
    files = [*repository.glob("app/**/*.*"), *repository.glob("linear_lab/**/*.*")]
    wanted = {file.relative_to(repository) for file in files}
    assert {file for file in wanted if not (site_packages / file).exists()} == set()


def test_the_installed_command_trains_on_the_penguins(installed, reference_data):
    columns = ["--inputs", "flipper_length_mm", "--target", "body_mass_g"]
    command = ["train", reference_data / "penguins.csv", "--model", "linear-regression", *columns]
    printed = run(installed / "venv/bin/linear-lab", *command, "--json", cwd=installed, env=CLEAN)
    assert json.loads(printed)[0]["hypothesis"]["weights"] == pytest.approx([-5780.831, 49.68557])


def test_the_library_imports_beside_a_students_own_app(installed):
    script = "import linear_lab as ll; print(ll.course.term_count(2, 2))"
    assert run(installed / "venv/bin/python", "-c", script, cwd=installed, env=CLEAN) == "6\n"


@pytest.mark.parametrize("lock", ["requirements.txt", "requirements-dev.txt"])
def test_the_lock_pins_versions_and_names_no_host(lock):
    lines = (ROOT / lock).read_text().splitlines()
    assert all(re.fullmatch(r"[\w.-]+==[\w.]+( ; [^/]+)?", line) for line in lines)
    assert set((ROOT / "requirements.txt").read_text().splitlines()) <= set(lines)
