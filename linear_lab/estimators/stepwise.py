"""Running one of the course's generators to its end, by the same rules as the server."""

import warnings
from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from linear_lab import course
from linear_lab.arrays import Floats, Labels
from linear_lab.estimators.inputs import as_numbers
from linear_lab.estimators.linear import Linear
from linear_lab.estimators.options import require_choice, require_whole
from linear_lab.recipes import Call

Stop = Literal["converged", "separable", "step_limit", "diverged"]


def weight_limit(Z: Floats) -> float:
    """Past this size a weight counts as diverged: a score's square could overflow."""
    return 1e150 / max(1.0, float(np.abs(Z).max())) / int(Z.shape[1])


def follow(
    steps: Iterator[Floats], start: Floats, *, max_steps: int, max_weight: float
) -> tuple[Floats, Stop]:
    """The start and the weights after each step, and why they end."""
    path = [start]
    with np.errstate(all="ignore"):  # An overflow shows in the size of w.
        for w in steps:
            if len(path) > max_steps:
                return np.array(path), "step_limit"
            if not np.abs(w).max() <= max_weight:
                return np.array(path), "diverged"
            path.append(w)
    return np.array(path), "converged"


@dataclass(kw_only=True, eq=False, repr=False)
class Stepwise(Linear, ABC):
    max_steps: int = 1000
    init: Literal["zero", "regression"] | ArrayLike = "zero"
    random_state: int = 0

    @abstractmethod
    def _algorithm(self) -> Call:
        """The course's generator of steps, with this estimator's options."""

    def _learn(self, X: Floats, y: Labels) -> None:
        self._check_options()
        self.path_, self.stopped_ = self._run(self._with_x0(X), y)
        self.steps_ = len(self.path_) - 1
        self._keep(self.path_[-1].copy())
        if self.stopped_ == "diverged":
            warnings.warn(
                f"{type(self).__name__} diverged after {self.steps_} steps, and keeps the last "
                "usable weights. Lower eta, or scale the inputs.",
                RuntimeWarning,
                stacklevel=3,
            )

    def _check_options(self) -> None:
        require_whole("max_steps", self.max_steps)
        require_whole("random_state", self.random_state)

    def _run(self, Z: Floats, y: Labels) -> tuple[Floats, Stop]:
        w = self._first_weights(Z, y)
        steps = self._algorithm()(Z, y, w)
        return follow(steps, w, max_steps=self.max_steps, max_weight=weight_limit(Z))

    def _signs(self, y: Labels) -> Floats:
        """The ±1 that w is to tell apart: a row of them for each row of weights."""
        return y

    def _first_weights(self, Z: Floats, y: Labels) -> Floats:
        signs = self._signs(y)
        shape = (*signs.shape[:-1], Z.shape[1])
        if isinstance(self.init, str):
            require_choice("init", self.init, ("zero", "regression"))
            if self.init == "zero":
                return np.zeros(shape)
            return np.reshape([course.least_squares(Z, row) for row in np.atleast_2d(signs)], shape)
        w = as_numbers(self.init, "init")
        if w.shape not in (shape, shape[-1:], (1, *shape)):
            raise ValueError(f"init needs the shape {shape}, with w₀ first, but has {w.shape}.")
        if np.abs(w).max() > weight_limit(Z):
            raise ValueError("init is too large to compute with. Use smaller weights.")
        return np.resize(w, shape)
