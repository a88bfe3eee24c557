"""Running every compiled loop once, so that no user waits for the compiler.

`python -m app.training.warm [PART]` fills the cache. The two parts take about equally long.
"""

import gc
import sys
from typing import Any

from app.kernels import subnormals
from app.training.train import REQUESTS, train

POINTS = {"X": [[0.1, 0.2], [0.5, -0.4], [-0.6, 0.3], [0.4, 0.4]], "y": [0, 1, 1, 0], "trace": True}
PARTS: dict[str, list[tuple[str, dict[str, Any]]]] = {
    "descent": [
        ("multinomial", {"max_steps": 2, "optimizer": "newton", "view": None}),
        ("logistic", {"max_steps": 2, "view": None}),
        ("logistic", {"max_steps": 2, "optimizer": "sgd", "view": None}),
        ("multinomial", {"max_steps": 2, "optimizer": "sgd", "order": "cycle", "view": None}),
    ],
    "rest": [
        ("linear-regression", {}),
        ("pla", {"max_steps": 2}),
        ("pocket", {"max_steps": 2, "order": "cycle"}),
        ("pocket", {"max_steps": 2, "init": [0, 0, 1]}),
    ],
}


def warm_up(*parts: str) -> None:
    for part in parts or PARTS:
        for model, options in PARTS[part]:
            with subnormals.flushed():
                train(REQUESTS[model].model_validate(POINTS | options))


if __name__ == "__main__":
    gc.disable()  # The compiler makes millions of objects, and this process is short-lived.
    warm_up(*sys.argv[1:])
