"""Generators with inputs uniform on [−1, 1]^d and a target function."""

import math
from typing import Annotated

import numpy as np
from numpy.random import Generator as Random
from pydantic import Field
from scipy.special import expit

from linear_lab.arrays import Floats
from linear_lab.features import Features, from_terms, polynomial
from linear_lab.generators.sample import Generator, uniform
from linear_lab.hypothesis import Hypothesis, Kind, Rule, Targets
from linear_lab.messages import Refusal
from linear_lab.schema import Number, items

Weight = Annotated[Number, Field(ge=-1e6, le=1e6)]
ThreeWeights = Annotated[list[Weight], items(3, 3)]

LINEAR = polynomial(1, 2)
SQUARES = from_terms(["1", "x1^2", "x2^2"], 2)
PRODUCT = from_terms(["x1*x2"], 2)
SINE = from_terms(["sin(pi*x1)"], 1)

MARGIN_TRIES = 40
POLYNOMIAL_WEIGHTS = Field(default=[0.1, 0.6], description="On 1, x, x², …")


def _target(kind: Kind, features: Features, weights: list[float]) -> Hypothesis:
    return Hypothesis(features, Rule(kind, np.array([weights], np.float64)))


class WithMargin(Generator):
    margin: Number = Field(default=0, ge=0, le=1, description="Leave out points this close.")

    @property
    def tries(self) -> int:
        return MARGIN_TRIES if self.margin else 1

    def least_score(self, target: Hypothesis) -> float:
        return self.margin

    def points(self, random: Random, n: int, target: Hypothesis | None) -> tuple[Floats, Targets]:
        if not self.margin:
            return super().points(random, n, target)
        assert target is not None
        kept, count = [], 0
        for _ in range(MARGIN_TRIES // 2):
            X = uniform(random, 2 * n + 32)
            kept.append(X[np.abs(target.scores(X)[0]) >= self.least_score(target)])
            count += len(kept[-1])
            if count >= n:
                X = np.concatenate(kept)[:n]
                return X, (target.scores(X)[0] > 0).astype(np.int64)
        raise Refusal(
            "margin_too_wide",
            f"A margin of {self.margin:g} leaves almost no room for points. Make it smaller.",
            loc=("params", "margin"),
            margin=self.margin,
        )


class Line(WithMargin):
    """Two classes on either side of a line. The margin is a distance from it."""

    weights: ThreeWeights | None = Field(
        default=None, description="On 1, x1, x2. By default, a line through two random points."
    )

    def least_score(self, target: Hypothesis) -> float:
        return self.margin * math.hypot(*target.rule.weights[0, 1:])

    def target(self, random: Random) -> Hypothesis:
        if self.weights:
            return _target("sign", LINEAR, self.weights)
        a1, a2, b1, b2 = (2 * value - 1 for value in random.random(4).tolist())
        length = math.hypot(b1 - a1, b2 - a2)
        w1, w2 = (a2 - b2) / length, (b1 - a1) / length
        return _target("sign", LINEAR, [-w1 * a1 - w2 * a2, w1, w2])


class Circle(WithMargin):
    """+1 inside a circle: sign(0.6 − x1² − x2²). The margin is on that score."""

    weights: ThreeWeights = Field(default=[0.6, -1, -1], description="On 1, x1², x2².")

    def target(self, random: Random) -> Hypothesis:
        return _target("sign", SQUARES, self.weights)


class Xor(WithMargin):
    """Opposite quadrants share a class: sign(x1·x2). The margin is on that score."""

    def target(self, random: Random) -> Hypothesis:
        return _target("sign", PRODUCT, [1])


class Soft(Generator):
    """A soft target: each label is +1 with probability θ(w·(1, x1, x2))."""

    weights: ThreeWeights = Field(default=[-0.4, 2.4, 3.2], description="On 1, x1, x2.")

    def target(self, random: Random) -> Hypothesis:
        return _target("logistic", LINEAR, self.weights)

    def points(self, random: Random, n: int, target: Hypothesis | None) -> tuple[Floats, Targets]:
        assert target is not None
        X = uniform(random, n)
        return X, (random.random(n) < expit(target.scores(X)[0])).astype(np.int64)


class Coin(Generator):
    """Each label is the toss of a fair coin, so there is nothing to learn."""

    def points(self, random: Random, n: int, target: Hypothesis | None) -> tuple[Floats, Targets]:
        return uniform(random, n), (random.random(n) < 0.5).astype(np.int64)


class Sine(Generator):
    """y = sin πx."""

    task = "regression"
    inputs = 1

    def target(self, random: Random) -> Hypothesis:
        return _target("regression", SINE, [1])


class Plane(Generator):
    """y = w·(1, x1, x2)."""

    task = "regression"

    weights: ThreeWeights | None = Field(
        default=None, description="On 1, x1, x2. By default, each is uniform on [−0.5, 0.5]."
    )

    def target(self, random: Random) -> Hypothesis:
        return _target("regression", LINEAR, self.weights or (random.random(3) - 0.5).tolist())


class Polynomial(Generator):
    """y = w·(1, x, x², …); by default a noisy line."""

    task = "regression"
    inputs = 1
    default_noise = 0.12

    weights: Annotated[list[Weight], Field(min_length=1)] = POLYNOMIAL_WEIGHTS

    def target(self, random: Random) -> Hypothesis:
        return _target("regression", polynomial(len(self.weights) - 1, 1), self.weights)
