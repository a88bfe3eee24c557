import numpy as np
import pytest
from numpy.testing import assert_allclose

from app.kernels.engine import Kernels
from app.training.learners import LEARNERS
from linear_lab.fit.learners.base import Context
from tests.rest import (
    BINARY,
    CLASSIFIERS,
    MULTICLASS,
    answer,
    codes,
    noisy_points,
    post,
    problem,
    separable_points,
    train,
    weights,
    with_bias,
)

XOR = [[1, 1], [-1, -1], [1, -1], [-1, 1]], [1, 1, -1, -1]


def test_pla_moves_off_zero(client):
    result = train(client, "pla", [[0.5, 0.5], [-0.5, -0.5]], [1, -1])
    assert (result["steps"], result["stopped"]) == (2, "converged")
    assert weights(result).tolist() == [0, 1, 1]


def test_e_in_is_the_error_of_the_returned_w(client):
    result = train(
        client, "pla", [[x, 0] for x in (0.2, 0.4, 0.6, 0.8)], [1, 1, 1, -1], max_steps=2
    )
    assert_allclose(weights(result), [0, -0.6, 0], atol=1e-15)
    assert (result["e_in"]["zero_one"], result["stopped"]) == (0.75, "step_limit")


def test_a_last_allowed_step_that_separates_has_converged(client):
    result = train(client, "pla", [[0.5, 0.5], [-0.5, -0.5]], [1, -1], max_steps=2)
    assert result["stopped"] == "converged"


def test_regression_is_in_the_plots_own_units(client):
    result = train(client, "linear-regression", [0.1, 0.3, 0.5], [0, 0.4, 0.8])
    assert_allclose(weights(result), [-0.2, 2])
    assert_allclose(result["curve"]["value"], 2 * np.array(result["curve"]["x"]) - 0.2, atol=1e-12)


def test_a_repeated_input_gets_the_shortest_w_and_a_note(client):
    result = train(client, "linear-regression", [[1, 1], [2, 2], [3, 3]], [2, 4, 6])
    assert_allclose(weights(result), [0, 1, 1], atol=1e-12)
    assert result["notes"][0]["params"] == {"rank": 2, "terms": 3}
    assert codes(result) == ["rank_deficient"]


def test_a_score_of_minus_800_costs_800(client):
    hypothesis = {"kind": "logistic", "terms": ["1"], "weights": [-800]}
    result = answer(client, "predict", hypothesis=hypothesis, X=[0], y=[1])
    assert result["errors"]["cross_entropy"] == 800


@pytest.mark.parametrize("kind", ["ova-soft", "multinomial"])
@pytest.mark.parametrize("scores", [(-900, -800, -1000), (40, 50, -5), (0, 7, 7)])
def test_scores_are_compared_where_theta_saturates(client, kind, scores):
    rule = {"kind": kind, "terms": ["1"], "classes": [0, 1, 2], "weights": [[s] for s in scores]}
    result = answer(client, "predict", hypothesis=rule, X=[0], y=[2])
    assert result["predictions"] == [1]
    assert all(0 <= p <= 1 for p in result["probabilities"][0])


def test_a_class_without_points_is_dropped(client):
    result = train(client, "ovo", [[0, 0], [1, 1]], [0, 2], classes=[0, 1, 2])
    assert result["hypothesis"]["pairs"] == [[2, 0]]
    assert weights(result).shape == (1, 3)
    assert result["notes"][0]["params"] == {"label": 1}


def test_labels_come_back_as_sent_and_the_second_class_is_positive(client):
    X = [-1, 1]
    assert repr(train(client, "pla", X, [3.0, 7.0])["predictions"]) == "[3, 7]"
    assert train(client, "pla", X, ["<b>x</b>", "=1+1"])["predictions"] == ["<b>x</b>", "=1+1"]
    assert weights(train(client, "pla", X, ["a", "b"]))[1] > 0
    assert weights(train(client, "pla", X, ["a", "b"], classes=["b", "a"]))[1] < 0


def test_a_hold_out_is_seeded_stratified_and_unseen(client):
    X, y = np.linspace(-1, 1, 10) ** 3, np.repeat([1, -1], 5)
    options = {"holdout": 0.4, "transform": {"scale": True}}
    results = [train(client, "regression-classifier", X, y, seed=s, **options) for s in range(6)]
    assert len({tuple(result["held_out"]) for result in results}) > 1
    assert results[0] == train(client, "regression-classifier", X, y, **options)
    for result in results:
        held = np.isin(np.arange(10), result["held_out"])
        assert sorted(y[held]) == [-1, -1, 1, 1]
        test = {"X": X[held].tolist(), "y": y[held].tolist()}
        apart = train(
            client,
            "regression-classifier",
            X[~held],
            y[~held],
            test=test,
            transform={"scale": True},
        )
        assert all(apart[key] == result[key] for key in ("hypothesis", "e_in", "e_out"))
        again = answer(client, "predict", hypothesis=result["hypothesis"], X=X)
        assert result["predictions"] == again["predictions"]


def test_a_hold_out_leaves_every_class_a_training_point(client):
    result = train(client, "ovo", [0, 1, 2, 3, 4], [0, 0, 0, 1, 2], holdout=0.9)
    assert set(result["held_out"]) < {0, 1, 2}


@pytest.mark.parametrize("model", CLASSIFIERS)
def test_predict_repeats_what_train_said(client, model):
    X, y = noisy_points(1, classes=3 if model in MULTICLASS else 2)
    X = 50 * X + 100
    options = {"base": {"model": "pocket"}} if model == "ova" else {}
    trained = train(client, model, X, y, transform={"degree": 2, "scale": True}, **options)
    again = answer(client, "predict", hypothesis=trained["hypothesis"], X=X, y=y)
    assert again["errors"] == trained["e_in"]
    for key in ("predictions", "probabilities", "boundary", "regions", "postfix"):
        assert again[key] == trained[key]
    assert trained["e_in"]["zero_one"] == np.mean(np.array(trained["predictions"]) != y) < 0.4


@pytest.mark.parametrize("base", BINARY)
def test_ova_is_its_base_on_each_class(client, base):
    X, y = noisy_points(2, classes=3)
    result = train(client, "ova", X, y, base={"model": base}, decision="hard", seed=4)
    parts = [train(client, base, X, np.where(y == k, 1, -1), seed=4) for k in range(3)]
    assert weights(result).tolist() == [part["hypothesis"]["weights"] for part in parts]
    assert result["steps"] == sum(part["steps"] for part in parts)
    claims = np.array([part["predictions"] for part in parts]).T > 0
    assert result["predictions"] == [row.argmax() if row.sum() == 1 else None for row in claims]


@pytest.mark.parametrize("model", ["pla", "pocket", "logistic"])
def test_starting_points(client, model):
    X, y = noisy_points(3)
    w_lin = weights(train(client, "regression-classifier", X, y))
    assert (weights(train(client, model, X, y, max_steps=0)) == 0).all()
    assert (weights(train(client, model, X, y, max_steps=0, init="regression")) == w_lin).all()
    assert weights(train(client, model, X, y, max_steps=0, init=[1, 2, 3])).tolist() == [1, 2, 3]


def test_separable_replaces_converged_but_never_ends_a_run(client):
    X, y, _ = separable_points(0)
    newton = train(client, "logistic", X, y, optimizer="newton")
    assert (newton["stopped"], codes(newton)) == ("separable", ["separable"])
    descent = train(client, "logistic", X, y, eta=4)
    assert (descent["steps"], descent["stopped"]) == (1000, "step_limit")
    assert descent["e_in"]["zero_one"] == 0
    decayed = train(client, "logistic", X, y, optimizer="newton", weight_decay=1e-3)
    assert (decayed["stopped"], codes(decayed)) == ("converged", [])


def test_only_some_separable_subproblems_are_called_that(client):
    base = {"model": "logistic", "optimizer": "newton"}
    result = train(client, "ovo", [0, 2, 1, 3, 9], [0, 0, 1, 1, 2], base=base)
    assert codes(result) == ["separable_subproblems"]
    assert result["notes"][0]["params"] == {"count": 2, "total": 3}


def test_pla_is_told_why_it_did_not_halt(client):
    assert codes(train(client, "pla", *XOR)) == ["not_separable"]
    assert codes(train(client, "pla", *XOR, diagnose=False)) == ["not_converged"]
    X, y, _ = separable_points(1)
    assert codes(train(client, "pla", X, y, max_steps=1)) == ["separable", "not_converged"]


def test_divergence_is_reported_with_finite_numbers(client):
    result = train(client, "logistic", *noisy_points(0), eta=100, weight_decay=100, trace=True)
    assert (result["stopped"], codes(result)) == ("diverged", ["diverged"])
    assert np.isfinite(list(result["e_in"].values())).all()


@pytest.mark.parametrize("model", CLASSIFIERS)
def test_a_sample_of_one_class_still_trains_as_arrays(model):
    Z, y = with_bias(noisy_points(0, 5)[0]), np.ones(5, np.int64)
    learner, K = LEARNERS[model](), 3 if model in MULTICLASS else 2
    runs = learner.fit(Z, y, Context(Kernels(), K))
    rule = learner.rule(np.array([run.weights for run in runs]), K, Kernels())
    assert rule.errors(rule.scores(Z), y)["zero_one"] == 0


def test_newton_blames_the_units_only_once_rounding_has_stalled_it(client):
    X, y = noisy_points(0)
    years, options = 2000 + 10 * X, {"optimizer": "newton", "eta": 1, "view": None}
    cubic = {"transform": {"degree": 3}, **options}
    assert "unscaled_inputs" in codes(train(client, "logistic", years, y, **cubic))
    assert "unscaled_inputs" not in codes(train(client, "logistic", years, y, max_steps=2, **cubic))
    scaled = train(client, "logistic", years, y, transform={"degree": 3, "scale": True}, **options)
    assert scaled["stopped"] == "converged"


def test_given_rows_are_held_out_as_a_share_would_be(client):
    X, y = noisy_points(0, 20)
    by_share = train(client, "pocket", X, y, holdout=0.3, trace=True)
    assert (
        train(client, "pocket", X, y, held_out=by_share["held_out"][::-1], trace=True) == by_share
    )
    for rows in ([20], np.flatnonzero(y > 0)):
        assert (
            problem(post(client, "train/pla", X=X, y=y, held_out=rows))["type"] == "held_out_rows"
        )
