"""Gaussian classes, trials on a table, and powers without products."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import LinearRegression

from tests.rest import answer, post, problem, train

CLASSES = [{"mean": [5, 0], "variance": [0.6, 0.6]}, {"mean": [3, 2], "variance": [0.4, 0.4]}]
OUTLIERS = {"n": 16, "label": 1, "mean": [0, 6], "variance": [0.1, 0.3]}
SIGN, REGRESSION = {"model": "regression-classifier"}, {"model": "linear-regression"}
LOGISTIC = {"model": "logistic", "eta": 0.1, "max_steps": 500}
RANDOM = np.random.default_rng(0)
X = RANDOM.normal(50, 20, (60, 3))
y = X @ [1, -2, 0.5] + RANDOM.normal(0, 5, 60)
TABLE = {"name": "rows", "X": X.tolist(), "y": y.tolist(), "n": 15}


def gaussians(client, n, n_test=0, **params):
    return answer(client, "datasets/generate", name="gaussians", n=n, n_test=n_test, params=params)


@pytest.mark.parametrize(
    ("learner", "outliers", "published"),
    [
        (SIGN, None, {"e_in.squared": 0.198, "e_in.zero_one": 0.023, "e_out.zero_one": 0.024}),
        (SIGN, OUTLIERS, {"e_out.zero_one": 0.030}),
        (LOGISTIC, None, {"e_out.zero_one": 0.035}),
        (LOGISTIC, OUTLIERS, {"e_out.zero_one": 0.035}),
    ],
)
def test_ntus_experiment_of_2023(ask, learner, outliers, published):
    params = {"classes": CLASSES, "outliers": outliers}
    dataset = {"name": "gaussians", "n": 256, "n_test": 4096, "params": params}
    found = ask("repeat", dataset=dataset, learner=learner, trials=300)
    for path, value in published.items():
        where, measure = path.split(".")
        estimate = found[where][measure]
        assert abs(estimate["mean"] - value) <= 4 * estimate["stderr"] + 0.0005, path


def test_classes_have_their_means_and_variances_and_are_equally_likely(client):
    classes = [*CLASSES, {"mean": [-1, 9], "variance": [4, 0]}]
    drawn = gaussians(client, 30_000, classes=classes)
    for label, cloud in enumerate(classes):
        points = np.array(drawn["X"])[np.equal(drawn["y"], label)]
        assert len(points) == pytest.approx(10_000, rel=0.04)
        assert_allclose(points.mean(axis=0), cloud["mean"], atol=0.08)
        assert_allclose(points.var(axis=0), cloud["variance"], rtol=0.06)


def test_outliers_join_the_training_points_and_move_no_other(client):
    plain = gaussians(client, 20, 50, classes=CLASSES)
    more = gaussians(client, 20, 50, classes=CLASSES, outliers=OUTLIERS)
    assert (more["X"][:20], more["y"], more["test"]) == (
        plain["X"],
        plain["y"] + [1] * 16,
        plain["test"],
    )
    assert_allclose(np.mean(more["X"][20:], axis=0), [0, 6], atol=0.5)
    assert gaussians(client, 20, classes=CLASSES, outliers=OUTLIERS)["X"] == more["X"]


@pytest.mark.parametrize(
    ("params", "code"),
    [
        ({"classes": [CLASSES[0], {"mean": [1], "variance": [1]}]}, "cloud_inputs"),
        ({"outliers": OUTLIERS | {"variance": [1]}}, "cloud_inputs"),
        ({"outliers": OUTLIERS | {"label": 0}}, "outlier_label"),
        ({"outliers": OUTLIERS | {"n": 10**9}}, "too_many_points"),
        ({"classes": [CLASSES[0], {"mean": [1, 1], "variance": [-1, 1]}]}, "greater_than_equal"),
    ],
)
def test_clouds_that_cannot_be_drawn_are_refused(client, params, code):
    refused = post(client, "datasets/generate", name="gaussians", params=params)
    assert problem(refused)["type"] == code


@pytest.mark.parametrize("scale", [False, True])
def test_trials_on_a_table_agree_with_scikit_learn_on_the_same_rows(ask, scale):
    body = {"dataset": TABLE, "learner": REGRESSION, "transform": {"scale": scale}}
    trials = ask("repeat", **body, trials=20, per_trial=True)["per_trial"]
    assert len({tuple(sorted(rows)) for rows in trials["rows"]}) == 20
    for k, rows in enumerate(trials["rows"]):
        squares = (LinearRegression().fit(X[rows], y[rows]).predict(X) - y) ** 2
        assert len(set(rows)) == 15
        assert trials["e_in"]["squared"][k] == pytest.approx(squares[rows].mean())
        assert trials["e_out"]["squared"][k] == pytest.approx(np.delete(squares, rows).mean())


def test_two_set_ups_with_one_seed_get_the_same_rows(ask):
    body = {"dataset": TABLE, "trials": 5, "per_trial": True, "seed": 3}
    line = ask("repeat", **body, learner=REGRESSION)
    curve = ask(
        "repeat", **body, learner=REGRESSION | {"optimizer": "sgd"}, transform={"degree": 2}
    )
    assert line["per_trial"]["rows"] == curve["per_trial"]["rows"]


def test_a_tables_learning_curve_closes_its_gap(ask):
    curve = ask("learning-curve", dataset=TABLE, learner=REGRESSION, sizes=[6, 15, 50], trials=200)
    assert np.diff(curve["e_in"]["squared"]["mean"]).min() > 0
    assert np.diff(curve["e_out"]["squared"]["mean"]).max() < 0


def test_a_trial_must_leave_rows_to_test_on(refusal):
    found = refusal("repeat", dataset=TABLE | {"n": 60}, learner=REGRESSION)
    assert found == ("rows_too_few", ["dataset", "n"])


def test_powers_without_products(client):
    found = train(client, "linear-regression", X, y, transform={"degree": 2, "mixed": False})
    assert found["hypothesis"]["terms"] == ["1", "x1", "x2", "x3", "x1^2", "x2^2", "x3^2"]
    peer = LinearRegression().fit(np.hstack((X, X**2)), y)
    assert_allclose(found["hypothesis"]["weights"], [peer.intercept_, *peer.coef_], rtol=1e-6)
