"""The inputs on which `check` tries a function. They are the same each time, the smallest first."""

from collections.abc import Iterator
from inspect import signature
from itertools import islice
from typing import Any

import numpy as np

from linear_lab import course
from linear_lab.arrays import Floats
from linear_lab.exercises.slips import Function

Example = dict[str, Any]  # the arguments, by their names in the course

SIZES = [(1, 1)] * 8 + [(2, 1), (3, 1), (3, 2), (4, 2)] * 2 + [(6, 2), (7, 3), (9, 2), (10, 3)] * 2
REGRESSIONS = {
    course.least_squares, course.hat_matrix, course.squared, course.squared_error,
    course.squared_gradient, course.squared_point_gradient,
}  # fmt: skip


def examples_for(like: Function) -> Iterator[Example]:
    parameters = signature(like).parameters.items()
    names = [n for n, p in parameters if p.default is p.empty or (like, n) == (course.sgd, "eta")]
    random = np.random.RandomState(0)
    for N, d in sorted(SIZES):
        drawn = (_draw(like, random, N, d) for _ in range(100))
        fair = (each for each in drawn if _has_one_answer(like, each["Z"], each["y"], each["w"]))
        yield from ({name: each[name] for name in names} for each in islice(fair, 1))


def _draw(like: Function, random: np.random.RandomState, N: int, d: int) -> Example:
    def numbers(*shape: int) -> Floats:
        """Whole in the small examples, which a student may want to work by hand."""
        parts = 1 if N < 6 else 4
        return random.randint(-2 * parts, 2 * parts + 1, shape) / parts

    X, K = numbers(N, d), d + 2
    y = numbers(N) if like in REGRESSIONS else random.choice([-1.0, 1.0], N)
    return {
        "X": X, "Z": course.phi(X, 1), "y": y, "w": numbers(d + 1) * (random.random() < 0.7) + 0,
        "s": numbers(N) * (random.random(N) < 0.7) + 0, "n": random.randint(N), "eta": 0.5,
        "Q": 1 + N % 4, "d": d, "K": K, "pairs": course.all_pairs(K),
        "S": _scores(random, N, K, like is course.tournament),
    }  # fmt: skip


def _scores(random: np.random.RandomState, N: int, K: int, are_duels: bool) -> Floats:
    """With no 0 and no tie, since the lecture leaves ties open."""
    pairs = np.array(course.all_pairs(K))
    values, rows = np.r_[-8:0, 1:9] / 2, len(pairs) if are_duels else K
    columns: list[Floats] = []
    while len(columns) < N:
        s = random.choice(values, rows, replace=False)
        merits = np.bincount(np.where(s > 0, *pairs.T), minlength=K) if are_duels else s
        if np.sum(merits == merits.max()) == np.sum(merits == merits.min()) == 1:
            columns.append(s)
    return np.transpose(columns)


def _has_one_answer(like: Function, Z: Floats, y: Floats, w: Floats) -> bool:
    """Whether all right code agrees here, whatever its limit on steps or its way to invert."""
    if like in (course.least_squares, course.hat_matrix):
        return bool(np.linalg.matrix_rank(Z) == Z.shape[1])
    if like is course.pla:
        return len(list(islice(course.pla(Z, y, w), 20))) < 20
    if like is course.pocket:
        kept = [w, *islice(course.pocket(Z, y, w), 300)]
        return kept[:10][-1] is kept[-1]
    return like in REGRESSIONS or bool(np.abs(course.gradient(Z, y, w)).max() > 0.01)
