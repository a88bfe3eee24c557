"""The course's functions against scikit-learn, finite differences and the lectures' theorems."""

import ast
import subprocess
import sys
from functools import partial
from itertools import islice
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.optimize import approx_fprime
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.metrics import log_loss
from sklearn.multiclass import OneVsOneClassifier, OneVsRestClassifier
from sklearn.preprocessing import PolynomialFeatures

from linear_lab import course
from linear_lab.course import multiclass, orders, regression
from linear_lab.fit import algorithms
from tests.rest import noisy_points, separable_points, with_bias
from tests.servers import ROOT

seeds = st.integers(0, 2**32 - 1)


def last(steps, count):
    return list(islice(steps, count))[-1]


@given(seeds, st.integers(1, 20), st.integers(1, 8), st.booleans())
def test_least_squares_is_the_pseudo_inverse_at_any_rank(seed, N, terms, repeats):
    random = np.random.default_rng(seed)
    Z, y = random.normal(size=(N, terms)), random.normal(size=N)
    Z = np.column_stack((Z, 3 * Z[:, 0])) if repeats else Z
    w = course.least_squares(Z, y)
    assert_allclose(w, np.linalg.pinv(Z, 1e-12) @ y, rtol=1e-7, atol=1e-9)
    assert_allclose(regression.squared_gradient(Z, y, w), 0, atol=1e-8)
    H = course.hat_matrix(Z)
    assert_allclose(H @ H, H, atol=1e-9)
    assert np.trace(np.eye(N) - H) == pytest.approx(N - min(N, terms), abs=1e-9)
    ridge = Ridge(alpha=0.3, fit_intercept=False).fit(Z, y)
    assert_allclose(course.ridge(Z, y, 0.3), ridge.coef_, atol=1e-9)


@pytest.mark.parametrize("Q", [5, 6, 9])
def test_least_squares_on_powers_of_years_is_no_worse_than_a_centred_quartic(Q):
    years = np.arange(1950.0, 2021)
    Z, y = course.phi(years[:, None], Q), np.sin(years / 10)
    quartic = np.polynomial.Polynomial.fit(years, y, 4)(years)
    assert course.squared(Z @ course.least_squares(Z, y), y) < course.squared(quartic, y)


def test_the_learning_curves_are_the_means_over_the_noise():
    random = np.random.default_rng(0)
    H = course.hat_matrix(with_bias(random.uniform(-1, 1, (10, 2))))
    noise, fresh = random.normal(0, 0.5, (2, 10, 40_000))
    measured = course.squared(H @ noise, noise), course.squared(H @ noise, fresh)
    assert_allclose(measured, regression.expected_errors(0.25, d=2, N=10), rtol=0.01)


@given(seeds)
def test_two_errors_lie_above_the_zero_one_error(seed):
    random = np.random.default_rng(seed)
    s, y = random.normal(0, 3, 1), random.choice([-1, 1], 1)
    assert course.zero_one(s, y) <= min(course.squared(s, y), course.scaled_cross_entropy(s, y))
    assert course.cross_entropy(s, y) == pytest.approx(log_loss(y, course.theta(s), labels=[-1, 1]))


def test_cross_entropy_is_minus_the_mean_log_likelihood():
    X, y = noisy_points(0, 20)
    Z, w = with_bias(X), np.array([0.2, -1, 2])
    assert course.logistic_error(Z, y, w) == pytest.approx(-np.log(course.likelihood(Z, y, w)) / 20)
    assert course.logistic_error(Z, y, w) == pytest.approx(log_loss(y, course.probability(Z, w)))


@given(seeds, st.sampled_from(["SQUARED", "LOGISTIC", "MULTINOMIAL"]), st.sampled_from([0, 0.7]))
def test_the_derivatives_match_finite_differences(seed, name, decay):
    K = 3 if name == "MULTINOMIAL" else 2
    X, y = noisy_points(seed, 12, K)
    Z, w = with_bias(X), np.random.default_rng(seed).normal(size=3 if K == 2 else (K, 3))
    E = getattr(algorithms, name).with_decay(decay)
    error, gradient, point_gradient, hessian = (
        part() if decay else part for part in (E.error, E.gradient, E.point_gradient, E.hessian)
    )

    def slopes(function):
        return approx_fprime(w.ravel(), lambda v: np.ravel(function(Z, y, v.reshape(w.shape))))

    assert_allclose(gradient(Z, y, w).ravel(), slopes(error), atol=1e-6)
    assert_allclose(hessian(Z, y, w), slopes(gradient), atol=1e-6)
    each = [point_gradient(Z, y, w, n) for n in range(len(Z))]
    assert_allclose(np.mean(each, axis=0), gradient(Z, y, w), atol=1e-12)


@pytest.mark.parametrize(
    ("steps", "accuracy"),
    [
        (partial(course.gradient_descent, eta=4, tolerance=1e-9), 1e-5),
        (partial(course.normalized_descent, eta=0.01), 0.02),
        (partial(course.newton, tolerance=1e-9), 1e-5),
        (partial(course.sgd, eta=0.03, order=partial(orders.shuffled_order, seed=0)), 0.1),
    ],
)
def test_every_descent_reaches_scikit_learns_minimum(steps, accuracy):
    X, y = noisy_points(1)
    Z = with_bias(X)
    oracle = LogisticRegression(C=1e12, fit_intercept=False, tol=1e-12).fit(Z, y).coef_[0]
    assert_allclose(last(steps(Z, y, np.zeros(3)), 30_000), oracle, atol=accuracy * 5)


@given(seeds)
def test_pla_halts_within_novikoffs_bound(seed):
    X, y, target = separable_points(seed)
    Z = with_bias(X)
    bound = int((Z**2).sum(axis=1).max() / (y * (Z @ target)).min() ** 2)
    path = list(islice(course.pla(Z, y, np.zeros(3)), bound + 1))
    assert len(path) <= bound
    assert (np.sign(Z @ path[-1]) == y).all()


def test_the_error_in_the_pocket_never_rises_though_plas_does():
    X, y = noisy_points(2)
    Z = with_bias(X)
    running, kept = (
        [course.zero_one(Z @ w, y) for w in islice(steps(Z, y, np.zeros(3)), 100)]
        for steps in (course.pla, course.pocket)
    )
    assert kept == np.minimum.accumulate([0.5, *running])[1:].tolist() != running


@pytest.mark.parametrize("oracle", [OneVsRestClassifier, OneVsOneClassifier])
def test_the_decompositions_decide_as_scikit_learns(oracle):
    X, y = noisy_points(3, 80, 4)
    Z, base = with_bias(X), LogisticRegression(fit_intercept=False, tol=1e-10)
    is_ovo = oracle is OneVsOneClassifier
    problems = (course.one_versus_one if is_ovo else course.one_versus_all)(y, 4)
    W = np.array(list(course.train_each(lambda Z, y: base.fit(Z, y).coef_[0], Z, problems)))
    S = course.scores(Z, W)
    ours = course.tournament(S, multiclass.all_pairs(4), 4) if is_ovo else course.largest_score(S)
    assert (ours == oracle(base).fit(Z, y).predict(Z)).all()


def test_hard_ova_leaves_undecided_what_none_or_several_claim():
    S = np.array([[1, -1, 1, -1], [-1, 2, 1, 0]])
    assert course.only_claim(S).tolist() == [0, 1, -1, -1]


@pytest.mark.parametrize(("Q", "d"), [(1, 1), (6, 1), (4, 2), (3, 4)])
def test_phi_is_scikit_learns_and_has_as_many_terms_as_the_lecture_says(Q, d):
    X = np.random.default_rng(0).normal(size=(5, d))
    assert_allclose(course.phi(X, Q), PolynomialFeatures(Q).fit_transform(X))
    assert course.phi(X, Q).shape[1] == course.term_count(Q, d)


def test_a_circle_is_a_line_in_z_and_linear_first_stops_there():
    X = np.random.default_rng(0).uniform(-1, 1, (200, 2))
    y = np.where(np.hypot(*X.T) ** 2 < 0.6, 1, -1)
    assert course.zero_one(course.score(course.squares(X), np.array([0.6, -1, -1])), y) == 0
    assert course.linear_first(course.least_squares, X, y, good_enough=0.1, max_Q=9)[0] == 2


def test_each_file_of_the_course_fits_on_a_screen_and_each_function_on_less():
    for file in Path(course.__file__).parent.glob("[a-z]*.py"):  # all but the index
        text = file.read_text(encoding="utf-8")
        functions = [node for node in ast.parse(text).body if isinstance(node, ast.FunctionDef)]
        assert len(text.splitlines()) <= 70, file.name
        assert all(node.end_lineno - node.lineno < 20 for node in functions), file.name


def test_the_library_loads_no_server_and_changes_no_setting():
    script = """
import os, pkgutil, sys, linear_lab
before = dict(os.environ)
for module in pkgutil.walk_packages(linear_lab.__path__, "linear_lab."):
    __import__(module.name)
print({"app", "numba", "fastapi"} & set(sys.modules), os.environ == before)"""
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, env={}, text=True)
    assert printed == "set() True\n"
