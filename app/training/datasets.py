"""`datasets`: the list of generators, and a sample with its target ready to draw."""

import inspect
from functools import cache
from typing import Any, Literal

import numpy as np
from pydantic import Field

from app.picture import values
from app.picture.grid import Grid
from app.picture.regions import label_grid, outline
from app.schema import Answer
from app.training.answers import Curve, Polyline
from app.training.generators import GENERATORS, DatasetSpec
from app.training.hypothesis import HypothesisSpec
from app.work import cost
from app.work.budget import Budget
from linear_lab.arrays import Floats
from linear_lab.model.hypothesis import Hypothesis, Targets

SQUARE = (-1.0, 1.0)
TARGET_NODES, TARGET_DIGITS = 41, 4  # The page stores the target with the points.


class GeneratorInfo(Answer):
    name: str
    description: str
    task: Literal["classification", "regression"]
    inputs: int
    noise: float = Field(description="The noise when a request names none.")
    params: dict[str, Any] = Field(description="Each parameter's default.")
    params_schema: dict[str, Any] = Field(description="Each parameter's JSON Schema.")


class Points(Answer):
    X: list[list[float]]
    y: list[int] | list[float] = Field(description="Two classes are −1 and +1; more are 0, 1, …")


class Target(Answer):
    hypothesis: HypothesisSpec | None
    boundary: list[Polyline] | None = None
    curve: Curve | None = None


class Dataset(Points):
    test: Points | None
    target: Target | None = Field(description="The noiseless hypothesis, if there is one.")


@cache
def list_generators() -> list[GeneratorInfo]:
    return [
        GeneratorInfo(
            name=name,
            description=inspect.getdoc(generator) or "",
            task=generator.task,
            inputs=generator.inputs,
            noise=generator.default_noise,
            params=generator().model_dump(),
            params_schema=generator.model_json_schema()["properties"],
        )
        for name, generator in GENERATORS.items()
    ]


def generate(spec: DatasetSpec, budget: Budget | None = None) -> Dataset:
    count, generator = spec.size + spec.extra_points + spec.n_test, spec.generator
    numbers = 3 * count * (generator.input_count + 1)
    work = cost.drawing(count, generator.effort) + numbers * cost.NUMBER
    (budget or Budget()).charge(work, "Ask for fewer points.")
    sample, labels = spec.draw(np.random.default_rng(spec.seed)), generator.labels

    def points(X: Floats, y: Targets) -> dict[str, Any]:
        return {"X": X.tolist(), "y": (np.array(labels)[y] if labels else y).tolist()}

    return Dataset(
        **points(sample.X, sample.y),
        test=Points(**points(sample.X_test, sample.y_test)) if spec.n_test else None,
        target=_drawn(sample.target, labels) if sample.target else None,
    )


def _drawn(target: Hypothesis, labels: list[int]) -> Target:
    drawn = Target(hypothesis=HypothesisSpec.of(target, list(labels)))
    if target.features.inputs == 1:
        x, value = values.curve(target, SQUARE, 2 * TARGET_NODES - 1)
        drawn.curve = Curve(x=_rounded(x), value=_rounded(value))
    elif labels and target.features.inputs == 2:
        grid = Grid(SQUARE, SQUARE, TARGET_NODES - 1)
        lines = outline(target, grid, label_grid(target, grid)).boundary
        drawn.boundary = [_rounded(np.array(line)) for line in lines]
    return drawn


def _rounded(array: Floats) -> Any:
    return array.round(TARGET_DIGITS).tolist()
