"""A challenge's own target, for the generators whose usual one anybody can look up."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator as Random

from app.training.generators import DatasetSpec
from linear_lab.generators.sample import uniform
from linear_lab.model.features import from_terms
from linear_lab.model.hypothesis import Hypothesis, Rule

Weights = dict[str, float]  # by term
LEAST_ERROR = 0.25


def _ellipse(random: Random) -> Weights:
    a, b = random.uniform(0.4, 1.2, 2)
    return {"1": 0.6, "x1^2": -0.6 / a**2, "x2^2": -0.6 / b**2}


def _cross(random: Random) -> Weights:
    (a, b), sign = random.uniform(-0.5, 0.5, 2), random.choice((-1, 1))
    return {"1": sign * a * b, "x1": -sign * b, "x2": -sign * a, "x1*x2": sign}


def _wave(random: Random) -> Weights:
    height, phase = random.uniform(0.8, 1), random.uniform(0, 2 * np.pi)
    return {"sin(pi*x1)": height * np.cos(phase), "cos(pi*x1)": height * np.sin(phase)}


def _line(random: Random) -> Weights:
    return {"1": random.uniform(-0.4, 0.4), "x1": random.choice((-1, 1)) * random.uniform(0.4, 0.6)}


def _slope(random: Random) -> Weights:
    angle = random.uniform(0, 2 * np.pi)
    return {"1": random.uniform(-0.8, 0.8), "x1": 4 * np.cos(angle), "x2": 4 * np.sin(angle)}


SHAPES: dict[str, Callable[[Random], Weights]] = {
    "circle": _ellipse, "xor": _cross, "sine": _wave, "polynomial": _line, "soft": _slope,
}  # fmt: skip


def own_target(dataset: DatasetSpec, random: Random, most_terms: int | None) -> Hypothesis | None:
    """Of the usual target's shape, but so far from it that handing that one in is of no use."""
    usual, inputs = dataset.generator.target(random), dataset.generator.input_count
    if usual is None or dataset.name not in SHAPES or "weights" in dataset.params:
        return usual
    X = uniform(random, 2000, inputs)
    known = usual.scores(X)[0]
    while True:
        weights = SHAPES[dataset.name](random)
        if most_terms and len(usual.features.terms) <= most_terms < len(weights):
            # The goal was set for the usual terms, and must stay within reach.
            turned = -random.uniform(0.8, 1) * usual.rule.weights
            return Hypothesis(usual.features, Rule(usual.rule.kind, turned))
        rule = Rule(usual.rule.kind, np.array([[*weights.values()]], np.float64))
        target = Hypothesis(from_terms([*weights], inputs), rule)
        s = target.scores(X)[0]
        if dataset.generator.task == "regression":
            is_far = np.mean((s - known) ** 2) >= known.var()
        else:  # Neither the usual target nor a constant does well, with either sign.
            errors = np.mean((s > 0) != (known > 0)), np.mean(s > 0)
            is_far = all(LEAST_ERROR <= error <= 1 - LEAST_ERROR for error in errors)
        if is_far:
            return target
