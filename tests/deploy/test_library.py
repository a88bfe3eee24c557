"""The library, installed alone beside the oldest packages that it allows. This asks the index."""

import json
import sys
import tomllib
from pathlib import Path

import pytest

from tests.deploy.checks import CLEAN, run
from tests.servers import ROOT

PROJECT = tomllib.loads((ROOT / "library/pyproject.toml").read_text("utf-8"))["project"]
TOUR = Path(__file__).with_name("library_tour.py")
PICTURES = """
import io, linear_lab as ll
X, y = [[0.5, 0.6], [0.8, 0.1], [-0.6, 0.4], [-0.4, -0.7]], [1, 1, -1, -1]
ll.plot(ll.PLA().fit(X, y), X, y).figure.savefig(io.BytesIO())
widget = ll.Playground(X, y, ll.PLA())
print(widget.error, widget.model.score(X, y))
"""


def uv(*arguments):
    return run(sys.executable, "-m", "uv", *arguments, "--no-python-downloads")


def packages(python):
    return set(uv("pip", "freeze", "--python", python).splitlines())


def install_beside_floors(python, package, requirements):
    """What pip then adds. It must replace nothing."""
    uv("pip", "install", "--python", python, *(each.replace(">=", "==") for each in requirements))
    before = packages(python)
    run(sys.executable, "-m", "pip", "--python", python, "install", package)
    after = packages(python)
    assert {each for each in before - after if not each.startswith(PROJECT["name"])} == set()
    return [each.split()[0] for each in after - before]


@pytest.mark.skipif(sys.version_info >= (3, 13), reason="numpy 2.0 has no wheels for this Python")
def test_the_library_installs_alone_and_gives_the_same_results_on_its_floors(repository, tmp_path):
    uv("venv", "--python", sys.executable, tmp_path / "venv")
    python, outside = tmp_path / "venv/bin/python", {"cwd": tmp_path, "env": CLEAN}
    needs = PROJECT["dependencies"]
    assert [each.partition(">=")[0] for each in needs] == ["numpy", "pydantic", "scipy"]
    url = f"git+{repository.as_uri()}#subdirectory=library"
    assert install_beside_floors(python, url, needs) == [PROJECT["name"]]
    (site_packages,) = tmp_path.glob("venv/lib/*/site-packages")
    assert not (site_packages / "app").exists()

    old = json.loads(run(python, "-W", "error::DeprecationWarning", TOUR, **outside))
    new = json.loads(run(sys.executable, TOUR, env=CLEAN | {"PYTHONPATH": str(ROOT)}))
    assert (old["slip"], old["refusal"]) == ("sum", True)
    assert old == {name: pytest.approx(result) for name, result in new.items()}

    extra = PROJECT["optional-dependencies"]["notebook"]
    added = install_beside_floors(python, f"{repository}/library[notebook]", needs + extra)
    assert set(added) <= {PROJECT["name"]}
    assert not any("jupyterlab==" in each for each in packages(python))
    assert run(python, "-c", PICTURES, **outside) == "None 1.0\n"


def test_the_library_and_the_whole_have_one_version():
    whole = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    assert PROJECT["version"] == whole["version"]
