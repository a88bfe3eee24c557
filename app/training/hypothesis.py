"""A hypothesis as JSON: what `train` gives and `predict` takes."""

from dataclasses import replace
from typing import Annotated, Any

import numpy as np
from pydantic import Field, StrictBool, Tag

from app.kernels.hypothesis import CompiledRule, from_terms
from app.kernels.scans import is_finite
from app.schema import LIMITS, Number, Spec, items, omit_if_none
from app.training.learners import Weights
from app.training.points import (
    FLAT_OR_ROWS,
    ClassList,
    Label,
    RawLabel,
    Row,
    to_class_list,
    to_labels,
)
from app.training.transform import Terms
from linear_lab.arrays import Floats, Ints
from linear_lab.course.multiclass import all_pairs
from linear_lab.messages import Refusal, overflow, within
from linear_lab.model.features import Features, Scaling
from linear_lab.model.hypothesis import SINGLE_ROW, Hypothesis, Kind

MAX_ROWS = max(LIMITS.max_classes, LIMITS.max_classes * (LIMITS.max_classes - 1) // 2)

Pair = Annotated[list[RawLabel], items(2, 2)]


class ScalingSpec(Spec):
    """Terms and weights refer to (x − center) / half_range. A constant input has half-range 1."""

    center: Row
    half_range: Annotated[list[Annotated[Number, Field(gt=0)]], items(1, LIMITS.max_inputs)]


class HypothesisSpec(Spec):
    """`pairs` has each of ovo's [positive, negative]: by default all, the later class positive.
    `probabilistic` is false for soft OVA on a base that is not logistic."""

    kind: Kind
    terms: Terms
    classes: ClassList | None = Field(default=None, description="[-1, 1] for two classes.")
    weights: Annotated[
        Annotated[Weights, Tag("<flat>")]
        | Annotated[list[Weights], items(1, MAX_ROWS), Tag("<rows>")],
        FLAT_OR_ROWS,
    ] = Field(description="A list. Many classes have a row for each class, or for each pair.")
    pairs: Annotated[list[Pair], items(1, MAX_ROWS)] | None = omit_if_none()
    scaling: ScalingSpec | None = None
    probabilistic: StrictBool | None = omit_if_none()

    @classmethod
    def of(cls, hypothesis: Hypothesis, classes: list[Label]) -> "HypothesisSpec":
        rule, scaling = hypothesis.rule, hypothesis.features.scaling
        if not is_finite(rule.weights):
            raise overflow()
        pairs = [] if rule.pairs is None else rule.pairs.tolist()
        return cls(
            kind=rule.kind,
            terms=list(hypothesis.features.terms),
            classes=classes or None,
            weights=(rule.weights[0] if rule.kind in SINGLE_ROW else rule.weights).tolist(),
            pairs=[[classes[a], classes[b]] for a, b in pairs] or None,
            scaling=scaling
            and ScalingSpec(**{name: a.tolist() for name, a in vars(scaling).items()}),
            probabilistic=None if rule.probabilistic else False,
        )

    def build(self, inputs: int) -> tuple[Hypothesis, list[Label]]:
        """The hypothesis for d inputs, and its classes."""
        with within("hypothesis"):
            classes = self._classes()
            pairs = self._pairs(classes) if self.kind == "ovo" else None
            rows = 1 if self.kind in SINGLE_ROW else len(classes if pairs is None else pairs)
            rule = CompiledRule(
                self.kind, self._weights(rows), len(classes), pairs, self.probabilistic is not False
            )
            return Hypothesis(self._features(inputs), rule), classes

    def _classes(self) -> list[Label]:
        if self.kind == "regression":
            return []
        binary = self.kind in SINGLE_ROW
        classes = to_class_list(self.classes or ([-1, 1] if binary else [0]))
        if len(classes) < 2 or (binary and len(classes) > 2):
            raise Refusal(
                "hypothesis_classes",
                f"List {'exactly' if binary else 'at least'} two classes for kind '{self.kind}'.",
                loc=("classes",),
            )
        return classes

    def _pairs(self, classes: list[Label]) -> Ints:
        if self.pairs is None:
            return np.array(all_pairs(len(classes)))
        pairs = [to_labels(pair, ("pairs", at)) for at, pair in enumerate(self.pairs)]
        for at, (positive, negative) in enumerate(pairs):
            if positive == negative or positive not in classes or negative not in classes:
                raise Refusal(
                    "hypothesis_pairs",
                    "Each pair must be two different entries of `classes`.",
                    loc=("pairs", at),
                )
        return np.array([[classes.index(label) for label in pair] for pair in pairs])

    def _weights(self, rows: int) -> Floats:
        given: list[Any] = self.weights if isinstance(self.weights[0], list) else [self.weights]
        if len(given) != rows or any(len(row) != len(self.terms) for row in given):
            raise Refusal(
                "hypothesis_weights",
                f"The weights need one number for each of the {len(self.terms)} terms"
                + (f", in {rows} rows." if rows > 1 else "."),
                loc=("weights",),
                terms=len(self.terms),
            )
        return np.array(given, np.float64) * 1.0  # The product flushes subnormal weights.

    def _features(self, inputs: int) -> Features:
        with within("terms"):
            features = from_terms(self.terms, inputs)
        if self.scaling is None:
            return features
        if not len(self.scaling.center) == len(self.scaling.half_range) == inputs:
            raise Refusal(
                "hypothesis_scaling",
                f"The scaling needs one center and one half_range for each of the {inputs} inputs.",
                loc=("scaling",),
                inputs=inputs,
            )
        scaling = Scaling(np.array(self.scaling.center), np.array(self.scaling.half_range))
        return replace(features, scaling=scaling)
