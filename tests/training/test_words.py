"""What is said of a run is true, and its advice helps. scikit-learn and an LP are the judges."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import linprog
from sklearn.linear_model import LogisticRegression

from app.training.datasets import generate
from app.training.generators import DatasetSpec
from app.training.train import REQUESTS, train
from linear_lab import course


def sample(name, **options):
    drawn = generate(DatasetSpec(name=name, **options))
    return np.array(drawn.X), np.array(drawn.y)


def run(model, X, y, **options):
    answer = train(REQUESTS[model](X=X.tolist(), y=y.tolist(), view=None, **options))
    return answer, {note.code: note for note in answer.notes}


def is_separable(X, signs):
    G = course.phi(X, 1) * signs[:, None]
    return linprog(np.zeros(3), -G, -np.ones(len(G)), bounds=(None, None)).success


@pytest.mark.parametrize("options", [{"max_steps": 500}, {"eta": 4, "max_steps": 200}])
@pytest.mark.parametrize("diagnose", [True, False])
def test_a_first_visit_is_not_told_that_a_finished_run_has_not_settled(options, diagnose):
    answer, notes = run("logistic", *sample("soft"), **options, diagnose=diagnose)
    assert (answer.stopped, notes) == ("step_limit", {})


@pytest.mark.parametrize("steps", [100, 200, 500])
def test_short_normalised_steps_do_not_oscillate_and_long_ones_do(steps):
    X, y = sample("soft")
    options = {"optimizer": "normalized-gd", "max_steps": steps}
    marked = ["oscillating" in run("logistic", X, y, eta=eta, **options)[1] for eta in (0.1, 4, 50)]
    assert marked == [False, True, True]


def test_sgd_is_told_of_a_rate_that_is_far_too_large():
    X, y = sample("xor")
    assert list(run("logistic", X, y, optimizer="sgd", eta=100)[1]) == ["oscillating"]
    assert list(run("logistic", X, y, optimizer="sgd")[1]) == []


@given(st.integers(0, 99), st.sampled_from([0, 20, 200]), st.booleans())
def test_separable_problems_are_counted_whether_or_not_the_run_got_there(seed, steps, diagnose):
    X, y = sample("blobs", seed=seed)
    count = sum(is_separable(X, np.where(y == k, 1, -1)) for k in range(4))
    base = {"model": "logistic", "eta": 4, "max_steps": steps}
    _, notes = run("ova", X, y, base=base, diagnose=diagnose)
    some = notes.get("separable_subproblems")
    assert (4 if "separable" in notes else some.params["count"] if some else 0) == count


@pytest.mark.parametrize("diagnose", [True, False])
def test_pla_is_never_told_to_change_its_rate(diagnose):
    _, notes = run("pla", *sample("line"), max_steps=1, diagnose=diagnose)
    assert notes["not_converged"].params["advice"] == ("more_steps" if diagnose else "pocket")
    assert "η" not in notes["not_converged"].message


@pytest.mark.parametrize(
    ("seed", "degree", "eta", "steps"), [(3, 3, 10, 200), (3, 3, 10, 500), (4, 1, 20, 200)]
)
def test_a_run_that_is_calm_between_bursts_is_not_told_to_go_on(seed, degree, eta, steps):
    X, y = sample("strips", n=60, seed=seed, noise=0.1)

    def at(eta, steps):
        answer, notes = run(
            "logistic", X, y, eta=eta, max_steps=steps, transform={"degree": degree}
        )
        return answer.e_in["cross_entropy"], notes

    error, notes = at(eta, steps)
    assert notes["not_converged"].params["advice"] == "lower_rate"
    assert at(eta / 4, 10 * steps)[0] < error < at(eta, 10 * steps)[0]


def test_advice_to_lower_a_rate_of_ours_keeps_the_scaling():
    X, y = sample("soft")
    X, options = 40 * X + 60, {"optimizer": "normalized-gd"}
    own, notes = run("logistic", X, y, **options)
    assert notes["not_converged"].params["advice"] == "lower_scaled_rate"
    assert "turn scale on" in notes["not_converged"].message
    advised, _ = run(
        "logistic", X, y, **options, eta=0.02, max_steps=5000, transform={"scale": True}
    )
    assert advised.e_in["cross_entropy"] < own.e_in["cross_entropy"]


@pytest.mark.slow
@settings(max_examples=300)
@given(
    st.sampled_from(["soft", "xor", "moons", "circle", "line", "coin"]),
    st.integers(0, 99),
    st.sampled_from(["logistic", "multinomial", "regression-classifier"]),
    st.sampled_from(["gd", "normalized-gd", "sgd", "newton"]),
    st.sampled_from([0.01, 0.1, 1, 4, 20, 100]),
    st.sampled_from([3, 30, 200]),
)
def test_the_words_on_a_descent_are_true_and_their_advice_helps(
    preset, seed, model, how, eta, steps
):
    X, y = sample(preset, seed=seed, n=60, noise=0.1)
    Z = course.phi(X, 1)
    if is_separable(X, y):
        return
    if model == "regression-classifier":
        measure, least = "squared", course.squared(Z @ np.linalg.lstsq(Z, y)[0], y)
    else:
        newton = LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-10).fit(X, y)
        measure, least = "cross_entropy", course.cross_entropy(newton.decision_function(X), y)

    def gap_at(eta, steps):
        answer, notes = run(model, X, y, optimizer=how, eta=eta, max_steps=steps, trace=True)
        return answer.e_in[measure] - least, notes, answer

    gap, notes, answer = gap_at(eta, steps)
    assert notes.keys() <= {"oscillating", "not_converged", "diverged"}
    assert len(notes) <= 1
    if notes:
        assert gap > 1e-5
    elif how != "sgd":
        assert gap < 1.1e-4
    else:  # It is meant to use up its steps, but not to end far worse than it began.
        assert answer.trace["e_in"][-1] < answer.trace["e_in"][0] + 0.11
    if "oscillating" in notes:
        assert np.diff(answer.trace["e_in"]).max() > -1e-9
    if "oscillating" in notes or "diverged" in notes:
        assert any(gap_at(eta / 1.2**k, steps)[0] < gap for k in range(1, 50))
    elif notes:
        lower = 4 if notes["not_converged"].params["advice"] == "lower_rate" else 1
        assert gap_at(eta / lower, 4 * lower * steps)[0] < gap
