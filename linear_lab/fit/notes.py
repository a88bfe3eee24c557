"""What a teacher would point out about a fit. The page words these, and an estimator warns."""

import numpy as np

from linear_lab.fit import Result
from linear_lab.fit.diagnosis import Diagnosis
from linear_lab.fit.learners.base import Stepwise
from linear_lab.fit.learners.descents import Descent
from linear_lab.fit.learners.perceptrons import Perceptron
from linear_lab.messages import Note
from linear_lab.model.features import Features

# Units do not slow Newton. If it takes this many steps, their rounding keeps ‖∇E‖ up.
NEWTON_PATIENCE = 50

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
OSCILLATING = "The steps overshoot, and make the error rise. Lower η."
DIVERGED = "The weights grew without bound; these are the last usable ones. Lower η."
UNSCALED = "The inputs are far from the range [−1, 1], which slows training. Turn scale on."
CROSSING = " Its steps are long enough to cross the minimum: lower η, and allow more steps."
SCALE_TOO = " Steps at an η of your own are not scaled, so turn scale on too."
ADVICE = {
    "more_steps": " Allow more steps.",
    "lower_rate": CROSSING,
    "lower_scaled_rate": CROSSING + SCALE_TOO,
    "pocket": " It never will unless the points are separable. Pocket keeps the best w seen.",
    None: "",
}


@np.errstate(all="ignore")
def notes_on(result: Result, *, thorough: bool = True) -> list[Note]:
    """Unless `thorough`, it does not look for separability or a descent's dependent terms."""
    diagnosis, solver, runs = Diagnosis(result), result.learner.solver, result.runs
    if solver.takes_steps and not diagnosis.is_at_minimum():
        of_steps, is_slowed = _on_steps(diagnosis, thorough)
    else:
        of_steps, is_slowed = [], False
    (rank, is_blurred), terms = diagnosis.rank(thorough), len(result.features.terms)
    is_final = result.stopped in ("closed_form", "converged") or result.is_scaled
    is_rounded = any(run.is_spoilt for run in runs) or (
        result.is_off_scale and (is_blurred or (is_final and diagnosis.scores_are_rounding()))
    )

    notes = of_steps
    if rank < terms and not is_blurred:
        message = (
            f"Only {rank} of the {terms} terms are independent on these points, so many weight "
            "vectors fit equally well."
        )
        message += "" if solver.takes_steps else " The pseudo-inverse gives the shortest."
        notes.insert(0, Note("rank_deficient", message, {"rank": rank, "terms": terms}))
    if is_rounded or is_blurred:
        notes.append(rounding_note(result.features, is_rounded))
    elif is_slowed:
        notes.append(Note("unscaled_inputs", UNSCALED))
    return notes + _unused_option(solver)


def rounding_note(features: Features, scaling_helps: bool) -> Note:
    if scaling_helps and features.scaling is None:
        message = "In these units, rounding spoils the result. Turn scale on."
        return Note("unscaled_inputs", message, {"cause": "rounding"})
    message = (
        "On these points some terms are so alike that rounding decides part of the result. "
        "Lower the degree, or leave out a term."
    )
    return Note("nearly_dependent", message)


def _on_steps(diagnosis: Diagnosis, thorough: bool) -> tuple[list[Note], bool]:
    """The notes, and whether the inputs' units are what kept the run from finishing."""
    result, solver = diagnosis.result, diagnosis.solver
    stops, steps = {run.stopped for run in result.runs}, max(run.steps for run in result.runs)
    feels_units = result.is_off_scale and not result.is_scaled
    is_short = is_unsettled = "step_limit" in stops
    notes, advice = [], "more_steps"

    if isinstance(solver, Descent):
        if solver.may_lack_minimum and (thorough or is_short or "separable" in stops):
            notes += _on_minimum(diagnosis, thorough)
        ending = diagnosis.ending()
        needs_scale = result.is_scaled and result.features.scaling is None
        if ending == "overshooting":
            params = {"advice": "scale_too"} if needs_scale else {}
            notes.append(Note("oscillating", OSCILLATING + SCALE_TOO * needs_scale, params))
        # Plain SGD is meant to run until its steps are used up.
        by_count = solver.optimizer == "sgd" and not solver.epoch_tolerance
        # With no minimum, no number of steps settles it.
        is_endless = any(note.code == "partly_separable" for note in notes)
        is_unsettled = ending in ("falling", "crossing") and not (by_count or is_endless)
        if ending == "crossing":
            advice = "lower_scaled_rate" if needs_scale else "lower_rate"
        # SGD stops when it moves little, which on tiny inputs it does from the start.
        is_short = ending != "settled" or (solver.optimizer == "sgd" and "converged" in stops)
        feels_units &= solver.optimizer != "newton" or steps >= NEWTON_PATIENCE
    elif isinstance(solver, Perceptron) and is_short:
        halts = diagnosis.pla_would_halt() if thorough else "unknown"
        if halts == "yes":
            notes.append(Note("separable", SEPARABLE))
        elif halts == "no":
            message = ONE_NOT_SEPARABLE if len(result.runs) > 1 else NOT_SEPARABLE
            notes.append(Note("not_separable", message))
        is_unsettled = halts == "yes" or (halts == "unknown" and not solver.keeps_best)
        advice = "pocket" if halts == "unknown" else advice

    is_slowed = feels_units and (is_short or bool(stops & {"work_limit", "diverged"}))
    if is_unsettled:
        notes.append(_unsettled(steps, None if is_slowed else advice))
    if "work_limit" in stops:
        message = f"Training stopped after {result.steps:,} steps, at the server's limit on work."
        notes.append(Note("work_limit", message, {"steps": result.steps}))
    if "diverged" in stops:
        notes.append(Note("diverged", DIVERGED))
    return notes, is_slowed


def _unsettled(steps: int, advice: str | None) -> Note:
    message = f"Training had not settled by step {steps:,}.{ADVICE[advice]}"
    return Note("not_converged", message, {"steps": steps, "advice": advice})


def _on_minimum(diagnosis: Diagnosis, thorough: bool) -> list[Note]:
    count, total = diagnosis.separable_count(), len(diagnosis.result.runs)
    if count == total:
        return [Note("separable", SEPARABLE)]
    notes = []
    if count:
        message = (
            f"{count} of the {total} two-class problems are separable: their ‖w‖ keeps growing."
        )
        notes.append(Note("separable_subproblems", message, {"count": count, "total": total}))
    if thorough and diagnosis.is_partly_separable():
        notes.append(Note("partly_separable", PARTLY_SEPARABLE))
    return notes


def _unused_option(solver: Stepwise) -> list[Note]:
    if not isinstance(solver, Descent):
        return []
    unused = ["tolerance"] if solver.optimizer == "sgd" else ["epoch_tolerance", "order"]
    unused += [] if solver.takes_steps else ["eta", "max_steps", "init", "tolerance"]
    optimizer = solver.optimizer
    for option in filter(solver.model_fields_set.__contains__, unused):
        if getattr(solver, option) != type(solver).model_fields[option].default:
            message = f"`{option}` has no effect with the optimizer {optimizer}. Leave it out."
            return [Note("unused_option", message, {"option": option, "optimizer": optimizer})]
    return []
