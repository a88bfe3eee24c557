"""scikit-learn's conventions, stated once.

An estimator's fields are its options, which it stores untouched. What `fit` learns has a name
that ends in an underscore.
"""

import inspect
import warnings
from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import partial
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike

from linear_lab.arrays import Floats, Ints, Labels
from linear_lab.estimators.inputs import (
    as_classes,
    as_column,
    as_inputs,
    as_numbers,
    as_shares,
    column_names,
    sklearn_class,
)
from linear_lab.model.features import Features


class Estimator:
    n_features_in_: int
    feature_names_in_: Labels  # only after a fit on a data frame

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """The options. With `deep`, also those of the estimators among them, as `base__eta`."""
        options = {name: getattr(self, name) for name in inspect.signature(type(self)).parameters}
        for name, value in list(options.items()):
            if deep and hasattr(value, "get_params") and not isinstance(value, type):
                options |= {f"{name}__{inner}": each for inner, each in value.get_params().items()}
        return options

    def set_params(self, **options: Any) -> Self:
        known = self.get_params(deep=False)
        for path in sorted(options):  # So `base` is replaced before `base__eta` is set.
            name, _, inner = path.partition("__")
            if name not in known:
                raise ValueError(f"{type(self).__name__} has no {name!r}, only {', '.join(known)}.")
            if inner:
                getattr(self, name).set_params(**{inner: options[path]})
            else:
                setattr(self, name, options[path])
        return self

    def __repr__(self) -> str:
        changed = (f"{name}={value!r}" for name, value in changed_options(self).items())
        return f"{type(self).__name__}({', '.join(changed)})"

    def _training_inputs(self, X: ArrayLike) -> Floats:
        """Forgets the last fit, so that a fit which fails leaves nothing stale."""
        for learned in [name for name in vars(self) if name.endswith("_")]:
            delattr(self, learned)
        return as_inputs(X)

    def _fitted_on(self, X: ArrayLike, d: int) -> Self:
        self.n_features_in_ = d
        if names := column_names(X):
            self.feature_names_in_ = np.array(names, dtype=object)
        return self

    def _require_fit(self) -> None:
        if not hasattr(self, "n_features_in_"):
            error = sklearn_class("NotFittedError", ValueError)
            raise error(f"This {type(self).__name__} is not fitted yet. Call fit(X, y) first.")

    def _new_inputs(self, X: ArrayLike) -> Floats:
        """Inputs like those of the fit."""
        self._require_fit()
        names, expected = column_names(X), list(getattr(self, "feature_names_in_", ()))
        if names and expected and names != expected:
            raise ValueError(f"X has the columns {names}, but the fit was on {expected}.")
        rows = as_inputs(X)
        if rows.shape[1] != self.n_features_in_:
            raise ValueError(
                f"X has {rows.shape[1]} features, but {type(self).__name__} is expecting "
                f"{self.n_features_in_} features as input."
            )
        return rows


def sklearn_tags(estimator_type: str | None, **own: Any) -> Any:
    from sklearn.utils import InputTags, Tags, TargetTags  # Only scikit-learn asks for these.

    target = TargetTags(required=estimator_type is not None)
    return Tags(estimator_type, target, input_tags=InputTags(sparse=True), **own)


def changed_options(estimator: Estimator) -> dict[str, Any]:
    """The options that differ from their defaults."""
    parameters = inspect.signature(type(estimator)).parameters
    options = estimator.get_params(deep=False).items()
    # By their text, since == on an array gives no single answer.
    return {name: value for name, value in options if repr(value) != repr(parameters[name].default)}


class Supervised(Estimator, ABC):
    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        return self._fit(X, y, None)

    def _fit(self, X: ArrayLike, y: ArrayLike, source: tuple[Floats, Features] | None) -> Self:
        """`source` has the inputs and the Φ that gave X, if those are known."""
        rows = self._training_inputs(X)
        self._learn(rows, self._targets(as_column(y, len(rows))), source)
        return self._fitted_on(X, rows.shape[1])

    @abstractmethod
    def _targets(self, y: Labels) -> Labels:
        """Values, or class numbers from 0."""

    @abstractmethod
    def _learn(self, X: Floats, y: Labels, source: tuple[Floats, Features] | None) -> None: ...


def is_ours(model: Any, kind: type = Supervised) -> bool:
    """Whether it is of this kind, and has no `fit` of its own that we would go round."""
    return isinstance(model, kind) and type(model).fit is Supervised.fit  # type: ignore[attr-defined]


class Regressor(Supervised):
    def _targets(self, y: Labels) -> Labels:
        return as_numbers(y, "y")

    @abstractmethod
    def predict(self, X: ArrayLike) -> Floats: ...

    def score(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> float:
        """R², as in scikit-learn: 1 − (the squared error) / (the variance of y)."""
        predictions = self.predict(X)
        values = as_numbers(as_column(y, len(predictions)), "y")
        if len(values) < 2:
            category = sklearn_class("UndefinedMetricWarning", UserWarning)
            warnings.warn("R² is not defined on fewer than two points.", category, stacklevel=2)
            return float("nan")
        mean = partial(np.average, weights=as_shares(sample_weight, len(values)))
        error, variance = mean((predictions - values) ** 2), mean((values - mean(values)) ** 2)
        return float(1 - error / variance if variance else error == 0)

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import RegressorTags

        return sklearn_tags("regressor", regressor_tags=RegressorTags())


class Classifier(Supervised):
    classes_: Labels  # sorted. Of two, the first stands for −1 and the second for +1
    _is_binary: ClassVar[bool] = False

    def _targets(self, y: Labels) -> Labels:
        classes, numbers = as_classes(y)
        if len(classes) == 1:
            raise ValueError("All the points are of one class. Add points of a second class.")
        if self._is_binary and len(classes) > 2:
            raise ValueError(
                f"Only binary classification is supported. For {len(classes)} classes, "
                f"use OneVersusAll({self!r}), OneVersusOne or MultinomialRegression."
            )
        self.classes_ = classes
        return numbers

    @abstractmethod
    def _decide(self, X: Floats) -> Ints:
        """Each point's place in `classes_`."""

    def predict(self, X: ArrayLike) -> Labels:
        numbers = self._decide(self._new_inputs(X))
        return self.classes_[numbers]

    def score(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> float:
        """The share of points that are right, as in scikit-learn: 1 − the 0/1 error."""
        predictions = self.predict(X)
        is_right = predictions == as_column(y, len(predictions))
        return float(np.average(is_right, weights=as_shares(sample_weight, len(predictions))))

    @property
    def predict_log_proba(self) -> Callable[[ArrayLike], Floats]:
        """The logarithm of `predict_proba`. It exists only where that does."""
        predict_proba = self.predict_proba  # type: ignore[attr-defined]

        def predict_log_proba(X: ArrayLike) -> Floats:
            return np.asarray(np.log(predict_proba(X)))

        return predict_log_proba

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import ClassifierTags

        own = ClassifierTags(multi_class=not self._is_binary)
        return sklearn_tags("classifier", classifier_tags=own)


def decision_values(S: Floats) -> Floats:
    """From a row of scores for each class to scikit-learn's shape: one number if there are two."""
    return S[1] - S[0] if len(S) == 2 else S.T
