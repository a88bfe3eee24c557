"""What every generator has in common."""

import math
from dataclasses import dataclass
from typing import ClassVar, Literal

import numpy as np
from numpy.random import Generator as Random

from linear_lab.arrays import Floats
from linear_lab.model.hypothesis import Hypothesis, Targets
from linear_lab.schema import Spec


@dataclass(frozen=True)
class Sample:
    """For classes, `y` holds class numbers from 0, and `Generator.labels` names them."""

    X: Floats
    y: Targets
    X_test: Floats
    y_test: Targets
    target: Hypothesis | None


class Generator(Spec):
    """A source of points. Its fields are the `params` of `datasets/generate`.

    Links carry seeds, so what a seed gives is a stored format: keep the order of the draws.
    """

    task: ClassVar[Literal["classification", "regression"]] = "classification"
    inputs: ClassVar[int] = 2
    default_noise: ClassVar[float] = 0.0

    @property
    def input_count(self) -> int:
        """d, which is `inputs` unless the parameters say otherwise."""
        return self.inputs

    @property
    def labels(self) -> list[int]:
        """The label of each class number; none for regression."""
        return [-1, 1] if self.task == "classification" else []

    @property
    def default_n(self) -> int:
        return 100

    @property
    def extra_points(self) -> int:
        """How many training points it adds to the n that are asked for."""
        return 0

    @property
    def effort(self) -> int:
        """The most pairs of inputs drawn for each point kept."""
        return math.ceil(self.input_count / 2)

    def target(self, random: Random) -> Hypothesis | None:
        """The noiseless target, drawn anew if it is random."""
        return None

    def points(self, random: Random, n: int, target: Hypothesis | None) -> tuple[Floats, Targets]:
        """n points before noise. By default they are uniform, and labelled by the target."""
        assert target is not None
        X = uniform(random, n, self.input_count)
        s = target.scores(X)[0]
        return X, s if self.task == "regression" else (s > 0).astype(np.int64)

    def draw(self, random: Random, n: int, n_test: int = 0, noise: float = 0.0) -> Sample:
        """A target, training points and test points. The first two do not depend on `n_test`."""
        return self.sample(random, self.target(random), n, n_test, noise)

    def sample(
        self, random: Random, target: Hypothesis | None, n: int, n_test: int, noise: float
    ) -> Sample:
        X, y = self.noisy_points(random, n, target, noise)
        test = self.noisy_points(random, n_test, target, noise) if n_test else (X[:0], y[:0])
        return Sample(X, y, *test, target)

    def noisy_points(
        self, random: Random, n: int, target: Hypothesis | None, noise: float
    ) -> tuple[Floats, Targets]:
        X, y = self.points(random, n, target)
        if self.task == "regression":
            return X, y + noise * random.standard_normal(n) if noise else y
        if flips := round(noise * n):
            rows, classes = random.permutation(n)[:flips], len(self.labels)
            shift = 1 if classes == 2 else random.integers(1, classes, flips)
            y[rows] = (y[rows] + shift) % classes
        return X, y


def uniform(random: Random, n: int, inputs: int = 2) -> Floats:
    X = random.random((n, inputs))
    X *= 2
    X -= 1
    return X
