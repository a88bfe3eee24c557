"""The estimators, against scikit-learn and its conventions."""

import pickle
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import config_context, linear_model
from sklearn.base import clone
from sklearn.exceptions import UndefinedMetricWarning
from sklearn.metrics import accuracy_score, r2_score
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.multiclass import OneVsOneClassifier, OneVsRestClassifier
from sklearn.multioutput import MultiOutputRegressor
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, PolynomialFeatures
from sklearn.utils.estimator_checks import check_estimator

import linear_lab as ll
from tests.rest import noisy_points
from tests.servers import ROOT


@pytest.mark.filterwarnings("ignore:Estimator .* does not inherit from")
@pytest.mark.parametrize(
    "estimator",
    [
        ll.LinearRegression(),
        ll.RegressionClassifier(),
        ll.PLA(max_steps=200),
        ll.Pocket(max_steps=50),
        ll.LogisticRegression(max_steps=50),
        ll.MultinomialRegression(max_steps=50),
        ll.OneVersusAll(ll.LogisticRegression(max_steps=50)),
        ll.OneVersusOne(ll.RegressionClassifier()),
        ll.Phi(2),
        ll.WithPhi(ll.Phi(2), ll.RegressionClassifier()),
    ],
    ids=repr,
)
def test_scikit_learns_checks_pass(estimator):
    results = check_estimator(estimator, on_skip=None, on_fail=None)
    unpassed = {r["check_name"]: r["exception"] for r in results if r["status"] != "passed"}
    # scikit-learn itself skips this one, unless scipy was imported in its array API mode.
    assert "SCIPY_ARRAY_API" in str(unpassed.pop("check_array_api_input", "SCIPY_ARRAY_API"))
    assert unpassed == {}
    assert len(results) > 40


def test_least_squares_warns_where_rounding_decides():
    years, sales = np.arange(2015, 2021)[:, None], [1, 3, 2, 5, 4, 6]
    with pytest.warns(RuntimeWarning, match="rounding"):
        ll.WithPhi(ll.Phi(5), ll.LinearRegression()).fit(years, sales)
    scaled = ll.WithPhi(ll.Phi(5, scale=True), ll.LinearRegression()).fit(years, sales)
    assert scaled.predict(years) == pytest.approx(sales)


def test_weight_decay_is_alpha_and_half_the_inverse_of_c():
    X, y = noisy_points(2)
    Z, decay = ll.course.phi(X, 1), 0.7
    ridge = linear_model.Ridge(alpha=decay, fit_intercept=False).fit(Z, y)
    assert_allclose(ll.LinearRegression(weight_decay=decay).fit(X, y).weights_, ridge.coef_)
    theirs = linear_model.LogisticRegression(C=1 / (2 * decay), fit_intercept=False, tol=1e-10)
    ours = ll.LogisticRegression(optimizer="newton", weight_decay=decay).fit(X, y)
    assert_allclose(ours.weights_, theirs.fit(Z, y).coef_[0], atol=1e-6)
    assert_allclose(ours.predict_proba(X), theirs.predict_proba(Z), atol=1e-6)
    X, y = noisy_points(2, classes=3)
    ours = ll.MultinomialRegression(optimizer="newton", weight_decay=decay).fit(X, y)
    assert_allclose(ours.weights_, theirs.fit(ll.course.phi(X, 1), y).coef_, atol=1e-6)


def test_coef_intercept_and_score_are_scikit_learns():
    X, y = noisy_points(3)
    for ours, theirs in [
        (ll.LinearRegression(), linear_model.LinearRegression()),
        (
            ll.LogisticRegression(optimizer="newton"),
            linear_model.LogisticRegression(C=1e12, tol=1e-10),
        ),
    ]:
        assert ours.fit(X, y).score(X, y) == pytest.approx(theirs.fit(X, y).score(X, y))
        assert_allclose(ours.coef_, theirs.coef_, atol=1e-5, strict=True)
        assert_allclose(ours.intercept_, theirs.intercept_, atol=1e-5, strict=True)


def test_phi_is_polynomial_features_without_the_constant():
    X, _ = noisy_points(0)
    assert_allclose(ll.Phi(3).fit_transform(X), PolynomialFeatures(3).fit_transform(X)[:, 1:])
    assert ll.Phi(terms=["1", "x2^2"]).fit(X).get_feature_names_out().tolist() == ["x2^2"]


@pytest.mark.parametrize(
    "form", [np.ndarray.tolist, np.asarray, lambda X: pd.DataFrame(X, columns=["a", "b"])]
)
def test_a_grid_search_over_a_pipeline_finds_the_circle(form):
    X = np.random.default_rng(0).uniform(-1, 1, (90, 2))
    y = np.where((X**2).sum(axis=1) < 0.6, "in", "out")
    pipeline = make_pipeline(ll.Phi(), ll.OneVersusAll(ll.LogisticRegression(optimizer="newton")))
    grid = {"phi__degree": [1, 2], "oneversusall__base__weight_decay": [0.001, 100]}
    search = GridSearchCV(pipeline, grid, cv=3).fit(form(X), pd.Series(y))
    assert search.best_params_ == {"phi__degree": 2, "oneversusall__base__weight_decay": 0.001}
    assert_array_equal(pickle.loads(pickle.dumps(search)).predict(form(X)), search.predict(form(X)))
    model = clone(ll.WithPhi(ll.Phi(2), ll.Pocket(max_steps=100)))
    assert cross_val_score(model, form(X), y, cv=3, scoring="roc_auc").min() > 0.9


@pytest.mark.parametrize("base", [linear_model.LogisticRegression(), GaussianNB()], ids=repr)
def test_decompositions_wrap_scikit_learns_estimators(base):
    X, y = noisy_points(4, classes=4)
    assert_array_equal(
        ll.OneVersusAll(base).fit(X, y).predict(X), OneVsRestClassifier(base).fit(X, y).predict(X)
    )
    theirs = OneVsOneClassifier(base).fit(X, y)
    votes = np.sort(theirs.decision_function(X).round(), axis=1)
    untied = votes[:, -1] > votes[:, -2]
    assert_array_equal(
        ll.OneVersusOne(base).fit(X, y).predict(X)[untied], theirs.predict(X)[untied]
    )
    assert not hasattr(base, "classes_")


@pytest.mark.parametrize(
    ("model", "words"),
    [
        (ll.PLA(order="shuffle"), "order must be 'cycle' or 'random'"),
        (ll.PLA(eta=0), "eta must be greater than 0"),
        (ll.PLA(max_steps=2.5), "max_steps must be a valid integer"),
        (ll.PLA(init=[1, 2]), "one number for each of the 3 terms"),
        (ll.LogisticRegression(optimizer="adam"), "optimizer must be"),
        (ll.LinearRegression(weight_decay=float("nan")), "weight_decay must be"),
        (ll.OneVersusAll(decision="firm"), "decision must be"),
        (ll.Phi(2, terms=["x1"]), "not both"),
        (ll.Phi(terms=["x3"]), "uses 'x3'"),
        (ll.Phi(10**6), "over 100,000 terms"),
        (ll.WithPhi(ll.Phi(terms=["log(x1)"]), ll.PLA()), "undefined or too large at row"),
    ],
    ids=repr,
)
def test_a_bad_option_is_named(model, words):
    with pytest.raises(ValueError, match=words):
        model.fit(*noisy_points(0))


def test_columns_in_another_order_are_refused():
    X, y = noisy_points(0)
    frame = pd.DataFrame(X, columns=["a", "b"])
    with pytest.raises(ValueError, match=r"the fit was on \['a', 'b'\]"):
        ll.RegressionClassifier().fit(frame, y).predict(frame[["b", "a"]])


def test_the_library_works_without_the_extra():
    script = """
import sys
sys.modules |= dict.fromkeys(["sklearn", "matplotlib", "anywidget", "traitlets", "contourpy"])
import linear_lab
assert not {"scipy", "pydantic"} & set(sys.modules)
from linear_lab import *
X, y = [[0.5, 0.5], [-0.5, -0.5]], [1, -1]
print(load(link(X, y, WithPhi(Phi(2), PLA()))).model.score(X, y), compare(PLA(), X, y, []).step)
for attempt in (Playground, lambda: plot(None, X, y), lambda: PLA().predict(X)):
    try:
        attempt()
    except (ImportError, ValueError) as error:
        print(error)
"""
    done = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True)
    assert done.stderr == ""
    results, widget, figure, unfitted = done.stdout.splitlines()
    assert results == "1.0 1"
    assert all(line.endswith("pip install anywidget matplotlib") for line in (widget, figure))
    assert "not fitted" in unfitted


@pytest.mark.parametrize("dtype", [object, "boolean", "category"])
def test_labels_with_gaps_are_refused(dtype):
    y = pd.Series([True, False, np.nan, True, False, np.nan], dtype=dtype)
    with pytest.raises(ValueError, match="no label in 2 of its rows, first in row 2"):
        ll.OneVersusAll().fit(np.arange(6)[:, None], y)


def test_r_squared_of_one_row_is_undefined_as_in_scikit_learn():
    X, y = noisy_points(0)
    for model in (ll.LinearRegression(), linear_model.LinearRegression()):
        with pytest.warns(UndefinedMetricWarning):
            assert np.isnan(model.fit(X, y).score(X[:1], y[:1]))


def test_the_courses_multinomial_steps_take_float_labels():
    X, y = noisy_points(0, classes=3)
    Z, W, E = ll.course.phi(X, 1), np.eye(3), ll.course.multinomial
    for function in (E.multinomial_error, E.multinomial_gradient, E.multinomial_hessian):
        assert_array_equal(function(Z, 1.0 * y, W), function(Z, y, W))
    at_one = E.multinomial_point_gradient
    assert_array_equal(at_one(Z, 1.0 * y, W, 0), at_one(Z, y, W, 0))


def test_random_state_may_be_none_or_a_generator():
    X, y = noisy_points(0)

    def weights_with(random_state):
        model = ll.LogisticRegression(optimizer="sgd", max_steps=9, random_state=random_state)
        return model.fit(X, y).weights_.tolist()

    assert weights_with(None) != weights_with(None)
    first, again, other = (weights_with(np.random.RandomState(seed)) for seed in (1, 1, 2))
    assert first == again != other


def test_a_sparse_encoding_fits_as_its_dense_form():
    X, y = np.random.default_rng(0).integers(0, 3, (2, 60, 1)), noisy_points(0)[1]
    sparse, dense = (
        make_pipeline(OneHotEncoder(sparse_output=is_sparse), ll.RegressionClassifier())
        .fit(X[0], y)
        .decision_function(X[1])
        for is_sparse in (True, False)
    )
    assert_array_equal(sparse, dense)


def test_phi_gives_a_data_frame_when_asked():
    X, y = noisy_points(0)
    frame = pd.DataFrame(X, columns=["a", "b"], index=range(100, 160))
    pipeline = clone(make_pipeline(ll.Phi(2), ll.LinearRegression()).set_output(transform="pandas"))
    Z = pipeline.fit(frame, y)[0].transform(frame)
    assert (list(Z.columns), list(Z.index)) == (
        ["x1", "x2", "x1^2", "x1*x2", "x2^2"],
        [*frame.index],
    )
    with config_context(transform_output="pandas"):
        assert ll.Phi(2).fit_transform(frame).equals(Z)


@pytest.mark.parametrize(
    ("ours", "theirs", "scoring", "classes"),
    [
        (ll.OneVersusOne, OneVsOneClassifier, "roc_auc", 2),
        (ll.OneVersusOne, OneVsOneClassifier, "top_k_accuracy", 4),
        (ll.OneVersusAll, OneVsRestClassifier, "neg_log_loss", 3),
        (ll.OneVersusAll, OneVsRestClassifier, "roc_auc_ovr", 3),
    ],
)
def test_decompositions_score_as_scikit_learns(ours, theirs, scoring, classes):
    X, y = noisy_points(0, 90, classes)
    own = ours(ll.LogisticRegression(optimizer="newton"))
    oracle = theirs(linear_model.LogisticRegression(C=1e12, tol=1e-10))
    scores = [cross_val_score(model, X, y, cv=3, scoring=scoring) for model in (own, oracle)]
    assert_allclose(*scores, atol=1e-4)
    assert not hasattr(ll.OneVersusAll(ll.PLA()), "predict_proba")


@pytest.mark.parametrize("kind", [ll.OneVersusAll, ll.OneVersusOne])
def test_a_grid_search_reaches_the_default_base(kind):
    X, y = noisy_points(0, classes=3)
    grid = {"base__weight_decay": [1, 1000], "base__optimizer": ["newton"]}
    default, stated = (
        GridSearchCV(model, grid, cv=2).fit(X, y).best_estimator_
        for model in (kind(), kind(ll.LogisticRegression()))
    )
    assert_array_equal(default.weights_, stated.weights_)
    assert kind().base is None


def test_log_probabilities_exist_just_where_probabilities_do():
    X, y = noisy_points(0)
    logistic = ll.LogisticRegression(optimizer="newton")
    for model in (ll.MultinomialRegression(), ll.OneVersusAll(), ll.WithPhi(ll.Phi(2), logistic)):
        assert_allclose(np.exp(model.fit(X, y).predict_log_proba(X)), model.predict_proba(X))
    for model in (ll.PLA(), ll.OneVersusAll(decision="hard"), ll.WithPhi(ll.Phi(2), ll.PLA())):
        assert not hasattr(model, "predict_log_proba")


@pytest.mark.parametrize(
    ("model", "metric"),
    [
        (ll.LinearRegression(), r2_score),
        (ll.RegressionClassifier(), accuracy_score),
        (ll.WithPhi(ll.Phi(2), ll.LinearRegression()), r2_score),
    ],
)
def test_a_score_weighs_the_points_and_a_fit_says_that_it_cannot(model, metric):
    X, y = noisy_points(0)
    shares = np.arange(len(y)) % 4
    expected = metric(y, model.fit(X, y).predict(X), sample_weight=shares)
    assert model.score(X, y, sample_weight=shares) == pytest.approx(expected)
    with pytest.raises(ValueError, match="sample_weight needs 60 numbers"):
        model.score(X, y, sample_weight=[1, 2])
    with pytest.raises(TypeError, match="sample_weight"):
        model.fit(X, y, sample_weight=shares)


def test_two_targets_are_refused_and_fit_one_by_one():
    X, _ = noisy_points(0)
    with pytest.raises(ValueError, match=r"y should be a 1d array .* shape is \(60, 2\)"):
        ll.LinearRegression().fit(X, 2 * X)
    assert_allclose(MultiOutputRegressor(ll.LinearRegression()).fit(X, 2 * X).predict(X), 2 * X)
