"""What is true of a finished run, whatever the inputs' units. `notes` puts it into words."""

from collections.abc import Callable, Iterator
from functools import cached_property

import numpy as np

from app.kernels import probes
from app.kernels.scans import extent_of
from app.training.fit import Fit, TrainedModel
from app.training.learners import Decomposition, Learner, base_of
from app.training.learners.descents import Descent
from app.work import cost
from app.work.budget import Budget
from linear_lab.analysis import separability
from linear_lab.analysis.slope import level_for, slope_without_units
from linear_lab.analysis.span import Span, may_hide_terms, span_at
from linear_lab.arrays import EPSILON, Floats
from linear_lab.course.multiclass import Problem
from linear_lab.model.features import Features
from linear_lab.model.hypothesis import Targets, signs_of

PLA_POINTS, PLA_TERMS = 1000, 30
DIAGNOSIS_SHARE = 1 / 10  # of the limit on work, which a diagnosis may add to it
LARGEST_HESSIAN = 1000  # rows
NEWTON_STEPS = 6


def _ran_on(fit: Fit) -> bool:
    return fit.stopped == "step_limit"


class Diagnosis:
    """Each question is answered when it is asked, and left open if that would cost too much."""

    def __init__(
        self, learner: Learner, model: TrainedModel, features: Features,
        X: Floats, Z: Floats, y: Targets, budget: Budget,
    ) -> None:  # fmt: skip
        self.learner, self.base, self.model = learner, base_of(learner), model
        self.features, self._X, self._Z, self._y, self._budget = features, X, Z, y, budget
        self._work_left = DIAGNOSIS_SHARE * budget.limits.max_work_seconds

    @cached_property
    def is_off_scale(self) -> bool:
        return self.features.scaling is None and extent_of(self._X).is_off_scale

    def rank(self) -> tuple[int, bool]:
        """The lowest rank among the problems, and whether rounding may have lowered it."""
        (points, terms), fits = self._Z.shape, self.model.fits
        if ranked := [(fit.rank, fit.is_blurred) for fit in fits if fit.rank is not None]:
            rank, is_blurred = min(ranked)
            is_short = self.features.monomials is None and rank < min(points, terms)
            return rank, is_blurred or (is_short and may_hide_terms(self.features, self._X))
        if not self._has_no_decay or any(fit.has_minimum for fit in fits):  # Its H was definite.
            return terms, False
        if not self._affords(cost.independence(points, terms)):
            return terms, False
        span = None if probes.clearly_independent(self._Z) else self._span(slice(None))
        return (terms, False) if span is None else (span.basis.shape[1], span.is_blurred)

    def scores_are_rounding(self) -> bool:
        """Whether the terms cancel so nearly that their sums have few digits left."""
        W = self.model.rule.weights
        largest = np.maximum(self._Z.max(axis=0), -self._Z.min(axis=0))
        sizes = np.abs(self.model.rule.scores(self._Z)).max(axis=1)
        return bool((EPSILON * (np.abs(W) @ largest) > 1e-6 * sizes).any())

    def separable(self) -> separability.Answer:
        """Whether the problems that PLA did not finish are all separable."""
        points, terms = self._Z.shape
        if points > PLA_POINTS or terms > PLA_TERMS:
            return "unknown"
        verdict: separability.Answer = "yes"
        for _, (rows, y) in self._problems(_ran_on):
            if not self._affords(cost.separability(len(y), terms)):
                return "unknown"
            answer = separability.separable_in(span_at(self.features, self._X[rows]), y)
            if answer == "no":
                return answer
            verdict = verdict if answer == "yes" else answer
        return verdict

    def partly_separable(self) -> bool:
        """Whether some problem's error has no minimum, though its points are not separable."""
        if not self._has_no_decay:
            return False
        for fit, (rows, y) in self._problems(lambda fit: not (fit.separates or fit.has_minimum)):
            # A short Newton step proves that a minimum exists. The first few may lead there.
            if any(reach < probes.NO_MINIMUM for reach in self._reaches(fit, rows, y)):
                continue
            others = max(1, len(np.atleast_2d(fit.weights)) - 1)
            work = 3 * cost.separability(len(y) * others, fit.weights.size)
            span = self._span(rows) if self._affords(work) else None
            if span and separability.partly_separable(span, y, many=fit.weights.ndim > 1):
                return True
        return False

    def halted_by_units(self) -> bool:
        """Whether a descent took its gradient for zero, only because of the inputs' units."""
        base = self.base
        if not (self._has_no_decay and isinstance(base, Descent)) or base.optimizer == "sgd":
            return False
        level = level_for(base.tolerance)
        suspects = self._problems(lambda fit: fit.stopped == "converged" and self.is_off_scale)
        for fit, (rows, y) in suspects:
            if next(self._reaches(fit, rows, y), np.inf) < level:
                continue
            if (span := self._span(rows)) is None:
                continue
            S = fit.weights @ self._Z[rows].T
            if span.is_blurred or slope_without_units(span.basis, S, y) > level:
                return True
        return False

    def oscillates(self) -> bool:
        base = self.base
        if not isinstance(base, Descent) or base.optimizer not in ("gd", "normalized-gd"):
            return False
        for fit, (rows, y) in self._problems(_ran_on):
            Z, penalty, normalized = (
                self._Z[rows],
                base.weight_decay / len(y),
                base.optimizer != "gd",
            )
            # A fixed rate below 2 / curvature always goes downhill, and this bounds the curvature.
            curvature = np.vdot(Z, Z) / len(y) * fit.weights.ndim / 4 + 2 * penalty
            if not normalized and base.rate * curvature < 2:
                continue
            work = probes.LOOK_AHEAD * cost.gradient(len(y), fit.weights.size, 1)
            rule = (penalty, float(base.rate), normalized)
            if self._affords(work) and probes.overshoots(Z, y, fit.weights.ravel(), *rule):
                return True
        return False

    @property
    def _has_no_decay(self) -> bool:
        return isinstance(self.base, Descent) and not self.base.weight_decay

    def _problems(self, is_wanted: Callable[[Fit], bool]) -> Iterator[tuple[Fit, Problem]]:
        """Each such fit with its rows, and their labels as its algorithm took them."""
        if not any(map(is_wanted, self.model.fits)):
            return iter(())
        if isinstance(self.learner, Decomposition):
            problems = self.learner.subproblems(self._y, self.model.rule.classes)
        else:
            many = self.learner.task == "multiclass"
            problems = iter([(slice(None), self._y.astype(float) if many else signs_of(self._y))])
        pairs = zip(self.model.fits, problems, strict=True)
        # Validation can take all the rows of one of OVO's pairs.
        return ((fit, problem) for fit, problem in pairs if is_wanted(fit) and len(problem[1]))

    def _reaches(self, fit: Fit, rows: slice | Targets, y: Floats) -> Iterator[float]:
        """For each of a few Newton steps from the fit, the most that it changes a score."""
        Z, w = self._Z[rows], fit.weights.flatten()
        work = cost.newton(len(Z), Z.shape[1], w.size // Z.shape[1]).least
        for _ in range(NEWTON_STEPS if w.size <= LARGEST_HESSIAN else 0):
            if not self._affords(work) or (reach := probes.newton_reach(Z, y, w)) == np.inf:
                return
            yield reach

    def _span(self, rows: slice | Targets) -> Span | None:
        X = self._X[rows]
        return (
            span_at(self.features, X) if self._affords(cost.span(self.features, len(X))) else None
        )

    def _affords(self, work: float) -> bool:
        if work > self._work_left:
            return False
        self._work_left -= work
        self._budget.spend(work)
        return True
