"""Logistic regression and its multinomial form."""

import warnings
from abc import abstractmethod
from dataclasses import dataclass, replace
from typing import ClassVar, get_args

import numpy as np
from numpy.typing import ArrayLike

from linear_lab import course, recipes
from linear_lab.analysis.slope import level_for, slope_without_units
from linear_lab.analysis.span import column_basis
from linear_lab.arrays import Floats, Ints, Labels
from linear_lab.estimators.base import Classifier, decision_values
from linear_lab.estimators.linear import BinaryLinear
from linear_lab.estimators.options import require_choice, require_size
from linear_lab.estimators.stepwise import Stepwise, Stop
from linear_lab.units import Extent


@dataclass(kw_only=True, eq=False, repr=False)
class Descent(Stepwise):
    optimizer: recipes.Optimizer = "gd"
    eta: float | None = None
    tolerance: float = 1e-8
    order: recipes.SgdOrder = "random"
    epoch_tolerance: float = 0
    weight_decay: float = 0

    _objective: ClassVar[recipes.Objective]

    @property
    def _rate(self) -> float:
        return recipes.USUAL_ETA[self.optimizer] if self.eta is None else self.eta

    def _check_options(self) -> None:
        super()._check_options()
        require_choice("optimizer", self.optimizer, get_args(recipes.Optimizer))
        require_choice("order", self.order, get_args(recipes.SgdOrder))
        require_size("eta", self._rate)
        require_size("tolerance", self.tolerance, may_be_zero=True)
        require_size("epoch_tolerance", self.epoch_tolerance, may_be_zero=True)
        require_size("weight_decay", self.weight_decay, may_be_zero=True)

    def _algorithm(self) -> recipes.Call:
        return recipes.descent(
            self._objective.with_decay(self.weight_decay), self.optimizer,
            eta=self._rate, tolerance=self.tolerance, order=self.order, seed=int(self.random_state),
            epoch_tolerance=self.epoch_tolerance,
        )  # fmt: skip

    def _run(self, Z: Floats, y: Labels) -> tuple[Floats, Stop]:
        path, stopped = super()._run(Z, y)
        self.epochs_ = (len(path) - 1) / len(Z) if self.optimizer == "sgd" else None
        if stopped != "converged" or self.weight_decay:
            return path, stopped
        # On separable points E_in has no minimum, however small its gradient has become.
        if self._separates(Z, y, path[-1]):
            return path, "separable"
        if self._halted_by_units(Z, y, path[-1]):
            message = "In these units the gradient looks like zero, and is not. Scale the inputs."
            warnings.warn(message, RuntimeWarning, stacklevel=4)
            return replace(self, tolerance=0)._run(Z, y)
        return path, stopped

    def _halted_by_units(self, Z: Floats, y: Labels, w: Floats) -> bool:
        if self.optimizer == "sgd" or not self.tolerance or not Extent.of(Z).is_off_scale:
            return False
        return slope_without_units(column_basis(Z), w @ Z.T, y) > level_for(self.tolerance)

    @abstractmethod
    def _separates(self, Z: Floats, y: Labels, w: Floats) -> bool:
        """Whether every point is strictly on its own side."""


class LogisticRegression(Descent, BinaryLinear):
    """Descent on the cross-entropy error, plus (λ/N) wᵀw with `weight_decay` λ.

    `optimizer` is "gd" or "newton", whose `eta` is 1 unless given, or "normalized-gd" or "sgd",
    with 0.1. SGD visits the points in the `order` "random", "cycle" or "shuffle". It stops when an
    epoch of N steps moves w by less than `epoch_tolerance`, and leaves their count in `epochs_`.
    The others stop when ‖∇E‖ is within `tolerance`. `init` and what else `fit` leaves are as for
    `PLA`.
    """

    _objective = recipes.LOGISTIC

    def predict_proba(self, X: ArrayLike) -> Floats:
        """θ(−s) and θ(s), for each point."""
        s = self.decision_function(X)
        return np.column_stack([course.theta(-s), course.theta(s)])

    def _separates(self, Z: Floats, y: Labels, w: Floats) -> bool:
        return bool(np.all(y * course.score(Z, w) > 0))


class MultinomialRegression(Descent, Classifier):
    """`LogisticRegression` for K classes: `weights_` has a row for each, joined by softmax."""

    _objective = recipes.MULTINOMIAL

    def decision_function(self, X: ArrayLike) -> Floats:
        """Each point's score for each class. For two classes, the second less the first."""
        return decision_values(self._scores(self._new_inputs(X)))

    def predict_proba(self, X: ArrayLike) -> Floats:
        """P(k | x), with one row for each point."""
        return course.softmax(self._scores(self._new_inputs(X))).T

    def _scores(self, X: Floats) -> Floats:
        return course.scores(self._with_x0(X), self.weights_)

    def _decide(self, X: Floats) -> Ints:
        return course.largest_score(self._scores(X))

    def _signs(self, y: Labels) -> Floats:
        return np.array([signs for _, signs in course.one_versus_all(y, y.max() + 1)])

    def _separates(self, Z: Floats, y: Labels, w: Floats) -> bool:
        S = course.scores(Z, w)
        return bool(np.all(np.sum(S[y, np.arange(len(y))] <= S, axis=0) == 1))
