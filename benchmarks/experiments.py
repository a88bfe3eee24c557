"""1,000 trials of `experiments/repeat` against a loop over scikit-learn, in one process.

Each trial draws a target, 100 training points and 1,000 test points, trains, and measures E_in
and E_out. Ours is timed from the request's dict to the answer's JSON. scikit-learn's perceptron
cannot stop at zero mistakes, so it gets its own default rule, which ends sooner than PLA does.
A table's trial trains on 100 of its 8,000 rows of 12 inputs, and tests on all the others.
The two alternate, and each keeps its least processor time.
"""

import time
import warnings
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

import numpy as np
from sklearn.linear_model import LinearRegression, Perceptron

from app.experiments.repeat import RepeatRequest, repeat
from benchmarks.report import Row
from linear_lab.arrays import Floats

TRIALS, POINTS, TEST_POINTS, NOISE = 1000, 100, 1000, 0.2
ROUNDS = 3


def ours(dataset: dict[str, Any], model: str, measure: str) -> float:
    body = {"dataset": dataset | {"n": POINTS}, "learner": {"model": model}, "trials": TRIALS}
    answer = repeat(RepeatRequest.model_validate(body))
    answer.model_dump_json()
    assert answer.trials_done == TRIALS
    assert answer.e_out is not None
    return answer.e_out[measure].mean


def regression_loop() -> float:
    random, errors = np.random.default_rng(0), []
    for _ in range(TRIALS):
        w, X = random.uniform(-0.5, 0.5, 3), random.uniform(-1, 1, (POINTS + TEST_POINTS, 2))
        y = w[0] + X @ w[1:] + NOISE * random.standard_normal(len(X))
        squared = (LinearRegression().fit(X[:POINTS], y[:POINTS]).predict(X) - y) ** 2
        errors.append((squared[:POINTS].mean(), squared[POINTS:].mean()))
    return float(np.mean(errors, axis=0)[1])


def perceptron_loop() -> float:
    random, errors = np.random.default_rng(0), []
    for _ in range(TRIALS):
        (a, b), X = random.uniform(-1, 1, (2, 2)), random.uniform(-1, 1, (POINTS + TEST_POINTS, 2))
        y = (X - a) @ [a[1] - b[1], b[0] - a[0]] > 0
        if y[:POINTS].all() or not y[:POINTS].any():
            continue  # scikit-learn refuses a sample of one class.
        wrong = Perceptron(shuffle=False).fit(X[:POINTS], y[:POINTS]).predict(X) != y
        errors.append((wrong[:POINTS].mean(), wrong[POINTS:].mean()))
    return float(np.mean(errors, axis=0)[1])


def table_loop(X: Floats, y: Floats) -> float:
    random, errors = np.random.default_rng(0), []
    for _ in range(TRIALS):
        rows = random.choice(len(y), POINTS, replace=False)
        squared = (LinearRegression().fit(X[rows], y[rows]).predict(X) - y) ** 2
        errors.append((squared[rows].mean(), np.delete(squared, rows).mean()))
    return float(np.mean(errors, axis=0)[1])


def race(job: str, target: int, *runners: Callable[[], float]) -> Row:
    seconds, e_out = [np.inf, np.inf], [0.0, 0.0]
    for _ in range(ROUNDS):
        for side, run in enumerate(runners):
            began = time.process_time()
            with warnings.catch_warnings(action="ignore"):
                e_out[side] = run()
            seconds[side] = min(seconds[side], time.process_time() - began)
    ratio = seconds[1] / seconds[0]
    measured = (
        f"{ratio:.1f}× faster ({seconds[0]:.2f} s against {seconds[1]:.2f} s; "
        f"mean E_out {e_out[0]:.3f} against {e_out[1]:.3f})"
    )
    return Row(f"{TRIALS:,} trials of {job}", measured, f"at least {target}×", ratio >= target)


def rows() -> Iterable[Row]:
    plane = {"name": "plane", "noise": NOISE}
    yield race(
        "regression", 5, lambda: ours(plane, "linear-regression", "squared"), regression_loop
    )
    yield race("PLA", 5, lambda: ours({"name": "line"}, "pla", "zero_one"), perceptron_loop)
    random = np.random.default_rng(0)
    X = random.normal(50, 20, (8000, 12))
    y = X @ random.normal(size=12) + random.normal(size=len(X))
    table = {"name": "rows", "X": X.tolist(), "y": y.tolist()}
    runners = partial(ours, table, "linear-regression", "squared"), partial(table_loop, X, y)
    yield race("regression on a table", 3, *runners)
