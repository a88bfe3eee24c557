"""What a link holds, as a workspace. This mirrors the page's share/link.js."""

from typing import Any

import numpy as np

from linear_lab.arrays import Floats, Labels
from linear_lab.exchange.envelope import DAMAGED
from linear_lab.generators import GENERATORS
from linear_lab.messages import Refusal
from linear_lab.workspace import Workspace

Rows = list[list[float]]  # each point's inputs, and then its y

# Links that are already out there rely on these values.
VERSION_1 = {
    "learner": {"model": "logistic", "eta": 4, "max_steps": 200},
    "evaluation": "generator",
}
FRESH_POINTS = 1000
MOST_POINTS = 100_000
MOST_DRAWN_VALUES = 2_000_000
DECIMALS = range(7)


def pack_points(X: Floats, y: Labels) -> dict[str, Any]:
    return {"columns": [_pack_column(column) for column in (*X.T, y)]}


def _pack_column(values: Floats) -> list[float]:
    """0.125 travels as 125, when that loses nothing."""
    for decimals in DECIMALS:
        digits = np.round(values * 10**decimals)
        if np.all((digits / 10**decimals == values) & (np.abs(digits) < 2**53)):
            return [decimals, *map(int, digits)]
    return [0, *values.tolist()]


def unpack_workspace(contents: Any) -> Workspace:
    try:
        data = _unpack_data(contents.get("data", {}))
        return Workspace.model_validate(VERSION_1 | contents | {"version": 1, "data": data})
    except (ArithmeticError, AttributeError, LookupError, Refusal, TypeError, ValueError) as fault:
        raise ValueError(DAMAGED) from fault


def _unpack_data(packed: dict[str, Any]) -> dict[str, Any]:
    sample, fresh = _draw(packed) if packed.get("sample") else ([], [])
    generated = packed.get("generated", {} if sample else None)
    if generated is not None:
        generated = {"test": _unpack_points(generated.get("test"), fresh)}
    return {
        **packed,
        **_unpack_points(packed.get("points"), sample),
        "test": _unpack_points(packed.get("test"), []),
        "generated": generated,
    }


def _draw(packed: dict[str, Any]) -> tuple[Rows, Rows]:
    """The training and test points of a preset. Its class numbers are the slots."""
    (name, n, noise, seed), n_test = packed["sample"], packed.get("fresh", FRESH_POINTS)
    generator = GENERATORS[name].model_validate(packed.get("params", {}))
    n, noise = n or generator.default_n, generator.default_noise if noise is None else noise
    _require_few(max(n, n_test))
    if (n + n_test) * generator.input_count > MOST_DRAWN_VALUES:
        raise ValueError(f"A link's sample holds {MOST_DRAWN_VALUES:,} values at most.")
    sample = generator.draw(np.random.default_rng(seed), n, n_test, noise)
    training, test = (sample.X, sample.y), (sample.X_test, sample.y_test)
    return np.column_stack(training).tolist(), np.column_stack(test).tolist()


def _unpack_points(packed: dict[str, Any] | None, sample: Rows) -> dict[str, Any]:
    rows = sample if packed is None else _unpack_rows(packed, sample)
    return {"X": [row[:-1] for row in rows], "y": [row[-1] for row in rows]}


def _unpack_rows(packed: dict[str, Any], sample: Rows) -> Rows:
    columns = [
        [value / 10 ** DECIMALS[decimals] for value in digits]
        for decimals, *digits in packed.get("columns", [])
    ]
    own = [list(row) for row in zip(*columns, strict=True)]
    unused_own, rows = iter(range(len(own))), Rows()
    for run in packed.get("runs", [len(own)]):
        first, count = run if isinstance(run, list) else (None, run)
        _require_few(len(rows) + count)
        if first is None:
            rows += [own[next(unused_own, len(own))] for _ in range(count)]
        else:
            rows += [sample[row] for row in range(first, first + count)]
    return rows


def _require_few(count: int) -> None:
    if count > MOST_POINTS:
        raise ValueError(f"A link holds {MOST_POINTS:,} points at most.")
