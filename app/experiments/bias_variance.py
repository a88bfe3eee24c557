"""E_out = bias + variance + σ², where ḡ is the mean of the fits g and f the target.

bias = E_x (ḡ(x) − f(x))², and variance = E_x E_D (g(x) − ḡ(x))².
"""

from functools import cache
from itertools import product

import numpy as np
from pydantic import Field

from app.schema import Answer
from linear_lab.arrays import Floats
from linear_lab.model.hypothesis import Hypothesis

NODES_PER_AXIS = {1: 64, 2: 22}  # Enough to integrate the square of any Φ_20 fit exactly.


class MeanFit(Answer):
    """ḡ at Gauss–Legendre nodes. A mean over x is a sum weighted by `share`."""

    X: list[list[float]]
    share: list[float]
    target: list[float]
    mean: list[float]
    variance: list[float] = Field(description="Of the fits, at each node.")


@cache
def nodes(inputs: int) -> tuple[Floats, Floats]:
    """The Gauss–Legendre nodes in [−1, 1]^d, and their weights, which sum to 1."""
    x, width = np.polynomial.legendre.leggauss(NODES_PER_AXIS[inputs])
    shares = np.array(list(product(width / 2, repeat=inputs))).prod(axis=1)
    return np.array(list(product(x, repeat=inputs))), shares


class Spread:
    """The running mean and variance of fits to one target, by Welford's update."""

    def __init__(self, target: Hypothesis) -> None:
        self.target = target
        self._X, self._share = nodes(target.features.inputs)
        self._count, self._mean, self._squares = 0, np.zeros(len(self._X)), np.zeros(len(self._X))

    def add(self, fit: Hypothesis) -> None:
        values = fit.scores(self._X)[0]
        self._count += 1
        step = values - self._mean
        self._mean += step / self._count
        self._squares += step * (values - self._mean)

    def fields(self) -> dict[str, float | MeanFit]:
        """The answer's fields on bias and variance. Empty if a term is undefined at a node."""
        target, variance = self.target.scores(self._X)[0], self._squares / self._count
        if not np.isfinite(variance).all():
            return {}
        return {
            "bias": float(self._share @ (self._mean - target) ** 2),
            "variance": float(self._share @ variance),
            "mean_fit": MeanFit(
                X=self._X.tolist(),
                share=self._share.tolist(),
                target=target.tolist(),
                mean=self._mean.tolist(),
                variance=variance.tolist(),
            ),
        }
