"""Each kernel against its twin in the library, on 200 points at degree 3. Is it worth having?"""

import timeit
from collections import deque
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from typing import Any

import numpy as np

from app.kernels.engine import Kernels
from app.kernels.errors import cross_entropies
from app.kernels.hypothesis import compiled_twin
from app.training.learners import LEARNERS
from benchmarks.report import Row
from benchmarks.traffic import ms, points
from linear_lab import course
from linear_lab.course.multiclass import all_pairs
from linear_lab.fit.learners.base import Context, Stepwise
from linear_lab.fit.least_squares import least_squares
from linear_lab.model.features import polynomial
from linear_lab.model.hypothesis import Hypothesis, Rule

WORTHWHILE = 2
STEPPERS: dict[str, dict[str, Any]] = {
    "PLA": {"model": "pla"},
    "pocket": {"model": "pocket"},
    "gradient descent": {"model": "logistic"},
    "SGD": {"model": "logistic", "optimizer": "sgd"},
    "Newton": {"model": "logistic", "optimizer": "newton"},
    "SGD on the squared error": {"model": "regression-classifier", "optimizer": "sgd", "eta": 0.01},
    "multinomial descent": {"model": "multinomial"},
    "multinomial SGD": {"model": "multinomial", "optimizer": "sgd"},
}


def race(job: str, kernel: Callable[[], object], twin: Callable[[], object]) -> Row:
    own, plain = (min(timeit.repeat(run, number=1, repeat=30)) for run in (kernel, twin))
    measured = f"{plain / own:.1f}× as fast ({ms(own)} against {ms(plain)})"
    return Row(job, measured, f"at least {WORTHWHILE}×", plain >= WORTHWHILE * own)


def by_the_course(learner: Stepwise, Z: Any, y: Any) -> None:
    many = learner.task == "multiclass"
    start = np.zeros((2, Z.shape[1]) if many else Z.shape[1])
    steps = learner.algorithm(0)(Z, y if many else 2 * y - 1, start)
    deque(islice(steps, learner.max_steps), 1)


def rows() -> Iterator[Row]:
    data, features = points("circle", 200, 0, noise=0.1), polynomial(3, 2)
    X, signs = np.array(data["X"]), np.array(data["y"], float)
    Z, y = features(X), (signs > 0).astype(np.int64)
    for job, options in STEPPERS.items():
        learner = LEARNERS[options["model"]].model_validate(options)
        assert isinstance(learner, Stepwise)
        yield race(
            job,
            partial(learner.fit, Z, y, Context(Kernels())),
            partial(by_the_course, learner, Z, y),
        )
    yield race(
        "least squares",
        partial(least_squares, Z, signs, 0, 0),
        partial(course.least_squares, Z, signs),
    )

    line = Hypothesis(features, Rule("sign", np.ones((1, 10))))
    sides = (compiled_twin(line), line)
    yield race("Φ", *(partial(side.features, X) for side in sides))
    yield race("scores", *(partial(side.rule.scores, Z) for side in sides))
    yield race("the four errors", *(partial(side.rule.errors, line.scores(X), y) for side in sides))
    frames = np.random.default_rng(0).normal(size=(500, len(y)))
    yield race(
        "a trace's 500 cross-entropies",
        partial(cross_entropies, frames, y),
        lambda: [course.cross_entropy(s, signs) for s in frames],
    )
    S = np.random.default_rng(0).normal(size=(6, 128**2))
    duels = Hypothesis(features, Rule("ovo", np.ones((6, 10)), 4, np.array(all_pairs(4))))
    sides = (compiled_twin(duels), duels)
    yield race("OVO's vote on a picture's grid", *(partial(side.rule.decide, S) for side in sides))
