"""PLA and pocket."""

from collections.abc import Callable, Iterator
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import Field

from linear_lab import course
from linear_lab.arrays import Floats, Labels
from linear_lab.course.perceptron import next_mistake, random_mistake
from linear_lab.fit.algorithms import SEEDS, Partial
from linear_lab.fit.learners.base import TWO_CLASSES, Rate, Stepwise

PlaOrder = Literal["cycle", "random"]
Order = Annotated[
    PlaOrder, Field(description="The next mistake after the last one corrected, or a random one.")
]


class Perceptron(Stepwise):
    order: Order = "cycle"
    eta: Rate = 1
    main_options = ("order", "max_steps")

    def _with_options(self, algorithm: Callable[..., Any], seed: int) -> Partial:
        pick = next_mistake if self.order == "cycle" else Partial(random_mistake, seed=seed % SEEDS)
        return Partial(algorithm, eta=self.eta, pick=pick)


class Pla(Perceptron):
    """The perceptron learning algorithm: on a mistake, w ← w + η y z."""

    model: Literal["pla"] = "pla"
    title = "The perceptron learning algorithm"
    task, kind, error = "binary", "sign", "zero_one"
    example = TWO_CLASSES | {"trace": True}

    def algorithm(self, seed: int) -> Partial:
        return self._with_options(course.pla, seed)


class Pocket(Perceptron):
    """PLA that keeps the first best w, the initial one included."""

    model: Literal["pocket"] = "pocket"
    order: Order = "random"
    title = "Pocket"
    task, kind, error = "binary", "sign", "zero_one"
    example = TWO_CLASSES | {"y": [1, -1, -1, 1, 1, -1], "max_steps": 50}
    keeps_best = True

    def algorithm(self, seed: int) -> Partial:
        return self._with_options(course.pocket, seed)

    def states(self, Z: Floats, y: Labels, w: Floats, seed: int) -> Iterator[Floats]:
        # It is PLA's own w that diverges, and the pocket does not show that.
        walk = self._with_options(course.pla, seed)(Z, y, w)
        return map(np.concatenate, zip(walk, self.algorithm(seed)(Z, y, w), strict=True))
