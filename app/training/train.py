"""`train`: points → Φ → learner → hypothesis → errors and picture."""

from typing import Any, cast

import numpy as np
from pydantic import Field, StrictBool, create_model

from app.learn.hypothesis import Hypothesis
from app.training import traces
from app.training.answers import TrainAnswer
from app.training.hypothesis import HypothesisSpec
from app.training.learners import LEARNERS, Learner, require_class_count
from app.training.notes import fit_notes
from app.training.points import (
    ClassList,
    Label,
    Labels,
    Values,
    find_classes,
    to_inputs,
)
from app.training.predict import outcomes, scoring_memory, scoring_work
from app.training.split import SplitRequest
from app.training.traces import Rows
from app.training.transform import TransformSpec
from app.training.view import ViewSpec, draw
from app.work.budget import Budget, require_memory
from linear_lab.messages import Note


class TrainRequest(SplitRequest):
    """The fields that all models share. Each entry of `REQUESTS` is also that model's learner."""

    transform: TransformSpec = TransformSpec()
    view: ViewSpec | None = Field(default=ViewSpec(), description="null for no picture.")
    trace: StrictBool = Field(default=False, description="Record the steps.")
    diagnose: StrictBool = Field(default=True, description="Test separability if PLA runs on.")


class RegressionRequest(TrainRequest):
    y: Values


class ClassificationRequest(TrainRequest):
    y: Labels = Field(description="All integers or all strings.")
    classes: ClassList | None = Field(default=None, description="Their order; sorted by default.")


def _request_for(learner: type[Learner]) -> type[TrainRequest]:
    shared = RegressionRequest if learner.task == "regression" else ClassificationRequest
    name = f"Train{learner.__name__}"
    model = create_model(name, __base__=(learner, shared), __doc__=learner.__doc__)
    return cast(type[TrainRequest], model)


REQUESTS = {model: _request_for(learner) for model, learner in LEARNERS.items()}


@np.errstate(all="ignore")
def train(request: TrainRequest, budget: Budget | None = None) -> TrainAnswer:
    """`request` is `REQUESTS[model].model_validate(body)`."""
    learner, budget = cast(Learner, request), budget or Budget()
    budget.charge(request.transform.parsing_work())
    X = to_inputs(request.X)
    classes, notes = _classes(request)
    require_class_count(learner, len(classes))
    split = request.split(X, classes)
    kept, held = split.kept, split.held

    features = request.transform.features(split.X)
    points, rows = len(split.X) + len(split.X_test), learner.rows(len(classes))
    size = (len(split.X), len(features.terms), len(classes))
    require_memory(scoring_memory(features, points, rows, classes) + learner.memory(*size))
    scoring = scoring_work(features, points, rows, len(classes), request.view)
    budget.require(scoring + learner.least_work(*size))
    budget.spend(scoring)
    frames = traces.frame_limit(learner, points, *size[1:]) if request.trace else 0

    training = Rows(split.training_rows(features), split.y)
    test = Rows(split.test_rows(features), split.y_test) if len(split.X_test) else None
    fitted = learner.fit(
        training.Z, split.y, budget, classes=len(classes), seed=request.seed, frames=frames
    )
    rule, hypothesis = fitted.rule, Hypothesis(features, fitted.rule)
    answer: dict[str, Any] = {
        "hypothesis": HypothesisSpec.of(hypothesis, classes),
        "steps": fitted.steps,
        "stopped": fitted.stopped,
        "notes": notes,
    }
    S = rule.scores(training.Z)
    answer["e_in"] = rule.errors(S, split.y)
    if test is not None:
        S_test = rule.scores(test.Z)
        answer["e_out"] = rule.errors(S_test, split.y_test)
        if kept is not None and held is not None:
            S, S_train = np.empty((rows, len(X))), S
            S[:, kept], S[:, held] = S_train, S_test
            answer["held_out"] = held.tolist()

    unscaled = None if request.transform.scale else split.X
    notes += fit_notes(learner, fitted, training, unscaled, request.diagnose, budget)
    if frames:
        budget.spend(traces.trace_work(learner, fitted, points, len(classes)))
        numbers = np.arange(len(X)) if kept is None else kept
        answer["trace"] = traces.describe(learner, fitted, training, test, numbers)
        notes += traces.thinning_notes(fitted, frames)
    del training, test  # Z is the largest thing here, and the answer is yet to be built.
    answer |= outcomes(features, rule, classes, S)
    answer |= draw(hypothesis, classes, request.view, X, budget, notes)
    return TrainAnswer.model_validate(answer)


def _classes(request: TrainRequest) -> tuple[list[Label], list[Note]]:
    if isinstance(request, ClassificationRequest):
        return find_classes(request.y, request.classes)
    return [], []
