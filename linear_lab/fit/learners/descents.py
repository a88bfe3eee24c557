"""The learners that minimise a smooth error: the cross-entropy, or the squared error."""

from typing import Annotated, Any, ClassVar, Literal

import numpy as np
from pydantic import Field

from linear_lab import course
from linear_lab.arrays import Floats, Labels
from linear_lab.course.squared_descent import stable_rate
from linear_lab.course.steepness import TRIAL_STEPS, flattening, jumps, overshoots, trial_rows
from linear_lab.course.units import decay_scaling
from linear_lab.fit import algorithms
from linear_lab.fit.algorithms import Objective, Partial, SgdOrder
from linear_lab.fit.learners.base import THREE_CLASSES, TWO_CLASSES, Context, Rate, Stepwise
from linear_lab.fit.loop import Run
from linear_lab.schema import Number

WeightDecay = Annotated[
    Number, Field(ge=0, le=1e300, description="λ: minimise E_in + (λ/N) w·w, with w₀ included.")
]
USUAL_ETA = {"gd": 1, "normalized-gd": 0.1, "sgd": 0.1, "newton": 1}
# The rates at which plain descent is tried. SGD's noise spoils a fit before such steps overshoot.
TRIAL_ETA = {"gd": 1, "normalized-gd": 1, "sgd": 2}
SGD_OPTIONS: dict[str, Any] = {"order": "random", "epoch_tolerance": 0}
SCALED = "Left out, the steps are taken on scaled inputs if yours would spoil them."


class Descent(Stepwise):
    optimizer: Literal["gd", "normalized-gd", "sgd", "newton"] = Field(
        default="gd",
        description="The step is −η ∇E; that over ‖∇E‖; that for one point; or −η H⁻¹∇E, "
        "halved while the error would rise.",
    )
    eta: Rate | None = Field(default=None, description=f"1 for gd and newton, else 0.1. {SCALED}")
    tolerance: Number = Field(default=1e-8, ge=0, description="On ‖∇E‖, which sgd never computes.")
    order: SgdOrder = Field(default="random", description="How sgd picks its points.")
    epoch_tolerance: Number = Field(
        default=0, ge=0, description="sgd stops when an epoch of N steps moves w by less."
    )
    weight_decay: WeightDecay = 0

    objective: ClassVar[Objective]
    main_options: ClassVar[tuple[str, ...]] = ("optimizer", "eta", "max_steps")
    variants = {
        "optimizer": {
            name: {"eta": eta} | (SGD_OPTIONS if name == "sgd" else {})
            for name, eta in USUAL_ETA.items()
        }
    }

    @property
    def chooses_steps(self) -> bool:
        return self.takes_steps and self.eta is None

    @property
    def rate(self) -> float:
        return USUAL_ETA[self.optimizer] if self.eta is None else self.eta

    def algorithm(self, seed: int) -> Partial:
        E, eta = self.objective.with_decay(self.weight_decay), self.rate
        batch = {"eta": eta, "tolerance": self.tolerance, "gradient": E.gradient}
        match self.optimizer:
            case "gd":
                return Partial(course.gradient_descent, **batch)
            case "normalized-gd":
                return Partial(course.normalized_descent, **batch)
            case "newton":
                second = {"error": E.error, "hessian": E.hessian, "solve": E.solve}
                return Partial(course.newton, **batch, **second)
        each = {"order": algorithms.visiting(self.order, seed), "point_gradient": E.point_gradient}
        if length := self.epoch_tolerance:
            return Partial(course.sgd_by_epochs, eta=eta, epoch_tolerance=length, **each)
        return Partial(course.sgd, eta=eta, **each)

    def tuned_to(self, Z: Floats, y: Labels) -> "Descent":
        """With whatever default depends on the points filled in."""
        return self

    @property
    def trial_rate(self) -> float | None:
        """The η at which `overshoots` decides whether the usual steps suit the points."""
        is_open = self.chooses_steps and self.error == "cross_entropy"
        return TRIAL_ETA.get(self.optimizer) if is_open else None

    def _is_too_steep(self, Z: Floats, y: Labels, context: Context) -> bool:
        if not (eta := self.trial_rate):
            return False
        if self.optimizer == "sgd" and jumps(Z):
            return True
        # The curvature is at most ¼ (for softmax ½) of the points' largest spread, plus 2λ/N.
        # Two bounds on that spread, the quicker first, spare nearly every fit the trial.
        rows, few = self.rows(context.classes), Z[trial_rows(len(Z))]
        safe = (1.5 / eta - 2 * self.weight_decay / len(Z)) * (4 if rows == 1 else 2) * len(few)
        if np.einsum("nt,nt->", few, few) <= safe:
            return False
        context.engine.count_factoring(few)
        if np.linalg.norm(few, 2) ** 2 <= safe:
            return False
        context.engine.count_gradients(few, TRIAL_STEPS * rows)
        E, w = self.objective, np.zeros((rows, Z.shape[1]) if rows > 1 else Z.shape[1])
        return overshoots(Z, y, w, eta, E.error, E.gradient, self.weight_decay)

    def solve(self, Z: Floats, y: Labels, context: Context, w: Floats | None = None) -> Run:
        descent, A = self, context.scaling
        if self._is_too_steep(Z, y, context):
            context.engine.count_factoring(Z)
            F = flattening(Z)
            Z, A = Z @ F, F if A is None else A @ F
        if A is not None and self.weight_decay:
            B, decays = decay_scaling(A, self.weight_decay, len(Z))
            descent, Z, A = self.with_options(weight_decay=decays), Z @ B, A @ B
        is_given = w is not None or not isinstance(self.init, str)
        w = self.first_weights(Z, y, context) if w is None else w
        if A is not None and is_given:
            w = np.asarray(np.linalg.solve(A, w.T).T, float)

        descent = descent.tuned_to(Z, y)
        run = Stepwise.solve(descent, Z, y, context, w)
        run.eta, run.epochs = descent.rate, run.steps / len(Z) if self.optimizer == "sgd" else None
        if self.may_lack_minimum and not run.has_minimum and _separates(Z, y, run.weights):
            run.separates = True
            run.stopped = "separable" if run.stopped == "converged" else run.stopped
        return run if A is None else _in_own_units(run, A)

    @property
    def may_lack_minimum(self) -> bool:
        """On separable points the cross-entropy falls for ever, however small its gradient."""
        return self.error == "cross_entropy" and not self.weight_decay


def _separates(Z: Floats, y: Labels, w: Floats) -> bool:
    """Whether every point is strictly on its own side."""
    S = w @ Z.T
    if w.ndim == 1:
        return bool((y * S).min() > 0)
    return bool(np.count_nonzero(S[y, np.arange(len(y))] <= S) == len(y))


def _in_own_units(run: Run, A: Floats) -> Run:
    def own(V: Any) -> Floats:
        return np.asarray(V.reshape(-1, len(A)) @ A.T).reshape(V.shape)

    run.weights, run.start, run.tail = own(run.weights), own(run.start), own(run.tail)
    if run.trace:
        run.trace = run.trace._replace(weights=own(run.trace.weights))
        if run.trace.step[-1] == run.steps:  # A larger product may round in another order.
            run.trace.weights[-1] = run.weights.ravel()
    run.is_scaled = True
    return run


class Logistic(Descent):
    """Logistic regression: descent on the cross-entropy error."""

    model: Literal["logistic"] = "logistic"
    title = "Logistic regression"
    task, kind, error = "binary", "logistic", "cross_entropy"
    example = TWO_CLASSES | {"optimizer": "newton", "weight_decay": 0.1}
    objective = algorithms.LOGISTIC


class Multinomial(Descent):
    """Multinomial logistic regression: one row of weights per class, through softmax."""

    model: Literal["multinomial"] = "multinomial"
    title = "Multinomial logistic regression"
    task, kind, error = "multiclass", "multinomial", "cross_entropy"
    example = THREE_CLASSES | {"weight_decay": 0.1}
    objective = algorithms.MULTINOMIAL


class LeastSquares(Descent):
    optimizer: Literal["exact", "gd", "normalized-gd", "sgd", "newton"] = Field(  # type: ignore[assignment]
        default="exact",
        description="The pseudo-inverse, which gives the shortest of the best w; or a descent.",
    )
    eta: Rate | None = Field(default=None, description=f"One that suits the points. {SCALED}")

    objective = algorithms.SQUARED
    main_options = ("optimizer", "eta", "max_steps", "weight_decay")
    variants = {
        "optimizer": {
            name: options | {"eta": None, "max_steps": 1000, "init": "zero"}
            for name, options in Descent.variants["optimizer"].items()
        }
    }

    @property
    def takes_steps(self) -> bool:
        return self.optimizer != "exact"

    @property
    def is_plain_least_squares(self) -> bool:
        return not (self.takes_steps or self.weight_decay)

    @property
    def needs_rate(self) -> bool:
        """The bowl's steepness depends on the points, so no one η suits them all."""
        return self.chooses_steps and self.optimizer != "newton"

    def algorithm(self, seed: int) -> Partial:
        """Without steps, `(Z, y)` gives w."""
        if self.takes_steps:
            return super().algorithm(seed)
        decay = self.weight_decay
        return Partial(course.ridge, decay=decay) if decay else Partial(course.least_squares)

    def tuned_to(self, Z: Floats, y: Labels) -> Descent:
        if not self.needs_rate:
            return self
        return self.with_options(eta=stable_rate(Z, y, self.optimizer, self.weight_decay))

    def solve(self, Z: Floats, y: Labels, context: Context, w: Floats | None = None) -> Run:
        if self.needs_rate and self.optimizer == "gd":
            context.engine.count_factoring(Z)
        if self.takes_steps:
            return super().solve(Z, y, context, w)
        return context.engine.least_squares(Z, y, self.weight_decay, context.rounding)


class LinearRegression(LeastSquares):
    """Least squares, by the pseudo-inverse or by descent."""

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
