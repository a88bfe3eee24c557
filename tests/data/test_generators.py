import json
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.special import expit

from app.training.generators import GENERATORS
from tests.rest import answer, post, problem, with_bias

FILES = sorted(Path(__file__).parent.glob("seeded_*.json"))
PINNED = [case for path in FILES for case in json.loads(path.read_text())]


def generate(client, name, **options):
    data = answer(client, "datasets/generate", name=name, **options)
    return np.array(data["X"]), np.array(data["y"]), data


def test_every_generator_is_pinned():
    assert {case["request"]["name"] for case in PINNED} == GENERATORS.keys()


@pytest.mark.parametrize("case", PINNED, ids=lambda case: case["request"]["name"])
def test_a_seed_gives_the_points_that_old_links_expect(client, case):
    X, y, data = generate(client, **case["request"])
    assert_allclose(np.column_stack((X, y)), case["rows"], atol=1e-9)
    assert_allclose(np.column_stack(list(data["test"].values())), case["test_rows"], atol=1e-9)


def test_each_listed_generator_runs_on_its_listed_defaults(client):
    listed = client.get("/api/v1/datasets").json()
    assert [entry["name"] for entry in listed] == list(GENERATORS)
    for entry in listed:
        X, y, data = generate(client, entry["name"], n=3000, params=entry["params"], n_test=5)
        assert X.shape == (3000, entry["inputs"])
        assert np.abs(X).max() <= 1.05 if entry["name"] == "arms" else np.abs(X).max() <= 1
        assert (y.dtype == float) == (entry["task"] == "regression")
        assert data["X"] == generate(client, entry["name"], n=3000)[2]["X"]


@pytest.mark.parametrize("name", ["line", "circle", "xor"])
def test_noise_flips_an_exact_share_of_the_targets_labels(client, name):
    X, y, data = generate(client, name, n=50, n_test=200, noise=0.12, seed=5)
    target = data["target"]["hypothesis"]
    for points in ({"X": X, "y": y}, data["test"]):
        assert answer(client, "predict", hypothesis=target, **points)["errors"]["zero_one"] == 0.12


def test_the_fixed_targets(client):
    X, y, data = generate(client, "circle", n=500)
    assert (y == np.sign(0.6 - (X**2).sum(axis=1))).all()
    assert_allclose(np.hypot(*np.transpose(data["target"]["boundary"][0])), 0.6**0.5, atol=1e-3)
    X, y, data = generate(client, "sine", n=5000, noise=0.3)
    assert np.std(y - np.sin(np.pi * X[:, 0])) == pytest.approx(0.3, rel=0.05)
    curve = data["target"]["curve"]
    assert_allclose(curve["value"], np.sin(np.pi * np.array(curve["x"])), atol=1e-4)
    X, y, data = generate(client, "plane", seed=2)
    assert_allclose(y, with_bias(X) @ data["target"]["hypothesis"]["weights"], atol=1e-15)


def test_a_soft_target_draws_labels_with_its_probabilities(client):
    X, y, _ = generate(client, "soft", n=20_000)
    chance = expit(4 * (X @ [0.6, 0.8] - 0.1))
    for low in np.arange(0, 1, 0.2):
        band = (low <= chance) & (chance < low + 0.2)
        assert (y[band] == 1).mean() == pytest.approx(chance[band].mean(), abs=0.035)


def test_a_lines_margin_is_a_distance(client):
    X, _, _ = generate(client, "line", n=500, params={"weights": [-1, 6, 8], "margin": 0.2})
    assert 0.2 <= np.abs(X @ [0.6, 0.8] - 0.1).min() < 0.21


@pytest.mark.parametrize("d", [1, 8, 100])
def test_line_and_plane_take_any_number_of_inputs(client, d):
    X, y, data = generate(client, "plane", params={"d": d})
    assert X.shape == (100, d)
    assert_allclose(y, with_bias(X) @ data["target"]["hypothesis"]["weights"], atol=1e-13)
    X, y, data = generate(client, "line", n=300, params={"d": d, "margin": 0.1})
    w = np.array(data["target"]["hypothesis"]["weights"])
    assert set(y) == {-1, 1}
    assert (y * (with_bias(X) @ w)).min() >= 0.1 * np.linalg.norm(w[1:])


def test_e_in_follows_the_courses_formula_at_eight_inputs(client):
    dataset = {"name": "plane", "noise": 0.1, "n_test": 10, "params": {"d": 8}}
    asked = {"dataset": dataset, "learner": {"model": "linear-regression"}, "trials": 500}
    sizes = np.array([10, 25, 100])
    curve = answer(client, "experiments/learning-curve", sizes=sizes, **asked)
    expected, e_in = 0.1**2 * (1 - 9 / sizes), curve["e_in"]["squared"]
    assert_allclose(curve["theory"]["e_in"], expected)
    assert (np.abs(e_in["mean"] - expected) < 4 * np.array(e_in["stderr"])).all()
    assert max(e_in["stderr"]) < 0.0002  # One input fewer would add 0.001 at N = 10.

    dataset["params"]["weights"] = [0.5] * 9
    repeated = answer(client, "experiments/repeat", **asked | {"trials": 20})
    assert repeated["bias"] is None
    assert_allclose(repeated["weights"]["mean"], 0.5, atol=0.02)


def test_blobs_follow_their_centers_sizes_and_spread(client):
    params = {"centers": [[0, 0], [5, 9]], "sizes": [900, 300], "spread": 0.5}
    X, y, _ = generate(client, "blobs", params=params)
    assert np.bincount(y).tolist() == [900, 300]
    assert_allclose([*X[y == 1].mean(axis=0), X[y == 0].std()], [5, 9, 0.5], atol=0.08)
    assert np.bincount(generate(client, "blobs", n=8, params=params)[1]).tolist() == [6, 2]


@pytest.mark.parametrize(
    ("body", "fault", "loc"),
    [
        ({"name": "lines"}, "literal_error", ["name"]),
        ({"name": "line", "noise": 1.5}, "noise_above_one", ["noise"]),
        ({"name": "line", "params": {"margn": 1}}, "extra_forbidden", ["params", "margn"]),
        ({"name": "line", "params": {"d": 101}}, "less_than_equal", ["params", "d"]),
        ({"name": "line", "params": {"weights": [0] * 4}}, "too_long", ["params", "weights"]),
        (
            {"name": "plane", "params": {"d": 3, "weights": [0] * 3}},
            "too_short",
            ["params", "weights"],
        ),
        ({"name": "plane", "n": 20_000, "params": {"d": 60}}, "too_many_values", ["params", "d"]),
        ({"name": "xor", "params": {"margin": 1}}, "margin_too_wide", ["params", "margin"]),
        ({"name": "blobs", "params": {"sizes": [1, 2]}}, "blob_sizes", ["params", "sizes"]),
        ({"name": "blobs", "params": {"sizes": [90_000] * 4}}, "too_many_points", ["params"]),
    ],
)
def test_a_bad_request_names_its_field(client, body, fault, loc):
    error = problem(post(client, "datasets/generate", **body))
    assert (error["type"], error["loc"]) == (fault, ["body", *loc])
