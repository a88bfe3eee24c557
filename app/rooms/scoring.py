"""Turns an answer into the entry that is stored: trained and tested, read, or checked."""

import math
import re
from dataclasses import asdict
from typing import Any

from pydantic_core import to_json

from app.rooms.forms import ByHand, Fields, Solved, Trained, TypedNumber, filled_in
from app.rooms.marks import Activity
from app.rooms.methods import completed, follows, start_of
from app.rooms.samples import POINTS, own_question, points_for
from app.rooms.views import Entry
from app.schema import Spec
from app.training.hypothesis import HypothesisSpec
from app.training.points import to_inputs, to_targets
from app.training.predict import PredictRequest, predict
from app.training.train import REQUESTS, TrainRequest, train
from app.work.budget import Budget
from linear_lab import exercises
from linear_lab.messages import Refusal, within

# Everyone's hypotheses are sent to the whole class, and drawn on one plot.
MOST_WEIGHTS = 1000
LONGEST_TERMS = 5000
SECONDS_FOR_A_VALUE = 1e-8  # of one token of a term, or one weight, at one test point


class Submission(Spec):
    kind: str
    shown: Fields
    sealed: Fields
    owner: str
    attempt: int
    answer: Any


def submission(activity: Activity, sealed: str, owner: str, answer: Any, attempt: int = 1) -> bytes:
    """A `Submission` as JSON. The sealed part is JSON already, and may be too large to parse."""
    rest = {"kind": activity.kind, "shown": activity.shown, "owner": owner, "answer": answer}
    return b'{"sealed":%b,"attempt":%d,%b' % (sealed.encode(), attempt, to_json(rest)[1:])


def score(submission: Submission, budget: Budget) -> Entry:
    shown, sealed, owner = submission.shown, submission.sealed, submission.owner
    if submission.kind == "exercise":
        typed = filled_in(Solved, submission.answer).answer
        question = own_question(shown["exercise"], sealed["seed"], owner, submission.attempt)
        entry = {"answer": typed, "try": submission.attempt, "given": question.given}
        entry |= asdict(question.check(typed))
    elif submission.kind == "number":
        entry = {"value": filled_in(TypedNumber, submission.answer).value}
        with within("value"):
            exercises.read_number(entry["value"])
        if shown.get("own_sample"):
            entry["expected"] = asked_value(shown | points_for(owner, shown, sealed), budget)
    else:
        challenge = shown | points_for(owner, shown, sealed) | {"test": sealed["test"]}
        entry = _handed_in(submission.answer, challenge, budget)
    return Entry.model_validate(entry)


def asked_value(number: Fields, budget: Budget) -> float:
    """What `train` gives at the path `ask`."""
    form = filled_in(
        Trained, {name: number[name] for name in Trained.model_fields if name in number}
    )
    points = {name: number[name] for name in POINTS if name in number}
    value: Any = train(_request(form, points, number["classes"]), budget).model_dump()
    for part in re.findall(r"[^.\[\]]+", number["ask"]):
        is_place = isinstance(value, list) and part.isdecimal() and int(part) < len(value)
        value = value[int(part)] if is_place else isinstance(value, dict) and value.get(part)
    if type(value) not in (int, float):
        message = f"This learner's result has no number at '{number['ask']}'. Ask for another."
        raise Refusal("ask_unknown", message, loc=("ask",), ask=number["ask"])
    return float(value)


def _handed_in(answer: Any, challenge: Fields, budget: Budget) -> Fields:
    """The test points come last, and can refuse nothing: a refusal would tell where they lie."""
    points, classes = {name: challenge[name] for name in ("X", "y")}, challenge["classes"]
    method = challenge.get("learner")
    if isinstance(answer, dict) and "hypothesis" in answer:
        _require_method(None, method)
        spec, written = _by_hand(filled_in(ByHand, answer).hypothesis, classes), {}
    else:
        if method and isinstance(answer, dict):
            answer = answer | {"learner": completed(answer.get("learner", {}), method)}
        trained = filled_in(Trained, answer)
        _require_method(answer["learner"], method)
        spec = train(_request(trained, points, classes), budget).hypothesis
        written = {name: answer[name] for name in trained.model_fields_set}
    weights = len(spec.terms) * (len(spec.weights) if isinstance(spec.weights[0], list) else 1)
    letters = sum(map(len, spec.terms))
    if weights > MOST_WEIGHTS or letters > LONGEST_TERMS:
        message = "This hypothesis is too large for a challenge. Use fewer terms, or shorter ones."
        raise Refusal("answer_too_large", message)
    # The training may have used up its budget, and these limits keep the rest short.
    budget.total += budget.limits.max_work_seconds
    budget.charge(SECONDS_FOR_A_VALUE * (weights + letters) * len(challenge["test"]["y"]))
    inside = predict(
        filled_in(PredictRequest, {"hypothesis": spec, **points, "view": None}), budget
    )
    return written | {
        "hypothesis": spec.model_dump(),
        "postfix": inside.postfix,
        # Each summand counts, wherever it stands, or brackets would hide a whole sum in one term.
        "terms": sum(1 + term.count("+") + term.count("-") for term in inside.postfix),
        "e_in": inside.errors,
        "e_out": _out_of_sample(spec, challenge["test"]),
    }


def _require_method(learner: Fields | None, method: Fields | None) -> None:
    if method and not follows(learner, method):
        options = ", ".join(f"{name} = {value}" for name, value in method.items())
        message = f"This challenge fixes the method. Use {options}, starting at {start_of(method)}."
        raise Refusal("answer_method", message, loc=("learner",), options=options)


def _wrong_task() -> Refusal:
    message = "This model does not suit the challenge's task. Choose another."
    return Refusal("answer_task", message)


def _by_hand(spec: HypothesisSpec, classes: list[Any]) -> HypothesisSpec:
    named = spec.classes or classes
    is_theirs = len(named) == len(classes) and all(label in classes for label in named)
    if (spec.kind == "regression") == bool(classes) or not is_theirs:
        raise _wrong_task().at("hypothesis")
    return spec.model_copy(update={"classes": named or None})


def require_task(task: str, classes: list[Any]) -> None:
    if (task == "regression") == bool(classes):
        raise _wrong_task().at("learner")


def _request(answer: Trained, points: Fields, classes: list[Any]) -> TrainRequest:
    learner = answer.learner
    require_task(learner.task, classes)
    options = {name: getattr(learner, name) for name in learner.model_fields_set}
    body = {"transform": answer.transform, "seed": answer.seed, "view": None, "diagnose": False}
    return filled_in(REQUESTS[learner.model], points | options | body)


def _out_of_sample(spec: HypothesisSpec, test: Fields) -> dict[str, float]:
    """Where a term is undefined, a classifier is wrong. An error that is not finite is left out."""
    X = to_inputs(test["X"])
    hypothesis, classes = spec.build(X.shape[1])
    S, y = hypothesis.scores(X), to_targets(test["y"], classes, len(X))
    errors = hypothesis.rule.errors(S, y)
    if classes:
        errors["zero_one"] = float((hypothesis.rule.decide(S) != y).mean())
    return {name: value for name, value in errors.items() if math.isfinite(value)}
