"""Least squares, on numbers and on ±1."""

import warnings
from dataclasses import dataclass

from numpy.typing import ArrayLike

from linear_lab import recipes
from linear_lab.analysis.span import span_of
from linear_lab.arrays import Floats, Labels
from linear_lab.estimators.base import Regressor
from linear_lab.estimators.linear import BinaryLinear, Linear
from linear_lab.estimators.options import require_size


@dataclass(kw_only=True, eq=False, repr=False)
class LeastSquares(Linear):
    weight_decay: float = 0

    def _algorithm(self) -> recipes.Call:
        require_size("weight_decay", self.weight_decay, may_be_zero=True)
        return recipes.least_squares(self.weight_decay)

    def _learn(self, X: Floats, y: Labels) -> None:
        Z = self._with_x0(X)
        self._keep(self._algorithm()(Z, y))
        if not self.weight_decay and span_of(Z).is_blurred:
            warnings.warn(
                "Some terms are so alike that rounding decides part of the fit. Scale the inputs "
                "with Phi(scale=True), lower the degree, or leave out a term.",
                RuntimeWarning,
                stacklevel=3,
            )


class LinearRegression(LeastSquares, Regressor):
    """w = Z†y. With `weight_decay` λ it minimises E_in + (λ/N) wᵀw, w₀ included.

    After `fit`, `weights_` has w₀ first.
    """

    def predict(self, X: ArrayLike) -> Floats:
        return self._score(self._new_inputs(X))


class RegressionClassifier(LeastSquares, BinaryLinear):
    """`LinearRegression` on the labels ±1, and then the sign."""
