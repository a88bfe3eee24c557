"""Turning recorded steps into an answer's `trace`."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from app.kernels.errors import binary_errors, cross_entropies, squared_error
from app.kernels.hypothesis import CompiledRule, scores_in_order
from app.settings import Settings
from app.training.fit import Fit, Recording, Trace, TrainedModel
from app.training.learners import Decomposition, Learner, base_of
from app.work import cost
from linear_lab.arrays import Floats, Ints, blocks
from linear_lab.course.multiclass import Problem
from linear_lab.messages import Note, Refusal
from linear_lab.model.hypothesis import Targets

MOST_FRAMES = 501
# Tracing must not change a result, so it may add this share to the limit on work.
TRACE_SHARE = 1 / 5


@dataclass(frozen=True)
class Rows:
    Z: Floats
    y: Targets

    def part(self, problem: Problem) -> "Rows":
        rows, signs = problem
        return Rows(self.Z[rows], (signs > 0).astype(np.int64))


def _frame_size(learner: Learner, points: int, terms: int, classes: int) -> tuple[int, float]:
    """The numbers in one frame of every classifier, and the work of making them."""
    rows = learner.rows(classes)
    copies = 2 if base_of(learner).keeps_best else 1
    traces = rows if isinstance(learner, Decomposition) else 1
    numbers = copies * rows * terms + traces * (3 + 2 * copies)
    scored = copies * min(rows, classes)
    return numbers, cost.trace_frame(numbers, copies * traces, scored, points, terms)


def frame_limit(learner: Learner, points: int, terms: int, classes: int, limits: Settings) -> int:
    return min(MOST_FRAMES, _affordable_frames(learner, points, terms, classes, limits))


def step_range(
    first: int, last: int, learner: Learner, points: int, terms: int, classes: int, limits: Settings
) -> range:
    """The steps from `first` to `last`, if a frame for each is within the limits."""
    limit = _affordable_frames(learner, points, terms, classes, limits)
    reached = min(last, getattr(base_of(learner), "max_steps", 0))
    if last < first or reached - first >= limit:
        raise Refusal(
            "trace_steps",
            f"Give the first step and then the last, of {limit:,} steps at most.",
            loc=("trace_steps",),
            limit=limit,
        )
    return range(first, last + 1)


def _affordable_frames(
    learner: Learner, points: int, terms: int, classes: int, limits: Settings
) -> int:
    numbers, work = _frame_size(learner, points, terms, classes)
    if 2 * numbers > limits.max_trace_numbers:
        raise Refusal(
            "trace_too_large",
            "There are too many weights to record. Turn trace off, or use fewer terms or classes.",
            loc=("trace",),
        )
    affordable = int(TRACE_SHARE * limits.max_work_seconds / work)
    return max(2, min(limits.max_trace_numbers // numbers, affordable))


def trace_work(learner: Learner, fitted: TrainedModel, points: int, classes: int) -> float:
    frames = max(len(fit.trace.step) if fit.trace else 1 for fit in fitted.fits)
    return frames * _frame_size(learner, points, fitted.rule.weights.shape[1], classes)[1]


def thinning_notes(fitted: TrainedModel, frames: Recording) -> list[Note]:
    if isinstance(frames, range) or frames == MOST_FRAMES:
        return []
    if all(fit.steps < frames for fit in fitted.fits):
        return []
    message = f"The trace is large, so it keeps at most {frames} frames."
    return [Note("trace_thinned", message, {"frames": frames})]


def describe(
    learner: Learner, fitted: TrainedModel, train: Rows, test: Rows | None, row_numbers: Ints
) -> dict[str, Any]:
    """`row_numbers` are the training rows' places in the request's X."""
    classes = fitted.rule.classes
    if not isinstance(learner, Decomposition):
        return _frames(learner, fitted.fits[0], train, test, row_numbers)
    tests = None if test is None else learner.subproblems(test.y, classes)
    classifiers = []
    for fit, problem in zip(fitted.fits, learner.subproblems(train.y, classes), strict=True):
        own_test = test.part(next(tests)) if test and tests else None
        own_rows = row_numbers[problem[0]]
        classifiers.append(_frames(learner.base, fit, train.part(problem), own_test, own_rows))
    return {"classifiers": classifiers}


def _frames(
    learner: Learner, fit: Fit, train: Rows, test: Rows | None, row_numbers: Ints
) -> dict[str, Any]:
    # A closed form is a single frame.
    trace = fit.trace or Trace(
        np.zeros(1, np.int64), np.array([len(train.y)]), np.array([-1]), fit.weights[None]
    )
    frames: dict[str, Any] = {
        "step": trace.step.tolist(),
        "examples": trace.examples.tolist(),
        "point": [None if n < 0 else int(row_numbers[n]) for n in trace.point.tolist()],
    }
    for prefix, recorded in (("", trace.weights), ("pocket_", trace.pocket_weights)):
        if recorded is not None:
            weights = np.ascontiguousarray(recorded).reshape(-1, *fit.weights.shape)
            frames[f"{prefix}weights"] = weights.tolist()
            frames[f"{prefix}e_in"] = _errors(learner, weights, train)
            if test is not None and len(test.y):
                frames[f"{prefix}e_out"] = _errors(learner, weights, test)
    return frames


def _errors(learner: Learner, weights: Floats, rows: Rows) -> list[float]:
    """The learner's own error at each frame."""
    measure = str(learner.traced_error)
    if not len(rows.y):  # Validation can take all the rows of one of OVO's pairs.
        return [0.0] * len(weights)
    if learner.task == "multiclass":
        rules = (CompiledRule(learner.kind, W, len(W)) for W in weights)
        return [rule.errors(rule.scores(rows.Z), rows.y)[measure] for rule in rules]
    errors: list[float] = []
    for part in blocks(len(weights), len(rows.y)):
        if measure == "zero_one":
            S = scores_in_order(rows.Z, weights[part])
            errors += ((S > 0) != (rows.y > 0)).mean(axis=1).tolist()
        elif measure == "cross_entropy":
            errors += cross_entropies(weights[part] @ rows.Z.T, rows.y).tolist()
        elif learner.task == "regression":
            errors += [squared_error(s, rows.y) for s in weights[part] @ rows.Z.T]
        else:
            errors += [binary_errors(s, rows.y)[measure] for s in weights[part] @ rows.Z.T]
    return errors
