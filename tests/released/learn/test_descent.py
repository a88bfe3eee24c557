import numpy as np
import pytest
from app.learn.descent import curvature, descend, objective
from app.learn.errors import binary_errors
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.special import logsumexp

from tests.rest import noisy_points, with_bias

cases = st.tuples(st.integers(0, 2**32), st.sampled_from([2, 3, 5]), st.sampled_from([0.0, 0.3]))


def set_up(seed, classes):
    X, y = noisy_points(seed, 20, classes)
    w = np.random.default_rng(seed).normal(size=3 if classes == 2 else 3 * classes)
    return with_bias(X), y.astype(float), w


def plain_error(Z, y, w, penalty):
    S = Z @ w.reshape(-1, 3).T
    if S.shape[1] == 1:
        return np.logaddexp(0, -y * S[:, 0]).mean() + penalty * w @ w
    return (logsumexp(S, axis=1) - S[np.arange(len(y)), y.astype(int)]).mean() + penalty * w @ w


def slopes(function, w, h=1e-5):
    return np.array([(function(w + h * e) - function(w - h * e)) / (2 * h) for e in np.eye(len(w))])


@given(cases)
def test_the_gradient_matches_finite_differences(case):
    seed, classes, penalty = case
    Z, y, w = set_up(seed, classes)
    error, gradient, _ = objective(Z, y, w, penalty, True)
    assert error == pytest.approx(plain_error(Z, y, w, penalty), rel=1e-12)
    assert_allclose(gradient, slopes(lambda v: plain_error(Z, y, v, penalty), w), atol=1e-8)


@given(cases)
def test_the_hessian_matches_finite_differences(case):
    seed, classes, penalty = case
    Z, y, w = set_up(seed, classes)
    H = curvature(Z, objective(Z, y, w, penalty, True)[2], penalty)
    assert_allclose(H, slopes(lambda v: objective(Z, y, v, penalty, True)[1], w), atol=1e-8)


@given(st.lists(st.tuples(st.floats(-1e3, 1e3), st.integers(0, 1)), min_size=1, max_size=30))
def test_zero_one_lies_under_both_upper_bounds(points):
    s, y = map(np.array, zip(*points, strict=True))
    errors, signs = binary_errors(s, y), 2 * y - 1
    assert errors["zero_one"] == np.mean(np.where(s > 0, 1, -1) != signs)
    assert errors["squared"] == pytest.approx(np.mean((s - signs) ** 2))
    expected = np.logaddexp(0, -signs * s).mean()
    assert errors["cross_entropy"] == pytest.approx(expected, rel=1e-12, abs=1e-300)
    assert errors["zero_one"] <= min(errors["squared"], errors["scaled_cross_entropy"]) + 1e-12


def test_cross_entropy_of_many_points_does_not_overflow():
    errors = binary_errors(np.zeros(100_000), np.zeros(100_000, np.int64))
    assert errors["scaled_cross_entropy"] == pytest.approx(1, rel=1e-12)


@pytest.mark.parametrize("start", [[0, 0, 0], [5, -30, 20], [900, 900, 900]])
def test_newton_never_raises_the_error_and_gets_there_from_anywhere(start):
    Z, y, _ = set_up(3, 2)
    fit = descend(Z, y, np.array(start, float), optimizer="newton", frames=501)
    errors = np.array([plain_error(Z, y, w, 0) for w in fit.trace.weights])
    assert (np.diff(errors) <= 1e-11 * errors[:-1]).all()
    assert fit.stopped == "converged"
    assert_allclose(slopes(lambda v: plain_error(Z, y, v, 0), fit.weights), 0, atol=1e-7)


def test_newton_copes_with_a_repeated_input():
    Z, y, _ = set_up(3, 2)
    once = descend(Z, y, np.zeros(3), optimizer="newton").weights
    twice = descend(Z[:, [0, 1, 2, 2]].copy(order="C"), y, np.zeros(4), optimizer="newton")
    assert twice.stopped == "converged"
    assert_allclose(twice.weights, [*once[:2], once[2] / 2, once[2] / 2], atol=1e-3)


@pytest.mark.parametrize("optimizer", ["gd", "sgd"])
def test_divergence_returns_the_last_finite_weights(optimizer):
    Z, y, _ = set_up(0, 2)
    fit = descend(Z, y, np.zeros(3), optimizer=optimizer, eta=100, weight_decay=100)
    assert fit.stopped == "diverged"
    assert 1e140 < np.abs(fit.weights).max() <= 1e150
