"""The runs that a lesson's numbers come from, each a REST request on the points on screen."""

from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from typing import Any

import numpy as np
from pydantic import BaseModel

from app.experiments.degree_sweep import DegreeSweepRequest, degree_sweep
from app.experiments.hat_matrix import HatMatrixRequest, hat_matrix
from app.experiments.learning_curve import LearningCurveRequest, learning_curve
from app.experiments.repeat import RepeatRequest, repeat
from app.experiments.shattering import ShatteringRequest, shattering
from app.experiments.snooping import SnoopingRequest, snooping
from app.experiments.trials import TrialsRequest
from app.kernels import decisions
from app.kernels.hypothesis import decision_of
from app.lessons.expressions import Unmeasurable
from app.lessons.format import Points, RunSpec
from app.lessons.scenes import Screen, added_rows, as_written
from app.schema import Answer
from app.training import attainable
from app.training.answers import TrainAnswer
from app.training.named_test import NamedTest
from app.training.points import to_inputs
from app.training.predict import PredictRequest, predict
from app.training.train import REQUESTS, train
from app.work.budget import Budget
from linear_lab import course
from linear_lab.analysis.span import column_basis
from linear_lab.arrays import Floats
from linear_lab.model.hypothesis import NONE, SEVERAL, Hypothesis

ROUTES: dict[str, tuple[type[BaseModel], Callable[[Any, Budget], BaseModel]]] = {
    "separability": (attainable.SeparabilityRequest, attainable.decide_separability),
    "best-line": (attainable.BestLineRequest, attainable.find_best_line),
    "experiments/repeat": (RepeatRequest, repeat),
    "experiments/learning-curve": (LearningCurveRequest, learning_curve),
    "experiments/degree-sweep": (DegreeSweepRequest, degree_sweep),
    "experiments/hat-matrix": (HatMatrixRequest, hat_matrix),
    "experiments/shattering": (ShatteringRequest, shattering),
    "experiments/snooping": (SnoopingRequest, snooping),
}
AREAS = ("none", "several", "tie")
AREA_CELLS = 200
MOST_REMEMBERED = 16

_remembered: dict[tuple[str, float], tuple[dict[str, Any], float]] = {}


class Call(Answer):
    route: str
    body: dict[str, Any]

    def request(self, **changes: Any) -> Any:
        """The body, as its route reads it. A lesson has no use for each trial's own results."""
        learner = self.route.removeprefix("train/")
        model = ROUTES[self.route][0] if self.route in ROUTES else REQUESTS[learner]
        body = {key: value for key, value in self.body.items() if key != "per_trial"}
        return model.model_validate(body | changes)


def call_for(spec: RunSpec, screen: Screen, added: Points | None) -> Call:
    X, y, held_out = screen.X, screen.y, screen.held_out
    left_out = added_rows(screen, added) if spec.without_added and added else set()
    if spec.route and "held_out" not in ROUTES[spec.route][0].model_fields:
        left_out |= set(held_out or ())
    if left_out:
        rows = sorted(set(range(len(X))) - left_out)
        X, y = [X[row] for row in rows], [y[row] for row in rows]  # type: ignore[assignment]
        held_out = np.flatnonzero(np.isin(rows, held_out or [])).tolist()
    learner = as_written(spec.learner or screen.learner)
    shared = {
        "X": X,
        "y": y,
        "test": screen.test and {"X": screen.test.X, "y": screen.test.y},
        "holdout": screen.holdout,
        "held_out": held_out,
        "validation": screen.validation and as_written(screen.validation),
        "transform": as_written(spec.transform or screen.transform),
        "seed": screen.seed,
    }
    if spec.route is None:
        route, body = f"train/{learner.pop('model')}", shared | learner
    else:
        if screen.experiment and screen.experiment.route == spec.route:
            return Call(route=spec.route, body=screen.experiment.body)
        offered, taken = shared | {"learner": learner}, ROUTES[spec.route][0].model_fields
        if screen.dataset and "dataset" in taken:
            drawn = screen.dataset.model_dump(include={"name", "n", "noise", "params"})
            offered |= {"dataset": drawn, "seed": screen.dataset.seed}
        route, body = spec.route, {key: offered[key] for key in offered if key in taken}
    given = {key: value for key, value in body.items() if value}
    return Call(route=route, body=given | spec.options)


class Runner:
    """Runs a lesson's requests, all within the limits of one."""

    def __init__(self, budget: Budget) -> None:
        self.budget = budget

    def train(self, call: Call, **changes: Any) -> TrainAnswer:
        return train(call.request(view=None, diagnose=False, **changes), self.budget)

    def answer(self, call: Call) -> dict[str, Any]:
        """Experiments' trials are cached, as every step and student repeats them.

        A cached answer is still charged its work, so that none depends on what was asked before.
        """
        request, run, budget = call.request(), ROUTES[call.route][1], self.budget
        if not isinstance(request, TrialsRequest):
            return run(request, budget).model_dump()
        key, before = (request.model_dump_json(), budget.left), budget.spent
        if key in _remembered:
            budget.spend(_remembered[key][1])
        else:
            answer = run(request, budget).model_dump()
            if len(_remembered) == MOST_REMEMBERED:
                del _remembered[next(iter(_remembered))]
            _remembered[key] = answer, budget.spent - before
        return _remembered[key][0]


class Trained(Mapping[str, Any]):
    """A trained model, or weights in its place. Its keys are `QUANTITIES`, worked out on demand."""

    def __init__(self, call: Call, weights: list[Any] | None, screen: Screen, runner: Runner):
        self.call, self.screen, self.runner = call, screen, runner
        self.request, self.answer = call.request(), runner.train(call)
        self.X, self.y = to_inputs(self.request.X), np.array(self.request.y)
        held, validating = self.answer.held_out or [], self.answer.validation_rows or []
        self.rows = np.setdiff1d(np.arange(len(self.y)), held + validating)
        self.is_by_hand = weights is not None
        if weights is not None:
            self._set_by_hand(weights, held)

    def _set_by_hand(self, weights: list[Any], held: list[int]) -> None:
        hypothesis = self.answer.hypothesis.model_copy(update={"weights": weights})

        def scored(X: Any, y: Any) -> Any:
            request = PredictRequest(hypothesis=hypothesis, X=X, y=y, view=None)
            return predict(request, self.runner.budget)

        def on(rows: Any) -> Any:
            return scored(self.X[rows].tolist(), self.y[rows].tolist())

        test, everywhere = self.request.test, on(slice(None))
        assert not isinstance(test, NamedTest)  # A screen holds the points themselves.
        outside = on(held) if held else test and scored(test.X, test.y)
        changes = {
            "hypothesis": hypothesis,
            "predictions": everywhere.predictions,
            "probabilities": everywhere.probabilities,
            "e_in": on(self.rows).errors,
            "e_out": outside and outside.errors,
            "steps": 0,
        }
        self.answer = self.answer.model_copy(update=changes)

    def __getitem__(self, name: str) -> Any:
        return QUANTITIES[name](self)

    def __iter__(self) -> Iterator[str]:
        return iter(QUANTITIES)

    def __len__(self) -> int:
        return len(QUANTITIES)

    @cached_property
    def hypothesis(self) -> Hypothesis:
        return self.answer.hypothesis.build(self.X.shape[1])[0]

    @cached_property
    def Z(self) -> Floats:
        return self.hypothesis.features(self.X[self.rows])

    def per_point(self, values: Any) -> Any:
        """Of one value for each point, keep those of the training points."""
        return None if values is None else np.array(values)[self.rows]

    def only_weights(self) -> Floats:
        if len(self.hypothesis.rule.weights) > 1:
            raise Unmeasurable
        return np.asarray(self.hypothesis.rule.weights[0])

    def targets(self) -> Floats:
        """y, with two classes as −1 and +1."""
        y, classes = self.y[self.rows], self.answer.hypothesis.classes or []
        return np.where(y == classes[1], 1.0, -1.0) if len(classes) == 2 else y

    def is_added(self) -> Any:
        """For each training point, 1 if it came from `add`. A run without those has none."""
        has_all_points = len(self.y) == len(self.screen.y)
        return 1 * np.isin(self.rows, self.screen.added or [] if has_all_points else [])

    def is_right(self) -> Any:
        return self.per_point(self.answer.predictions) == self.y[self.rows]

    def gradient(self) -> Floats:
        """The gradient of the cross-entropy, at the run's weights."""
        return course.gradient(self.Z, self.targets(), self.only_weights())

    def history(self) -> list[float]:
        """The learner's own error at each recorded step. OVA and OVO have none."""
        if self.is_by_hand:
            raise Unmeasurable
        trace: Any = self.runner.train(self.call, trace=True, test=None).trace
        return list(trace["e_in"])

    @cached_property
    def areas(self) -> dict[str, float]:
        """Shares of the view, counted at the centres of a grid's cells."""
        hypothesis, view = self.hypothesis, self.screen.view
        centres = (np.arange(AREA_CELLS) + 0.5) / AREA_CELLS
        spans = (view.x1, view.x2)[: self.X.shape[1]]
        axes = np.meshgrid(*(low + (high - low) * centres for low, high in spans))
        places = np.column_stack([axis.ravel() for axis in axes])
        # In strips, since Z of the whole grid can be large.
        scores = np.hstack([hypothesis.scores(strip) for strip in np.split(places, 10)])
        codes = decisions.decide(scores, *decision_of(hypothesis.rule))
        inside = (codes == NONE, codes == SEVERAL, codes >= decisions.TIED)
        return {name: float(np.mean(cells)) for name, cells in zip(AREAS, inside, strict=True)}


def _by_class(run: Trained, measure: Callable[[Any], Any]) -> list[Any]:
    y, right = run.y[run.rows], run.is_right()
    return [measure(right[y == label]) for label in run.answer.hypothesis.classes or []]


QUANTITIES: dict[str, Callable[[Trained], Any]] = {
    "e_in": lambda run: run.answer.e_in,
    "e_out": lambda run: run.answer.e_out,
    "steps": lambda run: run.answer.steps,
    "steps_to_halt": lambda run: run["steps"] if run["stopped"] == "converged" else None,
    "stopped": lambda run: "by_hand" if run.is_by_hand else run.answer.stopped,
    "learner": lambda run: run.request.learner.model_dump(),
    "kind": lambda run: run.answer.hypothesis.kind,
    "w": lambda run: run.answer.hypothesis.weights,
    "terms": lambda run: len(run.answer.hypothesis.terms),
    "n": lambda run: len(run.rows),
    "mistakes": lambda run: int(np.sum(~run.is_right())),
    "x1": lambda run: run.X[run.rows, 0],
    "x2": lambda run: run.X[run.rows, 1],
    "y": Trained.targets,
    "added": Trained.is_added,
    "scores": lambda run: course.score(run.Z, run.only_weights()),
    "probabilities": lambda run: run.per_point(run.answer.probabilities),
    "gradient": Trained.gradient,
    "history": Trained.history,
    "rank": lambda run: column_basis(run.Z).shape[1],
    "leverages": lambda run: np.sum(column_basis(run.Z) ** 2, axis=1),
    "sizes": lambda run: _by_class(run, len),
    "found": lambda run: _by_class(run, np.sum),
    "areas": lambda run: run.areas,
}
