"""Runs every module here that has a `rows()`, or those named, and prints a Markdown table."""

import argparse
import os
import platform
from importlib import import_module
from pathlib import Path

from benchmarks.report import HEADING


def main() -> int:
    files = sorted(Path(__file__).parent.glob("[a-z]*.py"))
    known = [file.stem for file in files if "\ndef rows(" in file.read_text(encoding="utf-8")]
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="name", help=", ".join(known))
    names = parser.parse_args().names or known
    if unknown := set(names) - set(known):
        parser.error(f"no benchmark is called {', '.join(sorted(unknown))}")

    print(f"{platform.platform()}, {os.cpu_count()} CPUs, Python {platform.python_version()}\n")
    print(HEADING, flush=True)
    missed = False
    for name in names:
        for row in import_module(f"benchmarks.{name}").rows():
            print(row, flush=True)
            missed |= row.met is not None and not row.met
    return int(missed)


if __name__ == "__main__":
    raise SystemExit(main())
