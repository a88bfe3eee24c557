"""`train`: points → Φ → learner → hypothesis → errors and picture."""

from typing import Any, ClassVar, cast

import numpy as np
from pydantic import Field, StrictBool, create_model

from app.training import traces
from app.training.answers import TrainAnswer
from app.training.fitting import fit_and_explain
from app.training.hypothesis import HypothesisSpec
from app.training.learners import LEARNERS, Learner, require_class_count
from app.training.points import ClassList, Label, Labels, Values, find_classes, to_inputs
from app.training.predict import outcomes, predicting_work
from app.training.split import Split, SplitRequest
from app.training.traces import Rows
from app.training.transform import TransformSpec
from app.training.view import ViewSpec, draw
from app.work import memory
from app.work.budget import Budget
from linear_lab.arrays import Floats
from linear_lab.features import Features
from linear_lab.hypothesis import Hypothesis
from linear_lab.messages import Note


class TrainRequest(SplitRequest):
    """The fields that all models share. In JSON, the learner's options stand beside them."""

    transform: TransformSpec = TransformSpec()
    view: ViewSpec | None = Field(default=ViewSpec(), description="null for no picture.")
    trace: StrictBool = Field(default=False, description="Record the steps.")
    diagnose: StrictBool = Field(
        default=True, description="Look for separability and dependent terms."
    )

    learner_type: ClassVar[type[Learner]]

    @property
    def learner(self) -> Learner:
        options = self.model_fields_set & self.learner_type.model_fields.keys()
        return self.learner_type(**{name: getattr(self, name) for name in options})


class RegressionRequest(TrainRequest):
    y: Values


class ClassificationRequest(TrainRequest):
    y: Labels = Field(description="All integers or all strings.")
    classes: ClassList | None = Field(default=None, description="Their order; sorted by default.")


def _request_for(learner: type[Learner]) -> type[TrainRequest]:
    shared = RegressionRequest if learner.task == "regression" else ClassificationRequest
    fields = learner.model_fields.items()
    options: dict[str, Any] = {name: (field.annotation, field) for name, field in fields}
    model = create_model(
        f"Train{learner.__name__}", __base__=shared, __doc__=learner.__doc__, **options
    )
    request = cast(type[TrainRequest], model)
    request.learner_type = learner
    return request


REQUESTS = {model: _request_for(learner) for model, learner in LEARNERS.items()}


@np.errstate(all="ignore")
def train(request: TrainRequest, budget: Budget | None = None) -> TrainAnswer:
    """`request` is `REQUESTS[model].model_validate(body)`."""
    learner, budget = request.learner, budget or Budget()
    X = to_inputs(request.X)
    classes, notes = _classes(request)
    require_class_count(learner, len(classes))
    split = request.split(X, classes, budget)
    features = request.transform.features(split.X, budget)
    frames = _admit(request, learner, split, features, classes, budget)

    model, Z, remarks = fit_and_explain(
        learner, features, split, budget,
        classes=len(classes), seed=request.seed, frames=frames, diagnose=request.diagnose,
    )  # fmt: skip
    notes += remarks
    training = Rows(Z, split.y)
    test = Rows(split.test_rows(features), split.y_test) if len(split.X_test) else None
    rule, hypothesis = model.rule, Hypothesis(features, model.rule)
    answer: dict[str, Any] = {
        "hypothesis": HypothesisSpec.of(hypothesis, classes),
        "steps": model.steps,
        "stopped": model.stopped,
        "notes": notes,
    }

    S = rule.scores(training.Z)
    answer["e_in"] = rule.errors(S, split.y)
    if test is not None:
        S_test = rule.scores(test.Z)
        answer["e_out"] = rule.errors(S_test, split.y_test)
        if split.held is not None:
            S, answer["held_out"] = _in_request_order(split, S, S_test), split.held.tolist()

    if frames:
        budget.spend(traces.trace_work(learner, model, split.size, len(classes)))
        numbers = np.arange(len(X)) if split.kept is None else split.kept
        answer["trace"] = traces.describe(learner, model, training, test, numbers)
        notes += traces.thinning_notes(model, frames)
    del Z, training, test  # Z is the largest thing here, and the answer is yet to be built.
    answer |= outcomes(features, rule, classes, S)
    answer |= draw(hypothesis, classes, request.view, X, budget, notes)
    return TrainAnswer.model_validate(answer)


def _classes(request: TrainRequest) -> tuple[list[Label], list[Note]]:
    if isinstance(request, ClassificationRequest):
        return find_classes(request.y, request.classes)
    return [], []


def _admit(
    request: TrainRequest,
    learner: Learner,
    split: Split,
    features: Features,
    classes: list[Label],
    budget: Budget,
) -> int:
    """Refuse what cannot fit, and set aside the work of answering. Gives the frames to record."""
    terms, rows = len(features.terms), learner.rows(len(classes))
    size = (len(split.X), terms, len(classes))
    answering = memory.predicting(features, split.size, rows, classes)
    budget.require_memory(answering + learner.memory(*size))
    work = predicting_work(features, split.size, rows, len(classes), request.view)
    budget.require(work + learner.least_work(*size))
    budget.spend(work)
    if not request.trace:
        return 0
    return traces.frame_limit(learner, split.size, terms, len(classes), budget.limits)


def _in_request_order(split: Split, S_kept: Floats, S_held: Floats) -> Floats:
    S = np.empty((len(S_kept), split.size))
    S[:, split.kept], S[:, split.held] = S_kept, S_held
    return S
