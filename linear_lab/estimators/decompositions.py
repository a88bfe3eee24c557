"""Many classes from any two-class estimator: ours, scikit-learn's or your own."""

from collections.abc import Callable
from copy import deepcopy
from dataclasses import KW_ONLY, dataclass
from typing import Any, ClassVar, Literal, Self

import numpy as np
from numpy.typing import ArrayLike

from linear_lab import course
from linear_lab.arrays import Floats, Ints, Labels
from linear_lab.estimators.base import Classifier, decision_values, is_ours
from linear_lab.estimators.models import BinaryLinear, LogisticRegression, warned_of
from linear_lab.estimators.options import checked
from linear_lab.fit.learners.decompositions import Ova, Ovo
from linear_lab.fit.learners.descents import Logistic
from linear_lab.model.features import Features


@dataclass(eq=False, repr=False)
class Decomposition(Classifier):
    base: Any = None
    learner_type: ClassVar[type[Ova | Ovo]]

    @property
    def weights_(self) -> Floats:
        """One row for each of `estimators_`."""
        return np.array([each.weights_ for each in self.estimators_])

    @property
    def coef_(self) -> Floats:
        return np.vstack([each.coef_ for each in self.estimators_])

    @property
    def intercept_(self) -> Floats:
        return np.hstack([each.intercept_ for each in self.estimators_])

    def set_params(self, **options: Any) -> Self:
        if options.get("base", self.base) is None and any("__" in name for name in options):
            options["base"] = LogisticRegression()  # which None stands for
        return super().set_params(**options)

    def _learn(self, X: Floats, y: Labels, source: tuple[Floats, Features] | None) -> None:
        base = LogisticRegression() if self.base is None else self.base
        if isinstance(base, type) or not hasattr(base, "fit"):
            raise TypeError(f"base must be an estimator, such as PLA(), not {base!r}.")
        K, learner = len(self.classes_), checked(self.learner_type, self, base=Logistic())
        self.estimators_: list[Any] = [deepcopy(base) for _ in range(learner.rows(K))]
        if not is_ours(base, BinaryLinear):
            for each, (rows, signs) in zip(self.estimators_, learner.problems(y, K), strict=True):
                each.fit(X[rows], signs.astype(int))
            return
        result = base._result(learner.model_copy(update={"base": base.learner}), X, y, K, source)
        for each, run in zip(self.estimators_, result.runs, strict=True):
            each._training_inputs(X)
            each._keep(run)
            each.classes_, each.n_features_in_ = np.array([-1, 1]), X.shape[1]
        self.notes_ = warned_of(result)

    def _scores(self, X: Floats) -> Floats:
        return np.array([np.ravel(_lean_to_plus(each, X)) for each in self.estimators_], float)


def _lean_to_plus(estimator: Any, X: Floats) -> Any:
    """A score that is positive where the estimator says +1: the finest one that it offers."""
    if hasattr(estimator, "decision_function"):
        return estimator.decision_function(X)
    if hasattr(estimator, "predict_proba"):
        return _chance_of_plus(estimator, X) - 0.5
    return estimator.predict(X)


def _chance_of_plus(estimator: Any, X: Floats) -> Floats:
    """The last of the two columns, or the only one, as a hand-written model may give."""
    return np.reshape(estimator.predict_proba(X), (len(X), -1))[:, -1]


@dataclass(eq=False, repr=False)
class OneVersusAll(Decomposition):
    """A copy of `base` for each class, against the rest. By default it is `LogisticRegression()`.

    With the `decision` "soft" the largest score wins. With "hard" the only positive one does, and
    `predict` gives None where no class claims a point, or several do.
    """

    _: KW_ONLY
    decision: Literal["soft", "hard"] = "soft"
    learner_type = Ova

    def decision_function(self, X: ArrayLike) -> Floats:
        """Each point's score for each class. For two classes, the second less the first."""
        return decision_values(self._scores(self._new_inputs(X)))

    def predict(self, X: ArrayLike) -> Labels:
        if self.decision == "soft":
            return super().predict(X)
        numbers = course.only_claim(self._scores(self._new_inputs(X)))
        return np.array([*self.classes_.tolist(), None], dtype=object)[numbers]

    @property
    def predict_proba(self) -> Callable[[ArrayLike], Floats]:
        """Each class's probability against the rest, as shares of their sum, which is seldom 1.

        It exists only if the base has one, because that is how scikit-learn tells what to call.
        """
        if self.decision != "soft" or not hasattr(
            LogisticRegression if self.base is None else self.base, "predict_proba"
        ):
            raise AttributeError("Only soft OVA on a base with probabilities has predict_proba.")

        def predict_proba(X: ArrayLike) -> Floats:
            rows = self._new_inputs(X)
            P = np.column_stack([_chance_of_plus(each, rows) for each in self.estimators_])
            P = np.maximum(P, np.finfo(float).tiny)
            return np.asarray(P / P.sum(axis=1, keepdims=True))

        return predict_proba

    def _decide(self, X: Floats) -> Ints:
        return course.largest_score(self._scores(X))


class OneVersusOne(Decomposition):
    """A copy of `base` for each pair of classes, in the order of `course.all_pairs`.

    Most votes wins, and a tie goes to the largest summed score.
    """

    learner_type = Ovo

    def decision_function(self, X: ArrayLike) -> Floats:
        """Each class's votes, and a third at most from its summed score, which only breaks ties."""
        S, K = self._scores(self._new_inputs(X)), len(self.classes_)
        if K == 2:
            return np.asarray(S[0])
        plus, minus = np.eye(K)[np.transpose(course.all_pairs(K))]
        total = S.T @ (plus - minus)
        return np.asarray((S.T > 0) @ plus + (S.T <= 0) @ minus + total / (3 + 3 * abs(total)))

    def _decide(self, X: Floats) -> Ints:
        K = len(self.classes_)
        return course.tournament(self._scores(X), course.all_pairs(K), K)
