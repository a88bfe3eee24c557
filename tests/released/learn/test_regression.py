import numpy as np
import pytest
from app.learn.regression import column_basis, least_squares
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from sklearn.linear_model import LinearRegression, Ridge

seeds = st.integers(0, 2**32)


@given(seeds, st.integers(1, 30), st.integers(1, 12))
def test_tall_or_wide_it_is_the_pseudo_inverse(seed, points, terms):
    random = np.random.default_rng(seed)
    Z, y = random.normal(size=(points, terms)), random.normal(size=points)
    fit = least_squares(Z, y)
    assert_allclose(fit.weights, np.linalg.pinv(Z) @ y, rtol=1e-7, atol=1e-9)
    assert fit.rank == min(points, terms)


@given(seeds, st.integers(1, 30), st.sampled_from([1e-3, 1, 1000]))
def test_weight_decay_is_ridge_with_the_bias_included(seed, points, decay):
    random = np.random.default_rng(seed)
    Z, y = random.normal(size=(points, 6)), random.normal(size=points)
    expected = Ridge(alpha=decay, fit_intercept=False).fit(Z, y).coef_
    assert_allclose(least_squares(Z, y, weight_decay=decay).weights, expected, atol=1e-9)


def test_several_blocks_of_rows_give_one_answer():
    random = np.random.default_rng(0)
    Z, y = random.normal(size=(60_000, 40)), random.normal(size=60_000)
    expected = LinearRegression(fit_intercept=False).fit(Z, y).coef_
    assert_allclose(least_squares(Z, y).weights, expected, atol=1e-12)


@pytest.mark.parametrize("ratio", [1e-8, 1e-3, 1, 1e3, 1e8])
def test_the_shortest_w_is_measured_in_the_users_units(ratio):
    x = np.array([1.0, 2, 3])
    fit = least_squares(np.column_stack((np.ones(3), x, ratio * x)), 2 * x)
    assert fit.rank == 2
    assert_allclose(fit.weights[1:], 2 * np.array([1, ratio]) / (1 + ratio**2), rtol=1e-6)
    assert abs(fit.weights[0]) < 1e-7


def test_a_tiny_column_is_not_mistaken_for_a_missing_one():
    x = np.linspace(0, 1, 9)
    fit = least_squares(np.column_stack((np.ones(9), 1e-30 * x)), x)
    assert fit.rank == 2
    assert fit.weights[1] == pytest.approx(1e30)


def test_columns_of_zeros_get_no_weight():
    fit = least_squares(np.zeros((3, 2)), np.ones(3))
    assert (fit.rank, fit.weights.tolist()) == (0, [0, 0])


def test_the_basis_gives_the_hat_matrix():
    Z = np.random.default_rng(1).normal(size=(8, 3))[:, [0, 1, 2, 2]]
    U = column_basis(Z)
    assert U.shape == (8, 3)
    assert_allclose(U @ U.T, Z @ np.linalg.pinv(Z), atol=1e-12)
