from itertools import permutations

import numpy as np
import pytest
from scipy.optimize import Bounds, LinearConstraint, linprog, milp

XOR = {"X": [[1, 1], [-1, -1], [1, -1], [-1, 1]], "y": [1, 1, -1, -1]}


def ask(client, route, X, y, **fields):
    body = {"X": np.asarray(X).tolist(), "y": np.asarray(y).tolist(), **fields}
    reply = client.post(f"/api/v1/{route}", json=body)
    assert reply.status_code == 200, reply.text
    return reply.json()


def grid_sample(seed, most=22):
    """Whole-number points on a small grid: many are collinear, and many repeated."""
    rng = np.random.default_rng(seed)
    count = rng.integers(2, most)
    X = rng.integers(0, rng.integers(1, 7, 2), (count, 2))
    return X, np.append([1, -1], rng.choice([-1, 1], count - 2))


def fewest_by_brute_force(X, y):
    """In whole numbers: each line through two points, with those on it cut at each place."""
    fewest = min((y > 0).sum(), (y < 0).sum())
    for a, b in permutations(np.unique(X, axis=0), 2):
        along, across = (X - a) @ (b - a), (X - a) @ [a[1] - b[1], b[0] - a[0]]
        for cut in along[across == 0]:
            wrong = (np.where(across == 0, along >= cut, across > 0) != (y > 0)).sum()
            fewest = min(fewest, wrong, len(y) - wrong)
    return fewest


def fewest_by_milp(X, y):
    """Each point has y w·z ≥ 1, or pays for a mistake. The bounds suffice on a 6 × 6 grid."""
    count = len(y)
    signed = np.column_stack((np.ones(count), X)) * y[:, None]
    pays = np.append(np.zeros(3), np.ones(count))
    reach = np.array([400, 40, 40])
    bounds = Bounds(np.append(-reach, np.zeros(count)), np.append(reach, np.ones(count)))
    margins = LinearConstraint(np.hstack((signed, 1000 * np.eye(count))), lb=1)
    return round(milp(pays, integrality=pays, bounds=bounds, constraints=margins).fun)


@pytest.mark.parametrize(
    "move",
    [
        lambda X: X,
        lambda X: X * 0.1 + 0.7,
        lambda X: X / 3 @ [[0.6, 0.8], [-0.8, 0.6]],
        lambda X: X * [1e-7, 1e9] + [0, 1e12],
        lambda X: X + 1e6,
    ],
    ids=["whole", "tenths", "turned thirds", "unlike units", "far away"],
)
def test_the_best_line_matches_brute_force_on_degenerate_grids(client, move):
    for seed in range(50):
        X, y = grid_sample(seed)
        best = ask(client, "best-line", move(X), y)
        assert best["mistakes"] == fewest_by_brute_force(X, y), seed
        applied = ask(client, "predict", move(X), y, hypothesis=best["hypothesis"], view=None)
        assert np.flatnonzero(applied["predictions"] != y).tolist() == best["mistaken_rows"]
        assert best["e_in"]["zero_one"] == best["mistakes"] / len(y)


def test_the_best_line_matches_an_integer_programme(client):
    for seed in range(100, 112):
        X, y = grid_sample(seed, most=14)
        assert ask(client, "best-line", X, y)["mistakes"] == fewest_by_milp(X, y), seed


def test_the_best_line_matches_brute_force_in_general_position(client):
    rng = np.random.default_rng(0)
    X = rng.integers(-(10**6), 10**6, (60, 2))
    y = np.where(X @ [1, 2] + rng.normal(0, 1e6, 60) > 0, 1, -1)
    assert ask(client, "best-line", X / 1e6, y)["mistakes"] == fewest_by_brute_force(X, y)


@pytest.mark.parametrize(
    ("X", "y", "mistakes"),
    [
        ([[0.1, 0.2], [0.2, 0.3], [0.3, 0.4]], [1, -1, 1], 1),
        ([[0.1, 0.2], [0.2, 0.3 + 1e-11], [0.3, 0.4]], [1, -1, 1], 0),
        ([[0, 0]] * 5, [1, 1, 1, -1, -1], 2),
        ([[0.3, 1], [0.1 + 0.2, 1], [1, 0]], [1, -1, -1], 1),
        ([1, 2, 3, 4, 5], ["a", "a", "b", "a", "b"], 1),
        ([[1e300, 0], [-1e300, 1e-300]], [1, -1], 0),
    ],
)
def test_small_cases_have_their_known_minimum(client, X, y, mistakes):
    assert ask(client, "best-line", X, y)["mistakes"] == mistakes


def test_the_best_line_keeps_clear_of_the_points(client):
    X = np.array([[-1, -1], [-1, 0.2], [-1, 1], [1, -1], [1, 0.3], [1, 1]])
    w = np.array(ask(client, "best-line", X, [0, 0, 0, 1, 1, 1])["hypothesis"]["weights"])
    assert np.abs(w[0] + X @ w[1:]).min() / np.hypot(*w[1:]) > 0.95


def test_the_stated_limit_on_points_holds(client):
    limit = ask(client, "best-line", **XOR)["max_points"]
    X = np.random.default_rng(1).uniform(-1, 1, (limit + 1, 2))
    y = np.where(X[:, 0] > 0.9, 1, -1)
    assert ask(client, "best-line", X[1:], y[1:])["mistakes"] == 0
    reply = client.post("/api/v1/best-line", json={"X": X.tolist(), "y": y.tolist()})
    assert reply.json()["detail"][0]["ctx"] == {"count": limit + 1, "limit": limit}


def test_separability_matches_a_linear_programme(client):
    seen = set()
    for seed in range(60):
        X, y = grid_sample(seed, most=10)
        a, b = X.T
        signed = np.column_stack((a**0, a, b, a * a, a * b, b * b)) * y[:, None]
        feasible = linprog(np.zeros(6), -signed, -np.ones(len(y)), bounds=(None, None)).success
        answer = ask(client, "separability", X, y, transform={"degree": 2})["separable"]
        assert answer == ("yes" if feasible else "no"), seed
        seen.add(answer)
    assert seen == {"yes", "no"}


@pytest.mark.parametrize(
    ("route", "changes", "cause"),
    [
        ("best-line", {"y": [1, 1, 1, 1]}, "one_class"),
        ("best-line", {"y": [1, 2, 3, 1]}, "two_classes_only"),
        ("best-line", {"X": [[1, 2, 3]] * 4}, "line_needs_plane"),
        ("best-line", {"y": [1, -1]}, "length_mismatch"),
        ("separability", {"y": [1, 2, 3, 1]}, "two_classes_only"),
    ],
)
def test_a_refusal_names_its_cause(client, route, changes, cause):
    reply = client.post(f"/api/v1/{route}", json=XOR | changes)
    assert (reply.status_code, reply.json()["detail"][0]["type"]) == (422, cause)


@pytest.mark.parametrize("constant", [0.1, 1e50, 1e77, 1e300])
def test_a_constant_input_does_not_change_the_best_line(client, constant):
    x, y = np.arange(40), np.repeat([-1, 1, -1, 1], [17, 2, 3, 18])
    X = np.column_stack((np.full(40, constant), x))
    assert ask(client, "best-line", X, y)["mistaken_rows"] == [17, 18]
