"""An estimator has the server's options, and gives the server's answer."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import linear_lab as ll
from app.training.learners import LEARNERS
from linear_lab.exchange.learners import MODELS, settings_of
from tests.rest import noisy_points, separable_points, train, weights


@pytest.mark.parametrize("name", LEARNERS)
def test_options_have_the_servers_names_and_defaults(name):
    estimator = MODELS[name]
    ours, record = estimator().get_params(), LEARNERS[name]
    assert (ours.pop("random_state", 0), ours.pop("fit_intercept", True)) == (0, True)
    theirs = record().model_dump(exclude={"model"})
    if "base" in theirs:  # None stands for it, as scikit-learn wants of a default.
        assert theirs.pop("base") == LEARNERS["logistic"]().model_dump()
        assert ours.pop("base") is None
    assert (ours, estimator.learner_type.task) == (theirs, record.task)


def on_the_server(client, model, X, y):
    settings = settings_of(model, X.shape[1])
    options, transform = settings["learner"], settings["transform"]
    transform.pop("typed", None)
    if "terms" in transform:
        del transform["degree"]
    name = options.pop("model")
    return train(client, name, X, y, transform=transform, seed=settings["seed"], **options)


DESCENTS = [
    {},
    {"optimizer": "normalized-gd", "max_steps": 30},
    {"optimizer": "newton", "weight_decay": 0.3, "init": "regression"},
    {"optimizer": "sgd", "random_state": 7},
    {"optimizer": "sgd", "order": "shuffle", "weight_decay": 1, "random_state": 2**40},
    {"optimizer": "sgd", "order": "cycle", "init": [1, -1, 0.5]},
    {"max_steps": 0},
]


@pytest.mark.parametrize(
    ("model", "classes"),
    [
        (ll.LinearRegression(), 2),
        *[(ll.LinearRegression(**{"optimizer": "gd"} | options), 2) for options in DESCENTS],
        (ll.WithPhi(ll.Phi(3, mixed=False), ll.RegressionClassifier()), 2),
        (ll.WithPhi(ll.Phi(3, scale=True), ll.LinearRegression(weight_decay=2)), 2),
        (ll.RegressionClassifier(fit_intercept=False), 2),
        (ll.WithPhi(ll.Phi(terms=["abs(x1-x2)", "x2^2"]), ll.RegressionClassifier()), 2),
        (ll.PLA(), 2),
        (ll.PLA(order="random", eta=0.5, random_state=3, init="regression"), 2),
        (ll.Pocket(), 2),
        (ll.Pocket(order="cycle", max_steps=7), 2),
        *[(ll.LogisticRegression(**options), 2) for options in DESCENTS],
        *[(ll.MultinomialRegression(**options), 3) for options in DESCENTS],
        (ll.MultinomialRegression(), 2),
        (ll.OneVersusAll(), 4),
        (ll.OneVersusAll(ll.Pocket(max_steps=40, random_state=5), decision="hard"), 3),
        (ll.WithPhi(ll.Phi(2, scale=True), ll.OneVersusOne(ll.PLA(max_steps=40))), 4),
    ],
    ids=repr,
)
def test_the_weights_are_the_servers(client, model, classes):
    X, y = noisy_points(1, classes=classes)
    answer = on_the_server(client, model, X, y)
    assert_allclose(model.fit(X, y).weights_, weights(answer), rtol=1e-7, atol=1e-9)
    assert model.predict(X).tolist() == pytest.approx(answer["predictions"])
    if hasattr(model, "path_"):
        assert (model.steps_, model.stopped_) == (answer["steps"], answer["stopped"])
        assert_array_equal(model.path_[-1], model.weights_)


@pytest.mark.parametrize(
    "model",
    [
        ll.LogisticRegression(eta=100, weight_decay=50),
        ll.LogisticRegression(eta=1e300),
        ll.MultinomialRegression(optimizer="sgd", eta=100, weight_decay=50),
        ll.PLA(eta=1e200),
        ll.Pocket(eta=2e149),
    ],
    ids=repr,
)
def test_divergence_ends_as_on_the_server(client, model):
    X, y = noisy_points(1)
    answer = on_the_server(client, model, X, y)
    with pytest.warns(RuntimeWarning, match="grew without bound"):
        model.fit(X, y)
    assert (model.steps_, model.stopped_) == (answer["steps"], "diverged")
    assert_allclose(model.weights_, weights(answer), rtol=1e-7, equal_nan=False)


def test_a_run_on_separable_points_ends_as_on_the_server(client):
    X, y, _ = separable_points(0)
    needed = ll.PLA().fit(X, y).steps_
    for model, stopped in [
        (ll.PLA(max_steps=needed), "converged"),
        (ll.PLA(max_steps=needed - 1), "step_limit"),
        (ll.LogisticRegression(optimizer="newton"), "separable"),
        (ll.MultinomialRegression(optimizer="newton"), "separable"),
    ]:
        assert model.fit(X, y).stopped_ == on_the_server(client, model, X, y)["stopped"] == stopped


@pytest.mark.parametrize("model", ["logistic", "multinomial"])
def test_tiny_inputs_do_not_pass_for_convergence(client, model):
    X, y = np.arange(1, 9)[:, None] * 1e-9, [0, 0, 1, 0, 1, 0, 1, 1]
    estimator = ll.LogisticRegression if model == "logistic" else ll.MultinomialRegression
    with pytest.warns(RuntimeWarning, match="Turn scale on"):
        fitted = estimator(eta=1).fit(X, y)
    served = train(client, model, X, y, eta=1)
    assert (fitted.stopped_, fitted.steps_) == (served["stopped"], served["steps"])
    assert estimator(optimizer="newton").fit(X, y).stopped_ == "converged"
