"""The largest files that `datasets/import` takes, and some built to be slow.

Each is read in a fresh process, answer and JSON included. The time is the process's own CPU time,
and the memory its peak resident size, Python and the libraries included.
"""

import io
import resource
import sys
import time
from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl import Workbook

from app.tables.read import read_points
from app.tables.spec import ImportQuery
from app.work.budget import Budget
from benchmarks.report import Row

POINTS = 100_000
MOST_SECONDS, MOST_MEGABYTES = 5, 1000


def _lines(line: Callable[[int], str], count: int = POINTS) -> bytes:
    return "\n".join(map(line, range(count))).encode()


def _workbook(columns: int) -> bytes:
    empty, full = io.BytesIO(), io.BytesIO()
    Workbook().save(empty)
    letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"[:columns]
    rows = "".join(
        f'<row r="{n}">' + "".join(f'<c r="{c}{n}"><v>{n / 8}</v></c>' for c in letters) + "</row>"
        for n in range(1, POINTS + 1)
    )
    with ZipFile(empty) as source, ZipFile(full, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for name in source.namelist():
            sheet = f"<worksheet><sheetData>{rows}</sheetData></worksheet>"
            archive.writestr(name, sheet if name.endswith("sheet1.xml") else source.read(name))
    return full.getvalue()


FILES: dict[str, Callable[[], bytes]] = {
    "100,000 × 3 CSV": lambda: _lines(lambda n: f"{n / 7},{n / 3},{n % 2}"),
    "100,000 × 40 CSV": lambda: _lines(lambda n: "1.5," * 39 + str(n % 2)),
    "100,000 × 26 quoted CSV": lambda: _lines(lambda n: '"1,5";' * 25 + f'"猫{n}"'),
    "100,000 × 20 LIBSVM": lambda: _lines(lambda _: "1" + "".join(f" {i}:0.5" for i in range(20))),
    "100,000 × 5 workbook": lambda: _workbook(5),
    "300,000 bad rows": lambda: _lines(lambda n: f"1 234.5,{n}.5,{'?' if n else 1}", 3 * POINTS),
}


def _measure(body: bytes) -> tuple[str, float, float]:
    start = time.process_time()
    answer = read_points(body, ImportQuery(preview=True), Budget().charge)
    answer.model_dump_json()
    seconds = time.process_time() - start
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    outcome = answer.problem["type"] if answer.problem else "read"
    return outcome, seconds, peak / (1e6 if sys.platform == "darwin" else 1e3)


def rows() -> Iterable[Row]:
    for name, make in FILES.items():
        body = make()
        with ProcessPoolExecutor(1, get_context("forkserver")) as pool:
            outcome, seconds, megabytes = pool.submit(_measure, body).result()
        yield Row(
            job=f"Import {name}, {len(body) / 2**20:.1f} MB",
            measured=f"{outcome} in {seconds:.1f} s and {megabytes:.0f} MB",
            target=f"under {MOST_SECONDS} s and {MOST_MEGABYTES} MB",
            met=seconds < MOST_SECONDS and megabytes < MOST_MEGABYTES,
        )
