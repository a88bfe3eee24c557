"""A challenge's points, drawn from a seed that never leaves the server."""

import hashlib
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.random import Generator as Random

from app.training.generators import DatasetSpec
from linear_lab.messages import Refusal
from linear_lab.model.hypothesis import Hypothesis

TRIES = 20
Points = dict[str, list[Any]]


def _stream(seed: str, purpose: str) -> Random:
    """Each purpose has its own stream, so the points of one say nothing of another's."""
    return np.random.default_rng(list(hashlib.sha256(f"{seed} {purpose}".encode()).digest()))


def target_of(dataset: DatasetSpec, seed: str) -> Hypothesis | None:
    return dataset.generator.target(_stream(seed, "target"))


def _draw(dataset: DatasetSpec, seed: str, purpose: str, n: int) -> Points:
    generator, target = dataset.generator, target_of(dataset, seed)
    X, y = generator.noisy_points(_stream(seed, purpose), n, target, dataset.noise_level)
    labels = np.array(generator.labels)[y] if generator.labels else y
    return {"X": X.tolist(), "y": labels.tolist()}


def sealed_points(dataset: DatasetSpec, seed: str) -> Points:
    return _draw(dataset, seed, "test", dataset.n_test)


def training_points(dataset: DatasetSpec, seed: str, owner: str = "everyone") -> Points:
    """A sample in which every class has a point."""
    for attempt in range(TRIES):
        points = _draw(dataset, seed, f"training {owner} {attempt}", dataset.size)
        if set(points["y"]) >= set(dataset.generator.labels):
            return points
    message = "So few points seldom show every class. Use more points."
    raise Refusal("sample_too_small", message, loc=("n",))


def points_for(student: str, challenge: dict[str, Any]) -> Points:
    """`challenge` holds its shown and its sealed fields."""
    if challenge["own_sample"]:
        with suppress(Refusal):  # A student with such bad luck gets the common sample.
            dataset = DatasetSpec.model_validate(challenge["dataset"])
            return training_points(dataset, challenge["seed"], student)
    return {"X": challenge["X"], "y": challenge["y"]}
