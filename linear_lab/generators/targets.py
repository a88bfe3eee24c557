"""Generators with inputs uniform on [−1, 1]^d and a target function."""

import math
from typing import Annotated

import numpy as np
from numpy.random import Generator as Random
from pydantic import Field, ValidationInfo, field_validator
from pydantic_core import PydanticKnownError
from scipy.special import expit

from linear_lab.arrays import Floats
from linear_lab.generators.sample import Generator, uniform
from linear_lab.messages import Refusal
from linear_lab.model.features import Features, from_terms, polynomial
from linear_lab.model.hypothesis import Hypothesis, Kind, Rule, Targets
from linear_lab.schema import WHOLE, Number, items, whole

Weight = Annotated[Number, Field(ge=-1e6, le=1e6)]
ThreeWeights = Annotated[list[Weight], items(3, 3)]
MOST_INPUTS = 100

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
    def effort(self) -> int:
        return super().effort * (MARGIN_TRIES if self.margin else 1)

    def least_score(self, target: Hypothesis) -> float:
        return self.margin

    def points(self, random: Random, n: int, target: Hypothesis | None) -> tuple[Floats, Targets]:
        if not self.margin:
            return super().points(random, n, target)
        assert target is not None
        kept, count = [], 0
        for _ in range(MARGIN_TRIES // 2):
            X = uniform(random, 2 * n + 32, self.input_count)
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


class LinearTarget(Generator):
    """A target that is linear in d inputs."""

    d: Annotated[int, whole(1, MOST_INPUTS), WHOLE] = Field(
        default=2, description="The number of inputs."
    )
    weights: Annotated[list[Weight], items(2, MOST_INPUTS + 1)] | None = Field(
        default=None, description="On 1, x1, …, xd. By default they are random."
    )

    @field_validator("weights")
    @classmethod
    def _one_for_each_term(
        cls, weights: list[float] | None, info: ValidationInfo
    ) -> list[float] | None:
        if weights is None or "d" not in info.data:
            return weights
        count, facts = info.data["d"] + 1, {"field_type": "List", "actual_length": len(weights)}
        if len(weights) < count:
            raise PydanticKnownError("too_short", facts | {"min_length": count})
        if len(weights) > count:
            raise PydanticKnownError("too_long", facts | {"max_length": count})
        return weights

    @property
    def input_count(self) -> int:
        return self.d


class Line(LinearTarget, WithMargin):
    """Two classes on either side of a line, or a hyperplane. The margin is a distance from it."""

    def least_score(self, target: Hypothesis) -> float:
        return self.margin * math.hypot(*target.rule.weights[0, 1:])

    def target(self, random: Random) -> Hypothesis:
        weights = self.weights or (_line(random) if self.d == 2 else _hyperplane(random, self.d))
        return _target("sign", polynomial(1, self.d), weights)


def _line(random: Random) -> list[float]:
    """Through two random points, as the homework draws it."""
    a1, a2, b1, b2 = (2 * value - 1 for value in random.random(4).tolist())
    length = math.hypot(b1 - a1, b2 - a2)
    w1, w2 = (a2 - b2) / length, (b1 - a1) / length
    return [-w1 * a1 - w2 * a2, w1, w2]


def _hyperplane(random: Random, d: int) -> list[float]:
    """In a random direction, and within 0.5 of the origin, so that both classes have room."""
    direction = random.standard_normal(d)
    return [random.random() - 0.5, *(direction / math.hypot(*direction)).tolist()]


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


class Plane(LinearTarget):
    """y = w·(1, x1, …, xd). A random weight is uniform on [−0.5, 0.5]."""

    task = "regression"

    def target(self, random: Random) -> Hypothesis:
        weights = self.weights or (random.random(self.d + 1) - 0.5).tolist()
        return _target("regression", polynomial(1, self.d), weights)


class Polynomial(Generator):
    """y = w·(1, x, x², …); by default a noisy line."""

    task = "regression"
    inputs = 1
    default_noise = 0.12

    weights: Annotated[list[Weight], Field(min_length=1)] = POLYNOMIAL_WEIGHTS

    def target(self, random: Random) -> Hypothesis:
        return _target("regression", polynomial(len(self.weights) - 1, 1), self.weights)
