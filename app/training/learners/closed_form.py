"""The learners that need no steps."""

from typing import Literal

from app.learn.fit import Fit
from app.learn.regression import least_squares
from app.training.learners.base import Single, WeightDecay
from app.work import cost
from linear_lab.arrays import Floats


class LeastSquares(Single):
    weight_decay: WeightDecay = 0

    def solve(
        self, Z: Floats, y: Floats, work: float, seed: int, start: Floats | None, frames: int
    ) -> Fit:
        return least_squares(Z, y, weight_decay=self.weight_decay)

    def least_work(self, points: int, terms: int, classes: int = 2) -> float:
        return cost.least_squares(points + (terms if self.weight_decay else 0), terms)


class LinearRegression(LeastSquares):
    """Least squares by the pseudo-inverse."""

    task = "regression"
    kind = "regression"
    model: Literal["linear-regression"] = "linear-regression"


class RegressionClassifier(LeastSquares):
    """Least squares on ±1, then the sign."""

    model: Literal["regression-classifier"] = "regression-classifier"
