"""Starts Linear Lab from this folder, on Windows, macOS or Linux: `python start.py [OPTIONS]`.

It installs the pinned packages into .venv, unless they are there, and then runs `linear-lab`.
It needs only the standard library, and an old Python can run it far enough to say what is wrong.
"""

# `uv run start.py` reads this, and fetches such a Python if need be. Intel Macs stop at 3.13.
# /// script
# requires-python = ">=3.11,<3.14"
# ///

import os
import platform
import shutil
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
OLDEST = (3, 11)
# Without a wheel, pip would compile these for many minutes, and on most laptops fail.
WHEELS_ONLY = "--only-binary=llvmlite,numba,numpy,scipy"


def succeeds(*command: object) -> bool:
    try:
        # stdout is kept for what `linear-lab train` prints.
        return subprocess.call(list(map(str, command)), stdout=sys.stderr) == 0
    except OSError:
        return False


def install(lock: str = "requirements.txt") -> None:
    """Bring .venv up to date with a lock file. A copy of the file records that it is."""
    usable = succeeds(PYTHON, "-c", "import sys; sys.exit(sys.version_info < " + str(OLDEST) + ")")
    record = VENV / lock
    if usable and record.exists() and record.read_bytes() == (ROOT / lock).read_bytes():
        return
    this_python = "Python " + platform.python_version() + " on " + platform.machine()
    if not usable and sys.version_info < OLDEST:
        sys.exit(
            "Linear Lab needs Python 3.11 or later, and this is " + this_python + ".\n"
            "Install Python 3.13 from https://www.python.org/downloads/ and open a new terminal."
        )
    print("Installing " + lock + " into .venv. This takes a minute or two.", file=sys.stderr)
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--no-deps"]
    installed = False
    try:
        made = usable or succeeds(sys.executable, "-m", "venv", "--clear", VENV)
        installed = made and succeeds(*pip, WHEELS_ONLY, "-r", ROOT / lock)
    finally:
        if not usable and not installed:  # The next try may be with another Python.
            shutil.rmtree(VENV, ignore_errors=True)
    if not installed:
        sys.exit(
            "The packages could not be installed, for the reason above. The first start needs the\n"
            "internet. If a version was not found, see docs/install.md for the systems and\n"
            "Pythons that have one. This is " + this_python + "."
        )
    for name in (lock, "requirements.txt"):  # The development lock includes the other.
        shutil.copyfile(ROOT / name, VENV / name)


def run(arguments: "list[str]") -> int:
    # -P keeps a student's own app.py, in the working folder, from being taken for ours.
    command = [str(PYTHON), "-P", "-m", "app", *arguments]
    environment = dict(os.environ, PYTHONPATH=str(ROOT))
    if sys.platform != "win32":
        os.execve(PYTHON, command, environment)
    # Windows cannot replace a process. Ctrl+C reaches the server too, so wait for it to stop.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    return subprocess.call(command, env=environment)


if __name__ == "__main__":
    try:
        install()
    except KeyboardInterrupt:
        sys.exit(130)
    sys.exit(run(sys.argv[1:]))
