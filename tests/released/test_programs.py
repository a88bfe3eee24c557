"""Programs written against f07c9ea still run. `learn/` holds its own tests, unchanged."""

import json
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

from tests.released.test_answers import differences
from tests.servers import ROOT

HERE = Path(__file__).parent


@pytest.mark.parametrize("script", ["script", "methods"])
def test_a_script_prints_what_it_printed_on_the_release(tmp_path, script):
    table = tmp_path / "line.csv"
    table.write_text("x,y\n0,1\n1,3\n2,5.5\n")
    command = [sys.executable, "-m", f"tests.released.{script}", table]
    printed = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert printed.returncode == 0, printed.stderr
    recorded = json.loads((HERE / f"f07c9ea-{script}.json").read_text())
    assert list(differences(recorded, json.loads(printed.stdout.splitlines()[-1]))) == []


def test_every_module_of_the_release_imports():
    names = (HERE / "modules.txt").read_text().split()
    assert [import_module(name).__name__ for name in names] == names


def test_a_module_that_never_existed_is_still_missing():
    with pytest.raises(ModuleNotFoundError):
        import_module("app.learn.svm")
