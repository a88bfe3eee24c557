"""Each kernel takes the same steps as its twin in the course, however its batches are cut."""

from itertools import islice

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.linear_model import LogisticRegression

from app.kernels.descent import SMALL
from app.kernels.engine import Kernels
from app.kernels.errors import cross_entropies
from app.kernels.hypothesis import compiled_twin
from app.training.learners import LEARNERS
from linear_lab import course
from linear_lab.course.multiclass import all_pairs
from linear_lab.fit import Points, fit
from linear_lab.fit.engine import Engine
from linear_lab.fit.least_squares import least_squares
from linear_lab.fit.notes import notes_on
from linear_lab.messages import Refusal
from linear_lab.model.features import polynomial
from linear_lab.model.hypothesis import SINGLE_ROW, Hypothesis, Kind, Rule, signs_of
from tests.rest import noisy_points, separable_points

STEPS = 25
seeds = st.integers(0, 2**40)
batches = st.tuples(st.integers(1, STEPS), st.sampled_from([0, 50, 10**6]))

METHODS = [
    {"optimizer": "gd", "tolerance": 0.03},
    {"optimizer": "normalized-gd"},
    {"optimizer": "newton", "tolerance": 1e-5},
    {"optimizer": "newton", "eta": 7, "tolerance": 1e-2},
    *({"optimizer": "sgd", "order": order} for order in ("cycle", "random", "shuffle")),
]


class WithoutGaps(Kernels):
    gap = Engine.gap


def both_paths(learner, Z, y, start, seed, batch):
    """The course's weights after each step, and the kernel's."""
    expected = list(islice(learner.algorithm(seed)(Z, y, start), STEPS))
    stepper, path = Kernels().stepper(learner, Z, y, start, seed), []
    stepper.most_rows = batch[1]
    while len(path) < STEPS and not stepper.halted:
        path.extend(stepper.advance(min(batch[0], STEPS - len(path))).path)
    return [w.ravel() for w in expected], [state[-start.size :] for state in path]


@pytest.mark.parametrize("order", ["cycle", "random"])
@pytest.mark.parametrize("model", ["pla", "pocket"])
@given(seeds, batches, st.booleans())
def test_pla_and_pocket_agree_to_the_last_bit(model, order, seed, batch, is_separable):
    X, y, *_ = separable_points(seed, 15) if is_separable else noisy_points(seed, 15)
    Z = course.phi(X.round(1), 2)  # On a coarse grid, many scores are zero but for rounding.
    learner = LEARNERS[model](order=order, eta=0.3)
    assert_array_equal(*both_paths(learner, Z, y, np.zeros(6), seed, batch))


@pytest.mark.parametrize("options", METHODS, ids=lambda each: "-".join(map(str, each.values())))
@pytest.mark.parametrize(
    ("N", "model"),
    [
        (45, "logistic"),
        (45, "multinomial"),
        (SMALL // 3 + 1, "logistic"),
        (45, "linear-regression"),
    ],
)
@given(seeds, batches, st.sampled_from([0, 0.5, [2, 0.5, 0.1]]))
def test_every_descent_agrees_step_by_step(N, model, options, seed, batch, decay):
    classes = 3 if model == "multinomial" else 2
    X, y = noisy_points(seed, N, classes)
    start = np.random.default_rng(seed).normal(0, 0.5, 3 if classes == 2 else (classes, 3))
    learner = LEARNERS[model](**options).with_options(weight_decay=np.array(decay)[()])
    learner = learner.tuned_to(course.phi(X, 1), y)
    expected, path = both_paths(learner, course.phi(X, 1), y, start, seed, batch)
    assert len(path) == len(expected) > 0
    assert_allclose(path, expected, rtol=1e-7, atol=1e-8)


@pytest.mark.parametrize("model", ["logistic", "multinomial", "linear-regression"])
@given(seeds, st.sampled_from([0, 0.5]), st.sampled_from([0.1, 30, 1e100]))
def test_both_engines_give_a_descent_the_same_error(model, seed, decay, size):
    classes = 3 if model == "multinomial" else 2
    X, y = noisy_points(seed, 45, classes)
    w = np.random.default_rng(seed).normal(0, size, 3 if classes == 2 else (classes, 3))
    given = LEARNERS[model](optimizer="gd", weight_decay=decay), course.phi(X, 1), y, w
    assert Kernels().error(*given) == pytest.approx(Engine().error(*given), rel=1e-12)


@pytest.mark.parametrize("model", ["logistic", "multinomial", "regression-classifier", "ovo"])
@given(
    seeds,
    st.sampled_from([8, 20, 60]),
    st.sampled_from(["gd", "normalized-gd", "sgd", "newton"]),
    st.sampled_from([0.01, 0.3, 4, 50]),
    st.sampled_from([0, 2, 30, 300]),
    st.sampled_from([0, 0.5]),
)
def test_the_kernels_short_way_to_a_gap_changes_no_note(
    model, seed, N, optimizer, eta, steps, decay
):
    classes = 3 if model in ("multinomial", "ovo") else 2
    X, y = noisy_points(seed, N, classes)
    options = {"optimizer": optimizer, "eta": eta, "max_steps": steps, "weight_decay": decay}
    learner = LEARNERS[model](
        **{"base": {"model": "logistic"} | options} if model == "ovo" else options
    )
    given = learner, Points(X, np.maximum(y, 0), classes), polynomial(1, 2)
    short, long = (fit(*given, engine=engine) for engine in (Kernels(), WithoutGaps()))
    assert notes_on(short) == notes_on(long)


@given(seeds, st.integers(30, 100))
def test_a_gap_is_the_error_above_scikit_learns_minimum(seed, steps):
    X, y = noisy_points(seed, 200)
    Z, learner = course.phi(X, 1), LEARNERS["logistic"]()
    *_, w = islice(course.gradient_descent(Z, y, np.zeros(3), 1), steps)
    best = LogisticRegression(C=np.inf, fit_intercept=False, tol=1e-10).fit(Z, y).coef_[0]
    expected = course.logistic_error(Z, y, w) - course.logistic_error(Z, y, best)
    assert Kernels().gap(learner, Z, y, w) == pytest.approx(expected, abs=1e-9)


@given(seeds, st.integers(1, 25), st.integers(0, 3), st.sampled_from([0, 0.5]))
def test_least_squares_agrees_at_any_rank(seed, N, degree, decay):
    random = np.random.default_rng(seed)
    Z, y = course.phi(random.normal(0, 3, (N, 2)).round(), degree), random.normal(size=N)
    assert_allclose(least_squares(Z, y, decay, 0).weights, course.ridge(Z, y, decay), atol=1e-8)


@pytest.mark.parametrize("kind", Kind.__args__)
@given(seeds, st.integers(0, 4))
def test_a_compiled_hypothesis_scores_decides_and_errs_as_the_librarys(kind, seed, degree):
    random, K = np.random.default_rng(seed), 2 if kind in SINGLE_ROW else 4
    pairs = np.array(all_pairs(K)) if kind == "ovo" else None
    features, rows = polynomial(degree, 2), 1 if K == 2 else 6 if kind == "ovo" else K
    weights = random.integers(-2, 3, (rows, len(features.terms))).astype(float)  # with many ties
    plain = Hypothesis(features, Rule(kind, weights, K, pairs))
    fast, X = compiled_twin(plain), random.uniform(-1, 1, (30, 2)).round(1)
    y = random.normal(size=30) if kind == "regression" else random.integers(0, K, 30)
    S = plain.scores(X)
    assert_array_equal(fast.scores(X), S)
    assert fast.rule.errors(S, y) == pytest.approx(plain.rule.errors(S, y))
    S[-1, 0] = np.nan
    assert_array_equal(fast.rule.decide(S), plain.rule.decide(S))


def test_both_transforms_name_the_same_unusable_term():
    plain = Hypothesis(polynomial(2, 2), Rule("sign", np.zeros((1, 6))))
    for hypothesis in (plain, compiled_twin(plain)):
        with pytest.raises(Refusal) as refusal:
            hypothesis.features.checked(np.array([[1, 1], [1, 1e100], [1e300, 1]]))
        assert (refusal.value.ctx["term"], refusal.value.ctx["row"]) == ("x2^2", 1)


@given(seeds, st.sampled_from([0.01, 1, 30, 1000]))
def test_each_frames_cross_entropy_is_the_formulas(seed, size):
    random = np.random.default_rng(seed)
    S, y = size * random.standard_normal((3, 2000)), random.integers(0, 2, 2000)
    by_the_course = [course.cross_entropy(s, signs_of(y)) for s in S]
    assert_allclose(cross_entropies(S, y), by_the_course, rtol=1e-12)
