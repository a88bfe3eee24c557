"""`check`, on functions written as students write them, with none of the library's."""

import itertools
import math
import operator
import random

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit
from sklearn.preprocessing import PolynomialFeatures

import linear_lab as ll
from linear_lab import course
from linear_lab.course.perceptron import random_mistake
from linear_lab.exercises.slips import SLIPS


def theta(s):
    return 1 / (1 + np.exp(-s))


def sign(s):
    return 1 if s > 0 else -1


def gradient(Z, y, w):
    terms = [-yn * zn / (1 + math.exp(yn * (w @ zn))) for zn, yn in zip(Z, y, strict=True)]
    return sum(terms) / len(y)


def mistakes(Z, y, w):
    return sum(sign(w @ z) != label for z, label in zip(Z, y, strict=True))


def pla(Z, y, w, *, wrong=lambda s, y: sign(s) != y, restart=False, rate=1, passes=10**9):
    for _ in range(passes):
        is_clean = True
        for z, label in zip(Z, y, strict=True):
            if wrong(w @ z, label):
                w, is_clean = w + rate * label * z, False
                yield w
                if restart:
                    break
        if is_clean:
            return


def pocket(Z, y, w, *, better=operator.lt, is_empty=False, **options):
    best = None if is_empty else w
    for candidate in pla(Z, y, w, **options):
        if best is None or better(mistakes(Z, y, candidate), mistakes(Z, y, best)):
            best = candidate
        yield best


def descent(slope):
    def descend(Z, y, w, eta):
        while True:
            w = w - eta * slope(Z, y, w)
            yield w

    return descend


def unit(Z, y, w):
    return gradient(Z, y, w) / math.hypot(*gradient(Z, y, w))


def at_random(Z, y, w, pick=random.Random(3).randrange):  # noqa: B008
    n = pick(len(y))
    return gradient(Z[n : n + 1], y[n : n + 1], w)


def listed(algorithm, steps=25):
    return lambda Z, y, w, *eta: [w, *itertools.islice(algorithm(Z, y, w, *eta), steps)]


def last(algorithm, steps=50):
    return lambda *given: listed(algorithm, steps)(*given)[-1]


def having(algorithm, **options):
    return lambda Z, y, w: algorithm(Z, y, w, **options)


def vote(S, pairs, K, share=lambda s: s > 0):
    votes = np.zeros((K, S.shape[1]))
    for (k, other), s in zip(pairs, S, strict=True):
        votes[k] += share(s)
        votes[other] += share(-s)
    return votes.argmax(axis=0)


def solve(Z, y):
    return np.linalg.inv(Z.T @ Z) @ Z.T @ y


def phi(X, Q):
    return PolynomialFeatures(Q).fit_transform(X)


RIGHT = [
    (course.least_squares, solve),
    (course.hat_matrix, lambda Z: Z @ np.linalg.inv(Z.T @ Z) @ Z.T),
    (course.squared_error, lambda Z, y, w: np.linalg.norm(Z @ w - y) ** 2 / len(y)),
    (course.squared_gradient, lambda Z, y, w: 2 * (Z.T @ Z @ w - Z.T @ y) / len(y)),
    (course.squared_point_gradient, lambda Z, y, w, n: -2 * Z[n] * (y[n] - w @ Z[n])),
    (course.squared, lambda s, y: (s - y) @ (s - y) / len(y)),
    (course.zero_one, lambda s, y: np.mean((s > 0) != (y > 0))),
    (course.sign, lambda s: map(sign, s)),
    (course.theta, expit),
    (course.cross_entropy, lambda s, y: -np.log(theta(y * s) + 1e-12).mean()),
    (course.scaled_cross_entropy, lambda s, y: np.log2(1 + np.exp(-y * s)).mean()),
    (course.likelihood, lambda Z, y, w: np.where(y > 0, theta(Z @ w), 1 - theta(Z @ w)).prod()),
    (course.logistic_error, lambda Z, y, w: np.log1p(np.exp(-y * (Z @ w))).mean()),
    (course.gradient, gradient),
    (course.gradient, lambda Z, y, w: Z.T @ (theta(Z @ w) - (y > 0)) / len(y)),
    (course.point_gradient, lambda Z, y, w, n: gradient([Z[n]], [y[n]], w)),
    (course.phi, phi),
    (course.term_count, lambda Q, d: phi(np.ones((1, d)), Q).size),
    (course.only_claim, lambda S: [np.argmax(s) if sum(s > 0) == 1 else -1 for s in S.T]),
    (course.largest_score, lambda S: theta(S).argmax(axis=0)),
    (course.tournament, vote),
    (course.pla, pla),
    (course.pla, listed(pla)),
    (course.pla, last(pla)),
    (course.pla, lambda Z, y, w, eta: pla(Z, y, w, rate=eta)),
    (course.pla, lambda *given: (last(pla)(*given), len([*pla(*given)]))),
    (course.pla, lambda *given: (7, listed(pla)(*given))),
    (course.pla, lambda *given: (last(pla)(*given), [0, 1])),
    (course.pla, lambda *given: tuple(listed(pla)(*given))),
    (course.pocket, pocket),
    (course.pocket, last(pocket)),
    (course.gradient_descent, descent(gradient)),
    (course.gradient_descent, last(descent(gradient))),
    (course.normalized_descent, listed(descent(unit))),
    (course.normalized_descent, last(descent(unit), 200)),
    (course.sgd, descent(at_random)),
]


def names(cases):
    return [
        "-".join(getattr(each, "__name__", each) or "none" for each in case[:-1]) for case in cases
    ]


@pytest.mark.parametrize(("like", "function"), RIGHT, ids=names(RIGHT))
def test_a_right_function_agrees_and_so_does_the_courses(like, function):
    result = ll.check(function, like=like)
    assert (bool(result), result.slip, result.hint, result.input) == (True, None, None, None), (
        result
    )
    assert result.tried >= 12
    assert (
        str(result)
        == f"Your function agrees with course.{like.__name__} on all {result.tried} inputs."
    )
    assert ll.check(like, like=like)


def test_every_function_of_the_table_is_tried_above():
    assert set(SLIPS) <= {like for like, _ in RIGHT}


@pytest.mark.parametrize(
    "form", [list, tuple, iter, pd.Series, pd.DataFrame, np.float32, lambda g: g[:, None]]
)
def test_a_result_may_have_any_usual_form(form):
    assert ll.check(lambda *given: form(gradient(*given)), like=course.gradient)


def in_place(Z, y, w, eta):
    for _ in range(9):
        w -= eta * gradient(Z, y, w)
        yield w


def powers(X, Q):
    return np.column_stack([x**q for x in X.T for q in range(1, Q + 1)])


def for_0_and_1(s, y):
    return -np.mean(y * np.log(theta(s)) + (1 - y) * np.log(1 - theta(s)))


def sgd_on(order):
    def descend(Z, y, w, eta):
        for n in order(len(y)):
            w = w - eta * gradient([Z[n]], [y[n]], w)
            yield w

    return descend


WRONG = [
    (course.least_squares, "no-x0", lambda Z, y: solve(Z[:, 1:], y)),
    (course.least_squares, "no-inverse", lambda Z, y: y @ Z),
    (course.least_squares, "adds-x0", lambda X, y: solve(np.insert(X, 0, 1, axis=1), y)),
    (course.squared_error, "half+sum", lambda Z, y, w: sum((Z @ w - y) ** 2) / 2),
    (course.squared_error, "root+sum", lambda Z, y, w: np.linalg.norm(Z @ w - y)),
    (course.squared_gradient, "half", lambda Z, y, w: (Z @ w - y) @ Z / len(y)),
    (course.zero_one, "sign-of-zero", lambda s, y: np.mean(np.sign(s) != y)),
    (course.zero_one, "sign-of-zero", lambda s, y: np.mean((s >= 0) != (y > 0))),
    (course.zero_one, "sign-of-zero+sum", lambda s, y: sum(y * s < 0)),
    (course.theta, "exponent", lambda s: 1 / (1 + np.exp(s))),
    (course.cross_entropy, "log-base", lambda s, y: np.log10(1 + np.exp(-y * s)).mean()),
    (course.logistic_error, "exponent+sum", lambda Z, y, w: np.log1p(np.exp(y * (Z @ w))).sum()),
    (course.gradient, "sum", lambda Z, y, w: gradient(Z, y, w) * len(y)),
    (course.gradient, "sign", lambda Z, y, w: (theta(y * (Z @ w)) * -y) @ Z / len(y)),
    (course.gradient, "no-x0+sum", lambda Z, y, w: gradient(Z[:, 1:], y, w[1:]) * len(y)),
    (course.gradient, "labels-formula+sum", lambda Z, y, w: Z.T @ (theta(Z @ w) - y)),
    (course.gradient, "adds-x0", lambda X, y, w: gradient(np.insert(X, 0, 1, axis=1), y, w)),
    (course.gradient, None, lambda Z, y, w: gradient(Z, y, w).round(2)),
    (course.gradient, None, lambda Z, y, w: gradient(Z[:5], y[:5], w)),
    (course.phi, "no-x0", lambda X, Q: phi(X, Q)[:, 1:]),
    (course.phi, "no-products+no-x0", lambda X, Q: np.hstack([X**q for q in range(1, Q + 1)])),
    (course.phi, "term-order", lambda X, Q: phi(X[:, ::-1], Q)),
    (course.phi, "no-products", lambda X, Q: np.c_[X[:, 0] ** 0, powers(X, Q)]),
    (course.phi, "no-products+no-x0", powers),
    (course.phi, None, lambda X, Q: phi(X[::-1], Q)),
    (course.cross_entropy, "labels-formula", for_0_and_1),
    (course.logistic_error, "labels-formula", lambda Z, y, w: for_0_and_1(Z @ w, y)),
    (course.gradient_descent, "no-eta", lambda Z, y, w, eta: descent(gradient)(Z, y, w, 1)),
    (course.normalized_descent, "no-eta", lambda Z, y, w, eta: last(descent(unit), 9)(Z, y, w, 1)),
    (course.sgd, "no-eta", lambda Z, y, w, eta: descent(at_random)(Z, y, w, 1)),
    (course.largest_score, "absolute", lambda S: (S**2).argmax(axis=0)),
    (course.only_claim, "soft", lambda S: S.argmax(axis=0)),
    (course.tournament, "loser", lambda *given: vote(*given, lambda s: s < 0)),
    (course.tournament, "score-sum", lambda *given: vote(*given, lambda s: s)),
    (course.pla, "sign", having(pla, rate=-1)),
    (course.pla, "restart", having(pla, restart=True)),
    (course.pla, "restart", last(having(pla, restart=True))),
    (course.pla, "sign-of-zero", having(pla, wrong=lambda s, y: y * s <= 0)),
    (course.pla, "sign-of-zero", last(having(pla, wrong=lambda s, y: y * s < 0))),
    (course.pla, "restart+sign-of-zero", having(pla, wrong=lambda s, y: y * s <= 0, restart=True)),
    (course.pla, "unfinished", having(pla, passes=1)),
    (course.pla, "unfinished", last(having(pla, passes=1))),
    (course.pla, None, lambda Z, y, w: w),
    (course.pla, "start", lambda Z, y, w: pla(Z, y, np.zeros(len(w)))),
    (course.pocket, "last-w", pla),
    (course.pocket, "last-w", last(pla, 120)),
    (course.pocket, "pocket-tie", having(pocket, better=operator.le)),
    (
        course.pocket,
        "pocket-tie",
        last(having(pocket, is_empty=True, better=operator.le)),
    ),
    (course.pocket, "pocket-start", having(pocket, is_empty=True)),
    (course.pocket, "restart", having(pocket, restart=True)),
    (course.gradient_descent, "sum", descent(lambda Z, y, w: len(y) * gradient(Z, y, w))),
    (course.gradient_descent, "sum", last(descent(lambda Z, y, w: len(y) * gradient(Z, y, w)), 5)),
    (course.gradient_descent, None, lambda Z, y, w, eta: w),
    (course.gradient_descent, "normalized", descent(unit)),
    (course.gradient_descent, "one-array", lambda *given: list(in_place(*given))),
    (course.normalized_descent, "not-normalized", descent(gradient)),
    (course.sgd, "sign", listed(descent(lambda *given: -at_random(*given)), 9)),
    (course.sgd, None, descent(gradient)),
    (course.gradient_descent, "one-step", last(descent(gradient), 1)),
    (course.normalized_descent, "one-step", listed(descent(unit), 1)),
    (course.sgd, "one-step", last(descent(at_random), 1)),
    (course.pocket, "one-step", listed(pocket, 1)),
    (course.sgd, "few-points", sgd_on(lambda N: [0] * 10)),
    (course.sgd, "few-points", sgd_on(lambda N: [random.Random(N).randrange(N)] * 100)),
    (course.sgd, "few-points", sgd_on(lambda N: [t % max(N - 1, 1) for t in range(100)])),
]


@pytest.mark.parametrize(("like", "slip", "function"), WRONG, ids=names(WRONG))
def test_a_slip_is_named(like, slip, function):
    result = ll.check(function, like=like)
    assert (result.agrees, result.slip) == (False, slip), result
    assert result.hint in str(result)
    if slip:
        assert len(result.hint.splitlines()) == len(slip.split("+"))


@pytest.mark.parametrize("steps", [2, 3, 10, 60])
def test_sgd_agrees_in_any_honest_order(steps):
    orders = [lambda N: [t % N for t in range(steps)], lambda N: [~t % N for t in range(steps)]]
    for seed in range(120 // steps):
        # Seeded in each call, so that its luck is the same on every input.
        orders += [lambda N, seed=seed: random.Random(seed).choices(range(N), k=steps)]
    for order in orders:
        assert ll.check(sgd_on(order), like=course.sgd)


def test_a_long_descent_agrees_and_a_wrong_one_does_not():
    def descend(Z, y, w, eta):
        for _ in range(2000):
            w = w + eta * (theta(-y * (Z @ w)) * y) @ Z / len(y)
        return w

    assert ll.check(descend, like=course.gradient_descent)
    assert not ll.check(lambda Z, y, w, eta: descend(Z, y, w, 1), like=course.gradient_descent)


def randomly(algorithm):
    return lambda Z, y, w: algorithm(Z, y, w, pick=random_mistake(1))


@pytest.mark.parametrize(
    ("like", "function", "checked"),
    [
        (course.pla, last(randomly(course.pla), 1000), False),
        (course.pocket, last(randomly(course.pocket)), False),
        (course.sgd, last(descent(at_random)), False),
        (course.pla, lambda *given: {"w": last(pla)(*given)}, False),
        (course.pla, last(randomly(course.pla), 2), True),
        (course.pocket, lambda Z, y, w: -w, True),
        (course.sgd, lambda Z, y, w, eta: w, True),
        (course.sgd, descent(gradient), True),
    ],
)
def test_a_result_that_may_be_right_is_not_said_to_differ(like, function, checked):
    result = ll.check(function, like=like)
    assert (result.agrees, result.checked, "differs" in str(result)) == (False, checked, checked)
    assert checked or "Yield w alone" in result.hint


def test_the_input_is_the_smallest_that_fails_and_can_be_run_again():
    def summed(Z, y, w):
        return gradient(Z, y, w) * len(y)

    result = ll.check(summed, like=course.gradient)
    assert result.input["Z"].shape == (2, 2)  # With one point, a sum is a mean.
    np.testing.assert_allclose(result.yours, summed(**result.input))
    np.testing.assert_allclose(result.expected, gradient(**result.input))
    assert f"Z = {result.input['Z'].tolist()}" in str(result)


def test_what_a_function_raises_is_shown_with_its_line():
    def swapped(w, X, y):
        return X.T @ (X @ w - y[7])

    result = ll.check(swapped, like=course.gradient)
    assert (result.agrees, result.slip, type(result.error)) == (False, None, IndexError)
    assert "return X.T @ (X @ w - y[7])" in str(result)
    assert "gradient(Z, y, w)" in result.hint


@pytest.mark.parametrize("like", [course.gradient, course.phi, course.pla, course.sgd])
@pytest.mark.parametrize("value", [None, "w", {}, [], (np.ones(2), 3), np.nan, np.ones((2, 5, 5))])
def test_any_other_result_differs_and_can_be_shown(like, value):
    result = ll.check(lambda *given: value, like=like)
    assert not result.agrees
    assert ("return missing" in str(result)) == (value is None)


def test_changing_the_arguments_is_pointed_out_and_spoils_nothing():
    result = ll.check(in_place, like=course.gradient_descent)
    assert result.agrees
    assert "changes the w" in str(result)

    def zeroing(Z, y, w):
        Z *= 0
        return Z[0]

    result = ll.check(zeroing, like=course.gradient)
    assert not result.agrees
    assert (result.input["Z"][:, 0] == 1).all()


def test_a_loop_that_never_halts_is_stopped():
    def endless(Z, y, w):
        while True:
            try:
                for w in pla(Z, y, w):  # noqa: B020
                    yield w
            except Exception:
                continue

    result = ll.check(endless, like=course.pla, time_limit=0.05)
    assert not result.agrees
    assert "did not halt" in str(result)


def test_what_cannot_be_checked_says_why():
    with pytest.raises(TypeError, match="without calling it"):
        ll.check(np.ones(3), like=course.gradient)
    for like in (course.softmax, "gradient", [], gradient):
        with pytest.raises(ValueError, match="gradient, gradient_descent, hat_matrix"):
            ll.check(gradient, like=like)
