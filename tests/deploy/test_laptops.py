"""What Windows and macOS would do to a clone, as far as Linux can show it."""

import re
import subprocess
import sys
import sysconfig
import venv

import httpx
import pytest

from tests.deploy.checks import CLEAN, assert_serves_and_trains, commit_all, run
from tests.servers import running_server

SAVED_ON_WINDOWS = {"tests/stored/crlf.json": b"{\r\n}\r\n", "tests/mixed.csv": b"x,y\r\n1,2\n"}
# Like a Windows code page, ASCII fails wherever the code counts on the default being UTF-8.
NO_UTF8 = CLEAN | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
NOT_A_WINDOWS_NAME = r'(?i)[<>:"\\|?*]|[. ](/|$)|(^|/)(con|prn|aux|nul|com\d|lpt\d)(\.|/|$)'


def files_of(repository):
    return run("git", "ls-files", "-z", cwd=repository).split("\0")[:-1]


@pytest.fixture(scope="module")
def clone(repository, tmp_path_factory):
    """As Git for Windows makes it, with a .venv that borrows its packages from this Python."""
    for name, content in SAVED_ON_WINDOWS.items():
        (repository / name).write_bytes(content)
    commit_all(repository)
    folder = tmp_path_factory.mktemp("laptop") / "My Documents (2)"
    run("git", "clone", "--config", "core.autocrlf=true", repository, folder)
    venv.create(folder / ".venv", symlinks=True)
    (site_packages,) = folder.glob(".venv/lib/*/site-packages")
    (site_packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    return folder


def test_a_clone_with_autocrlf_has_every_file_byte_for_byte(repository, clone):
    names = files_of(repository)
    assert {*SAVED_ON_WINDOWS, "scripts/run", "tests/stored/version-1/links.json"} <= set(names)
    changed = [n for n in names if (clone / n).read_bytes() != (repository / n).read_bytes()]
    assert changed == []


def test_windows_and_macos_can_hold_every_name(repository):
    names = files_of(repository)
    assert [name for name in names if re.search(NOT_A_WINDOWS_NAME, name)] == []
    assert len({name.lower() for name in names}) == len(names)


def test_the_clone_installs_once_and_serves_without_utf8(clone, tmp_path):
    (tmp_path / "app.py").write_text("raise SystemExit('this is the student\\'s own app')")
    command = [sys.executable, str(clone / "start.py")]
    with running_server(command=command, cwd=tmp_path, popen={"env": NO_UTF8}) as server:
        assert "Installing requirements.txt" in server.log
        assert_serves_and_trains(server.url)
        assert "线性" in httpx.get(f"{server.url}/api/v1/lessons?lang=zh-Hans").text
    for command in ([clone / "scripts/run"], [clone / "scripts/run", "train"]):
        again = subprocess.run([*command, "--help"], env=NO_UTF8, capture_output=True, text=True)
        assert (again.returncode, again.stderr) == (0, "")
        assert again.stdout.startswith("usage: linear-lab")


@pytest.mark.parametrize(
    ("pretence", "message"),
    [
        ("sys.version_info = (3, 9, 6)", "needs Python 3.11"),
        ("start.VENV.mkdir(); sys.executable = 'false'", "could not be installed"),
    ],
)
def test_a_start_that_cannot_install_says_why_and_leaves_nothing(
    repository, tmp_path, pretence, message
):
    (tmp_path / "start.py").write_bytes((repository / "start.py").read_bytes())
    script = f"import start, sys; {pretence}; start.install()"
    result = subprocess.run(
        [sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True
    )
    assert result.returncode == 1
    assert message in result.stderr
    assert "Traceback" not in result.stderr
    assert not (tmp_path / ".venv").exists()
