"""What an exercise is: how to draw its numbers, their solution, and its slips."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random
from types import SimpleNamespace
from typing import Any, Literal

import numpy as np

from linear_lab.arrays import Floats

Given = SimpleNamespace  # the numbers as shown. Lists are arrays, and Z is X with x₀ = 1 in front
Numbers = dict[str, Any]
Slips = Iterator[tuple[str, Any]]
Lines = Iterator[str]


@dataclass(frozen=True)
class Part:
    """A part of the answer: one number if it has one label, and otherwise a list.

    A `point` is placed on the plot, and `rows` are points tapped in turn, counted from 1.
    """

    name: str
    label: str | tuple[str, ...]
    kind: Literal["number", "choice", "point", "rows"] = "number"
    choices: tuple[int, ...] = ()


class Dice:
    """Python promises the same numbers in every version only for `random()`, so all use that."""

    def __init__(self, seed: str) -> None:
        self._random = Random(seed).random

    def pick(self, options: Sequence[Any]) -> Any:
        return options[int(self._random() * len(options))]

    def picks(self, options: Sequence[Any], count: int) -> list[Any]:
        return [self.pick(options) for _ in range(count)]

    def distinct(self, options: Sequence[Any], count: int) -> list[Any]:
        left = list(options)
        return [left.pop(self.pick(range(len(left)))) for _ in range(count)]

    def points(self, count: int, reach: int) -> list[list[int]]:
        """Different places with whole coordinates, none beyond `reach`."""
        side = 2 * reach + 1
        return [[n // side - reach, n % side - reach] for n in self.distinct(range(side**2), count)]

    def labels(self, count: int) -> list[int]:
        """With both labels among them."""
        return self.distinct([-1, 1, *self.picks((-1, 1), count - 2)], count)


class Exercise(ABC):
    """An answer is here one flat list of numbers: those of its parts, one after another."""

    title: str
    lecture: int
    position: int  # within the lecture
    lessons: tuple[str, ...]  # that end by offering it. The first teaches it
    parts: tuple[Part, ...]
    tolerance = 0.01
    plotted: tuple[str, ...] | None = None  # which of the given numbers; None for no plot
    terms: tuple[str, ...] = ("1", "x1", "x2")  # of the weights that the plot draws
    reach = 4.5  # of the plot's axes
    learner: str | None = None  # that the playground starts from w, in place of just showing w

    @abstractmethod
    def draw(self, dice: Dice) -> Numbers | None:
        """The numbers to show, or None to draw again."""

    @abstractmethod
    def solve(self, given: Given) -> Any:
        """The right answer, or one of them. From then on it is `given.solution`."""

    @abstractmethod
    def slips(self, given: Given) -> Slips:
        """Each slip's name, with the answer that it leads to."""

    @abstractmethod
    def working(self, given: Given) -> Lines:
        """The solution, line by line, in symbols that need no translation."""

    def further_slips(self, given: Given, answer: Floats) -> Slips:
        """Those that are read off the answer, or too rare to choose the numbers by. Tried last."""
        return iter(())

    def gap(self, given: Given, answer: Floats, other: Floats) -> float:
        """How far an answer is from the solution, or from a slip's."""
        return float(np.abs(answer - other).max()) if len(answer) == len(other) else np.inf

    def weights(self, given: Given, answer: Floats) -> Any:
        """The weights that draw an answer on the plot, if any do."""
        return answer if self.parts[0].name == "w" else None
