"""The library's generators within the server's limits, and the spec that picks one."""

from functools import cached_property
from typing import TYPE_CHECKING, Annotated, Any, Literal, Self

from numpy.random import Generator as Random
from pydantic import Field, ValidationError, model_validator

from app.kernels.hypothesis import compiled_twin
from app.schema import LIMITS, Number, PointCount, Seed, Spec, TestCount, items
from linear_lab import generators
from linear_lab.generators import gaussians, shapes, targets
from linear_lab.generators.sample import Generator, Sample
from linear_lab.messages import Refusal


class Blobs(shapes.Blobs):
    centers: Annotated[list[shapes.Center], items(2, LIMITS.max_classes)] = shapes.CORNERS
    sizes: Annotated[list[PointCount], items(2, LIMITS.max_classes)] | None = Field(
        default=None, description=shapes.SIZES
    )


class Gaussians(gaussians.Gaussians):
    classes: Annotated[list[gaussians.Cloud], items(2, LIMITS.max_classes)] = gaussians.CLASSES


class Polynomial(targets.Polynomial):
    weights: Annotated[list[targets.Weight], items(1, LIMITS.max_degree + 1)] = (
        targets.POLYNOMIAL_WEIGHTS
    )


GENERATORS: dict[str, type[Generator]] = {
    **generators.GENERATORS,
    "blobs": Blobs,
    "polynomial": Polynomial,
    "gaussians": Gaussians,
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
        description="The share of labels flipped, in the test set too, or σ for regression. "
        "0, except for `polynomial`.",
    )
    seed: Seed = Field(default=0, description="It gives the same points in every release.")
    n_test: TestCount = Field(default=0, description="The training points do not depend on it.")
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
    def extra_points(self) -> int:
        return self.generator.extra_points

    @property
    def noise_level(self) -> float:
        return self.generator.default_noise if self.noise is None else self.noise

    @model_validator(mode="after")
    def _fits_the_generator(self) -> Self:
        return self._checked()

    def _checked(self) -> Self:
        if self.generator.task == "classification" and self.noise_level > 1:
            raise Refusal(
                "noise_above_one",
                "For classes, noise is the share of labels to flip. Give a value from 0 to 1.",
                loc=("noise",),
            )
        if (count := self.size + self.extra_points) > LIMITS.max_points:
            raise Refusal(
                "too_many_points",
                f"That is {count:,} points, and the limit is {LIMITS.max_points:,}. Use fewer.",
                loc=("params",),
                count=count,
                limit=LIMITS.max_points,
            )
        if self.generator.input_count > max(LIMITS.max_inputs, 2):
            raise Refusal(
                "too_many_inputs",
                f"The limit is {LIMITS.max_inputs} inputs. Use fewer.",
                loc=("params", "d"),
                limit=LIMITS.max_inputs,
            )
        return self

    def draw(self, random: Random, n: int | None = None) -> Sample:
        n, inputs = n or self.size, self.generator.input_count
        points = n + self.extra_points + self.n_test
        # With up to two inputs, the limit on points is enough.
        if inputs > 2 and points * inputs > LIMITS.max_values:
            raise Refusal(
                "too_many_values",
                f"{points:,} points with {inputs} inputs are more than {LIMITS.max_values:,} "
                "values. Use fewer points or inputs.",
                loc=("params", "d"),
                limit=LIMITS.max_values,
            )
        target = self.generator.target(random)
        target = target and compiled_twin(target)
        return self.generator.sample(random, target, n, self.n_test, self.noise_level)
