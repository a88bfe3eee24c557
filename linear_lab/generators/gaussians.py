"""Classes that are normal distributions, as in the homework on outliers."""

from dataclasses import replace
from typing import Annotated, Self

import numpy as np
from numpy.random import Generator as Random
from pydantic import Field, model_validator

from linear_lab.arrays import Floats
from linear_lab.generators.sample import Generator, Sample
from linear_lab.generators.shapes import Coordinate
from linear_lab.messages import Refusal
from linear_lab.model.hypothesis import Hypothesis, Targets
from linear_lab.schema import WHOLE, Number, Spec, whole


class Cloud(Spec):
    mean: list[Coordinate] = Field(min_length=1)
    variance: list[Annotated[Number, Field(ge=0, le=1e12)]] = Field(description="Of each input.")


class Outliers(Cloud):
    n: Annotated[int, whole(0, 2**31), WHOLE]
    label: Annotated[int, Field(strict=True), WHOLE]


CLASSES = [
    Cloud(mean=[-0.25, -0.2], variance=[0.03, 0.03]),
    Cloud(mean=[0.25, 0.2], variance=[0.03, 0.03]),
]


class Gaussians(Generator):
    """Equally likely normal classes. Two are labelled −1 and +1, and more from 0."""

    classes: Annotated[list[Cloud], Field(min_length=2)] = CLASSES
    outliers: Outliers | None = Field(
        default=None, description="More points, at the end of the training set only."
    )

    @model_validator(mode="after")
    def _clouds_agree(self) -> Self:
        places = {("classes", k): cloud for k, cloud in enumerate(self.classes)}
        d, outliers = self.input_count, self.outliers
        for loc, cloud in [*places.items(), (("outliers",), outliers)]:
            if cloud and not len(cloud.mean) == len(cloud.variance) == d:
                message = f"Give a mean and a variance for each of the {d} inputs."
                raise Refusal("cloud_inputs", message, loc=loc, inputs=d)
        if outliers and outliers.label not in self.labels:
            labels = ", ".join(map(str, self.labels))
            message = f"The outliers need one of the classes' labels: {labels}."
            raise Refusal("outlier_label", message, loc=("outliers", "label"), labels=labels)
        return self

    @property
    def input_count(self) -> int:
        return len(self.classes[0].mean)

    @property
    def labels(self) -> list[int]:
        return super().labels if len(self.classes) == 2 else list(range(len(self.classes)))

    @property
    def extra_points(self) -> int:
        return self.outliers.n if self.outliers else 0

    def points(self, random: Random, n: int, target: Hypothesis | None) -> tuple[Floats, Targets]:
        y = random.integers(len(self.classes), size=n)
        return _around(self.classes, y, random), y

    def sample(
        self, random: Random, target: Hypothesis | None, n: int, n_test: int, noise: float
    ) -> Sample:
        sample = super().sample(random, target, n, n_test, noise)
        if not self.outliers:
            return sample
        # A stream of their own: adding outliers moves no other point, and nor does `n_test`.
        X = _around([self.outliers], np.zeros(self.outliers.n, int), random.spawn(1)[0])
        y = np.full(len(X), self.labels.index(self.outliers.label))
        return replace(sample, X=np.vstack((sample.X, X)), y=np.concatenate((sample.y, y)))


def _around(clouds: list[Cloud], which: Targets, random: Random) -> Floats:
    means = np.array([cloud.mean for cloud in clouds], float)[which]
    deviations = np.sqrt(np.array([cloud.variance for cloud in clouds], float))[which]
    return np.asarray(means + deviations * random.standard_normal(means.shape))
