"""The learners that need no steps."""

from typing import Literal

from app.kernels.least_squares import least_squares
from app.training.fit import Fit
from app.training.learners.record import TWO_CLASSES, Attempt, Single, WeightDecay
from app.work import cost
from linear_lab import recipes
from linear_lab.analysis.span import is_blurred, rank_of
from linear_lab.arrays import Floats
from linear_lab.model.hypothesis import Measure


class LeastSquares(Single):
    weight_decay: WeightDecay = 0
    main_options = ("weight_decay",)

    def recipe(self, seed: int) -> recipes.Recipe:
        return recipes.Recipe(self.kind, recipes.least_squares(self.weight_decay))

    def solve(self, Z: Floats, y: Floats, attempt: Attempt) -> Fit:
        w, singular = least_squares(Z, y, self.weight_decay, attempt.rounding)
        work = self.least_work(*Z.shape) + (0 if singular is None else cost.RANK_BY_SVD)
        attempt.budget.spend(work)
        if singular is None:
            return Fit(w, 0, "closed_form", work, len(w))
        rank = rank_of(singular, Z.shape, attempt.rounding)
        blurred = rank < len(w) and is_blurred(singular, Z.shape, rank)
        return Fit(w, 0, "closed_form", work, rank, is_blurred=blurred)

    def least_work(self, points: int, terms: int, classes: int = 2) -> float:
        return cost.least_squares(points + (terms if self.weight_decay else 0), terms)


class LinearRegression(LeastSquares):
    """Least squares by the pseudo-inverse."""

    model: Literal["linear-regression"] = "linear-regression"
    title = "Linear regression"
    task, kind, error = "regression", "regression", "squared"
    example = {
        "X": [-0.8, -0.3, 0.1, 0.5, 0.9],
        "y": [0.7, 0.1, 0, 0.3, 0.8],
        "transform": {"degree": 2},
    }


class RegressionClassifier(LeastSquares):
    """Least squares on ±1, then the sign."""

    model: Literal["regression-classifier"] = "regression-classifier"
    title = "Regression as a classifier"
    task, kind, error = "binary", "sign", "squared"
    example = TWO_CLASSES

    @property
    def traced_error(self) -> Measure:
        return "cross_entropy"  # Programs read its one frame beside logistic regression's.
