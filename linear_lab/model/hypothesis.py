"""A learned g: a rule on z, and the Φ that leads there from x."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from scipy.special import expit, softmax

from linear_lab import course
from linear_lab.arrays import Codes, Floats, Ints, Labels
from linear_lab.course.multinomial import multinomial_cross_entropy
from linear_lab.model.features import Features

Kind = Literal["regression", "sign", "logistic", "ova-soft", "ova-hard", "ovo", "multinomial"]
Measure = Literal["zero_one", "squared", "cross_entropy"]
Targets = Labels  # class numbers from 0 as int64, or float64 values for regression

SIGNS = np.array([-1.0, 1.0])
SINGLE_ROW = ("regression", "sign", "logistic")
# Decisions that are no class: hard OVA's two, and where a score is not finite.
NONE, SEVERAL, UNDEFINED = 1021, 1022, 1023
BINARY_ERRORS = (course.zero_one, course.squared, course.cross_entropy, course.scaled_cross_entropy)


@dataclass(frozen=True)
class Rule:
    """Weights, always as rows, and how their scores become a prediction."""

    kind: Kind
    weights: Floats
    classes: int = 2
    pairs: Ints | None = None  # for OVO: each row's (positive, negative) class numbers
    probabilistic: bool = True  # False for soft OVA over a learner that is not logistic

    def scores(self, Z: Floats) -> Floats:
        """One row per row of weights, one column per point."""
        return course.scores(Z, self.weights)

    def decide(self, S: Floats) -> Codes:
        """A class number for each point, or `NONE`, `SEVERAL` or `UNDEFINED`."""
        if self.kind in SINGLE_ROW:
            codes = (course.sign(S[0]) + 1) // 2
        elif self.pairs is not None:
            codes = course.tournament(S, self.pairs.tolist(), self.classes)
        elif self.kind == "ova-hard":
            codes = course.only_claim(S)
            codes = np.select([codes >= 0, (S > 0).any(axis=0)], [codes, SEVERAL], NONE)
        else:
            codes = course.largest_score(S)
        return np.where(np.isfinite(S).all(axis=0), codes, UNDEFINED).astype(np.int16)

    def probabilities(self, S: Floats) -> Floats | None:
        """One value, or one row, per point."""
        if self.kind == "logistic":
            return np.asarray(expit(S[0]))
        if self.kind == "multinomial":
            return np.asarray(softmax(S, axis=0).T)
        if self.kind == "ova-soft" and self.probabilistic:
            return np.asarray(expit(S).T)
        return None

    def errors(self, S: Floats, y: Targets) -> dict[str, float]:
        if self.kind == "regression":
            return {"squared": course.squared(S[0], y)}
        if self.kind in SINGLE_ROW:
            return {error.__name__: error(S[0], 2 * y - 1) for error in BINARY_ERRORS}
        errors = {"zero_one": int(np.count_nonzero(self.decide(S) != y)) / len(y)}
        if self.kind == "multinomial":
            errors["cross_entropy"] = multinomial_cross_entropy(S, y)
        return errors


@dataclass(frozen=True)
class Hypothesis:
    features: Features
    rule: Rule

    def scores(self, X: Floats) -> Floats:
        """Scores at any inputs: not finite where a term is undefined."""
        return self.rule.scores(self.features(X))


def signs_of(y: Ints, positive: int = 1) -> Floats:
    """Class numbers as the ±1 that a two-class learner takes."""
    return np.asarray(SIGNS.take(y == positive))
