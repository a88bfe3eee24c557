"""`train`: points → Φ → learner → hypothesis → errors and picture."""

from typing import Any, Self, cast

import numpy as np
from pydantic import Field, StrictBool, create_model, model_validator

from app.learn.arrays import Floats, Ints
from app.learn.hypothesis import Hypothesis, Targets
from app.messages import Note, Refusal
from app.schema import Number, Seed, Spec
from app.training import traces
from app.training.answers import TrainAnswer
from app.training.budget import Budget, require_memory
from app.training.hypothesis import HypothesisSpec
from app.training.learners import LEARNERS, Learner, require_class_count
from app.training.notes import fit_notes
from app.training.points import (
    ClassList,
    Inputs,
    Label,
    Labels,
    PointsSpec,
    Values,
    find_classes,
    to_inputs,
)
from app.training.predict import checked, outcomes, scoring_memory, scoring_work, to_targets
from app.training.split import hold_out
from app.training.traces import Rows
from app.training.transform import TransformSpec
from app.training.view import ViewSpec, draw


class TrainRequest(Spec):
    """The fields that all models share. Each entry of `REQUESTS` is also that model's learner."""

    X: Inputs = Field(description="N rows of d numbers; a flat list means d = 1.")
    y: list[Any]
    test: PointsSpec | None = Field(default=None, description="Scored as `e_out`.")
    holdout: Number | None = Field(
        default=None, ge=0, lt=1, description="In place of `test`: a share of the rows."
    )
    transform: TransformSpec = TransformSpec()
    seed: Seed = 0
    view: ViewSpec | None = Field(default=ViewSpec(), description="null for no picture.")
    trace: StrictBool = Field(default=False, description="Record the steps.")
    diagnose: StrictBool = Field(default=True, description="Test separability if PLA runs on.")

    @model_validator(mode="after")
    def _one_source_of_e_out(self) -> Self:
        if self.test is not None and self.holdout:
            raise Refusal(
                "test_and_holdout", "Give test points or a hold-out, not both.", loc=("holdout",)
            )
        return self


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
    y = to_targets(request.y, classes, len(X))
    kept, held = _split(request, y, bool(classes))
    X_train, y_train = (X, y) if kept is None else (X[kept], y[kept])
    X_test, y_test = (X[held], y[held]) if held is not None else _test(request, X, classes)

    features = request.transform.features(X_train)
    points, rows = len(X_train) + len(X_test), learner.rows(len(classes))
    size = (len(X_train), len(features.terms), len(classes))
    require_memory(scoring_memory(features, points, rows, classes) + learner.memory(*size))
    scoring = scoring_work(features, points, rows, len(classes), request.view)
    budget.require(scoring + learner.least_work(*size))
    budget.spend(scoring)
    frames = traces.frame_limit(learner, points, *size[1:]) if request.trace else 0

    training, test = Rows(checked(features, X_train, kept), y_train), None
    if len(X_test):
        test = Rows(
            checked(features, X_test, held, ("test", "X") if held is None else ("X",)), y_test
        )
    fitted = learner.fit(
        training.Z, y_train, budget, classes=len(classes), seed=request.seed, frames=frames
    )
    rule, hypothesis = fitted.rule, Hypothesis(features, fitted.rule)
    answer: dict[str, Any] = {
        "hypothesis": HypothesisSpec.of(hypothesis, classes),
        "steps": fitted.steps,
        "stopped": fitted.stopped,
        "notes": notes,
    }
    S = rule.scores(training.Z)
    answer["e_in"] = rule.errors(S, y_train)
    if test is not None:
        S_test = rule.scores(test.Z)
        answer["e_out"] = rule.errors(S_test, y_test)
        if kept is not None and held is not None:
            S, S_train = np.empty((rows, len(X))), S
            S[:, kept], S[:, held] = S_train, S_test
            answer["held_out"] = held.tolist()

    unscaled = None if request.transform.scale else X_train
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


def _split(request: TrainRequest, y: Targets, stratify: bool) -> tuple[Ints | None, Ints | None]:
    if not request.holdout:
        return None, None
    return hold_out(y if stratify else np.zeros(len(y), np.int64), request.holdout, request.seed)


def _test(request: TrainRequest, X: Floats, classes: list[Label]) -> tuple[Floats, Targets]:
    if request.test is None:
        return X[:0], X[:0, 0]
    X_test = to_inputs(request.test.X, ("test", "X"), inputs=X.shape[1])
    return X_test, to_targets(request.test.y, classes, len(X_test), ("test", "y"))
