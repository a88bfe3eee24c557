"""Least squares on Φ_Q of inputs that lie far from 0, such as years.

Their powers are nearly parallel, so rounding would decide the fit. The same fit is found on
centred inputs, and then written in the user's own units.
"""

from dataclasses import dataclass, replace

import numpy as np

from app.kernels.scans import extent_of
from app.training.fit import TrainedModel
from app.training.learners import Learner, base_of
from app.training.learners.closed_form import LeastSquares
from app.work import cost
from app.work.budget import Budget
from linear_lab.analysis.span import rounding_in
from linear_lab.arrays import Floats
from linear_lab.model.features import Features
from linear_lab.model.hypothesis import Targets
from linear_lab.units import in_own_units

DIGITS_TO_SPARE = 2
SAME_FIT = 1e-7  # of the scores' size


@dataclass(frozen=True)
class CentredFit:
    model: TrainedModel  # in the user's units
    scores: Floats  # as they were before rounding in those units

    def mend(self, plain: TrainedModel, Z: Floats) -> tuple[TrainedModel, bool]:
        """The truer of the two fits, and whether even that one is spoilt by rounding."""
        fits, misses = [], []
        rows = zip(plain.fits, self.model.fits, self.scores, strict=True)
        for own, centred, scores in rows:
            own_miss, miss = (_miss(Z @ fit.weights, scores) for fit in (own, centred))
            # Below full rank, only the plain fit is the shortest w in the user's units.
            is_short = centred.rank == own.rank != Z.shape[1]
            weights = own.weights if is_short or miss > max(own_miss, SAME_FIT) else centred.weights
            fits.append(replace(centred, weights=weights))
            misses.append(0.0 if is_short else min(own_miss, miss))
        rule = replace(plain.rule, weights=np.array([fit.weights for fit in fits]))
        return TrainedModel(rule, fits), max(misses) > SAME_FIT


def _miss(scores: Floats, true_scores: Floats) -> float:
    miss = np.abs(scores - true_scores).max() / (np.abs(true_scores).max() or 1)
    return float(np.nan_to_num(miss, nan=np.inf))


def fit_centred(
    learner: Learner, features: Features, X: Floats, y: Targets, classes: int, budget: Budget
) -> CentredFit | None:
    """None where centring would change the problem, or is not needed."""
    base = base_of(learner)
    if not isinstance(base, LeastSquares) or base.weight_decay:
        return None
    if features.monomials is None or features.scaling is not None:
        return None
    if extent_of(X).digits_lost(features.monomials.degree) < DIGITS_TO_SPARE:
        return None
    budget.spend(cost.applying(features, len(X), 3 * learner.rows(classes)))
    scaled = features.scaled_to(X)
    Z = scaled(X)
    model = learner.fit(Z, y, budget, classes=classes, rounding=rounding_in(scaled))
    weights = in_own_units(model.rule.weights, scaled)
    fits = [replace(fit, weights=w) for fit, w in zip(model.fits, weights, strict=True)]
    return CentredFit(TrainedModel(model.rule, fits), model.rule.scores(Z))
