"""An activity's points, drawn from a seed that never leaves the server."""

import hashlib
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.random import Generator as Random

from app.training.generators import DatasetSpec
from linear_lab.messages import Refusal
from linear_lab.model.features import from_terms
from linear_lab.model.hypothesis import Hypothesis, Rule

TRIES = 20
POINTS = ("X", "y", "test")
Fields = dict[str, Any]


def _hashed(seed: str, purpose: str) -> bytes:
    return hashlib.sha256(f"{seed} {purpose}".encode()).digest()


def stream(seed: str, purpose: str) -> Random:
    """Each purpose has its own stream, so the points of one say nothing of another's."""
    return np.random.default_rng(list(_hashed(seed, purpose)))


@dataclass(frozen=True)
class Source:
    dataset: DatasetSpec
    seed: str
    target: Hypothesis | None

    @classmethod
    def of(cls, sealed: Fields) -> Self:
        dataset, target = DatasetSpec.model_validate(sealed["dataset"]), None
        if stored := sealed["target"] and sealed["target"]["hypothesis"]:
            features = from_terms(stored["terms"], dataset.generator.input_count)
            target = Hypothesis(features, Rule(stored["kind"], np.array([stored["weights"]])))
        return cls(dataset, sealed["seed"], target)

    def test(self, purpose: str = "test") -> Fields:
        return self._draw(purpose, self.dataset.n_test)

    def training(self, owner: str = "everyone") -> Fields:
        """A sample in which every class has a point."""
        for attempt in range(TRIES):
            points = self._draw(f"training {owner} {attempt}", self.dataset.size)
            if set(points["y"]) >= set(self.dataset.generator.labels):
                return points
        message = "So few points seldom show every class. Use more points."
        raise Refusal("sample_too_small", message, loc=("n",))

    def own(self, owner: str, shown: Fields) -> Fields:
        """In place of the points in `shown`."""
        test = {"test": self.test(f"test {owner}")} if "test" in shown else {}
        with suppress(Refusal):  # A student with such bad luck gets the common sample.
            return self.training(owner) | test
        return self.training() | test

    def _draw(self, purpose: str, n: int) -> Fields:
        generator, random = self.dataset.generator, stream(self.seed, purpose)
        X, y = generator.noisy_points(random, n, self.target, self.dataset.noise_level)
        labels = np.array(generator.labels)[y] if generator.labels else y
        return {"X": X.tolist(), "y": labels.tolist()}


def points_for(owner: str, shown: Fields, sealed: Fields) -> Fields:
    """The points that this student is shown."""
    if shown["own_sample"]:
        return Source.of(sealed).own(owner, shown)
    return {name: shown[name] for name in POINTS if name in shown}


def exercise_seed(seed: str, owner: str, member: int, attempt: int) -> int:
    """With the member's number, or a link that has been replaced would get the same numbers."""
    return int.from_bytes(_hashed(seed, f"{owner} {member} {attempt}")[:7])
