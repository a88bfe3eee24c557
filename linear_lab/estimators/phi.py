"""The transform Φ, alone and in front of a model."""

import sys
from collections.abc import Sequence
from copy import deepcopy
from dataclasses import KW_ONLY, dataclass
from functools import partial, update_wrapper
from importlib import import_module
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike

from linear_lab.arrays import Floats, Labels
from linear_lab.course import term_count
from linear_lab.estimators.base import Estimator, is_ours, sklearn_tags
from linear_lab.estimators.options import require_choice, require_whole
from linear_lab.messages import as_value_errors
from linear_lab.model.extent import Extent, without_rounding
from linear_lab.model.features import Features, from_terms, polynomial

MOST_TERMS = 100_000


@dataclass(eq=False, repr=False)
class Phi(Estimator):
    """Φ_Q for the `degree` Q, or `terms` such as ["x1^2", "abs(x1-x2)"].

    The constant in front is left out, since the estimators add it. `scale` first maps each
    input's training range to [−1, 1]. Unless `mixed`, Φ_Q multiplies no two different inputs.
    """

    degree: int | None = None
    _: KW_ONLY
    terms: Sequence[str] | None = None
    scale: bool = False
    mixed: bool = True

    _output: ClassVar[str | None] = None

    def fit(self, X: ArrayLike, y: object = None) -> Self:
        rows = _exact(self._training_inputs(X))
        features = self._unscaled(rows.shape[1])
        self.features_ = features.scaled_to(rows) if self.scale else features
        return self._fitted_on(X, rows.shape[1])

    def transform(self, X: ArrayLike) -> Any:
        return self._framed(self._terms_of(self._new_inputs(X)), X)

    def fit_transform(self, X: ArrayLike, y: object = None) -> Any:
        return self._framed(self.fit(X)._terms_of(_exact(self._new_inputs(X))), X)

    def set_output(self, *, transform: str | None = None) -> Self:
        """As in scikit-learn: "pandas" or "polars" has `transform` give a data frame."""
        if transform is not None:
            require_choice("transform", transform, ("default", "pandas", "polars"))
            vars(self)["_output"] = transform
        return self

    def __sklearn_clone__(self) -> Self:
        return type(self)(**self.get_params()).set_output(transform=self._output)

    def _terms_of(self, rows: Floats) -> Floats:
        with as_value_errors():
            return self.features_.checked(rows)[:, 1:]

    def _framed(self, Z: Floats, X: ArrayLike) -> Any:
        sklearn, names = sys.modules.get("sklearn"), list(self.features_.terms[1:])
        output = self._output or (sklearn and sklearn.get_config()["transform_output"])
        if output == "pandas":
            index = X.index if hasattr(X, "iloc") else None  # type: ignore[union-attr]
            return import_module("pandas").DataFrame(Z, index=index, columns=names)
        if output == "polars":
            return import_module("polars").DataFrame(Z, schema=names, orient="row")
        return Z

    def get_feature_names_out(self, input_features: object = None) -> Labels:
        """The term of each column, in x1, x2, …"""
        self._require_fit()
        return np.array(self.features_.terms[1:], dtype=object)

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import TransformerTags

        return sklearn_tags(None, transformer_tags=TransformerTags())

    def _unscaled(self, d: int) -> Features:
        """With the constant in front."""
        if self.terms is None:
            Q = 1 if self.degree is None else self.degree
            require_whole("degree", Q, least=1)
            if (term_count(Q, d) if self.mixed else Q * d) > MOST_TERMS:
                raise ValueError(f"Degree {Q} on {d} inputs makes over {MOST_TERMS:,} terms.")
            return polynomial(int(Q), d, bool(self.mixed))
        if self.degree is not None:
            raise ValueError("Give either a degree or terms, not both.")
        if isinstance(self.terms, str) or not all(isinstance(term, str) for term in self.terms):
            raise ValueError(f'terms must be a list such as ["x1^2", "x2"], not {self.terms!r}.')
        terms = list(self.terms)
        with as_value_errors():
            return from_terms(terms if terms[:1] == ["1"] else ["1", *terms], d)


def _exact(X: Floats) -> Floats:
    """Scaling would blow up a difference that is only rounding, and no later step could tell."""
    with np.errstate(all="ignore"):
        return without_rounding(X, Extent.of(X))


@dataclass(eq=False, repr=False)
class WithPhi(Estimator):
    """`model` on Φ(x): a pipeline of two steps that needs no scikit-learn.

    `fit` trains the copies `phi_` and `model_`. What the model learned, such as `weights_`, can
    be read here too.
    """

    phi: Phi
    model: Any

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        rows = self._training_inputs(X)
        phi, model = deepcopy(self.phi), deepcopy(self.model)
        # Knowing Φ, one of our own models can take the server's care over units.
        if is_ours(model) and type(phi) is Phi:
            model._fit(phi.fit_transform(X), y, (rows, phi.features_))
        else:
            model.fit(phi.fit_transform(X), y)
        self.phi_, self.model_ = phi, model
        return self._fitted_on(X, rows.shape[1])

    def predict(self, X: ArrayLike) -> Any:
        return self._ask("predict", X)

    def score(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Any:
        weighing = {} if sample_weight is None else {"sample_weight": sample_weight}
        return self._ask("score", X, y, **weighing)

    def __getattr__(self, name: str) -> Any:
        """Offers only what the model has, because that is how scikit-learn tells what to call."""
        own, methods = vars(self), ("decision_function", "predict_proba", "predict_log_proba")
        if name in methods and hasattr(own.get("model"), name):
            return update_wrapper(partial(self._ask, name), getattr(self.model, name), updated=())
        if name.endswith("_") and not name.startswith("_") and "model_" in own:
            return getattr(own["model_"], name)
        raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}")

    def __sklearn_tags__(self) -> Any:
        return self.model.__sklearn_tags__()

    def _ask(self, method: str, X: ArrayLike, *more: ArrayLike, **named: ArrayLike) -> Any:
        self._require_fit()
        return getattr(self.model_, method)(self.phi_.transform(X), *more, **named)


def split_off_phi(model: Any) -> tuple[Phi | None, Any]:
    """The Φ of a `WithPhi` or of scikit-learn's Pipeline of Φ and a model, and that model."""
    if isinstance(model, WithPhi):
        return getattr(model, "phi_", model.phi), getattr(model, "model_", model.model)
    match getattr(model, "steps", None):
        case [(_, Phi() as phi), (_, last)]:
            return phi, last
        case [(str(), only)]:
            return None, only
    return None, model
