"""Trains an answer to a challenge, scores it, and gives any answer its mark."""

import math
from typing import Any

from app.rooms.forms import ByHand, Trained, filled_in
from app.rooms.samples import points_for
from app.rooms.views import Entry
from app.schema import Spec
from app.training.hypothesis import HypothesisSpec
from app.training.points import to_inputs
from app.training.predict import PredictRequest, predict, predicting_work, to_targets
from app.training.train import REQUESTS, train
from app.work import memory
from app.work.budget import Budget
from linear_lab.messages import Refusal

# Everyone's hypotheses are sent to the whole class, and drawn on one plot.
MOST_WEIGHTS = 1000
LONGEST_TERMS = 5000
SCORING_SHARE = 1 / 5  # of the limit on work

Fields = dict[str, Any]


class Submission(Spec):
    shown: Fields
    sealed: Fields
    student: str
    answer: Any


def score(submission: Submission, budget: Budget) -> Entry:
    """The test points come last, and can refuse nothing: a refusal would tell where they lie."""
    challenge, answer = submission.shown | submission.sealed, submission.answer
    points, classes = points_for(submission.student, challenge), challenge["classes"]
    if isinstance(answer, dict) and "hypothesis" in answer:
        spec, written = _by_hand(filled_in(ByHand, answer).hypothesis, classes), {}
    else:
        trained = filled_in(Trained, answer)
        spec = _trained(trained, points, classes, budget)
        written = {name: answer[name] for name in trained.model_fields_set}
    rows = len(spec.weights) if isinstance(spec.weights[0], list) else 1
    if rows * len(spec.terms) > MOST_WEIGHTS or sum(map(len, spec.terms)) > LONGEST_TERMS:
        message = "This hypothesis is too large for a challenge. Use fewer terms, or shorter ones."
        raise Refusal("answer_too_large", message)
    # The training may have used up its budget, so the scoring has an allowance of its own.
    budget.total += SCORING_SHARE * budget.limits.max_work_seconds
    request = filled_in(PredictRequest, {"hypothesis": spec, **points, "view": None})
    inside = predict(request, budget)
    fields = {
        "hypothesis": spec.model_dump(),
        "postfix": inside.postfix,
        "terms": len(spec.terms),
        "e_in": inside.errors,
        "e_out": _out_of_sample(spec, challenge["test"], budget),
    }
    return Entry.model_validate(written | fields)


def _wrong_task() -> Refusal:
    message = "This model does not suit the challenge's task. Choose another."
    return Refusal("answer_task", message)


def _by_hand(spec: HypothesisSpec, classes: list[Any]) -> HypothesisSpec:
    named = spec.classes or classes
    is_theirs = len(named) == len(classes) and all(label in classes for label in named)
    if (spec.kind == "regression") == bool(classes) or not is_theirs:
        raise _wrong_task().at("hypothesis")
    return spec.model_copy(update={"classes": named or None})


def _trained(answer: Trained, points: Fields, classes: list[Any], budget: Budget) -> HypothesisSpec:
    learner = answer.learner
    if (learner.task == "regression") == bool(classes):
        raise _wrong_task().at("learner")
    options = {name: getattr(learner, name) for name in learner.model_fields_set}
    body = {"transform": answer.transform, "seed": answer.seed, "view": None, "diagnose": False}
    return train(filled_in(REQUESTS[learner.model], points | options | body), budget).hypothesis


def _out_of_sample(spec: HypothesisSpec, test: Fields, budget: Budget) -> dict[str, float]:
    """Where a term is undefined, a classifier is wrong. An error that is not finite is left out."""
    X = to_inputs(test["X"])
    hypothesis, classes = spec.build(X.shape[1], budget)
    features, rule = hypothesis.features, hypothesis.rule
    budget.require_memory(memory.predicting(features, len(X), len(rule.weights), classes))
    budget.charge(predicting_work(features, len(X), len(rule.weights), len(classes), None))
    S, y = hypothesis.scores(X), to_targets(test["y"], classes, len(X))
    errors = rule.errors(S, y)
    if classes:
        errors["zero_one"] = float((rule.decide(S) != y).mean())
    return {name: value for name, value in errors.items() if math.isfinite(value)}


def mark(entry: Fields, right: int | None, goal: Fields | None) -> int:
    """1 or 0. With no right choice and no goal, to answer is enough."""
    if "choice" in entry:
        return int(right in (None, entry["choice"]))
    most_error, most_terms = (goal or {}).get("e_out"), (goal or {}).get("max_terms")
    measure = "squared" if entry["hypothesis"]["kind"] == "regression" else "zero_one"
    is_close = most_error is None or entry["e_out"].get(measure, math.inf) < most_error
    return int(is_close and (most_terms is None or entry["terms"] <= most_terms))
