"""Generators that scatter each class around a shape."""

from abc import abstractmethod
from typing import Annotated, Self

import numpy as np
from numpy.random import Generator as Random
from pydantic import Field, model_validator

from linear_lab.arrays import Floats, Ints
from linear_lab.generators.sample import Generator
from linear_lab.messages import Refusal
from linear_lab.model.hypothesis import Hypothesis, Targets
from linear_lab.schema import WHOLE, Number, items, whole

Coordinate = Annotated[Number, Field(ge=-1e6, le=1e6)]
Center = Annotated[list[Coordinate], items(2, 2)]
Spread = Annotated[Number, Field(ge=0, le=1e6, description="The scatter's standard deviation.")]

CORNERS = [[-0.5, -0.5], [0.5, 0.5], [-0.5, 0.5], [0.5, -0.5]]
SIZES = "Points per class; with `n`, their proportions. Equal by default."
REACH = 3.3  # Scatter stops at this many deviations, so the default shapes stay in the square.


def apportion(total: int, shares: Floats) -> Ints:
    """Whole numbers in proportion to `shares` that add up to `total`, by largest remainder."""
    exact = total * shares / shares.sum()
    counts: Ints = exact.astype(np.int64)
    counts[np.argsort(counts - exact, kind="stable")[: total - counts.sum()]] += 1
    return counts


def shuffled_classes(random: Random, n: int, shares: Floats) -> Ints:
    return random.permutation(np.repeat(np.arange(len(shares)), apportion(n, shares)))


class Shape(Generator):
    spread: Spread = 0.05

    def shares(self) -> Floats:
        return np.ones(len(self.labels))

    @abstractmethod
    def spine(self, y: Ints, along: Floats) -> Floats:
        """The place on class y's shape that lies `along` it, from 0 to 1."""

    def points(self, random: Random, n: int, target: Hypothesis | None) -> tuple[Floats, Targets]:
        y = shuffled_classes(random, n, self.shares())
        X = self.spine(y, random.random(n))
        return X + self.spread * random.standard_normal((n, 2)).clip(-REACH, REACH), y


def _polar(radius: Floats, angle: Floats) -> Floats:
    return np.column_stack((radius * np.cos(angle), radius * np.sin(angle)))


class Blobs(Shape):
    """One round cloud for each class, labelled from 0."""

    centers: Annotated[list[Center], Field(min_length=2)] = CORNERS
    sizes: Annotated[list[Annotated[int, whole(1, 2**31), WHOLE]], Field(min_length=2)] | None = (
        Field(default=None, description=SIZES)
    )
    spread: Spread = 0.15

    @model_validator(mode="after")
    def _one_size_per_center(self) -> Self:
        if self.sizes and len(self.sizes) != len(self.centers):
            raise Refusal(
                "blob_sizes",
                f"There are {len(self.centers)} centers but {len(self.sizes)} sizes. "
                "Give one size for each center.",
                loc=("sizes",),
                centers=len(self.centers),
                sizes=len(self.sizes),
            )
        return self

    @property
    def labels(self) -> list[int]:
        return list(range(len(self.centers)))

    @property
    def default_n(self) -> int:
        return sum(self.sizes) if self.sizes else super().default_n

    def shares(self) -> Floats:
        return np.array(self.sizes, np.float64) if self.sizes else super().shares()

    def spine(self, y: Ints, along: Floats) -> Floats:
        return np.array(self.centers)[y]


class Moons(Shape):
    """Two interlocking half circles."""

    spread: Spread = 0.06

    def spine(self, y: Ints, along: Floats) -> Floats:
        upper = _polar(np.full(len(y), 0.52), np.pi * along) - (0.26, 0.13)
        return np.where(y[:, None] == 1, upper, -upper)


class Rings(Shape):
    """A ring of +1 inside a ring of −1."""

    spread: Spread = 0.06

    def spine(self, y: Ints, along: Floats) -> Floats:
        return _polar(np.where(y == 1, 0.35, 0.78), 2 * np.pi * along)


class Spiral(Shape):
    """Two arms that wind round each other."""

    spread: Spread = 0.03
    turns: Number = Field(default=1.25, gt=0, le=10, description="How often each arm goes round.")

    def spine(self, y: Ints, along: Floats) -> Floats:
        out = np.sqrt(along)  # spaces the points evenly along the arm
        return _polar(0.08 + 0.8 * out, 2 * np.pi * self.turns * out + np.pi * y)
