"""Running every compiled loop once, so that no user waits for the compiler."""

from typing import Any

from app.training.train import REQUESTS, train

POINTS = {"X": [[0.1, 0.2], [0.5, -0.4], [-0.6, 0.3], [0.4, 0.4]], "y": [0, 1, 1, 0], "trace": True}
RUNS: list[tuple[str, dict[str, Any]]] = [
    ("linear-regression", {}),
    ("pocket", {"max_steps": 2}),
    ("logistic", {"max_steps": 2, "optimizer": "sgd"}),
    ("multinomial", {"max_steps": 2, "optimizer": "newton"}),
]


def warm_up() -> None:
    for model, options in RUNS:
        train(REQUESTS[model].model_validate(POINTS | options))
