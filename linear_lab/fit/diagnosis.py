"""What is true of a finished fit, whatever the inputs' units. `notes.py` puts it into words."""

from collections.abc import Iterator
from functools import cached_property
from typing import Literal

import numpy as np

from linear_lab.analysis import separability
from linear_lab.analysis.span import Span, may_hide_terms, span_at
from linear_lab.arrays import EPSILON, Floats, Ints, Labels
from linear_lab.course.weight_decay import decayed_hessian
from linear_lab.fit import Result, fit
from linear_lab.fit.engine import Engine, is_small
from linear_lab.fit.learners.descents import Descent, LeastSquares
from linear_lab.fit.loop import Run
from linear_lab.model.extent import without_units

# How a descent that used all its steps ended, from best to worst: at the minimum; above it, and
# still falling; above it, as its steps keep crossing it; or with steps so long that they do harm.
Ending = Literal["settled", "falling", "crossing", "overshooting"]
ENDINGS: tuple[Ending, ...] = ("settled", "falling", "crossing", "overshooting")

# Errors here are cross-entropies, or squared errors as shares of y's variance.
SETTLED = 1e-4  # so little above the minimum does not show in a printed error
# The least rise that counts as harm. Steps of fixed length always jitter, and SGD's do more so.
HARM = {"gd": 1e-6, "normalized-gd": 0.01, "sgd": 0.1, "newton": np.inf}
# A run is at the far side of its valley if the error rises this many steps further on. Steps of
# fixed length cannot shrink, so for them it is enough that the next one would cross.
AHEAD = {"gd": 0.01, "normalized-gd": 1.0}
EDGE = 1.5  # Past 1, η times the curvature takes a step across its valley, and past 2 up the side.
NEWTON = {"optimizer": "newton", "eta": None, "max_steps": 50, "tolerance": 1e-7, "init": "zero"}
PLA_POINTS, PLA_TERMS = 1000, 30


class Diagnosis:
    """A costly question is answered when it is asked, and is left open if the fit is too large."""

    def __init__(self, result: Result) -> None:
        self.result, self.solver = result, result.learner.solver
        if isinstance(self.solver, Descent) and result.stopped == "step_limit":
            self._measure_gaps(self.solver)

    def is_at_minimum(self) -> bool:
        """Whether every run is known to have reached one."""
        return all(
            run.has_minimum and run.stopped == "converged"
            if run.gap is None
            else run.gap <= SETTLED
            for run in self.result.runs
        )

    def rank(self, thorough: bool) -> tuple[int, bool]:
        """The lowest rank among the problems, and whether rounding may have lowered it."""
        result, (N, terms) = self.result, self.result.Z.shape
        if ranked := [(run.rank, run.is_blurred) for run in result.runs if run.rank is not None]:
            rank, is_blurred = min(ranked)
            is_short = result.features.monomials is None and rank < min(N, terms)
            X = result.points.X
            return rank, is_blurred or (is_short and may_hide_terms(result.features, X))
        if not (thorough and isinstance(self.solver, Descent)) or self.solver.weight_decay:
            return terms, False
        if any(run.has_minimum for run in self._best_runs) or not is_small(N, terms):
            return terms, False  # Newton's Hessian was definite.
        span = self._span(slice(None))
        return span.basis.shape[1], span.is_blurred

    def scores_are_rounding(self) -> bool:
        """Whether the terms cancel so nearly that their sums have few digits left."""
        Z, rule = self.result.Z, self.result.rule
        largest = np.maximum(Z.max(axis=0), -Z.min(axis=0))
        sizes = np.abs(rule.scores(Z)).max(axis=1)
        return bool((EPSILON * (np.abs(rule.weights) @ largest) > 1e-6 * sizes).any())

    def pla_would_halt(self) -> separability.Answer:
        """Whether the problems that PLA did not finish are all separable."""
        N, terms = self.result.Z.shape
        unfinished = [run.stopped == "step_limit" for run in self.result.runs]
        if N > PLA_POINTS or terms > PLA_TERMS or not is_small(N * sum(unfinished), terms):
            return "unknown"
        verdict: separability.Answer = "yes"
        for k, rows, y in self._problems():
            answer = separability.separable_in(self._span(rows), y) if unfinished[k] else "yes"
            if answer == "no":
                return answer
            verdict = verdict if answer == "yes" else answer
        return verdict

    def separable_count(self) -> int | None:
        """On how many problems the cross-entropy can fall to 0. None if that is left open."""
        runs = self.result.runs
        if not all(map(_knows_its_minimum, runs)) and self._best is None:
            return None
        return sum(a.separates or b.separates for a, b in zip(runs, self._best_runs, strict=True))

    def is_partly_separable(self) -> bool:
        """Whether some problem's error has no minimum, though its points are not separable."""
        if all(map(_knows_its_minimum, self._best_runs)) or self._best is None:
            return False
        for k, rows, y in self._problems():
            run = self._best_runs[k]
            is_many = run.weights.ndim > 1
            margins = len(y) * (len(run.weights) - 1 if is_many else 1)
            if _knows_its_minimum(run) or not is_small(3 * margins, run.weights.size):
                continue
            if separability.partly_separable(self._span(rows), y, many=is_many):
                return True
        return False

    def ending(self) -> Ending:
        """The worst ending of a descent's runs. One that separates its points can never settle."""
        runs = self.result.runs
        is_open = [run.stopped == "step_limit" and not run.separates for run in runs]
        problems = self._problems() if any(is_open) else ()
        endings = (self._ending(k, rows, y) for k, rows, y in problems if is_open[k])
        return max(endings, key=ENDINGS.index, default="settled")

    def _ending(self, k: int, rows: slice | Ints, y: Labels) -> Ending:
        descent, run, Z = self.solver, self.result.runs[k], self.result.Z[rows]
        assert isinstance(descent, Descent)
        unit, harm = _unit(descent, y), HARM[descent.optimizer]

        def error(w: Floats, Z: Floats = Z) -> float:
            return self.result.engine.error(descent, Z, y, w) / unit

        if (gap := run.gap) is None:
            best = self._best
            gap = error(run.weights) - (error(best.runs[k].weights, best.Z[rows]) if best else 0)
        if gap <= SETTLED:
            return "settled"
        if gap <= harm and descent.optimizer == "sgd":
            return "falling"
        assert run.start is not None
        assert run.tail is not None
        last = error(run.weights)
        rise, tail = last - error(run.start), run.tail[-(run.steps // 2 + 2) :]
        moves = np.diff(tail, axis=0)
        # On a convex error, a step that went uphill is followed by one that turns back.
        if run.is_scaled or (np.sum(moves[1:] * moves[:-1], axis=1) < 0).any():
            tail = tail.reshape(-1, *run.weights.shape)
            errors = [error(w) for w in tail[:: 1 if self._is_small else len(tail) // 4 + 1]]
            if len(errors) > 1 and (most := np.diff(errors).max()) > -1e-12:
                # A run that hops across a valley may keep its height, but the middle is lower.
                rise = max(rise, most, last - error(tail[-2:].mean(axis=0)))
        if rise > harm:
            return "overshooting"
        if len(moves) and descent.optimizer in AHEAD:
            ahead = run.weights + AHEAD[descent.optimizer] * moves[-1].reshape(run.weights.shape)
            if error(ahead) > last:
                return "crossing"
        # A run on the edge is calm between its bursts, so the error alone does not give it away.
        is_plain = descent.optimizer == "gd" and descent.eta and not self.result.is_off_scale
        if is_plain and self._best:
            ends = run.weights, self._best.runs[k].weights
            if descent.rate * max(_curvature(descent, Z, y, w) for w in ends) > EDGE:
                return "crossing"
        return "crossing" if rise > gap / 4 else "falling"

    def _measure_gaps(self, descent: Descent) -> None:
        """A run whose gap the engine can give needs no second fit."""
        result = self.result
        if result.is_off_scale or not self._is_small:
            return
        for k, rows, y in self._problems():
            if (run := result.runs[k]).stopped == "step_limit" and not run.separates:
                engine = self._engine(len(y), run.weights.size)
                if (gap := engine.gap(descent, result.Z[rows], y, run.weights)) is not None:
                    run.gap, run.has_minimum = gap / _unit(descent, y), True

    @cached_property
    def _best(self) -> Result | None:
        """The same error, minimised by a method that no learning rate can spoil."""
        result, descent = self.result, self.solver
        assert isinstance(descent, Descent)
        has_halted = result.stopped in ("converged", "separable")
        if descent.optimizer == "newton" and has_halted and descent.tolerance <= 1e-7:
            return result
        if not self._is_small:
            return None
        options = {"optimizer": "exact"} if isinstance(descent, LeastSquares) else NEWTON
        features = result.features
        if result.is_off_scale and not descent.weight_decay:
            features = without_units(features, result.points.X)
        Z = result.Z if features is result.features else None
        engine = self._engine(len(result.Z) * len(result.runs), result.runs[0].weights.size)
        learner = result.learner.with_options(**options)
        return fit(learner, result.points, features, Z=Z, engine=engine)

    @property
    def _is_small(self) -> bool:
        runs = self.result.runs
        return is_small(len(self.result.Z) * len(runs), runs[0].weights.size)

    @property
    def _best_runs(self) -> list[Run]:
        """The runs that know most about each problem's minimum."""
        runs = self.result.runs
        return runs if all(map(_knows_its_minimum, runs)) else (self._best or self.result).runs

    def _problems(self) -> Iterator[tuple[int, slice | Ints, Labels]]:
        points = self.result.points
        for k, (rows, y) in enumerate(self.result.learner.problems(points.y, points.classes)):
            yield k, rows, y

    def _span(self, rows: slice | Ints) -> Span:
        X, features = self.result.points.X[rows], self.result.features
        self._engine(len(X), len(features.terms))
        return span_at(features, X)

    def _engine(self, points: int, weights: int) -> Engine:
        return self.result.engine.for_checks(points, weights)


def _curvature(descent: Descent, Z: Floats, y: Labels, w: Floats) -> float:
    hessian = decayed_hessian(descent.objective.hessian, descent.weight_decay)
    return float(np.linalg.eigvalsh(hessian(Z, y, w))[-1])


def _unit(descent: Descent, y: Labels) -> float:
    return float(np.var(y) or np.mean(y**2) or 1) if descent.error == "squared" else 1.0


def _knows_its_minimum(run: Run) -> bool:
    """Whether it is known to have one, or known to have none. A run without steps needs none."""
    return run.has_minimum or run.separates or run.start is None
