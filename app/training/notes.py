"""What a teacher would point out about a fit."""

from app.training.diagnosis import Diagnosis
from app.training.learners import Learner
from app.training.learners.descents import USUAL_TOLERANCE, Descent
from app.training.learners.perceptrons import Perceptron
from linear_lab.messages import Note
from linear_lab.model.features import Features

# Units do not slow Newton. If it takes this many steps, their rounding keeps ‖∇E‖ up.
NEWTON_PATIENCE = 50
TROUBLES = ("oscillating", "diverged", "unscaled_inputs", "unused_option")

SEPARABLE = (
    "These points can be separated without a mistake. PLA gets there given enough steps; logistic "
    "regression without weight decay has no minimum here, so ‖w‖ grows for as long as it runs."
)
NOT_SEPARABLE = (
    "No boundary with these terms separates the points, so PLA never halts. "
    "Pocket keeps the best one seen; more terms may separate them."
)
ONE_NOT_SEPARABLE = (
    "At least one of the two-class problems is not separable with these terms, so PLA never halts "
    "there. Pocket keeps the best boundary seen; more terms may separate it."
)
PARTLY_SEPARABLE = (
    "Some of the points can be separated from the rest, so the error has no minimum, and ‖w‖ "
    "grows for as long as training runs. Add weight decay."
)
OSCILLATING = "The error is not falling: the steps overshoot. Lower η."
DIVERGED = "The weights grew without bound; these are the last usable ones. Lower η."


def fit_notes(run: Diagnosis, *, diagnose: bool, is_rounded: bool, was_misled: bool) -> list[Note]:
    """`is_rounded`: the units spoilt the weights. `was_misled`: they made the run halt early."""
    fits, base = run.model.fits, run.base
    stops, steps = {fit.stopped for fit in fits}, max(fit.steps for fit in fits)
    optimizer = base.optimizer if isinstance(base, Descent) else None

    rank, is_blurred = run.rank() if diagnose or not optimizer else (len(run.features.terms), False)
    is_rounded = is_rounded or (is_blurred and run.is_off_scale)
    if not is_rounded and stops <= {"closed_form", "converged"} and run.is_off_scale:
        is_rounded = run.scores_are_rounding()
    unfinished = stops & {"step_limit", "work_limit", "diverged"}
    # SGD stops when it moves little, which on tiny inputs it does from the start.
    unfinished |= stops & {"converged"} if optimizer == "sgd" else set()
    feels_scale = optimizer != "newton" or steps >= NEWTON_PATIENCE
    is_slowed = was_misled or bool(unfinished and feels_scale and run.is_off_scale)

    notes = [] if is_blurred else _rank_notes(rank, len(run.features.terms), bool(optimizer))
    notes += (separation := _separation_notes(run, diagnose, "step_limit" in stops))
    found = {note.code for note in separation}
    if "step_limit" in stops:
        # Plain SGD and pocket are meant to run until their steps are used up.
        is_plain_sgd = isinstance(base, Descent) and optimizer == "sgd" and not base.epoch_tolerance
        by_count = is_plain_sgd or (base.keeps_best and "separable" not in found)
        is_oscillating = run.oscillates()
        if is_oscillating:
            notes.append(Note("oscillating", OSCILLATING))
        if not by_count and "not_separable" not in found and (is_slowed or not is_oscillating):
            steps_help = not is_slowed and "partly_separable" not in found
            message = f"Training had not settled after {steps:,} steps."
            message += " Allow more, or change η." if steps_help else ""
            notes.append(Note("not_converged", message, {"steps": steps}))
    if "work_limit" in stops:
        message = (
            f"Training stopped after {run.model.steps:,} steps, at the server's limit on work."
        )
        notes.append(Note("work_limit", message, {"steps": run.model.steps}))
    if "diverged" in stops:
        notes.append(Note("diverged", DIVERGED))
    if is_rounded or is_blurred:
        notes.append(rounding_note(run.features, is_rounded))
    elif is_slowed:
        message = "The inputs are far from the range [−1, 1], which slows training. Turn scale on."
        notes.append(Note("unscaled_inputs", message))
    return notes + _unused_options(base)


def troubles(run: Diagnosis) -> list[Note]:
    """The notes that spoil a run's errors, and that a change of settings would cure."""
    notes = fit_notes(run, diagnose=False, is_rounded=False, was_misled=False)
    return [note for note in notes if note.code in TROUBLES]


def rounding_note(features: Features, scaling_helps: bool) -> Note:
    if scaling_helps and features.scaling is None:
        message = "In these units, rounding spoils the result. Turn scale on."
        return Note("unscaled_inputs", message, {"cause": "rounding"})
    message = (
        "On these points some terms are so alike that rounding decides part of the result. "
        "Lower the degree, or leave out a term."
    )
    return Note("nearly_dependent", message)


def _rank_notes(rank: int, terms: int, is_descent: bool) -> list[Note]:
    if rank == terms:
        return []
    message = (
        f"Only {rank} of the {terms} terms are independent on these points, so many weight "
        "vectors fit equally well."
    )
    message += "" if is_descent else " The pseudo-inverse gives the shortest."
    return [Note("rank_deficient", message, {"rank": rank, "terms": terms})]


def _separation_notes(run: Diagnosis, diagnose: bool, ran_on: bool) -> list[Note]:
    count, total = sum(fit.separates for fit in run.model.fits), len(run.model.fits)
    verdict = "yes" if count == total else "unknown"
    if diagnose and ran_on and isinstance(run.base, Perceptron):
        verdict = run.separable()
    if verdict == "yes":
        return [Note("separable", SEPARABLE)]
    if verdict == "no":
        return [Note("not_separable", ONE_NOT_SEPARABLE if total > 1 else NOT_SEPARABLE)]
    notes = []
    if count:
        message = (
            f"{count} of the {total} two-class problems are separable: their ‖w‖ keeps growing."
        )
        notes.append(Note("separable_subproblems", message, {"count": count, "total": total}))
    if diagnose and run.partly_separable():
        notes.append(Note("partly_separable", PARTLY_SEPARABLE))
    return notes


def _unused_options(base: Learner) -> list[Note]:
    if not isinstance(base, Descent):
        return []
    if base.optimizer == "sgd":
        option, is_given = "tolerance", base.tolerance != USUAL_TOLERANCE
    elif base.epoch_tolerance:
        option, is_given = "epoch_tolerance", True
    else:
        option, is_given = "order", base.order != "random"
    if not is_given:
        return []
    message = f"`{option}` has no effect with the optimizer {base.optimizer}. Leave it out."
    return [Note("unused_option", message, {"option": option, "optimizer": base.optimizer})]
