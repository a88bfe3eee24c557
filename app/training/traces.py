"""Turning recorded steps into an answer's `trace`."""

from typing import Any

import numpy as np

from app.kernels.errors import cross_entropies
from app.kernels.hypothesis import CompiledRule, scores_in_order
from app.training.split import Split
from app.work import cost
from app.work.meter import Meter
from linear_lab.arrays import Floats, Ints, Labels, blocks
from linear_lab.fit import Points, Result
from linear_lab.fit.learners.base import Learner, Stepwise
from linear_lab.fit.loop import Run
from linear_lab.fit.recorder import Recording, Trace
from linear_lab.messages import Note, Refusal
from linear_lab.model.features import Features

MOST_FRAMES = 501
TRACE_SHARE = 1 / 5  # of the limit on work, which a trace may add to it


def _frame_size(learner: Learner, points: int, terms: int, classes: int) -> tuple[int, float]:
    """The numbers in one frame of every classifier, and the work of making them."""
    rows, copies = learner.rows(classes), 1 + learner.solver.keeps_best
    runs = rows // learner.solver.rows(classes)
    numbers = copies * rows * terms + runs * (3 + 2 * copies)
    scoring = cost.scoring(points, terms, copies * min(rows, max(1, classes)))
    return numbers, scoring + 2 * numbers * cost.NUMBER + 5 * copies * runs * cost.CALL


def frames_for(
    asked: list[int] | bool, learner: Learner, split: Split, phi: Features, meter: Meter
) -> Recording:
    """What to record, within the limits. `asked` is the first step and the last, or true."""
    if not asked:
        return 0
    limits = meter.budget.limits
    numbers, work = _frame_size(learner, split.size, len(phi.terms), len(split.classes))
    if 2 * numbers > limits.max_trace_numbers:
        raise Refusal(
            "trace_too_large",
            "There are too many weights to record. Turn trace off, or use fewer terms or classes.",
            loc=("trace",),
        )
    affordable = int(TRACE_SHARE * limits.max_work_seconds / work)
    limit = max(2, min(limits.max_trace_numbers // numbers, affordable))
    if asked is True:
        return min(MOST_FRAMES, limit)
    (first, last), solver = asked, learner.solver
    if last < first or min(last, solver.max_steps * solver.takes_steps) - first >= limit:
        raise Refusal(
            "trace_steps",
            f"Give the first step and then the last, of {limit:,} steps at most.",
            loc=("trace_steps",),
            limit=limit,
        )
    return range(first, last + 1)


def describe(
    result: Result, test: Points | None, frames: Recording, meter: Meter, notes: list[Note]
) -> dict[str, Any]:
    learner, points, runs = result.learner, result.points, result.runs
    size = len(points.y) + (len(test.y) if test else 0)
    longest = max(len(run.trace.step) if run.trace else 1 for run in runs)
    meter.budget.spend(longest * _frame_size(learner, size, result.Z.shape[1], points.classes)[1])
    if isinstance(frames, int) and frames < MOST_FRAMES and max(r.steps for r in runs) >= frames:
        message = f"The trace is large, so it keeps at most {frames} frames."
        notes.append(Note("trace_thinned", message, {"frames": frames}))

    traces = []
    if test is not None:
        Z_test = test.transformed(result.features, meter)
        tests = learner.problems(test.y, points.classes)
    for run, (rows, y) in zip(runs, learner.problems(points.y, points.classes), strict=True):
        scored = {"e_in": (result.Z[rows], y)}
        if test is not None and len((tested := next(tests))[1]):
            scored["e_out"] = Z_test[tested[0]], tested[1]
        traces.append(_frames(learner.solver, run, scored, points.numbers[rows]))
    return traces[0] if learner.solver is learner else {"classifiers": traces}


def _frames(
    solver: Stepwise, run: Run, scored: dict[str, tuple[Floats, Labels]], row_numbers: Ints
) -> dict[str, Any]:
    # A closed form is a single frame.
    step, examples, point = np.array([[0], [len(row_numbers)], [-1]])
    trace = run.trace or Trace(step, examples, point, run.weights[None])
    frames: dict[str, Any] = {
        "step": trace.step.tolist(),
        "examples": trace.examples.tolist(),
        "point": [None if n < 0 else int(row_numbers[n]) for n in trace.point.tolist()],
    }
    for prefix, recorded in (("", trace.weights), ("pocket_", trace.pocket_weights)):
        if recorded is not None:
            weights = np.ascontiguousarray(recorded).reshape(-1, *run.weights.shape)
            frames[f"{prefix}weights"] = weights.tolist()
            for name, (Z, y) in scored.items():
                frames[prefix + name] = _errors(solver, weights, Z, y)
    return frames


def _errors(solver: Stepwise, weights: Floats, Z: Floats, y: Labels) -> list[float]:
    """The learner's own error at each frame."""
    if not len(y):  # Validation can take all the rows of one of OVO's pairs.
        return [0.0] * len(weights)
    # The exact classifier's one frame gives the cross-entropy, to compare with a logistic run.
    measure = solver.error if solver.takes_steps or solver.task != "binary" else "cross_entropy"
    if solver.task == "multiclass":
        rules = (CompiledRule(solver.kind, W, len(W)) for W in weights)
        return [rule.errors(rule.scores(Z), y)[str(measure)] for rule in rules]
    errors: list[float] = []
    for part in blocks(len(weights), len(y)):
        if measure == "zero_one":
            errors += ((scores_in_order(Z, weights[part]) > 0) != (y > 0)).mean(axis=1).tolist()
        elif measure == "cross_entropy":
            errors += cross_entropies(weights[part] @ Z.T, (y > 0).astype(np.int64)).tolist()
        else:
            errors += np.square(weights[part] @ Z.T - y).mean(axis=1).tolist()
    return errors
