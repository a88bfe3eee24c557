"""Between an estimator and a workspace's `learner`, `transform` and `seed`."""

from dataclasses import fields, replace
from typing import Any

import numpy as np

from linear_lab.estimators import models
from linear_lab.estimators.base import changed_options
from linear_lab.estimators.decompositions import OneVersusAll, OneVersusOne
from linear_lab.estimators.phi import Phi, WithPhi, split_off_phi
from linear_lab.model.features import polynomial
from linear_lab.workspace import Workspace, damaged

# Each estimator by its name in the page.
MODELS: dict[str, Any] = {
    "linear-regression": models.LinearRegression,
    "regression-classifier": models.RegressionClassifier,
    "pla": models.PLA,
    "pocket": models.Pocket,
    "logistic": models.LogisticRegression,
    "multinomial": models.MultinomialRegression,
    "ova": OneVersusAll,
    "ovo": OneVersusOne,
}
NAMES = {estimator: name for name, estimator in MODELS.items()}


def model_of(workspace: Workspace) -> Any:
    """The estimator that trains as the page does."""
    transform = workspace.transform
    degree, terms, scale = transform.degree, transform.terms, transform.scale
    if terms == ["1"] or (terms is None and degree == 0):
        terms = ["x1^0"]  # The constant as a column, since an estimator needs at least one.
    if workspace.learner is not None:
        _require_estimator(workspace.learner)
    learner = workspace.effective_learner()
    has_constant = terms is None or terms[:1] == ["1"]
    model = _estimator(learner, {"random_state": workspace.seed, "fit_intercept": has_constant})
    if terms is not None:
        return WithPhi(Phi(terms=terms[int(has_constant) :], scale=scale), model)
    is_plain = degree == 1 and not scale
    return model if is_plain else WithPhi(Phi(degree, scale=scale, mixed=transform.mixed), model)


def _require_estimator(learner: Any) -> None:
    if not (isinstance(learner, dict) and isinstance(learner.get("model"), str)):
        raise damaged("learner.model")
    if learner["model"] not in MODELS:
        raise ValueError(
            f"The library has no estimator for this work's learner.model, {learner['model']!r}. "
            "Choose another model in the page, or export the run as a numpy script."
        )


def _estimator(learner: Any, shared: dict[str, Any]) -> Any:
    """`shared` has the options that a workspace keeps outside its learner."""
    _require_estimator(learner)
    options = dict(learner)
    estimator = MODELS[options.pop("model")]
    known = {field.name for field in fields(estimator)}
    if unknown := sorted(options.keys() - known):
        raise damaged(f"learner.{unknown[0]}")
    if "base" in known:
        options["base"] = _estimator(options.get("base", {"model": "logistic"}), shared)
    return estimator(**options | {name: shared[name] for name in shared.keys() & known})


def settings_of(model: Any, inputs: int) -> dict[str, Any]:
    """The fields of a workspace that make the page train as `model` does."""
    phi, estimator = split_off_phi(model)
    shared = {"random_state": 0, "fit_intercept": True}
    learner = _learner(estimator, shared)
    phi = phi or Phi()
    terms = list(replace(phi, scale=False).fit(np.zeros((1, inputs))).get_feature_names_out())
    transform: dict[str, Any] = {"degree": int(phi.degree or 1), "scale": bool(phi.scale)}
    if phi.terms is not None or not shared["fit_intercept"]:
        transform["terms"] = ["1", *terms] if shared["fit_intercept"] else terms
        # The page lists Φ_Q's terms by itself, and any others only if they were typed.
        listed = polynomial(transform["degree"], inputs).terms
        transform["typed"] = [term for term in terms if term not in listed]
    elif not phi.mixed:
        transform["mixed"] = False
    return {"learner": learner, "transform": transform, "seed": shared["random_state"]}


def _learner(estimator: Any, shared: dict[str, Any]) -> dict[str, Any]:
    """Moves the options that a workspace keeps outside its learner into `shared`."""
    if type(estimator) not in NAMES:
        raise TypeError(
            f"The page trains only Linear Lab's estimators, alone or after Phi, not {estimator!r}. "
            "Leave the model out to send just the points."
        )
    learner: dict[str, Any] = {"model": NAMES[type(estimator)]}
    for name, value in changed_options(estimator).items():
        plain = _learner(value, shared) if name == "base" else np.asarray(value).tolist()
        (shared if name in shared else learner)[name] = plain
    return learner
