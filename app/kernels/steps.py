"""How an algorithm hands over its steps. A compiled loop cannot yield, so it gives a batch."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple, Protocol

import numpy as np

from app.kernels.compiled import compiled
from linear_lab.arrays import Floats, Ints


class Batch(NamedTuple):
    """One entry for each step. A plain number stands for the same entry at every step."""

    path: Floats  # the state after the step
    examples: Ints | int  # how many points the step looked at
    points: Ints | int = -1  # the one point that led to the step, if one did


class Stepper(Protocol):
    """An algorithm under way."""

    state: Floats  # w. One that keeps its best w so far, as pocket does, has that follow.
    halted: bool  # whether the algorithm itself has nothing left to do
    rows_read: int  # of Z, so far, where that differs from step to step

    def advance(self, steps: int, rows: int) -> Batch:
        """Take up to `steps` steps, but begin nothing more after reading over `rows` rows."""


class FromCourse:
    """Runs one of the course's own generators, for a learner that has no kernel."""

    rows_read = 0

    def __init__(self, steps: Iterator[Floats], start: Floats, examples: int) -> None:
        self._steps, self._examples = steps, examples
        self.state = start.ravel()
        self._look_ahead()

    def advance(self, steps: int, rows: int) -> Batch:
        path = np.array([*self._next, *islice(self._steps, steps - 1)])
        self._look_ahead()
        return Batch(path.reshape(len(path), -1), self._examples)

    def _look_ahead(self) -> None:
        self._next = list(islice(self._steps, 1))
        self.halted = not self._next


@compiled
def seed_random(seed: int) -> None:
    """Compiled loops then draw the same numbers as `np.random.RandomState(seed)`."""
    np.random.seed(seed)
