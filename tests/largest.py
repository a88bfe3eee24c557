"""Requests that press against the limits on work and memory, for a test and a benchmark."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from pydantic_core import to_json

from tests.servers import Server

MOST = 100_000
ENDLESS = {"max_steps": 1_000_000}
FINEST = {"view": {"resolution": 512, "field": True}}
SQUARES = {"learner": {"model": "regression-classifier"}}
WAVES = [f"sin({k + 1}*x1+{k % 7}*x2)" for k in range(90)]


def points(n: int, inputs: int, classes: int = 2) -> dict[str, Any]:
    random = np.random.default_rng(0)
    X = random.uniform(-1, 1, (n, inputs)).round(10)
    return {"X": X.tolist(), "y": (random.permutation(n) % classes).tolist()}


def degree(q: int) -> dict[str, Any]:
    return {"transform": {"degree": q}}


def table(rows: int, columns: int) -> bytes:
    cells = np.random.default_rng(0).uniform(-1, 1, (rows, columns)).round(12)
    return "\n".join(",".join(map(str, row)) for row in cells.tolist()).encode()


def tournament() -> dict[str, Any]:
    weights = np.random.default_rng(0).normal(size=(190, 3)).tolist()
    rule = {"kind": "ovo", "terms": ["1", "x1", "x2"], "classes": list(range(20))}
    return {"hypothesis": rule | {"weights": weights}}


LARGEST: dict[str, tuple[str, Callable[[], dict[str, Any] | bytes]]] = {
    "least squares, 96,000 points × 495 terms": (
        "train/linear-regression",
        lambda: points(96_000, 4) | degree(8),
    ),
    "least squares, a million values": ("train/regression-classifier", lambda: points(9_900, 100)),
    "pocket, 100,000 points × 455 terms, traced": (
        "train/pocket",
        lambda: points(MOST, 3) | degree(12) | ENDLESS | {"trace": True},
    ),
    "descent, 1,000 points × 28 terms": (
        "train/logistic",
        lambda: points(1000, 2) | degree(6) | ENDLESS | {"tolerance": 0},
    ),
    "Newton, 100,000 points × 231 terms, finest picture": (
        "train/logistic",
        lambda: points(MOST, 2) | degree(20) | FINEST | {"optimizer": "newton"},
    ),
    "90 typed terms, 100,000 points, finest picture": (
        "train/pla",
        lambda: points(MOST, 2) | ENDLESS | FINEST | {"transform": {"terms": WAVES}},
    ),
    "multinomial descent, 100,000 points × 20 classes × 136 terms": (
        "train/multinomial",
        lambda: points(MOST, 2, 20) | degree(15),
    ),
    "multinomial SGD, 20 classes × 231 terms, traced": (
        "train/multinomial",
        lambda: points(1000, 2, 20) | degree(20) | ENDLESS | {"optimizer": "sgd", "trace": True},
    ),
    "multinomial Newton, 20 classes × 136 terms": (
        "train/multinomial",
        lambda: points(2000, 2, 20) | degree(15) | {"optimizer": "newton", "weight_decay": 1},
    ),
    "OVO, 100,000 points × 20 classes, finest picture": (
        "train/ovo",
        lambda: points(MOST, 2, 20) | FINEST | {"base": {"model": "pla", **ENDLESS}},
    ),
    "predict, 100,000 points × 190 pairs, finest picture": (
        "predict",
        lambda: points(MOST, 2, 20) | tournament() | FINEST,
    ),
    "generate 200,000 points": (
        "datasets/generate",
        lambda: {"name": "circle", "n": MOST, "n_test": MOST, "params": {"margin": 0.5}},
    ),
    "repeat, 200,000 points × 120 terms": (
        "experiments/repeat",
        lambda: {"dataset": {"name": "circle", "n": MOST, "n_test": MOST}} | SQUARES | degree(14),
    ),
    "degree sweep, 100,000 points × 153 terms": (
        "experiments/degree-sweep",
        lambda: points(MOST, 2) | SQUARES | {"first_degree": 16, "max_degree": 16, "folds": 2},
    ),
    "hat matrix, 100,000 points × 136 terms": (
        "experiments/hat-matrix",
        lambda: points(MOST, 2) | degree(15),
    ),
    "separability, 100,000 points × 91 terms": (
        "separability",
        lambda: points(MOST, 2) | degree(12),
    ),
    "import 100,000 rows, 16 MB": ("datasets/import", lambda: table(MOST, 10)),
}


def body_of(name: str) -> bytes:
    body = LARGEST[name][1]()
    return body if isinstance(body, bytes) else to_json(body)


def _bytes_of(server: Server, field: str) -> int:
    reports = (Path(f"/proc/{member.pid}/status").read_text() for member in server.family())
    return sum(1024 * int(report.partition(f"{field}:")[2].split()[0]) for report in reports)


def peak_bytes(server: Server) -> int:
    """The sum of each process's highest resident memory so far. Linux only."""
    return _bytes_of(server, "VmHWM")


def library_bytes(server: Server) -> int:
    """The part of that which is mapped from files. It depends on how Linux has cached them."""
    return _bytes_of(server, "RssFile")
