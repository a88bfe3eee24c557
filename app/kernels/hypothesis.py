"""The twins of the library's `Features` and `Rule`: the same values, with compiled methods."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from app.kernels import decisions
from app.kernels.compiled import compiled
from app.kernels.errors import binary_errors, multinomial_cross_entropy, squared_error
from app.kernels.scans import rows_within
from linear_lab.arrays import LARGEST_SQUARABLE, Codes, Floats, Ints
from linear_lab.model import features
from linear_lab.model.features import Features, Monomials
from linear_lab.model.hypothesis import SINGLE_ROW, Hypothesis, Kind, Rule, Targets

RUN = 64  # rows at a time: few enough to stay in the processor's cache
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


class CompiledFeatures(Features):
    def _polynomial(self, X: Floats, monomials: Monomials) -> Floats:
        Z = np.empty((len(X), len(self.terms)))
        _multiply_out(np.ascontiguousarray(X), monomials.parent, monomials.factor, Z)
        return Z

    def _first_unusable_row(self, Z: Floats) -> int:
        return rows_within(Z, LARGEST_SQUARABLE)


class CompiledRule(Rule):
    def scores(self, Z: Floats) -> Floats:
        if len(self.weights) > 1 and self.weights.size > 1000:
            return self.weights @ Z.T
        return scores_in_order(Z, self.weights)

    def decide(self, S: Floats) -> Codes:
        codes = decisions.decide(S, *decision_of(self))
        return codes & np.int16(decisions.OUTCOME) if self.kind == "ovo" else codes

    def errors(self, S: Floats, y: Targets) -> dict[str, float]:
        if self.kind == "regression":
            return {"squared": squared_error(S[0], y)}
        if self.kind in SINGLE_ROW:
            return binary_errors(S[0], y)
        errors = {"zero_one": int(np.count_nonzero(self.decide(S) != y)) / len(y)}
        if self.kind == "multinomial":
            errors["cross_entropy"] = multinomial_cross_entropy(S, y)
        return errors


def decision_of(rule: Rule) -> tuple[int, Ints, int]:
    """The arguments that `decisions.decide` takes after the scores."""
    return DECISION[rule.kind], NO_PAIRS if rule.pairs is None else rule.pairs, rule.classes


def compiled_twin(hypothesis: Hypothesis) -> Hypothesis:
    features, rule = hypothesis.features, hypothesis.rule
    return Hypothesis(CompiledFeatures(**vars(features)), CompiledRule(**vars(rule)))


@lru_cache(maxsize=128)
def polynomial(degree: int, inputs: int, mixed: bool = True) -> Features:
    return CompiledFeatures(**vars(features.polynomial(degree, inputs, mixed)))


def from_terms(terms: Sequence[str], inputs: int) -> Features:
    return CompiledFeatures(**vars(features.from_terms(terms, inputs)))


@compiled
def _multiply_out(X: Floats, parent: Ints, factor: Ints, Z: Floats) -> None:
    for first in range(0, len(X), RUN):
        inputs, terms = X[first : first + RUN], Z[first : first + RUN]
        for n in range(len(terms)):
            terms[n, 0] = 1
        for t in range(1, len(parent)):
            before, times = parent[t], factor[t]
            for n in range(len(terms)):
                terms[n, t] = terms[n, before] * inputs[n, times]


@compiled
def scores_in_order(Z: Floats, W: Floats) -> Floats:
    """Sums term by term as PLA does, so both round a point on the boundary to the same side."""
    S = np.zeros((len(W), len(Z)))
    for first in range(0, len(Z), RUN):
        terms = Z[first : first + RUN]
        for k in range(len(W)):
            s = S[k, first : first + RUN]
            for j in range(Z.shape[1]):
                weight = W[k, j]
                for n in range(len(s)):
                    s[n] += weight * terms[n, j]
    return S
