"""Whole fits through REST, against scikit-learn wherever it solves the same problem."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import (
    LinearRegression,
    LogisticRegression,
    RidgeClassifier,
    SGDClassifier,
)
from sklearn.metrics import log_loss, mean_squared_error
from sklearn.multiclass import OneVsOneClassifier, OneVsRestClassifier
from sklearn.preprocessing import PolynomialFeatures

from tests.rest import noisy_points, train, weights, with_bias

QUADRATIC = {"transform": {"degree": 2}}
phi = PolynomialFeatures(2).fit_transform


def logistic(decay):
    """(λ/N) w·w on a mean is ½ w·w on C times a sum, with C = 1/(2λ)."""
    C = 1 / (2 * decay) if decay else np.inf
    return LogisticRegression(C=C, fit_intercept=False, tol=1e-11, solver="newton-cg")


def test_linear_regression_in_and_out_of_sample(client):
    X, X_test = noisy_points(0)[0], noisy_points(1)[0]
    y, y_test = np.sin(3 * X).sum(axis=1), np.sin(3 * X_test).sum(axis=1)
    test = {"X": X_test.tolist(), "y": y_test.tolist()}
    result = train(client, "linear-regression", X, y, test=test, **QUADRATIC)
    oracle = LinearRegression(fit_intercept=False).fit(phi(X), y)
    assert_allclose(weights(result), oracle.coef_, atol=1e-10)
    assert_allclose(result["predictions"], oracle.predict(phi(X)), atol=1e-10)
    expected = mean_squared_error(y_test, oracle.predict(phi(X_test)))
    assert result["e_out"] == pytest.approx({"squared": expected})


def test_the_regression_classifier(client):
    X, y = noisy_points(2)
    result = train(client, "regression-classifier", X, y, weight_decay=2, **QUADRATIC)
    oracle = RidgeClassifier(alpha=2, fit_intercept=False).fit(phi(X), y)
    assert_allclose(weights(result), oracle.coef_.ravel(), atol=1e-10)
    assert result["predictions"] == oracle.predict(phi(X)).tolist()


@pytest.mark.parametrize("decay", [0, 0.5])
@pytest.mark.parametrize("options", [{"optimizer": "newton"}, {"eta": 2, "max_steps": 200_000}])
@pytest.mark.parametrize(("model", "classes"), [("logistic", 2), ("multinomial", 3)])
def test_logistic_regression_finds_the_minimum(client, model, classes, options, decay):
    X, y = noisy_points(3, 90, classes)
    result = train(client, model, X, y, weight_decay=decay, **options, **QUADRATIC)
    oracle = logistic(decay).fit(phi(X), y)
    probabilities = oracle.predict_proba(phi(X))
    assert result["stopped"] == "converged"
    assert_allclose(weights(result), oracle.coef_.squeeze(), atol=1e-4)
    expected = probabilities[:, 1] if classes == 2 else probabilities
    assert_allclose(result["probabilities"], expected, atol=1e-5)
    assert result["e_in"]["cross_entropy"] == pytest.approx(log_loss(y, probabilities), abs=1e-6)


def test_sgd_in_order(client):
    X, y = noisy_points(4)
    result = train(client, "logistic", X, y, optimizer="sgd", order="cycle", max_steps=5 * len(y))
    fixed = {"learning_rate": "constant", "eta0": 0.1, "shuffle": False, "tol": None}
    oracle = SGDClassifier("log_loss", penalty=None, fit_intercept=False, max_iter=5, **fixed)
    assert_allclose(weights(result), oracle.fit(with_bias(X), y).coef_[0], atol=1e-10)


@pytest.mark.parametrize(
    ("model", "wrapper"), [("ova", OneVsRestClassifier), ("ovo", OneVsOneClassifier)]
)
def test_ova_and_ovo(client, model, wrapper):
    (X, y), (X_test, y_test) = noisy_points(5, 100, 5), noisy_points(6, 2000, 5)
    base = {"model": "logistic", "optimizer": "newton", "weight_decay": 0.1}
    test = {"X": X_test.tolist(), "y": y_test.tolist()}
    result = train(client, model, X, y, base=base, test=test, **QUADRATIC)
    oracle = wrapper(logistic(0.1)).fit(phi(X), y)
    assert_allclose(weights(result), [each.coef_[0] for each in oracle.estimators_], atol=1e-5)
    assert result["predictions"] == oracle.predict(phi(X)).tolist()
    assert result["e_out"] == pytest.approx({"zero_one": 1 - oracle.score(phi(X_test), y_test)})
