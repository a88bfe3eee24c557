"""No claim comes from the inputs' units or from rounding."""

from itertools import islice

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.optimize import linprog

from app.training.attainable import SeparabilityRequest, decide_separability
from app.training.train import REQUESTS
from app.training.train import train as train_in_process
from app.work.budget import Budget
from linear_lab import course
from tests.rest import answer, codes, noisy_points, train, weights

NEWTON = {"optimizer": "newton"}
YEARS, SALES = np.arange(2015, 2021), [1, 3, 2, 5, 4, 6]
TINY, MIXED = np.arange(1, 9) * 1e-9, [0, 0, 1, 0, 1, 0, 1, 1]
CLAIMS = {"rank_deficient", "not_separable", "separable", "partly_separable"}


def test_a_unique_fit_on_years_is_not_called_rank_deficient(client):
    quintic = train(client, "linear-regression", YEARS, SALES, transform={"degree": 5})
    assert codes(quintic) == ["unscaled_inputs"]
    scaled = train(
        client, "linear-regression", YEARS, SALES, transform={"degree": 5, "scale": True}
    )
    assert (codes(scaled), scaled["e_in"]["squared"]) == ([], pytest.approx(0, abs=1e-20))
    quadratic = train(client, "linear-regression", YEARS, SALES, transform={"degree": 2})
    assert codes(quadratic) == []
    assert_allclose(quadratic["predictions"], np.polynomial.Polynomial.fit(YEARS, SALES, 2)(YEARS))


def test_the_experiments_on_years_are_not_misled_either(client):
    hat = answer(client, "experiments/hat-matrix", X=YEARS, y=SALES, transform={"degree": 5})
    assert (hat["rank"], codes(hat)) == (6, [])
    assert answer(client, "experiments/shattering", X=YEARS, transform={"degree": 5})["shattered"]
    learner = {"model": "linear-regression"}
    sweep = answer(client, "experiments/degree-sweep", X=YEARS, y=SALES, learner=learner)
    assert "unscaled_inputs" in codes(sweep)


def test_the_sweeps_say_what_spoilt_their_runs(client):
    def notes(route, X, y, learner, **fields):
        body = {"X": X, "y": y, "learner": learner, "validation": {"folds": 2}, **fields}
        return codes(answer(client, f"experiments/{route}-sweep", **body))

    X, y = noisy_points(0, 40, 2)
    for route, fields in (("decay", {"decays": [0, 0.1]}), ("degree", {"max_degree": 1})):
        assert notes(route, X, y, {"model": "logistic"}, **fields) == []
        assert notes(route, X, y, {"model": "logistic", "eta": 50}, **fields) == ["oscillating"]
        assert "unscaled_inputs" in notes(
            route, 100 * X, y, {"model": "logistic", "eta": 1}, **fields
        )
        assert notes(route, 100 * X, y, {"model": "logistic"}, **fields) == []
    quintic = {"transform": {"degree": 5}, "decays": [0]}
    regression = {"model": "linear-regression"}
    assert notes("decay", YEARS, SALES, regression, **quintic) == ["unscaled_inputs"]


@pytest.mark.parametrize("start", [(1.1, 2.2), (5.1, 3.1), (10.1, 20.2), (1013.1, -273.15)])
def test_points_on_a_line_stay_on_it_however_their_decimals_are_rounded(client, start):
    X = (start + np.arange(3)[:, None] / 10).round(2)
    assert answer(client, "separability", X=X, y=[1, 0, 1])["separable"] == "no"
    assert answer(client, "experiments/shattering", X=X)["realised"] == 6


@pytest.mark.parametrize("scale", [False, True])
def test_celsius_and_kelvin_are_one_input(client, scale):
    celsius, y = np.array([10.1, 12.3, 11.7, 10.2, 12.9]), [1, 3, 2, 5, 4]
    X = np.column_stack((celsius, (celsius + 273.15).round(2)))
    line = np.polynomial.Polynomial.fit(celsius, y, 1)(celsius)
    fitted = train(client, "linear-regression", X, y, transform={"scale": scale})
    assert codes(fitted) == ["rank_deficient"]
    assert_allclose(fitted["predictions"], line)
    asked = {"X": X, "y": y, "learner": {"model": "linear-regression"}, "decays": [0]}
    sweep = answer(client, "experiments/decay-sweep", **asked, transform={"scale": scale})
    assert sweep["e_in"]["squared"] == pytest.approx([np.mean((line - y) ** 2)])


def test_timestamps_are_as_separable_as_their_order(client):
    X, y = 1.7e9 + 60 * np.arange(20), np.arange(20) // 5 % 2
    verdicts = [
        answer(client, "separability", X=X, y=y, transform=transform)["separable"]
        for transform in ({"degree": 3}, {"degree": 2}, {"terms": ["x1^3", "x1^2", "x1", "1"]})
    ]
    assert verdicts == ["yes", "no", "unknown"]
    pla = train(client, "pla", X, y, transform={"degree": 3})
    assert codes(pla) == ["separable", "not_converged", "unscaled_inputs"]
    assert "Allow more" not in str(pla["notes"])


def test_newton_is_not_stopped_by_tiny_inputs_and_descent_says_why_it_is(client):
    newton = train(client, "logistic", TINY, MIXED, **NEWTON)
    assert newton["e_in"]["cross_entropy"] == pytest.approx(0.5281, abs=1e-4)
    assert (newton["stopped"], codes(newton)) == ("converged", [])
    descent = train(client, "logistic", TINY, MIXED, eta=1, diagnose=False)
    assert descent["stopped"] == "step_limit"
    assert "unscaled_inputs" in codes(descent)
    by_epochs = train(
        client,
        "logistic",
        TINY,
        MIXED,
        optimizer="sgd",
        eta=0.1,
        order="cycle",
        epoch_tolerance=0.01,
    )
    assert codes(by_epochs) == ["unscaled_inputs"]


@pytest.mark.parametrize("options", [NEWTON, {}, {"optimizer": "sgd"}])
@pytest.mark.parametrize(
    ("model", "x", "y"),
    [("logistic", [1, 2, 3, 3, 4, 5], "000111"), ("multinomial", [0, 1, 4, 6, 5, 7], "aabbcc")],
)
def test_an_error_with_no_minimum_is_named(client, model, x, y, options):
    assert "partly_separable" in codes(train(client, model, x, list(y), **options))
    decayed = train(client, model, x, list(y), weight_decay=0.1, **options)
    assert "partly_separable" not in codes(decayed)


@settings(max_examples=150)
@given(st.integers(0, 2**32), st.integers(2, 3), st.sampled_from([0, 3, 1000]))
def test_partly_separable_agrees_with_two_linear_programs(seed, classes, steps):
    random = np.random.default_rng(seed)
    X, y = random.integers(-1, 2, (9, 2)).astype(float), np.arange(9) % classes
    Z, K = course.phi(X, 1), np.eye(classes)
    G = np.array(
        [np.kron(K[y[n]] - K[k], Z[n]) for n in range(9) for k in range(classes) if k != y[n]]
    )
    helps = linprog(-G.sum(axis=0), -G, np.zeros(len(G)), bounds=(-1, 1)).fun < -1e-9
    separates = linprog(np.zeros(G.shape[1]), -G, -np.ones(len(G)), bounds=(None, None)).success
    model = "logistic" if classes == 2 else "multinomial"
    _, notes = fit(model, X, y, max_steps=steps, **NEWTON)
    assert ("partly_separable" in notes) == (helps and not separates)


def test_logistic_regression_on_a_repeated_input_is_rank_deficient(client):
    X, y = noisy_points(0)
    X[:, 1] = 2 * X[:, 0]
    for model in ("logistic", "multinomial", "ova"):
        (note,) = (n for n in train(client, model, X, y)["notes"] if n["code"] == "rank_deficient")
        assert note["params"] == {"rank": 2, "terms": 3}
    assert "rank_deficient" not in codes(train(client, "logistic", X, y, weight_decay=1))


def test_terms_that_only_look_alike_are_not_called_dependent(client):
    x = np.append(np.linspace(0, 1e-4, 30), 1)
    transform = {"degree": 8, "scale": True}
    assert codes(train(client, "linear-regression", x, x, transform=transform)) == [
        "nearly_dependent"
    ]


@pytest.mark.parametrize(("eta", "expected"), [(50, ["oscillating"]), (0.1, ["not_converged"])])
def test_too_large_a_rate_is_told_from_too_few_steps(client, eta, expected):
    sample = answer(client, "datasets/generate", name="soft", n=40)
    options = {"eta": eta, "max_steps": 200, "trace": True, "diagnose": False}
    result = train(client, "logistic", sample["X"], sample["y"], **options)
    assert codes(result) == expected
    assert (np.diff(result["trace"]["e_in"][-10:]) >= 0).any() == (eta == 50)


@given(st.integers(0, 2**32), st.integers(100, 300), st.sampled_from([4, 20, 50, 100]))
def test_a_run_oscillates_wherever_the_course_keeps_going_uphill(seed, steps, eta):
    X, y = noisy_points(seed, 40)
    Z = course.phi(X, 1)
    path = islice(course.gradient_descent(Z, y, np.zeros(3), eta), steps // 2, steps)
    rises = np.diff([course.logistic_error(Z, y, w) for w in path]) > 1e-6
    _, notes = fit("logistic", X, y, eta=eta, max_steps=steps)
    if rises[-len(rises) // 3 :].sum() > 1:
        assert "oscillating" in notes
    elif eta == 4:
        assert "oscillating" not in notes


def test_descent_at_rest_is_not_oscillating(client):
    X, y = noisy_points(0)
    assert codes(train(client, "logistic", X, y, eta=4, tolerance=0, max_steps=5000)) == []


def test_an_option_with_no_effect_is_pointed_out(client):
    X, y = noisy_points(0)
    sgd = train(client, "logistic", X, y, optimizer="sgd", tolerance=0.1)
    assert [note["params"] for note in sgd["notes"]] == [
        {"option": "tolerance", "optimizer": "sgd"}
    ]
    assert (weights(sgd) == weights(train(client, "logistic", X, y, optimizer="sgd"))).all()
    assert codes(train(client, "logistic", X, y, order="cycle", **NEWTON)) == ["unused_option"]


def fit(model, X, y, **options):
    request = REQUESTS[model](X=X.tolist(), y=y.tolist(), view=None, **options)
    result = train_in_process(request)
    return result, {note.code for note in result.notes}


LEARNERS = [
    ("linear-regression", 0, {}),
    ("regression-classifier", 2, {}),
    ("ovo", 3, {"base": {"model": "regression-classifier"}}),
    ("logistic", 2, NEWTON | {"max_steps": 100}),
    ("logistic", 2, {"eta": 4, "max_steps": 3000}),
    ("multinomial", 3, NEWTON | {"max_steps": 100}),
    ("pla", 2, {"max_steps": 50}),
]
exponents = st.lists(st.integers(-12, 12), min_size=2, max_size=2).map(np.array)


def in_other_units(seed, classes, stretch, shift):
    """Points in other units, and the same floats brought back, so that nothing is lost between."""
    X, y = noisy_points(seed, 60, classes or 2)
    stretch, shift = 10.0**stretch, np.where(shift < 0, 0, 10.0**shift * [1, -1])
    moved = (X + shift) * stretch
    center = shift * stretch
    return (moved - center) / stretch, moved, y if classes else y + X[:, 0] ** 2


@pytest.mark.parametrize(("model", "classes", "options"), LEARNERS)
@settings(max_examples=80)
@given(st.integers(0, 2**32), exponents, exponents, st.integers(1, 3))
def test_in_other_units_the_fit_is_the_same_function_or_a_note_names_scaling(
    model, classes, options, seed, stretch, shift, degree
):
    X, moved, y = in_other_units(seed, classes, stretch, shift)
    (usual, usual_notes), (other, notes) = (
        fit(model, points, y, transform={"degree": degree}, **options) for points in (X, moved)
    )
    assert notes & CLAIMS <= usual_notes or (model != "pla" and usual.stopped != other.stopped)
    if "unscaled_inputs" in notes:
        assert "Allow more" not in str(other.notes)
    elif (usual.stopped, other.stopped) == ("converged", "step_limit") and model != "pla":
        least = pytest.approx(usual.e_in["cross_entropy"], abs=1e-4)
        assert other.e_in["cross_entropy"] == least  # It goes unremarked only if it has arrived.
    elif usual.stopped in ("closed_form", "converged") and model != "pla":
        assert other.stopped == usual.stopped
        shown = "probabilities" if usual.probabilities else "predictions"
        assert_allclose(getattr(other, shown), getattr(usual, shown), atol=1e-4)


@given(st.integers(0, 2**32), exponents, exponents, st.integers(1, 6))
def test_separability_is_the_same_in_any_units(seed, stretch, shift, degree):
    X, moved, y = in_other_units(seed, 2, stretch, shift)
    usual, other = (
        decide_separability(
            SeparabilityRequest(X=points.tolist(), y=y.tolist(), transform={"degree": degree}),
            Budget(),
        ).separable
        for points in (X, moved)
    )
    assert usual == other != "unknown"
