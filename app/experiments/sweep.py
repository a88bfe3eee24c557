"""Model selection: train each candidate, validate it, and pick one by its E_val."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from pydantic import Field

from app.experiments.common import fit_in_experiment, main_measure
from app.experiments.summary import Errors, Progress, by_measure, progress
from app.schema import Answer
from app.training.hypothesis import HypothesisSpec
from app.training.split import Split
from app.work import cost
from app.work.meter import FEWER, Meter
from linear_lab.arrays import Floats, Ints
from linear_lab.fit import Result
from linear_lab.fit.learners.base import Learner
from linear_lab.fit.notes import notes_on
from linear_lab.fit.validation import pooled
from linear_lab.messages import Note
from linear_lab.model.features import Features
from linear_lab.model.hypothesis import Hypothesis
from linear_lab.model.terms import Postfix

# The notes that spoil a candidate's errors, and that a change of settings would cure.
TROUBLES = ("oscillating", "diverged", "unscaled_inputs", "unused_option")


class Refit(Answer):
    """The chosen candidate, trained on all the rows."""

    hypothesis: HypothesisSpec
    e_in: Errors
    e_out: Errors | None


class SweepAnswer(Progress):
    """With folds, `hypotheses` are trained on all the rows. Otherwise they are those validated."""

    e_in: dict[str, list[float]]
    e_val: dict[str, list[float]]
    e_out: dict[str, list[float]] | None
    folds: int = Field(description="1 for `first` and `share`.")
    validation_rows: list[int] | None = Field(description="For `first` and `share`.")
    measure: str = Field(description="The error that picks. Those within 1e-9 of their size tie.")
    hypotheses: list[HypothesisSpec]
    postfix: list[Postfix] = Field(description="Of the last hypothesis. The others use its start.")
    refit: Refit


class Candidate(NamedTuple):
    learner: Learner
    phi: Features


class Scored(NamedTuple):
    """A candidate, trained on all the rows or without one part."""

    hypothesis: Hypothesis
    e_in: Errors
    e_val: Errors
    e_out: Errors
    was_rounded: bool  # whether it kept the weights of the candidate before
    notes: list[Note]


class Step(NamedTuple):
    on_all: Scored
    reported: Scored  # `on_all` with folds, and otherwise the one that was validated
    e_val: Errors


class Sweep:
    def __init__(
        self, candidates: Sequence[Candidate], split: Split, seed: int, meter: Meter,
        *, warm_start: bool = False,
    ) -> None:  # fmt: skip
        """Runs the candidates, each on no fewer terms than the last, while the budget lasts."""
        self._split, self._seed, self._meter, self._warm_start = split, seed, meter, warm_start
        (learner, phi), K = candidates[-1], len(split.classes)
        hypotheses = 48 * len(candidates) * learner.rows(K) * len(phi.terms)
        meter.budget.require_memory(
            cost.fitting_memory(learner, phi, split.size, K) + hypotheses, FEWER
        )
        self._asked, self._measure = len(candidates), main_measure(learner)
        self._before: Sequence[Scored | None] = [None] * (1 + len(split.parts))
        self.steps = list(meter.for_each(candidates, self._step, self._least_work))

    def best(self) -> list[int]:
        """The positions of the steps with the least E_val."""
        errors = np.array([step.e_val[self._measure] for step in self.steps])
        # Errors this close count as equal. Otherwise rounding noise would make the choice.
        rounding = 1e-9 * errors.min() + 1e-24 * np.mean(self._split.whole.y**2)
        return np.flatnonzero(~(errors > errors.min() + rounding)).tolist()

    def answer(self, picked: int, notes: list[Note]) -> dict[str, Any]:
        """The fields of `SweepAnswer`."""
        steps, split = self.steps, self._split
        refit, validation = steps[picked].on_all, split.validation
        of_runs = {note.code: note for step in steps for note in step.on_all.notes}
        said = {note.code for note in notes}
        if "decay_overshoots" in said:  # It is the cause of these two.
            said |= {"oscillating", "diverged"}
        notes = split.notes + notes + [note for code, note in of_runs.items() if code not in said]
        return progress(len(steps), self._asked, notes, self._meter) | {
            "e_in": by_measure([step.reported.e_in for step in steps]),
            "e_val": by_measure([step.e_val for step in steps]),
            "e_out": by_measure([step.reported.e_out for step in steps]),
            "folds": len(split.parts),
            "validation_rows": validation and validation.numbers.tolist(),
            "measure": self._measure,
            "hypotheses": [HypothesisSpec.of(s.reported.hypothesis, split.classes) for s in steps],
            "postfix": steps[-1].on_all.hypothesis.features.postfix,
            "refit": {
                "hypothesis": HypothesisSpec.of(refit.hypothesis, split.classes),
                "e_in": refit.e_in,
                "e_out": refit.e_out or None,
            },
        }

    def _least_work(self, candidate: Candidate) -> float:
        (learner, phi), split, N = candidate, self._split, len(self._split.whole.y)
        each = cost.transform(phi, N) + cost.fitting(learner, N, len(phi.terms), len(split.classes))
        return (1 + len(split.parts)) * each + cost.transform(phi, split.size)

    def _step(self, candidate: Candidate) -> Step:
        parts = self._split.parts
        pairs = zip([None, *parts], self._before, strict=True)
        self._before = fits = [self._train(candidate, rows, before) for rows, before in pairs]
        e_val = pooled(parts, [each.e_val for each in fits[1:]])
        return Step(fits[0], fits[0 if self._split.folds else 1], e_val)

    def _train(self, candidate: Candidate, rows: Ints | None, before: Scored | None) -> Scored:
        """Train without `rows`, and validate on them. `before` is the last candidate's."""
        (learner, phi), split = candidate, self._split
        points = split.whole if rows is None else split.whole.without(rows)
        start = _padded(before, phi) if before and self._warm_start else None
        is_reported = rows is None or not split.folds
        tested = (split.size if is_reported else len(split.whole.y)) - len(points.y)
        self._meter.budget.spend(cost.transform(phi, len(points.y)))  # Copying rows takes as long.
        given = learner, points, phi, self._seed, self._meter
        result = fit_in_experiment(*given, tested=tested, start=start)
        notes = notes_on(result, thorough=False) if rows is None else []
        e_in = result.e_in()
        was_rounded = bool(before and is_reported and _lost_to_rounding(result, e_in, before))
        if before and was_rounded:
            result = result._replace(rule=replace(result.rule, weights=_padded(before, phi)))
            e_in = result.e_in()
        e_val = result.errors_on(None if rows is None else split.whole.only(rows))
        e_out = result.errors_on(split.test if is_reported else None)
        troubles = [note for note in notes if note.code in TROUBLES]
        return Scored(result.hypothesis, e_in, e_val, e_out, was_rounded, troubles)


def _padded(scored: Scored, phi: Features) -> Floats:
    """The same hypothesis on more terms: the new ones get weight 0."""
    weights = scored.hypothesis.rule.weights
    return np.pad(weights, ((0, 0), (0, len(phi.terms) - weights.shape[1])))


def _lost_to_rounding(result: Result, e_in: Errors, before: Scored) -> bool:
    """With more terms to use, only rounding can make plain least squares fit worse."""
    has_more = len(result.features.terms) > len(before.hypothesis.features.terms)
    if not (has_more and result.learner.solver.is_plain_least_squares and "squared" in e_in):
        return False
    size = 1.0 if result.points.classes else float(np.mean(result.points.y**2))
    return e_in["squared"] > before.e_in["squared"] * (1 + 1e-12) + 1e-18 * size
