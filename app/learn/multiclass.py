"""OVA and OVO: the binary problems that many classes are cut into."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

import numpy as np

from linear_lab.arrays import Floats, Ints


@dataclass(frozen=True)
class Subproblem:
    """Which rows a binary learner sees (None for all), and their labels as ±1."""

    rows: Ints | None
    signs: Floats

    def select(self, Z: Floats) -> Floats:
        return Z if self.rows is None else Z.take(self.rows, axis=0)


def signs_of(y: Ints, positive: int = 1) -> Floats:
    return np.where(y == positive, 1.0, -1.0)


@cache
def all_pairs(classes: int) -> tuple[tuple[int, int], ...]:
    """Each (positive, negative), with the later class positive."""
    return tuple((b, a) for a in range(classes) for b in range(a + 1, classes))


def one_versus_all(y: Ints, classes: int) -> Iterator[Subproblem]:
    for k in range(classes):
        yield Subproblem(None, signs_of(y, k))


def one_versus_one(y: Ints, classes: int) -> Iterator[Subproblem]:
    for positive, negative in all_pairs(classes):
        rows = ((y == positive) | (y == negative)).nonzero()[0]
        yield Subproblem(rows, signs_of(y[rows], positive))
