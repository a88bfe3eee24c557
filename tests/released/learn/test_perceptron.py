import numpy as np
from app.learn.features import polynomial
from app.learn.perceptron import perceptron
from app.learn.separability import separable
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import linprog
from sklearn.linear_model import Perceptron

from tests.rest import noisy_points, separable_points, with_bias

seeds = st.integers(0, 2**32)
orders = st.sampled_from(["cycle", "random"])


@given(seeds, orders)
def test_pla_halts_on_separable_points_within_novikoffs_bound(seed, order):
    X, y, target = separable_points(seed)
    Z = with_bias(X)
    fit = perceptron(Z, y.astype(float), np.zeros(3), order=order, seed=seed, max_steps=10**6)
    assert fit.stopped == "converged"
    assert (np.where(Z @ fit.weights > 0, 1, -1) == y).all()
    assert fit.steps <= (Z**2).sum(axis=1).max() / (y * (Z @ target)).min() ** 2


@given(seeds)
def test_cyclic_pla_is_scikit_learns_perceptron(seed):
    X, y, _ = separable_points(seed)
    first = np.argsort(-y, kind="stable")  # From w = 0 the two agree only on a positive point.
    Z, y = with_bias(X)[first], y[first]
    expected = Perceptron(fit_intercept=False, shuffle=False, tol=None, max_iter=1500).fit(Z, y)
    fit = perceptron(Z, y.astype(float), np.zeros(3), max_steps=10**6)
    np.testing.assert_allclose(fit.weights, expected.coef_[0], atol=1e-10)


@given(seeds, orders)
def test_pocket_returns_the_first_best_w(seed, order):
    X, y = noisy_points(seed, 30)
    Z, options = with_bias(X), {"order": order, "seed": seed, "max_steps": 80}
    seen = perceptron(Z, y.astype(float), np.zeros(3), frames=501, **options).trace.weights
    mistakes = (np.where(seen @ Z.T > 0, 1, -1) != y).sum(axis=1)
    pocketed = perceptron(Z, y.astype(float), np.zeros(3), pocket=True, **options).weights
    assert (pocketed == seen[mistakes.argmin()]).all()


@given(seeds, st.integers(2, 25), st.integers(1, 3))
def test_separability_agrees_with_a_linear_program(seed, n, degree):
    X, y = noisy_points(seed, n)
    Z = polynomial(degree, 2)(X)
    program = linprog(np.zeros(Z.shape[1]), -y[:, None] * Z, -np.ones(n), bounds=(None, None))
    assert separable(Z, y.astype(float)) == {0: "yes", 2: "no"}[program.status]


def test_separability_follows_the_sign_of_zero():
    at_origin_and_right = np.array([[0.0], [1.0]])
    assert separable(at_origin_and_right, np.array([-1.0, 1.0])) == "yes"
    assert separable(at_origin_and_right, np.array([1.0, -1.0])) == "no"
    assert separable(np.ones((2, 1)), np.array([1.0, -1.0])) == "no"
