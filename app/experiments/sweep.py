"""Model selection: train each candidate, validate it, and pick one by its E_val."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from pydantic import Field

from app.experiments.problem import (
    LOWER,
    AssessedModel,
    GivenPoints,
    Problem,
    main_measure,
    solving_work,
    whole_runs,
)
from app.experiments.summary import Errors, Progress, as_lists, by_measure, progress
from app.schema import Answer
from app.training.diagnosis import Diagnosis
from app.training.hypothesis import HypothesisSpec
from app.training.learners import Learner
from app.training.learners.closed_form import LeastSquares
from app.training.notes import troubles
from app.training.validation import Validation
from app.work import cost, memory
from app.work.budget import Budget
from linear_lab.arrays import Floats, Ints
from linear_lab.messages import Note
from linear_lab.model.features import Features
from linear_lab.model.hypothesis import Hypothesis
from linear_lab.model.terms import Postfix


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
    measure: str = Field(description="The error by which a candidate is picked.")
    hypotheses: list[HypothesisSpec]
    postfix: list[Postfix] = Field(description="Of the last hypothesis. The others use its start.")
    refit: Refit


@dataclass(frozen=True)
class Candidate:
    """Its `features` are the first terms of the sweep's. The sweep sets their scaling."""

    learner: Learner
    features: Features


@dataclass(frozen=True)
class _Trained:
    features: Features
    result: AssessedModel
    e_val: Errors  # empty if it was trained on all the rows
    was_rounded: bool  # whether it kept the fit of the candidate before


@dataclass(frozen=True)
class Step:
    """`reported` is `on_all` with folds, and otherwise the fit that was validated."""

    on_all: _Trained
    reported: _Trained
    e_val: Errors
    was_cut: bool
    notes: list[Note]


class Sweep:
    """`features` holds every candidate's terms. If it is scaled, each part is scaled afresh from
    its own training rows, unless the parts are to `share_scaling`."""

    def __init__(
        self, points: GivenPoints, features: Features, validation: Validation, budget: Budget,
        *, candidates: int, share_scaling: bool = False,
    ) -> None:  # fmt: skip
        self._points, self._validation, self._budget = points, validation, budget
        self._split, self._scaling = points.split, features.scaling
        self._rescales = features.scaling is not None and not share_scaling
        terms = len(features.terms)
        rescaled = memory.experiment(points.split.size, terms, 0) if self._rescales else 0
        hypotheses = memory.results(candidates * points.rows_of_weights * terms)
        self._whole = points.problem(features, budget, rescaled + hypotheses)

    def run(self, candidates: Iterable[Candidate], *, warm_start: bool = False) -> list[Step]:
        """A step for each candidate, for as long as the budget lasts."""
        return list(whole_runs(self._steps(candidates, warm_start)))

    def best(self, steps: list[Step]) -> list[int]:
        """The positions of the steps with the least E_val."""
        errors = np.array([step.e_val[self._measure] for step in steps])
        # Errors this close count as equal. Otherwise rounding noise would make the choice.
        rounding = 1e-9 * errors.min() + 1e-24 * np.mean(self._points.y**2)
        return np.flatnonzero(~(errors > errors.min() + rounding)).tolist()

    def answer(
        self, steps: list[Step], picked: int, asked: int, notes: list[Note]
    ) -> dict[str, Any]:
        """The fields of `SweepAnswer`."""
        refit, rows = steps[picked].on_all, self._validation.rows
        of_runs = {note.code: note for step in steps for note in step.notes}
        said = {note.code for note in notes}
        if "decay_overshoots" in said:  # It is the cause of these two.
            said |= {"oscillating", "diverged"}
        notes = notes + [note for code, note in of_runs.items() if code not in said]
        return progress(len(steps), asked, steps[0].was_cut, notes, self._budget) | {
            "e_in": as_lists(by_measure([step.reported.result.e_in for step in steps])),
            "e_val": as_lists(by_measure([step.e_val for step in steps])),
            "e_out": as_lists(by_measure([step.reported.result.e_out for step in steps])),
            "folds": len(self._validation.parts),
            "validation_rows": None if rows is None else rows.tolist(),
            "measure": self._measure,
            "hypotheses": [self._hypothesis(step.reported) for step in steps],
            "postfix": steps[-1].on_all.features.postfix,
            "refit": {
                "hypothesis": self._hypothesis(refit),
                "e_in": refit.result.e_in,
                "e_out": refit.result.e_out or None,
            },
        }

    @property
    def _measure(self) -> str:
        return main_measure(self._whole.learner)

    def _hypothesis(self, trained: _Trained) -> HypothesisSpec:
        hypothesis = Hypothesis(trained.features, trained.result.fitted.rule)
        return HypothesisSpec.of(hypothesis, self._points.classes)

    def _steps(self, candidates: Iterable[Candidate], warm_start: bool) -> Iterator[Step]:
        budget, parts = self._budget, [None, *self._validation.parts]
        # The last candidate's fits: on all rows, then without each part.
        before: list[_Trained] = []
        for candidate in candidates:
            preparing, solving = self._work(candidate)
            if before and preparing + solving > budget.left:
                return
            budget.require(preparing + solving, LOWER)
            budget.spend(preparing)

            features = replace(candidate.features, scaling=self._scaling)
            whole = self._whole.on_terms(np.arange(len(features.terms)))
            whole = replace(whole, learner=candidate.learner)
            fits = [
                self._train(features, whole, rows, before[k].result if before else None, warm_start)
                for k, rows in enumerate(parts)
            ]
            e_val = self._validation.pooled([fit.e_val for fit in fits[1:]])
            was_cut = any(fit.result.was_cut for fit in fits)
            before, reported = fits, fits[0 if self._validation.has_folds else 1]
            on_all = fits[0].result.fitted, features, self._split.X, whole.Z, whole.y
            notes = troubles(Diagnosis(candidate.learner, *on_all, budget))
            yield Step(fits[0], reported, e_val, was_cut, notes)

    def _train(
        self, features: Features, problem: Problem, rows: Ints | None,
        earlier: AssessedModel | None, warm_start: bool,
    ) -> _Trained:  # fmt: skip
        """Train without `rows`, and validate on them. `earlier` is the last candidate's fit."""
        is_fold, split, held = rows is not None and self._validation.has_folds, self._split, None
        if rows is not None:
            if self._rescales:
                features = features.scaled_to(np.delete(split.X, rows, axis=0))
                Z_test = problem.Z_test if is_fold else split.test_rows(features)
                problem = replace(problem, Z=split.training_rows(features), Z_test=Z_test)
            held = problem.validating_on(rows)
            # Only a fit that is reported needs its E_out.
            problem = (
                held if is_fold else replace(held, Z_test=problem.Z_test, y_test=problem.y_test)
            )

        terms = len(features.terms)
        start = _padded(earlier, terms) if earlier and warm_start else None
        result, was_rounded = problem.solve(self._budget, start), False
        if earlier and not is_fold and _lost_to_rounding(problem, earlier, result):
            rule = replace(result.fitted.rule, weights=_padded(earlier, terms))
            result, was_rounded = problem.assess(replace(result.fitted, rule=rule)), True
        validated = held.assess(result.fitted) if held and not is_fold else result
        return _Trained(features, result, validated.e_out if held else {}, was_rounded)

    def _work(self, candidate: Candidate) -> tuple[float, float]:
        """The work of making a candidate's problems, and the least work of solving them."""
        learner, classes, parts = candidate.learner, self._whole.classes, self._validation.parts
        N, tests, terms = len(self._whole.y), len(self._whole.y_test), len(candidate.features.terms)
        tests_again = 0 if self._validation.has_folds else tests
        preparing = cost.copying_folds(len(parts), N, terms, learner.rows(classes))
        if self._rescales:
            copying = cost.copying_folds(1, N, candidate.features.inputs, 0)
            preparing += len(parts) * (
                copying + cost.transform(candidate.features, N + tests_again)
            )
        if not self._validation.has_folds:
            preparing += cost.assessing(N, terms, learner.rows(classes))
        solving = solving_work(learner, classes, N, tests, terms)
        solving += len(parts) * solving_work(learner, classes, N, tests_again, terms)
        return preparing, solving


def _padded(result: AssessedModel, terms: int) -> Floats:
    """The same hypothesis on more terms: the new ones get weight 0."""
    weights = result.fitted.rule.weights
    return np.pad(weights, ((0, 0), (0, terms - weights.shape[1])))


def _lost_to_rounding(problem: Problem, before: AssessedModel, now: AssessedModel) -> bool:
    """With more terms to use, only rounding can make plain least squares fit worse."""
    is_plain = isinstance(problem.learner, LeastSquares) and not problem.learner.weight_decay
    if not is_plain or before.fitted.rule.weights.shape[1] == problem.Z.shape[1]:
        return False
    size = 1.0 if problem.classes else float(np.mean(problem.y**2))
    return now.e_in["squared"] > before.e_in["squared"] * (1 + 1e-12) + 1e-18 * size
