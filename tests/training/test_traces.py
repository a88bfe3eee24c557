import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.special import expit, softmax

from tests.rest import codes, noisy_points, train, weights, with_bias

RUNS = [
    ("pla", {}),
    ("pla", {"order": "random"}),
    ("pocket", {}),
    *(("logistic", {"optimizer": name}) for name in ("gd", "normalized-gd", "sgd", "newton")),
    ("multinomial", {"optimizer": "sgd", "order": "shuffle"}),
    ("ovo", {"base": {"model": "pocket"}}),
    ("regression-classifier", {}),
]
X, Y = noisy_points(0, 30)
Z = with_bias(X)


def steps_of(trace):
    W = np.array(trace["weights"])
    assert trace["step"] == list(range(len(W)))
    assert trace["point"][0] is None
    assert len(W) > 3
    return zip(W, W[1:], trace["point"][1:], strict=False)


def mistakes(w):
    return np.where(Z @ w > 0, 1, -1) != Y


@pytest.mark.parametrize(("model", "options"), RUNS)
def test_tracing_never_changes_a_result(client, model, options):
    plain = train(client, model, X, Y, holdout=0.2, seed=3, **options)
    traced = train(client, model, X, Y, holdout=0.2, seed=3, trace=True, **options)
    assert traced | {"trace": None} == plain
    (trace,) = traced["trace"].get("classifiers", [traced["trace"]])
    assert len({len(values) for values in trace.values()}) == 1
    assert (trace["step"][0], trace["step"][-1]) == (0, plain["steps"])
    assert_allclose(trace.get("pocket_weights", trace["weights"])[-1], weights(plain).squeeze())
    assert not set(trace["point"]) & set(plain["held_out"])
    error = "zero_one" if model in ("pla", "pocket", "ovo") else "cross_entropy"
    assert trace.get("pocket_e_in", trace["e_in"])[-1] == pytest.approx(plain["e_in"][error])
    assert trace.get("pocket_e_out", trace["e_out"])[-1] == pytest.approx(plain["e_out"][error])


@pytest.mark.parametrize("model", ["pla", "pocket"])
@pytest.mark.parametrize("order", ["cycle", "random"])
def test_a_perceptron_step_corrects_a_mistake(client, model, order):
    trace = train(client, model, X, Y, order=order, eta=0.5, max_steps=60, trace=True)["trace"]
    last = -1
    for before, after, n in steps_of(trace):
        assert mistakes(before)[n]
        assert_allclose(after, before + 0.5 * Y[n] * Z[n], atol=1e-14)
        if order == "cycle":
            assert (n - last - 1) % 30 == np.roll(mistakes(before), -last - 1).argmax()
        last = n
    assert_allclose(trace["e_in"], [mistakes(w).mean() for w in trace["weights"]])
    if model == "pocket":
        assert trace["pocket_e_in"] == np.minimum.accumulate(trace["e_in"]).tolist()


@pytest.mark.parametrize("optimizer", ["gd", "normalized-gd", "sgd", "newton"])
def test_a_logistic_step_follows_its_rule(client, optimizer):
    options = {"optimizer": optimizer, "eta": 0.5, "weight_decay": 0.3, "max_steps": 15}
    trace = train(client, "logistic", X, Y, trace=True, **options)["trace"]
    for w, after, n in steps_of(trace):
        each = (-Y * expit(-Y * (Z @ w)))[:, None] * Z + 2 * 0.3 / 30 * w
        step = each[n] if optimizer == "sgd" else each.mean(axis=0)
        if optimizer == "normalized-gd":
            step /= np.linalg.norm(step)
        if optimizer == "newton":
            H = Z.T * expit(Z @ w) * expit(-Z @ w) @ Z / 30 + 2 * 0.3 / 30 * np.eye(3)
            step = np.linalg.solve(H, step)
        assert_allclose(after, w - 0.5 * step, atol=1e-12)
    assert trace["examples"][-1] == (15 if optimizer == "sgd" else 15 * 30)


def test_multinomial_frames_are_matrices_that_follow_sgd(client):
    y = np.arange(30) % 3
    trace = train(client, "multinomial", X, y, optimizer="sgd", max_steps=20, trace=True)["trace"]
    for W, after, n in steps_of(trace):
        assert_allclose(
            after, W - 0.1 * np.outer(softmax(W @ Z[n]) - np.eye(3)[y[n]], Z[n]), atol=1e-14
        )


def test_shuffled_sgd_visits_every_point_once_a_pass(client):
    options = {"optimizer": "sgd", "order": "shuffle", "max_steps": 60, "trace": True}
    first, second = np.reshape(
        train(client, "logistic", X, Y, **options)["trace"]["point"][1:], (2, 30)
    )
    assert sorted(first) == sorted(second) == list(range(30))
    assert (first != second).any()


def test_ovo_points_are_rows_of_x(client):
    y = np.arange(30) % 3
    result = train(client, "ovo", X, y, base={"model": "pla", "max_steps": 20}, trace=True)
    for pair, trace in zip(
        result["hypothesis"]["pairs"], result["trace"]["classifiers"], strict=True
    ):
        for before, after, n in steps_of(trace):
            assert_allclose(after, before + [1, -1][pair.index(y[n])] * Z[n], atol=1e-14)


@pytest.mark.parametrize("steps", [500, 501, 1000, 1001, 4321])
def test_a_long_trace_keeps_at_most_501_true_frames(client, steps):
    trace = train(client, "pla", X, Y, max_steps=steps, trace=True)["trace"]
    assert (501 if steps in (500, 1000) else 250) <= len(trace["step"]) <= 501
    assert trace["step"] == sorted(set(trace["step"]))
    assert (trace["step"][0], trace["step"][-1]) == (0, steps)
    shorter = train(client, "pla", X, Y, max_steps=trace["step"][200])
    assert trace["weights"][200] == shorter["hypothesis"]["weights"]


def test_a_wide_trace_is_thinned_with_a_note(client):
    options = {"transform": {"degree": 20}, "view": None, "trace": True}
    result = train(client, "multinomial", X, np.arange(30) % 6, **options)
    assert 50_000 < sum(np.size(values) for values in result["trace"].values()) <= 200_000
    assert "trace_thinned" in codes(result)
