"""What a teacher would point out about a fit."""

import numpy as np

from app.training.fit import TrainedModel
from app.training.learners import Decomposition, Learner, base_of
from app.training.learners.descents import Descent
from app.training.learners.perceptrons import Perceptron
from app.training.traces import Rows
from app.work import cost
from app.work.budget import Budget
from linear_lab.arrays import Floats
from linear_lab.hypothesis import signs_of
from linear_lab.messages import Note
from linear_lab.separability import separable

DIAGNOSIS_POINTS, DIAGNOSIS_TERMS = 1000, 30
DIAGNOSIS_SHARE = 1 / 10  # of the limit on work, which a diagnosis may add to it
# Units do not slow Newton. If it takes this many steps, their rounding keeps ‖∇E‖ up.
NEWTON_PATIENCE = 50

SEPARABLE = (
    "These points can be separated without a mistake. PLA gets there given enough steps; logistic "
    "regression without weight decay has no minimum here, so ‖w‖ grows for as long as it runs."
)


def fit_notes(
    learner: Learner,
    fitted: TrainedModel,
    train: Rows,
    unscaled_X: Floats | None,
    diagnose: bool,
    budget: Budget,
) -> list[Note]:
    base, stops = base_of(learner), {fit.stopped for fit in fitted.fits}
    notes = _rank_notes(fitted)
    verdict = "yes" if all(fit.separates for fit in fitted.fits) else "unknown"
    if diagnose and isinstance(base, Perceptron) and "step_limit" in stops:
        verdict = _diagnose(learner, fitted, train, budget)
    if verdict == "yes":
        notes.append(Note("separable", SEPARABLE))
    elif count := sum(fit.separates for fit in fitted.fits):
        total = len(fitted.fits)
        message = (
            f"{count} of the {total} two-class problems are separable: their ‖w‖ keeps growing."
        )
        notes.append(Note("separable_subproblems", message, {"count": count, "total": total}))
    if verdict == "no":
        message = (
            "No boundary with these terms separates the points, so PLA never halts. "
            "Pocket keeps the best one seen; more terms may separate them."
        )
        notes.append(Note("not_separable", message))

    optimizer = base.optimizer if isinstance(base, Descent) else None
    # SGD and pocket are meant to run until their steps are used up.
    by_count = optimizer == "sgd" or (base.keeps_best and verdict != "yes")
    steps = max(fit.steps for fit in fitted.fits)
    if "step_limit" in stops and verdict != "no" and not by_count:
        message = f"Training had not settled after {steps:,} steps. Allow more, or change η."
        notes.append(Note("not_converged", message, {"steps": steps}))
    if "work_limit" in stops:
        message = f"Training stopped after {fitted.steps:,} steps, at the server's limit on work."
        notes.append(Note("work_limit", message, {"steps": fitted.steps}))
    if "diverged" in stops:
        message = "The weights grew without bound; these are the last usable ones. Lower η."
        notes.append(Note("diverged", message))
    unfinished = stops & {"step_limit", "work_limit", "diverged"}
    feels_scale = optimizer != "newton" or steps >= NEWTON_PATIENCE
    if unfinished and feels_scale and unscaled_X is not None and _off_scale(unscaled_X):
        message = "The inputs are far from the range [−1, 1], which slows training. Turn scale on."
        notes.append(Note("unscaled_inputs", message))
    return notes


def _rank_notes(fitted: TrainedModel) -> list[Note]:
    terms = fitted.rule.weights.shape[1]
    rank = min((fit.rank for fit in fitted.fits if fit.rank is not None), default=terms)
    if rank == terms:
        return []
    message = (
        f"Only {rank} of the {terms} terms are independent on these points, so many weight "
        "vectors fit equally well. The pseudo-inverse gives the shortest."
    )
    return [Note("rank_deficient", message, {"rank": rank, "terms": terms})]


def _off_scale(X: Floats) -> bool:
    largest = np.abs(X.T, order="C").max(axis=1).tolist()
    return any(size > 5 or 0 < size < 0.05 for size in largest)


def _diagnose(learner: Learner, fitted: TrainedModel, train: Rows, budget: Budget) -> str:
    """Whether the problems that PLA did not finish are all separable."""
    points, terms = train.Z.shape
    if points > DIAGNOSIS_POINTS or terms > DIAGNOSIS_TERMS:
        return "unknown"
    problems = (
        learner.subproblems(train.y, fitted.rule.classes)
        if isinstance(learner, Decomposition)
        else [(slice(None), signs_of(train.y))]
    )
    verdict, used = "yes", 0.0
    for fit, (rows, signs) in zip(fitted.fits, problems, strict=True):
        if fit.stopped != "step_limit":
            continue
        work = cost.separability(len(signs), terms)
        used += work
        if used > DIAGNOSIS_SHARE * budget.limits.max_work_seconds:
            return "unknown"
        budget.spend(work)
        answer = separable(train.Z[rows], signs)
        if answer == "no":
            return answer
        verdict = verdict if answer == "yes" else answer
    return verdict
