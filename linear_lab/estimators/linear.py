"""What the models with weights of their own share: x₀ = 1, and the score wᵀz."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from linear_lab import course
from linear_lab.arrays import Floats, Ints
from linear_lab.estimators.base import Classifier, Estimator


@dataclass(kw_only=True, eq=False, repr=False)
class Linear(Estimator):
    fit_intercept: bool = True  # Whether to add x₀ = 1. With False, X is already Z.

    @property
    def coef_(self) -> Floats:
        """The weights without w₀. A classifier has them as rows, as in scikit-learn."""
        return self._shaped_weights()[..., int(self.fit_intercept) :]

    @property
    def intercept_(self) -> Floats:
        """w₀"""
        return self._shaped_weights()[..., 0] * bool(self.fit_intercept)

    def _shaped_weights(self) -> Floats:
        return np.atleast_2d(self.weights_) if isinstance(self, Classifier) else self.weights_

    def _keep(self, w: Floats) -> None:
        self.weights_ = w

    def _with_x0(self, X: Floats) -> Floats:
        return course.phi(X, 1) if self.fit_intercept else X

    def _score(self, X: Floats) -> Floats:
        return course.score(self._with_x0(X), self.weights_)


class BinaryLinear(Linear, Classifier):
    """h(x) = sign(wᵀz)"""

    _is_binary = True

    def decision_function(self, X: ArrayLike) -> Floats:
        """The score s = wᵀz of each point."""
        return self._score(self._new_inputs(X))

    def _decide(self, X: Floats) -> Ints:
        return (course.sign(self._score(X)) + 1) // 2
