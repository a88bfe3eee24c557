"""PLA and pocket."""

from dataclasses import dataclass
from itertools import islice
from typing import get_args

import numpy as np

from linear_lab import course, recipes
from linear_lab.arrays import Floats, Labels
from linear_lab.estimators.linear import BinaryLinear
from linear_lab.estimators.options import require_choice, require_size
from linear_lab.estimators.stepwise import Stepwise, Stop


@dataclass(kw_only=True, eq=False, repr=False)
class Perceptron(Stepwise, BinaryLinear):
    order: recipes.PlaOrder = "cycle"
    eta: float = 1

    def _check_options(self) -> None:
        super()._check_options()
        require_choice("order", self.order, get_args(recipes.PlaOrder))
        require_size("eta", self.eta)

    def _algorithm(self) -> recipes.Call:
        return recipes.mistake_driven(course.pla, self.eta, self.order, int(self.random_state))


class PLA(Perceptron):
    """On a mistake, w ← w + η y z.

    `order` is "cycle", which goes on from the last mistake, or "random". `init` is "zero",
    "regression" or weights. After `fit`, `path_` has the start and w after each of the `steps_`,
    `weights_` is its last row, and `stopped_` says why.
    """


@dataclass(kw_only=True, eq=False, repr=False)
class Pocket(Perceptron):
    """`PLA` that keeps the earliest w with the fewest mistakes. `path_` follows the pocket."""

    order: recipes.PlaOrder = "random"

    def _run(self, Z: Floats, y: Labels) -> tuple[Floats, Stop]:
        # It is PLA's own w that halts or diverges, and the pocket does not show that.
        walk, stopped = super()._run(Z, y)
        pocket = recipes.mistake_driven(course.pocket, self.eta, self.order, int(self.random_state))
        return np.array([walk[0], *islice(pocket(Z, y, walk[0]), len(walk) - 1)]), stopped
