"""The package, installed outside the checkout. Its dependencies are borrowed from this Python."""

import json
import re
import sys
import sysconfig
import venv

import httpx
import pytest

from tests.deploy.checks import CLEAN, assert_serves_and_trains, run
from tests.servers import ROOT, running_server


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


def test_the_installed_library_has_its_widget(installed):
    script = "import linear_lab as ll; print(ll.Playground([0, 1], [-1, 1]).model.predict([[2]]))"
    assert run(installed / "venv/bin/python", "-c", script, cwd=installed, env=CLEAN) == "[1]\n"


@pytest.mark.parametrize("lock", ["requirements.txt", "requirements-dev.txt"])
def test_the_lock_pins_versions_and_names_no_host(lock):
    lines = (ROOT / lock).read_text().splitlines()
    assert all(re.fullmatch(r"[\w.-]+==[\w.]+( ; [^/]+)?", line) for line in lines)
    for pin in (ROOT / "requirements.txt").read_text().splitlines():
        assert pin in lines or pin.partition(" ; ")[0] in lines  # The tests may need it everywhere.
