"""Running every compiled loop once, so that no user waits for the compiler.

`python -m app.training.warm [PART]` fills the cache. The two parts take about equally long.
"""

import gc
import sys
from typing import Any

from app.kernels import subnormals
from app.training.train import REQUESTS, train

POINTS = {"X": [[0.1, 0.2], [0.5, -0.4], [-0.6, 0.3], [0.4, 0.4]], "y": [0, 1, 1, 0], "trace": True}


def _train(model: str, **options: Any) -> None:
    # A diagnosis would load scipy.optimize, which many runs of the server never need.
    train(REQUESTS[model].model_validate(POINTS | options | {"diagnose": False}))


def _descent() -> None:
    _train("multinomial", max_steps=2, optimizer="newton", view=None)
    _train("logistic", max_steps=2, view=None)
    _train("logistic", max_steps=2, optimizer="sgd", view=None)


def _rest() -> None:
    _train("linear-regression")
    _train("regression-classifier", transform={"terms": ["x1"]}, view={"resolution": 2})
    _train("regression-classifier", view={"resolution": 2, "field": True})
    _train("pla", max_steps=2)
    _train("pocket", max_steps=2, order="cycle")
    _train("pocket", max_steps=2, init=[0, 0, 1])
    # This comes last, when the other part has put the kernels that they share in the cache.
    _train("multinomial", max_steps=2, optimizer="sgd", order="cycle")


PARTS = {"descent": _descent, "rest": _rest}


def warm_up(*parts: str) -> None:
    with subnormals.flushed():
        for part in parts or PARTS:
            PARTS[part]()


if __name__ == "__main__":
    gc.disable()  # The compiler makes millions of objects, and this process is short-lived.
    warm_up(*sys.argv[1:])
