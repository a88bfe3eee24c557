import numpy as np
import pytest
from scipy.optimize import minimize
from scipy.special import logsumexp
from sklearn.linear_model import LogisticRegression, Ridge

ROUTE = "/api/v1/error-surface"
TERMS = ["1", "x1", "x2"]

rng = np.random.default_rng(3)
X = rng.uniform(-1, 1, (60, 2))
Z = np.column_stack([np.ones(60), X])
VALUES = Z @ [0.1, 0.5, -0.3] + rng.normal(0, 0.2, 60)
SIGNS = np.where(VALUES > 0, 1, -1)
THREE = np.digitize(VALUES, [-0.1, 0.3])
W = rng.normal(size=(3, 3))


def body_of(kind, weights, y, X=X, terms=TERMS, **fields):
    hypothesis = {"kind": kind, "terms": terms, "weights": np.asarray(weights).tolist()}
    if np.ndim(weights) == 2:
        hypothesis["classes"] = [0, 1, 2]
    points = {"X": np.asarray(X).tolist(), "y": np.asarray(y).tolist()}
    return {"hypothesis": hypothesis, **points, "resolution": 7, **fields}


@pytest.fixture
def surface(client):
    def ask(*arguments, **fields):
        response = client.post(ROUTE, json=body_of(*arguments, **fields))
        assert response.status_code == 200, response.text
        return response.json()

    return ask


def nodes_of(answer):
    across, up = (np.linspace(*ends, len(answer["values"])) for ends in answer["ranges"])
    return [[np.array([a, b]) for a in across] for b in up]


def logistic_error(w, Z, y, decay):
    return np.logaddexp(0, -y * (Z @ w)).mean() + decay / len(y) * w @ w


def multinomial_error(weights, decay):
    S = Z @ weights.T
    return (logsumexp(S, axis=1) - S[range(60), THREE]).mean() + decay / 60 * (weights**2).sum()


# Each kind's error as a function of all its weights, written from the definitions.
SMOOTH = {
    "regression": (VALUES, lambda w, decay: ((Z @ w - VALUES) ** 2).mean() + decay / 60 * w @ w),
    "logistic": (SIGNS, lambda w, decay: logistic_error(w, Z, SIGNS, decay)),
    "multinomial": (THREE, multinomial_error),
    "ova-soft": (THREE, lambda w, decay: logistic_error(w[1], Z, 2 * (THREE == 1) - 1, decay)),
    "ovo": (
        THREE,
        lambda w, decay: logistic_error(w[1], Z[THREE != 1], THREE[THREE != 1] - 1, decay),
    ),
}


@pytest.mark.parametrize("decay", [0, 3])
@pytest.mark.parametrize("kind", SMOOTH)
def test_heights_gradient_and_minimum_follow_the_definition(surface, kind, decay):
    y, error = SMOOTH[kind]
    weights, row = (W, 1) if y is THREE else (W[0], 0)

    def height(place):
        moved = weights.copy()
        np.atleast_2d(moved)[row, [2, 0]] = place
        return error(moved, decay)

    answer = surface(kind, weights, y, axes=[2, 0], row=row, weight_decay=decay)
    expected = [[height(node) for node in line] for line in nodes_of(answer)]
    np.testing.assert_allclose(answer["values"], expected, rtol=1e-10)
    here = np.atleast_2d(weights)[row, [2, 0]]
    assert answer["at"] == {"weights": here.tolist(), "value": pytest.approx(height(here))}
    slopes = [(height(here + h) - height(here - h)) / 2e-6 for h in 1e-6 * np.eye(2)]
    assert answer["gradient"] == pytest.approx(slopes, abs=1e-7)
    best = minimize(height, here, tol=1e-10)
    assert answer["minimum"]["weights"] == pytest.approx(best.x, abs=1e-4)
    assert answer["minimum"]["value"] == pytest.approx(best.fun)
    assert answer["is_slice"]


@pytest.mark.parametrize("unit", [1, 1000])
def test_with_two_terms_the_minimum_is_the_fit_of_scikit_learn(surface, unit):
    fields = {"X": unit * X[:, 0], "terms": ["1", "x1"], "weight_decay": 2}
    columns = Z[:, :2] * [1, unit]
    ridge = Ridge(alpha=2, fit_intercept=False).fit(columns, VALUES)
    logistic = LogisticRegression(C=1 / 4, fit_intercept=False, solver="newton-cholesky", tol=1e-12)
    for answer, fit in [
        (surface("regression", [5, 5], VALUES, **fields), ridge),
        (surface("logistic", [5, 5], SIGNS, **fields), logistic.fit(columns, SIGNS)),
    ]:
        assert answer["minimum"]["weights"] == pytest.approx(fit.coef_.ravel(), rel=1e-5)
        assert not answer["is_slice"]


def test_the_zero_one_surface_counts_mistakes_and_has_no_gradient(surface):
    answer = surface("sign", [0, -1, 1], SIGNS, axes=[1, 2], ranges=[[-3, 3], [-3, 3]])
    expected = [
        [np.mean(np.where(X @ node > 0, 1, -1) != SIGNS) for node in line]
        for line in nodes_of(answer)
    ]
    assert answer["values"] == expected
    assert answer["values"][3][3] == np.mean(SIGNS == 1)  # sign(0) = −1
    assert answer["gradient"] is None
    assert answer["minimum"]["value"] == np.min(expected)


@pytest.mark.parametrize(
    ("x", "y", "decay", "has_minimum"),
    [
        ([-1, -0.5, 0.5, 1], [-1, -1, 1, 1], 0, False),
        ([-1, -0.5, 0.5, 1], [-1, -1, 1, 1], 0.1, True),
        ([-1, 0.3, 0.3, 1], [-1, -1, 1, 1], 0, False),  # separable but for a tie on the boundary
        ([-1, 0.31, 0.3, 1], [-1, -1, 1, 1], 0, True),
        ([0.5, 0.5, 0.5], [-1, 1, 1], 0, True),  # a valley with a level floor
    ],
)
def test_cross_entropy_has_a_minimum_unless_it_falls_for_ever(surface, x, y, decay, has_minimum):
    fields = {"X": x, "terms": ["1", "x1"], "weight_decay": decay}
    minimum = surface("logistic", [0, 1], y, **fields)["minimum"]
    assert (minimum is not None) == has_minimum
    if has_minimum:
        there = surface("logistic", minimum["weights"], y, **fields)
        assert there["gradient"] == pytest.approx([0, 0], abs=1e-7)


def test_default_ranges_hold_every_place_on_one_scale(surface):
    answer = surface("logistic", W[0], SIGNS, cover=[[-9, 4]], aspect=2)
    low, high = np.transpose(answer["ranges"])
    for place in [[0, 0], [-9, 4], W[0, :2], answer["minimum"]["weights"]]:
        assert (low < place).all()
        assert (place < high).all()
    assert high[0] - low[0] == pytest.approx(2 * (high[1] - low[1]))


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (body_of("logistic", W[0], SIGNS, axes=[1, 1]), "surface_axes"),
        (body_of("logistic", W[0], SIGNS, axes=[0, 3]), "surface_axes"),
        (body_of("logistic", [1], SIGNS, terms=["1"]), "surface_axes"),
        (body_of("logistic", W[0], SIGNS, row=1), "surface_row"),
        (body_of("logistic", W[0], SIGNS, ranges=[[0, 1], [2, 2]]), "surface_ranges"),
        (body_of("regression", W[0], VALUES, error="zero_one"), "surface_error"),
        (body_of("ovo", W, [2] * 60), "surface_empty_pair"),
        (body_of("regression", [1e300, 1e300, 1e300], VALUES), "overflow"),
        (body_of("sign", W[0], SIGNS, ranges=[[-1e308, 1e308], [0, 1]]), "overflow"),
        (
            body_of("logistic", W[0], [1] * 6000, X=np.ones((6000, 2)), resolution=512),
            "too_much_work",
        ),
    ],
)
def test_bad_input_is_refused_with_its_cause(client, body, cause):
    response = client.post(ROUTE, json=body)
    assert response.status_code == 422
    assert response.json()["detail"][0]["type"] == cause


def test_the_solution_is_over_all_weights_and_on_a_pairs_own_points(client):
    rng = np.random.default_rng(0)
    points, labels = rng.uniform(-1, 1, (30, 2)), np.arange(30) % 3
    given = {"X": points.tolist(), "y": labels.tolist()}
    base = {"model": "regression-classifier", "optimizer": "gd", "max_steps": 1}
    hypothesis = client.post("/api/v1/train/ovo", json=given | {"base": base}).json()["hypothesis"]
    asked = {"hypothesis": hypothesis, "row": 1, "error": "squared", "weight_decay": 2}
    answer = client.post("/api/v1/error-surface", json=given | asked | {"solve": True}).json()

    pair = hypothesis["pairs"][1]
    rows = np.isin(labels, pair)
    Z, signs = np.c_[np.ones(20), points[rows]], np.where(labels[rows] == pair[0], 1, -1)
    w = np.linalg.solve(Z.T @ Z + 2 * np.eye(3), Z.T @ signs)
    assert answer["solution"]["weights"] == pytest.approx(w[:2])
    assert answer["solution"]["value"] == pytest.approx(np.mean((Z @ w - signs) ** 2) + w @ w / 10)
