"""Generators arranged so that one method shows a weakness."""

import numpy as np
from numpy.random import Generator as Random

from linear_lab.arrays import Floats
from linear_lab.generators.sample import Generator
from linear_lab.generators.shapes import REACH, shuffled_classes
from linear_lab.generators.targets import Plane
from linear_lab.model.hypothesis import Hypothesis, Targets


class Strips(Generator):
    """Two thin strips that face each other in one corner, which leaves room for far points."""

    def points(self, random: Random, n: int, target: Hypothesis | None) -> tuple[Floats, Targets]:
        y = shuffled_classes(random, n, np.ones(2))
        across = (2 * y - 1) * random.uniform(0.03, 0.15, n)
        along = random.uniform(-0.3, 0.3, n)
        return np.column_stack((across + along, across - along)) / np.sqrt(2) - 0.6, y


class Arms(Generator):
    """Three classes like the blades of a pinwheel. One-versus-one ties between them."""

    @property
    def labels(self) -> list[int]:
        return [0, 1, 2]

    def points(self, random: Random, n: int, target: Hypothesis | None) -> tuple[Floats, Targets]:
        y = shuffled_classes(random, n, np.ones(3))
        out = 0.35 + 0.04 * random.standard_normal(n).clip(-REACH, REACH)
        along = random.uniform(-0.45, 0.9, n)
        cos, sin = np.cos(2 * np.pi * y / 3), np.sin(2 * np.pi * y / 3)
        return np.column_stack((out * cos - along * sin, out * sin + along * cos)), y


class Collinear(Plane):
    """y = w·(1, x1, …, xd), where every input equals x1, so XᵀX has no inverse."""

    def points(self, random: Random, n: int, target: Hypothesis | None) -> tuple[Floats, Targets]:
        assert target is not None
        X = np.repeat(random.uniform(-1, 1, (n, 1)), self.d, axis=1)
        return X, target.scores(X)[0]
