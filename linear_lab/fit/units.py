"""Keeping the inputs' units out of a result. Weights always come back in the user's units."""

from dataclasses import replace

import numpy as np

from linear_lab.analysis.span import rounding_in, span_at
from linear_lab.arrays import Floats
from linear_lab.course.units import column_scaling, input_scaling
from linear_lab.fit.engine import Engine, is_small
from linear_lab.fit.learners.base import Context, Learner
from linear_lab.fit.learners.descents import Descent
from linear_lab.fit.loop import Run
from linear_lab.fit.result import Points
from linear_lab.model.extent import Extent
from linear_lab.model.features import Features

__all__ = ["descend_scaled", "halted_early", "needs_centring", "rounding_in", "solve_centred"]

DIGITS_TO_SPARE = 2
SAME_FIT = 1e-7  # of the scores' size
LEVEL = 1e-5  # A slope this small, free of units, leaves nothing to gain.


def _scaled(points: Points, features: Features, engine: Engine) -> tuple[Floats, Floats]:
    """Z on scaled inputs, and the A for which that is Φ(X) A."""
    if features.monomials is None:
        Z = points.transformed(features, engine)
        A = column_scaling(Z)
        return Z @ A, A
    X, degree = points.X, features.monomials.degree
    # Multiplying Φ(X) by A would keep the rounding that the units have already caused.
    Z = points.transformed(features.scaled_to(X), engine)
    if degree == 1:
        return Z, column_scaling(features(np.array([X.min(axis=0), X.max(axis=0)])))
    return Z, input_scaling(X, features.monomials.powers)


def descend_scaled(
    learner: Learner, points: Points, features: Features, context: Context, start: Floats | None
) -> list[Run]:
    """Where nobody chose η, a descent takes the steps that it would take on scaled inputs."""
    Z, A = _scaled(points, features, context.engine)
    if not (np.isfinite(A).all() and A.diagonal().all()):  # The terms overflow, or vanish.
        return learner.fit(points.transformed(features, context.engine), points.y, context, start)
    return learner.fit(Z, points.y, context._replace(scaling=A), start)


def needs_centring(learner: Learner, features: Features, extent: Extent) -> bool:
    """The powers of an input far from 0, such as a year, are so alike that rounding decides."""
    if features.monomials is None or features.scaling or not learner.solver.is_plain_least_squares:
        return False
    return extent.digits_lost(features.monomials.degree) >= DIGITS_TO_SPARE


def solve_centred(
    learner: Learner, points: Points, features: Features, context: Context
) -> list[Run]:
    """Least squares on scaled inputs, or whatever comes nearest to it in the user's units."""
    assert features.monomials is not None
    engine, degree, terms = context.engine, features.monomials.degree, len(features.terms)

    def scores(Z: Floats, runs: list[Run]) -> Floats:
        return engine.rule_type("sign", np.array([run.weights for run in runs])).scores(Z)

    def misses(runs: list[Run]) -> Floats:
        sizes = np.linalg.norm(best, axis=1)
        shares = np.linalg.norm(scores(Z, runs) - best, axis=1) / np.where(sizes > 0, sizes, 1)
        return np.asarray(np.nan_to_num(shares, nan=np.inf))

    Z, A = _scaled(points, features, engine)
    rounding = rounding_in(features.scaled_to(points.X))
    centred = learner.fit(Z, points.y, context._replace(rounding=rounding))
    best = scores(Z, centred)
    del Z  # It may be large, and another follows.
    Z = points.transformed(features, engine)
    centred = [replace(run, weights=A @ run.weights) for run in centred]
    plain = learner.fit(Z, points.y, context)
    rivals = [centred, plain]
    if misses(centred).max() > SAME_FIT and degree > 1 and is_small(len(Z), terms):
        lower = solve_centred(learner, points, features.up_to(degree - 1), context)
        rivals.append([Run(np.pad(run.weights, (0, terms - len(run.weights)))) for run in lower])

    runs = []
    for k, missed in enumerate(np.transpose([misses(each) for each in rivals])):
        # Below full rank, only the plain fit is the shortest w in the user's units.
        is_short = centred[k].rank == plain[k].rank != terms
        w = rivals[1 if is_short else missed.clip(SAME_FIT).argmin()][k].weights
        is_spoilt = not is_short and missed.min() > SAME_FIT
        runs.append(replace(centred[k], weights=w, is_spoilt=bool(is_spoilt)))
    return runs


def halted_early(
    learner: Learner, points: Points, features: Features,
    runs: list[Run], is_off_scale: bool, engine: Engine,
) -> bool:  # fmt: skip
    """Whether a descent took its gradient for zero only because the inputs, or y, are tiny."""
    descent, N = learner.solver, len(points.y)
    if not isinstance(descent, Descent) or all(run.stopped != "converged" for run in runs):
        return False
    if descent.optimizer == "sgd" or descent.weight_decay or not descent.tolerance:
        return False
    size = 1.0 if points.classes else min(1.0, float(np.abs(points.y).max()))
    feels_units = is_off_scale and not runs[0].is_scaled
    if not ((feels_units or size < 0.05) and is_small(N, len(features.terms))):
        return False
    for run, (rows, y) in zip(runs, learner.problems(points.y, points.classes), strict=True):
        if run.stopped != "converged" or run.has_minimum:
            continue
        engine.for_checks(len(y), len(features.terms))
        span = span_at(features, points.X[rows])
        U = span.basis * np.sqrt(len(y))  # the terms, made uncorrelated and of size 1
        v = run.weights @ features(points.X[rows]).T @ U / len(y)
        slope = np.linalg.norm(descent.objective.gradient(U, y, v))
        if span.is_blurred or slope > size * max(LEVEL, 30 * descent.tolerance):
            return True
    return False
