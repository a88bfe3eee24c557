"""`train`: read the points, call the library's `fit`, and write the answer."""

from typing import Annotated, Any, ClassVar, cast

import numpy as np
from pydantic import Field, StrictBool, create_model

from app.schema import Steps, items
from app.training import traces
from app.training.answers import TrainAnswer
from app.training.hypothesis import HypothesisSpec
from app.training.learners import LEARNERS
from app.training.points import ClassList, Labels, Values
from app.training.predict import outcomes
from app.training.split import Split, SplitRequest
from app.training.transform import TransformSpec
from app.training.view import ViewSpec, draw, picture_work
from app.work import cost
from app.work.budget import LOWER_SIZES, Budget
from app.work.meter import Meter
from linear_lab.fit import Result, fit
from linear_lab.fit.learners.base import Learner
from linear_lab.fit.notes import notes_on
from linear_lab.fit.validation import ValidationSpec, cross_validate
from linear_lab.messages import Note
from linear_lab.model.features import Features

FOLDS_CUT = "The folds reached the limit on work, so there is no E_val. Use fewer folds or steps."


class TrainRequest(SplitRequest):
    """The fields that all models share. In JSON, the learner's options stand beside them."""

    transform: TransformSpec = TransformSpec()
    validation: ValidationSpec | None = Field(default=None, description="Scored as `e_val`.")
    view: ViewSpec | None = Field(default=ViewSpec(), description="null for no picture.")
    trace: StrictBool = Field(default=False, description="Record the steps.")
    trace_steps: Annotated[list[Steps], items(2, 2)] | None = Field(
        default=None,
        description="In place of `trace`: record every step from first to last. A run that ends "
        "before the first gives its last step.",
    )
    diagnose: StrictBool = Field(
        default=True,
        description="Look for dependent terms, and for separability: after PLA or pocket, on up "
        "to 1,000 points and 30 terms.",
    )

    learner_type: ClassVar[type[Learner]]
    learner_options: ClassVar[frozenset[str]]

    @property
    def learner(self) -> Learner:
        given = self.model_fields_set & self.learner_options
        return self.learner_type(**{name: getattr(self, name) for name in given})


class RegressionRequest(TrainRequest):
    y: Values


class ClassificationRequest(TrainRequest):
    y: Labels = Field(description="All integers or all strings. 1.0 counts as 1.")
    classes: ClassList | None = Field(
        default=None, description="Their order; sorted by default. Of two, the first is −1."
    )


def _request_for(learner: type[Learner]) -> type[TrainRequest]:
    shared = RegressionRequest if learner.task == "regression" else ClassificationRequest
    fields = learner.model_fields.items()
    options: dict[str, Any] = {name: (field.annotation, field) for name, field in fields}
    model = create_model(
        f"Train{learner.__name__}", __base__=shared, __doc__=learner.__doc__, **options
    )
    request = cast(type[TrainRequest], model)
    request.learner_type, request.learner_options = learner, frozenset(options)
    return request


REQUESTS = {model: _request_for(learner) for model, learner in LEARNERS.items()}


@np.errstate(all="ignore")
def train(request: TrainRequest, budget: Budget | None = None) -> TrainAnswer:
    """`request` is `REQUESTS[model].model_validate(body)`."""
    learner, seed, meter = request.learner, request.seed, Meter(budget)
    split = request.split(learner, request.validation, meter.budget)
    phi = request.transform.features(split.X.shape[1])
    _check_size(learner, split, phi, request.view, meter)
    frames = traces.frames_for(request.trace_steps or request.trace, learner, split, phi, meter)

    result = fit(learner, split.training, phi, seed=seed, frames=frames, engine=meter)
    answer: dict[str, Any] = {}
    if split.folds:
        meter.budget.spend(len(split.folds) * 50 * cost.CALL)
        answer["e_val"] = cross_validate(learner, split.whole, phi, split.folds, seed, meter)

    # What follows only watches. It comes last, so that its work cannot shorten any training.
    notes = split.notes + notes_on(result, thorough=request.diagnose)
    if split.folds and not answer["e_val"]:
        notes.append(Note("validation_cut", FOLDS_CUT))
    if frames:
        answer["trace"] = traces.describe(result, split.test, frames, meter, notes)
    answer |= _described(result, split)
    hypothesis = result.hypothesis
    del result  # Its Z is the largest thing here, and the answer is yet to be built.
    answer |= outcomes(hypothesis, split.classes, answer.pop("scores"))
    answer |= draw(hypothesis, split.classes, request.view, split.X, meter.budget, notes)
    return TrainAnswer.model_validate(answer | {"notes": notes})


def _check_size(
    learner: Learner, split: Split, phi: Features, view: ViewSpec | None, meter: Meter
) -> None:
    """Refuse what cannot be done within the limits, and set aside the work of answering."""
    budget, size, K, folds = meter.budget, split.size, len(split.classes), len(split.folds)
    rows, N = learner.rows(K), len(split.whole.y)
    memory = cost.fitting_memory(learner, phi, size, K) + cost.answer_memory(
        size, rows, split.classes
    )
    budget.require_memory(memory + cost.memory(phi, N, 0) * bool(folds))
    fits = (1 + folds) * (cost.transform(phi, N) + cost.fitting(learner, N, len(phi.terms), K))
    answering = cost.answering(phi, size, rows, K)
    work = fits + cost.transform(phi, size - N) + answering + picture_work(phi, rows, view)
    budget.require(work, "Use fewer folds, points or terms." if folds else LOWER_SIZES)
    budget.spend(answering)


def _described(result: Result, split: Split) -> dict[str, Any]:
    """The hypothesis, its errors, and its `scores` at all of the request's rows."""
    rule, points = result.rule, result.points
    S = rule.scores(result.Z)
    answer: dict[str, Any] = {
        "hypothesis": HypothesisSpec.of(result.hypothesis, split.classes),
        "steps": result.steps,
        "epochs": result.epochs,
        "stopped": result.stopped,
        "eta": result.runs[0].eta,
        "scaled_steps": result.is_scaled,
        "e_in": rule.errors(S, points.y),
        "scores": S,
    }
    if points.rows is not None:
        answer["scores"] = np.empty((len(S), len(split.X)))
        answer["scores"][:, points.rows] = S
    others = (split.test, "e_out", "held_out"), (split.validation, "e_val", "validation_rows")
    for other, error, rows in others:
        if other is not None:
            S = rule.scores(other.transformed(result.features, result.engine))
            answer[error] = rule.errors(S, other.y)
            if other.rows is not None:
                answer[rows], answer["scores"][:, other.rows] = other.rows.tolist(), S
    return answer
