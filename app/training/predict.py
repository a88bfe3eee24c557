"""`predict`: a hypothesis and points in; predictions, errors and the picture out."""

from typing import Any

import numpy as np

from app.kernels.scans import is_finite
from app.schema import Spec
from app.training.answers import PredictAnswer
from app.training.hypothesis import HypothesisSpec
from app.training.points import Inputs, Label, LabelsOrValues, to_inputs, to_targets
from app.training.view import ViewSpec, draw, picture_work
from app.work import cost
from app.work.budget import Budget
from linear_lab.arrays import Floats
from linear_lab.messages import Note, overflow, within
from linear_lab.model.features import Features
from linear_lab.model.hypothesis import Hypothesis


class PredictRequest(Spec):
    hypothesis: HypothesisSpec
    X: Inputs
    y: LabelsOrValues | None = None
    view: ViewSpec | None = ViewSpec()


@np.errstate(all="ignore")
def predict(request: PredictRequest, budget: Budget | None = None) -> PredictAnswer:
    budget = budget or Budget()
    X = to_inputs(request.X)
    hypothesis, classes = request.hypothesis.build(X.shape[1])
    features, rule = hypothesis.features, hypothesis.rule
    y = None if request.y is None else to_targets(request.y, classes, len(X))
    rows, N = len(rule.weights), len(X)
    budget.require_memory(cost.memory(features, N, rows) + cost.answer_memory(N, rows, classes))
    work = cost.transform(features, N) + cost.answering(features, N, rows, len(classes))
    budget.require(work + picture_work(features, rows, request.view))
    budget.spend(work)

    S = rule.scores(checked(features, X))
    notes: list[Note] = []
    picture = draw(hypothesis, classes, request.view, X, budget, notes)
    errors = None if y is None else rule.errors(S, y)
    return PredictAnswer.model_validate(
        {"errors": errors, "notes": notes, **outcomes(hypothesis, classes, S), **picture}
    )


def checked(features: Features, X: Floats) -> Floats:
    """Z of a request's X. A term that is undefined at one of its rows is refused."""
    with within("X"):
        return features.checked(X)


def outcomes(hypothesis: Hypothesis, classes: list[Label], S: Floats) -> dict[str, Any]:
    """The fields of an answer that follow from the scores."""
    if not is_finite(S):
        raise overflow()
    rule, postfix = hypothesis.rule, list(map(list, hypothesis.features.postfix))
    if not classes:
        return {"postfix": postfix, "predictions": S[0].tolist()}
    names = np.array([*classes, None], object)
    probabilities = rule.probabilities(S)
    return {
        "postfix": postfix,
        "predictions": names.take(rule.decide(S), mode="clip").tolist(),
        "probabilities": None if probabilities is None else probabilities.tolist(),
    }
