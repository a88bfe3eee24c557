"""Fitting a learner so that neither the result nor its notes come from the inputs' units."""

from app.training.centring import fit_centred
from app.training.diagnosis import Diagnosis
from app.training.fit import Recording, TrainedModel
from app.training.learners import Decomposition, Learner
from app.training.notes import fit_notes
from app.training.split import Split
from app.work.budget import Budget
from linear_lab.analysis.span import rounding_in
from linear_lab.arrays import Floats
from linear_lab.messages import Note
from linear_lab.model.features import Features


def fit_and_explain(
    learner: Learner, features: Features, split: Split, budget: Budget,
    *, classes: int, seed: int, frames: Recording, diagnose: bool,
) -> tuple[TrainedModel, Floats, list[Note]]:  # fmt: skip
    """The model, the Z that it was trained on, and the notes."""
    # This goes first, so that its own Z has gone before the next one is built.
    centred = fit_centred(learner, features, split.X, split.y, classes, budget)
    Z = split.training_rows(features)
    model = learner.fit(
        Z,
        split.y,
        budget,
        classes=classes,
        seed=seed,
        frames=frames,
        rounding=rounding_in(features),
    )
    model, is_rounded = centred.mend(model, Z) if centred else (model, False)
    run = Diagnosis(learner, model, features, split.X, Z, split.y, budget)
    if was_misled := run.halted_by_units():
        patient = _without_tolerance(learner)
        run.model = patient.fit(Z, split.y, budget, classes=classes, seed=seed, frames=frames)
    notes = fit_notes(run, diagnose=diagnose, is_rounded=is_rounded, was_misled=was_misled)
    return run.model, Z, notes


def _without_tolerance(learner: Learner) -> Learner:
    if isinstance(learner, Decomposition):
        return learner.model_copy(update={"base": _without_tolerance(learner.base)})
    return learner.model_copy(update={"tolerance": 0.0})
