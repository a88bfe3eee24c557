"""`predict`: a hypothesis and points in; predictions, errors and the picture out."""

from typing import Any

import numpy as np

from app.kernels.scans import is_finite
from app.schema import Spec
from app.training.answers import PredictAnswer
from app.training.hypothesis import HypothesisSpec
from app.training.points import (
    Inputs,
    Label,
    LabelsOrValues,
    to_class_numbers,
    to_inputs,
    to_values,
)
from app.training.view import ViewSpec, draw
from app.work import cost, memory
from app.work.budget import Budget
from linear_lab.arrays import Floats, Ints
from linear_lab.messages import Location, Note, Refusal, overflow
from linear_lab.model.features import Features
from linear_lab.model.hypothesis import Rule, Targets


class PredictRequest(Spec):
    hypothesis: HypothesisSpec
    X: Inputs
    y: LabelsOrValues | None = None
    view: ViewSpec | None = ViewSpec()


@np.errstate(all="ignore")
def predict(request: PredictRequest, budget: Budget | None = None) -> PredictAnswer:
    budget = budget or Budget()
    X = to_inputs(request.X)
    hypothesis, classes = request.hypothesis.build(X.shape[1], budget)
    features, rule = hypothesis.features, hypothesis.rule
    y = None if request.y is None else to_targets(request.y, classes, len(X))
    rows = len(rule.weights)
    budget.require_memory(memory.predicting(features, len(X), rows, classes))
    budget.charge(predicting_work(features, len(X), rows, len(classes), request.view))

    S = rule.scores(checked(features, X))
    notes: list[Note] = []
    picture = draw(hypothesis, classes, request.view, X, budget, notes)
    errors = None if y is None else rule.errors(S, y)
    return PredictAnswer.model_validate(
        {"errors": errors, "notes": notes, **outcomes(features, rule, classes, S), **picture}
    )


def to_targets(y: list[Any], classes: list[Label], count: int, loc: Location = ("y",)) -> Targets:
    """Class numbers, or values if there are no classes."""
    return to_class_numbers(y, classes, count, loc) if classes else to_values(y, count, loc)


def checked(
    features: Features, X: Floats, rows: Ints | None = None, loc: Location = ("X",)
) -> Floats:
    try:
        return features.checked(X, rows)
    except Refusal as refusal:
        raise refusal.at(*loc) from None


def outcomes(features: Features, rule: Rule, classes: list[Label], S: Floats) -> dict[str, Any]:
    """The fields of an answer that follow from the scores."""
    if not is_finite(S):
        raise overflow()
    postfix = list(map(list, features.postfix))
    if not classes:
        return {"postfix": postfix, "predictions": S[0].tolist()}
    names = np.array([*classes, None], object)
    probabilities = rule.probabilities(S)
    return {
        "postfix": postfix,
        "predictions": names.take(rule.decide(S), mode="clip").tolist(),
        "probabilities": None if probabilities is None else probabilities.tolist(),
    }


def predicting_work(
    features: Features, points: int, rows: int, classes: int, view: ViewSpec | None
) -> float:
    picture = cost.picture(features, rows, view.resolution, view.field) if view else 0.0
    return cost.predicting(features, points, rows, classes) + picture
