"""PLA and pocket: on a mistake (z, y), w ← w + η y z."""

from typing import Literal

import numpy as np

from app.learn.compiled import ZERO, compiled
from app.learn.fit import (
    CONVERGED,
    DIVERGED,
    HEADER,
    STEP_LIMIT,
    STOPS,
    WORK_LIMIT,
    Fit,
    read_frames,
    record,
    record_last,
    weight_limit,
)
from app.work import cost
from linear_lab.arrays import Floats


def perceptron(
    Z: Floats,
    y: Floats,
    start: Floats,
    *,
    pocket: bool = False,
    order: Literal["cycle", "random"] = "cycle",
    eta: float = 1.0,
    max_steps: int = 1000,
    seed: int = 0,
    work: float = np.inf,
    frames: int = 0,
) -> Fit:
    """PLA returns its last w. Pocket returns the first w that made the fewest mistakes."""
    terms = Z.shape[1]
    state = np.concatenate((start, start)) if pocket else start.copy()
    film = np.empty((frames, HEADER + len(state)))
    row_cost = cost.perceptron_row(terms)
    steps, stop, rows_read, count = _run(
        Z, y, state, order == "random", float(eta), max_steps, seed % 2**32, work / row_cost, film
    )
    trace = read_frames(film[:count], pocket=pocket) if frames else None
    return Fit(state[-terms:], steps, STOPS[stop], rows_read * row_cost, trace=trace)


@compiled
def _is_mistake(Z: Floats, y: Floats, w: Floats, n: int) -> bool:
    s = 0.0
    for j in range(len(w)):
        s += w[j] * Z[n, j]
    return bool((s > 0) != (y[n] > 0))


@compiled
def _run(
    Z: Floats,
    y: Floats,
    state: Floats,
    at_random: bool,
    eta: float,
    max_steps: int,
    seed: int,
    max_rows: float,
    frames: Floats,
) -> tuple[int, int, int, int]:
    """`state` is w, followed for pocket by the pocketed w."""
    N, terms = Z.shape
    w, pocketed = state[:terms], state[terms:]
    pocket = len(pocketed) > 0
    limit = weight_limit(Z)
    if at_random:
        np.random.seed(seed)
    mistakes = np.empty(N, np.int64)
    fewest = N + 1
    step = rows_read = examples = count = ZERO
    point = ZERO - 1
    while True:
        found = 0
        if at_random or pocket:
            for n in range(N):
                mistakes[found] = n
                found += _is_mistake(Z, y, w, n)
            rows_read += N
            if pocket and found < fewest:
                fewest = found
                for j in range(terms):
                    pocketed[j] = w[j]
        if len(frames):
            count = record(frames, count, step, examples, point, state)

        chosen, visited = -1, N
        if not at_random:
            n = point
            for visited in range(1, N + 1):  # noqa: B007
                n = n + 1 if n + 1 < N else 0
                if _is_mistake(Z, y, w, n):
                    chosen = n
                    break
            rows_read += visited
        elif found:
            chosen = mistakes[int(np.random.random() * found)]

        if chosen < 0:
            stop = CONVERGED
            break
        if step == max_steps:
            stop = STEP_LIMIT
            break
        if rows_read > max_rows:
            stop = WORK_LIMIT
            break
        safe = True
        for j in range(terms):
            safe &= abs(w[j] + eta * y[chosen] * Z[chosen, j]) <= limit
        if not safe:
            stop = DIVERGED
            break

        for j in range(terms):
            w[j] += eta * y[chosen] * Z[chosen, j]
        step += 1
        rows_read += 4
        examples += N if pocket else visited
        point = chosen
    return step, stop, rows_read, record_last(frames, count, step, examples, point, state)
