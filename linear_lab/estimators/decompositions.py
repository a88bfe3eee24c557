"""Many classes from any two-class estimator: ours, scikit-learn's or your own."""

from collections.abc import Iterable
from copy import deepcopy
from dataclasses import KW_ONLY, dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from linear_lab import course
from linear_lab.arrays import Floats, Ints, Labels
from linear_lab.course.multiclass import Problem
from linear_lab.estimators.base import Classifier, decision_values
from linear_lab.estimators.descents import LogisticRegression
from linear_lab.estimators.options import require_choice


@dataclass(eq=False, repr=False)
class Decomposition(Classifier):
    base: Any = None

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

    def _train_each(self, X: Floats, problems: Iterable[Problem]) -> None:
        if isinstance(self.base, type) or not (self.base is None or hasattr(self.base, "fit")):
            raise TypeError(f"base must be an estimator, such as PLA(), not {self.base!r}.")
        self.estimators_: list[Any] = []
        for rows, signs in problems:
            estimator = LogisticRegression() if self.base is None else deepcopy(self.base)
            estimator.fit(X[rows], signs.astype(int))
            self.estimators_.append(estimator)

    def _scores(self, X: Floats) -> Floats:
        return np.array([np.ravel(_lean_to_plus(each, X)) for each in self.estimators_], float)


def _lean_to_plus(estimator: Any, X: Floats) -> Any:
    """A score that is positive where the estimator says +1: the finest one that it offers."""
    if hasattr(estimator, "decision_function"):
        return estimator.decision_function(X)
    if hasattr(estimator, "predict_proba"):
        # Of the two columns, or the one that a hand-written model may give, the last is P(+1).
        return np.reshape(estimator.predict_proba(X), (len(X), -1))[:, -1] - 0.5
    return estimator.predict(X)


@dataclass(eq=False, repr=False)
class OneVersusAll(Decomposition):
    """A copy of `base` for each class, against the rest. By default it is `LogisticRegression()`.

    With the `decision` "soft" the largest score wins. With "hard" the only positive one does, and
    `predict` gives None where no class claims a point, or several do.
    """

    _: KW_ONLY
    decision: Literal["soft", "hard"] = "soft"

    def decision_function(self, X: ArrayLike) -> Floats:
        """Each point's score for each class. For two classes, the second less the first."""
        return decision_values(self._scores(self._new_inputs(X)))

    def predict(self, X: ArrayLike) -> Labels:
        if self.decision == "soft":
            return super().predict(X)
        numbers = course.only_claim(self._scores(self._new_inputs(X)))
        return np.array([*self.classes_.tolist(), None], dtype=object)[numbers]

    def _learn(self, X: Floats, y: Labels) -> None:
        require_choice("decision", self.decision, ("soft", "hard"))
        self._train_each(X, course.one_versus_all(y, len(self.classes_)))

    def _decide(self, X: Floats) -> Ints:
        return course.largest_score(self._scores(X))


class OneVersusOne(Decomposition):
    """A copy of `base` for each pair of classes, in the order of `course.all_pairs`.

    Most votes wins, and a tie goes to the largest summed score.
    """

    def _learn(self, X: Floats, y: Labels) -> None:
        self._train_each(X, course.one_versus_one(y, len(self.classes_)))

    def _decide(self, X: Floats) -> Ints:
        K = len(self.classes_)
        return course.tournament(self._scores(X), course.all_pairs(K), K)
