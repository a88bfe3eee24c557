"""An activity's points, drawn from a seed that never leaves the server."""

import hashlib
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from itertools import count

import numpy as np
from numpy.random import Generator as Random
from pydantic_core import from_json, to_json

from app.rooms.forms import Fields
from app.training.generators import DatasetSpec
from linear_lab import exercises
from linear_lab.arrays import Floats
from linear_lab.messages import Refusal
from linear_lab.model.features import from_terms
from linear_lab.model.hypothesis import Hypothesis, Rule, Targets

TRIES = 20
MOST_VALUES_KEPT = 600  # in a sample, so that the cache stays under 45 MB
POINTS: tuple[str, ...] = ("X", "y", "test")


def _hashed(seed: str, purpose: str) -> bytes:
    return hashlib.sha256(f"{seed} {purpose}".encode()).digest()


def stream(seed: str, purpose: str) -> Random:
    """Each purpose has its own stream, so the points of one say nothing of another's."""
    return np.random.default_rng(list(_hashed(seed, purpose)))


@dataclass(frozen=True, eq=False)
class Source:
    dataset: DatasetSpec
    seed: str
    target: Hypothesis | None

    @staticmethod
    def of(sealed: Fields) -> "Source":
        return _source(to_json([sealed["dataset"], sealed["seed"], sealed["target"]]))

    def test(self, purpose: str = "test") -> Fields:
        return self._points(purpose, self.dataset.n_test)

    def training(self, owner: str = "everyone") -> Fields:
        """A sample in which every class has a point."""
        for attempt in range(TRIES):
            points = self._points(f"training {owner} {attempt}", self.dataset.size)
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

    def _points(self, purpose: str, n: int) -> Fields:
        rows, columns = n + self.dataset.extra_points, self.dataset.generator.input_count + 1
        X, y = (_kept_draw if rows * columns <= MOST_VALUES_KEPT else _draw)(self, purpose, n)
        return {"X": X.tolist(), "y": y.tolist()}


@lru_cache(maxsize=256)
def _source(stored: bytes) -> Source:
    written, seed, target = from_json(stored)
    dataset, hypothesis = DatasetSpec.model_validate(written), None
    if spec := target and target["hypothesis"]:
        features = from_terms(spec["terms"], dataset.generator.input_count)
        hypothesis = Hypothesis(features, Rule(spec["kind"], np.array([spec["weights"]])))
    return Source(dataset, seed, hypothesis)


def _draw(source: Source, purpose: str, n: int) -> tuple[Floats, Targets]:
    generator, random = source.dataset.generator, stream(source.seed, purpose)
    target, noise = source.target, source.dataset.noise_level
    if purpose.startswith("test"):
        X, y = generator.noisy_points(random, n, target, noise)
    else:  # A training set may have more, such as outliers.
        sample = generator.sample(random, target, n, 0, noise)
        X, y = sample.X, sample.y
    return X, np.array(generator.labels)[y] if generator.labels else y


# Every snapshot has all of a student's samples again, and drawing them was a third of its cost.
_kept_draw = lru_cache(maxsize=2**13)(_draw)


def points_for(owner: str, shown: Fields, sealed: Fields) -> Fields:
    """The points that this student is shown."""
    if shown["own_sample"]:
        return Source.of(sealed).own(owner, shown)
    return {name: shown[name] for name in POINTS if name in shown}


@lru_cache(maxsize=2**14)  # A draw may take many tries, and each snapshot has them all again.
def own_question(name: str, seed: str, owner: str, attempt: int) -> exercises.Question:
    """Some exercises have few sets of numbers, so the last try's is passed over."""
    last = attempt > 1 and own_question(name, seed, owner, attempt - 1).given
    seeds = (int.from_bytes(_hashed(seed, f"{owner} {attempt} {n}")[:7]) for n in count())
    return next(each for n in seeds if (each := exercises.draw(name, n)).given != last)
