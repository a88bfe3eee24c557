"""`train`: points → Φ → learner → hypothesis → errors and picture."""

from typing import TYPE_CHECKING, Annotated, Any, ClassVar, cast

import numpy as np
from pydantic import Field, StrictBool, create_model

from app.schema import Steps, items
from app.training import traces
from app.training.answers import TrainAnswer
from app.training.fit import Recording
from app.training.fitting import fit_and_explain
from app.training.hypothesis import HypothesisSpec
from app.training.learners import LEARNERS, Learner, require_class_count
from app.training.learners.record import Task
from app.training.points import ClassList, Label, Labels, Values, find_classes, to_inputs
from app.training.predict import checked, outcomes, predicting_work
from app.training.split import Split, SplitRequest
from app.training.traces import Rows
from app.training.transform import TransformSpec
from app.training.validation import Validation, cut_note
from app.training.view import ViewSpec, draw
from app.work import memory
from app.work.budget import Budget
from linear_lab.arrays import Floats, Ints
from linear_lab.messages import Note
from linear_lab.model.features import Features
from linear_lab.model.hypothesis import Hypothesis
from linear_lab.validation import ValidationSpec


class TrainRequest(SplitRequest):
    """The fields that all models share. In JSON, the learner's options stand beside them."""

    transform: TransformSpec = TransformSpec()
    validation: ValidationSpec | None = Field(default=None, description="Scored as `e_val`.")
    view: ViewSpec | None = Field(default=ViewSpec(), description="null for no picture.")
    trace: StrictBool = Field(default=False, description="Record the steps.")
    trace_steps: Annotated[list[Steps], items(2, 2)] | None = Field(
        default=None, description="In place of `trace`: record every step from first to last."
    )
    diagnose: StrictBool = Field(
        default=True, description="Look for separability and dependent terms."
    )

    learner_type: ClassVar[type[Learner]]
    learner_options: ClassVar[frozenset[str]]
    task: ClassVar[Task]

    @property
    def options(self) -> dict[str, Any]:
        """Those of the learner that were given."""
        return {name: getattr(self, name) for name in self.model_fields_set & self.learner_options}

    @property
    def learner(self) -> Learner:
        return self.learner_type(**self.options)

    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any:
            """Programs may use a request as its learner, as in `request.fit(…)`."""
            learner_type = getattr(type(self), "learner_type", None)
            if name.startswith("_") or not hasattr(learner_type, name):
                return super().__getattr__(name)
            return getattr(self.learner, name)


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
    request.learner_type, request.learner_options = learner, frozenset(options)
    request.task = learner.task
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
    validation = request.validation and Validation(request.validation, split, classes, request.seed)
    if validation:
        split, notes = validation.training, notes + validation.notes()
    features = request.transform.features(split.X, budget)
    if validation and validation.has_folds:
        validation.require_folds(learner, features, budget)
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
        "epochs": model.epochs,
        "stopped": model.stopped,
        "notes": notes,
    }

    S = rule.scores(training.Z)
    answer["e_in"] = rule.errors(S, split.y)
    aside: list[tuple[Ints, Floats]] = []  # other rows of X, with their scores
    if test is not None:
        S_test = rule.scores(test.Z)
        answer["e_out"] = rule.errors(S_test, split.y_test)
        if split.held is not None:
            answer["held_out"] = split.held.tolist()
            aside.append((split.held, S_test))
    if validation and (rows := validation.rows) is not None:
        S_val = rule.scores(checked(features, X[rows], rows))
        answer |= {"e_val": rule.errors(S_val, validation.y), "validation_rows": rows.tolist()}
        aside.append((rows, S_val))
    if aside:
        S = _in_request_order([(split.numbers, S), *aside])

    if frames:
        budget.spend(traces.trace_work(learner, model, split.size, len(classes)))
        answer["trace"] = traces.describe(learner, model, training, test, split.numbers)
        notes += traces.thinning_notes(model, frames)
    del Z, training, test  # Z is the largest thing here, and the answer is yet to be built.
    answer |= outcomes(features, rule, classes, S)
    answer |= draw(hypothesis, classes, request.view, X, budget, notes)
    if validation and validation.has_folds:  # Last, so that the folds change nothing else.
        answer["e_val"] = validation.cross_validate(learner, features, budget)
        notes += [] if answer["e_val"] else [cut_note()]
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
) -> Recording:
    """Refuse what cannot fit, and set aside the work of answering. Gives the frames to record."""
    terms, rows = len(features.terms), learner.rows(len(classes))
    size = (len(split.X), terms, len(classes))
    answering = memory.predicting(features, split.size, rows, classes)
    budget.require_memory(answering + learner.memory(*size))
    work = predicting_work(features, split.size, rows, len(classes), request.view)
    budget.require(work + learner.least_work(*size))
    budget.spend(work)
    run = (learner, split.size, terms, len(classes), budget.limits)
    if request.trace_steps:
        first, last = request.trace_steps
        return traces.step_range(first, last, *run)
    return traces.frame_limit(*run) if request.trace else 0


def _in_request_order(parts: list[tuple[Ints, Floats]]) -> Floats:
    S = np.empty((len(parts[0][1]), sum(len(rows) for rows, _ in parts)))
    for rows, scores in parts:
        S[:, rows] = scores
    return S
