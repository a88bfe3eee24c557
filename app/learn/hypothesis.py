"""A learned g: a rule on z, and the Φ that leads there from x."""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit, softmax

from app.learn import decisions
from app.learn.compiled import compiled
from app.learn.errors import binary_errors, multinomial_cross_entropy, squared_error
from app.learn.features import Features
from linear_lab.arrays import Codes, Floats, Ints

Kind = Literal["regression", "sign", "logistic", "ova-soft", "ova-hard", "ovo", "multinomial"]
Targets = NDArray[Any]  # class numbers from 0 as int64, or float64 values for regression

SINGLE_ROW = ("regression", "sign", "logistic")
NO_PAIRS = np.empty((0, 2), np.int64)
DECISION: dict[Kind, int] = {
    "regression": decisions.SIGN,
    "sign": decisions.SIGN,
    "logistic": decisions.SIGN,
    "ova-soft": decisions.LARGEST,
    "multinomial": decisions.LARGEST,
    "ova-hard": decisions.ONLY_CLAIM,
    "ovo": decisions.VOTE,
}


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
        if len(self.weights) > 1 and self.weights.size > 1000:
            return self.weights @ Z.T
        return scores_in_order(Z, self.weights)

    @property
    def decision(self) -> tuple[int, Ints, int]:
        """The arguments that `decisions.decide` takes after the scores."""
        return DECISION[self.kind], NO_PAIRS if self.pairs is None else self.pairs, self.classes

    def decide(self, S: Floats) -> Codes:
        """Class numbers. Hard OVA gives `decisions.NONE` or `SEVERAL` where it is undecided."""
        codes = decisions.decide(S, *self.decision)
        return codes & np.int16(decisions.OUTCOME) if self.kind == "ovo" else codes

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
            return {"squared": squared_error(S[0], y)}
        if self.kind in SINGLE_ROW:
            return binary_errors(S[0], y)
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


@compiled
def scores_in_order(Z: Floats, W: Floats) -> Floats:
    """Sums term by term as PLA does, so both round a point on the boundary to the same side."""
    S = np.empty((len(W), len(Z)))
    for k in range(len(W)):
        for n in range(len(Z)):
            s = 0.0
            for j in range(Z.shape[1]):
                s += W[k, j] * Z[n, j]
            S[k, n] = s
    return S
