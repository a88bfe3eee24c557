"""No pin needs a compiler on any system in docs/install.md. This asks the package index."""

import os
import subprocess
import sys
from importlib.metadata import distribution

import pytest

from tests.servers import ROOT

PURE_SOURCE = "liac-arff"  # It is published only as source: one file of plain Python.
PYTHONS = {
    "x86_64-manylinux_2_28": ["3.11", "3.15"],
    "aarch64-manylinux_2_28": ["3.11", "3.15"],
    "x86_64-pc-windows-msvc": ["3.11", "3.15"],
    "aarch64-apple-darwin": ["3.11", "3.15"],
    "x86_64-apple-darwin": ["3.11", "3.13"],
}


def resolve(system, python):
    command = [sys.executable, "-m", "uv", "pip", "compile", "requirements.txt", "pyproject.toml"]
    target = ["--python-platform", system, "--python-version", python, "--only-binary", ":all:"]
    plain = ["--no-header", "--no-annotate", "--no-python-downloads"]
    return subprocess.run(
        [*command, *target, "--no-binary", PURE_SOURCE, *plain],
        cwd=ROOT,
        env=os.environ | {"MACOSX_DEPLOYMENT_TARGET": "13.0"},
        capture_output=True,
        text=True,
    )


@pytest.mark.parametrize(
    ("system", "python"), [(system, python) for system in PYTHONS for python in PYTHONS[system]]
)
def test_the_pins_resolve_to_wheels(system, python):
    resolved = resolve(system, python)
    assert resolved.returncode == 0, resolved.stderr
    # The pins are installed with --no-deps, so nothing that they need may be missing from them.
    pins = {line.split()[0] for line in (ROOT / "requirements.txt").read_text().splitlines()}
    assert {"numba", "uvicorn"} <= {pin.split("==")[0] for pin in resolved.stdout.split()}
    assert set(resolved.stdout.split()) <= pins


def test_the_one_pin_without_a_wheel_has_nothing_to_compile():
    assert "Tag: py3-none-any" in distribution(PURE_SOURCE).read_text("WHEEL")


def test_a_missing_wheel_is_noticed():
    """Intel Macs stop at Python 3.13, as docs/install.md says."""
    assert "no usable wheels" in " ".join(resolve("x86_64-apple-darwin", "3.14").stderr.split())
