"""The table of generators, and the spec that picks one."""

from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, Self

from numpy.random import Generator as Random
from pydantic import Field, ValidationError, model_validator

from app.data.arrangements import Arms, Collinear, Strips
from app.data.sample import Generator, Sample
from app.data.shapes import Blobs, Moons, Rings, Spiral
from app.data.targets import Circle, Coin, Line, Plane, Polynomial, Sine, Soft, Xor
from app.schema import LIMITS, Number, PointCount, Seed, Spec, TestCount
from app.work import cost
from linear_lab.messages import Refusal

GENERATORS: dict[str, type[Generator]] = {
    "line": Line,
    "circle": Circle,
    "sine": Sine,
    "plane": Plane,
    "blobs": Blobs,
    "moons": Moons,
    "xor": Xor,
    "rings": Rings,
    "spiral": Spiral,
    "soft": Soft,
    "polynomial": Polynomial,
    "coin": Coin,
    "strips": Strips,
    "arms": Arms,
    "collinear": Collinear,
}

if TYPE_CHECKING:
    Name = str
else:
    Name = Literal[tuple(GENERATORS)]


class DatasetSpec(Spec):
    name: Name
    n: PointCount | None = Field(default=None, description="100, or the sum of the blobs' sizes.")
    noise: Number | None = Field(
        default=None,
        ge=0,
        le=1e6,
        description="The share of labels flipped, or σ for regression. 0, except for `polynomial`.",
    )
    seed: Seed = 0
    n_test: TestCount = 0
    params: dict[str, Any] = Field(default={}, description="As `GET datasets` lists them.")

    @cached_property
    def generator(self) -> Generator:
        try:
            return GENERATORS[self.name].model_validate(self.params)
        except Refusal as refusal:
            raise refusal.at("params") from None
        except ValidationError as invalid:
            error = invalid.errors()[0]
            loc = ("params", *error["loc"])
            raise Refusal(error["type"], error["msg"], loc=loc, **error.get("ctx", {})) from None

    @property
    def size(self) -> int:
        return self.n or self.generator.default_n

    @property
    def noise_level(self) -> float:
        return self.generator.default_noise if self.noise is None else self.noise

    @model_validator(mode="after")
    def _fits_the_generator(self) -> Self:
        if self.generator.task == "classification" and self.noise_level > 1:
            raise Refusal(
                "noise_above_one",
                "For classes, noise is the share of labels to flip. Give a value from 0 to 1.",
                loc=("noise",),
            )
        if self.size > LIMITS.max_points:
            raise Refusal(
                "too_many_points",
                f"That is {self.size:,} points, and the limit is {LIMITS.max_points:,}. Use fewer.",
                loc=("params",),
                count=self.size,
                limit=LIMITS.max_points,
            )
        return self

    def draw(self, random: Random, n: int | None = None) -> Sample:
        return self.generator.draw(random, n or self.size, self.n_test, self.noise_level)

    def work(self, n: int | None = None) -> float:
        """The most that one `draw` can cost."""
        points = (n or self.size) + self.n_test
        return 30 * cost.CALL + points * (self.generator.tries + 1) * 2 * cost.EXP
