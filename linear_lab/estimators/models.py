"""The learners as estimators. Each takes its learner's options, and calls the one `fit`."""

import warnings
from dataclasses import dataclass
from itertools import count
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np
from numpy.typing import ArrayLike

from linear_lab import course
from linear_lab.arrays import Floats, Ints, Labels
from linear_lab.estimators.base import Classifier, Regressor, Supervised, decision_values
from linear_lab.estimators.options import checked, seed_of
from linear_lab.fit import Points, Result, fit
from linear_lab.fit.learners import descents, perceptrons
from linear_lab.fit.learners.base import Learner, Stepwise
from linear_lab.fit.loop import Run
from linear_lab.fit.notes import notes_on
from linear_lab.messages import FitWarning, Note, as_value_errors
from linear_lab.model.features import Features, polynomial


@dataclass(kw_only=True, eq=False, repr=False)
class Linear(Supervised):
    """After `fit`, `weights_` has w₀ first, and `notes_` what the server would note.

    One that takes steps also has `path_`, with the start and w after each of its `steps_`, and
    `stopped_` says why they ended.
    """

    fit_intercept: bool = True  # Whether to add x₀ = 1. With False, X is already Z.
    random_state: Any = 0

    learner_type: ClassVar[type[Stepwise]]

    def __init_subclass__(cls, learner: type[Stepwise] | None = None, **more: Any) -> None:
        """Gives the class its learner's options as keywords, which scikit-learn looks for."""
        super().__init_subclass__(**more)
        if learner is not None:
            options = {name: f for name, f in learner.model_fields.items() if name != "model"}
            cls.learner_type, cls.__annotations__ = learner, dict.fromkeys(options, Any)
            cls.__doc__ = f"{learner.__doc__}\n"
            for name, field in options.items():
                setattr(cls, name, field.default)
                cls.__doc__ += f"\n    {name}: {field.description}" if field.description else ""
            cls.__doc__ += f"\n\n    {Linear.__doc__}"
            dataclass(cls, kw_only=True, eq=False, repr=False)

    if TYPE_CHECKING:

        def __init__(self, **options: Any) -> None: ...

    @property
    def learner(self) -> Stepwise:
        """Its options, checked."""
        return checked(self.learner_type, self)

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

    def _with_x0(self, X: Floats) -> Floats:
        return course.phi(X, 1) if self.fit_intercept else X

    def _score(self, X: Floats) -> Floats:
        return course.score(self._with_x0(X), self.weights_)

    def _learn(self, X: Floats, y: Labels, source: tuple[Floats, Features] | None) -> None:
        result = self._result(self.learner, X, y, len(getattr(self, "classes_", ())), source)
        self._keep(result.runs[0])
        self.notes_ = warned_of(result)

    def _result(
        self, learner: Learner, X: Floats, y: Labels, classes: int,
        source: tuple[Floats, Features] | None,
    ) -> Result:  # fmt: skip
        """Of a learner that is this one's, or that has it as its base."""
        inputs, phi = source or _source_of(self._with_x0(X))
        if source and not self.fit_intercept:
            phi = phi.only(range(1, len(phi.terms)))
        every_step, seed = range(learner.solver.max_steps + 1), seed_of(self.random_state)
        with as_value_errors():
            return fit(learner, Points(inputs, y, classes), phi, seed=seed, frames=every_step)

    def _keep(self, run: Run) -> None:
        self.weights_ = run.weights.copy()
        if (trace := run.trace) is not None:
            path = trace.weights if trace.pocket_weights is None else trace.pocket_weights
            self.path_ = path.reshape(-1, *run.weights.shape)
            self.steps_, self.stopped_, self.epochs_ = run.steps, run.stopped, run.epochs


def warned_of(result: Result) -> list[Note]:
    notes = notes_on(result)
    for note in notes:
        warnings.warn(note.message, FitWarning, stacklevel=5)
    return notes


def _source_of(Z: Floats) -> tuple[Floats, Features]:
    """The inputs and the Φ that give Z.

    After a pipeline's polynomial step, Z is Φ_Q of its own first columns. Knowing that, `fit` can
    keep their units out of the result, as it does on the server.
    """
    terms = Z.shape[1]
    for d in range(1, terms) if np.all(Z[:, 0] == 1) else ():
        Q = next(q for q in count(1) if course.term_count(q, d) >= terms)
        if course.term_count(Q, d) == terms:
            X, phi = Z[:, 1 : d + 1], polynomial(Q, d)
            if Q == 1 or np.allclose(phi(X), Z, rtol=1e-13, atol=0):
                return X, phi
    return Z, polynomial(1, terms).only(range(1, terms + 1))


class BinaryLinear(Linear, Classifier):
    """h(x) = sign(wᵀz)"""

    _is_binary = True

    def decision_function(self, X: ArrayLike) -> Floats:
        """The score s = wᵀz of each point."""
        return self._score(self._new_inputs(X))

    def _decide(self, X: Floats) -> Ints:
        return (course.sign(self._score(X)) + 1) // 2


class LinearRegression(Linear, Regressor, learner=descents.LinearRegression):
    def predict(self, X: ArrayLike) -> Floats:
        return self._score(self._new_inputs(X))


class RegressionClassifier(BinaryLinear, learner=descents.RegressionClassifier):
    pass


class PLA(BinaryLinear, learner=perceptrons.Pla):
    pass


class Pocket(BinaryLinear, learner=perceptrons.Pocket):
    pass


class LogisticRegression(BinaryLinear, learner=descents.Logistic):
    def predict_proba(self, X: ArrayLike) -> Floats:
        """θ(−s) and θ(s), for each point."""
        s = self.decision_function(X)
        return np.column_stack([course.theta(-s), course.theta(s)])


class MultinomialRegression(Linear, Classifier, learner=descents.Multinomial):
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
