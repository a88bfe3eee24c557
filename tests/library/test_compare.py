"""`compare`, on homework written as students write it, with none of the library's functions."""

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit
from sklearn.pipeline import make_pipeline

import linear_lab as ll
from tests.rest import noisy_points, separable_points, with_bias

X, y = noisy_points(5, n=30)
y = -y[0] * y  # Unless the first point is a −1, sign(0) makes no difference.
Z, y01 = with_bias(X), (y + 1) // 2


def theta(s):
    return 1 / (1 + np.exp(-s))


def gradient(w, Z=Z, y=y):
    return np.mean([theta(-yn * w @ zn) * -yn * zn for zn, yn in zip(Z, y, strict=True)], axis=0)


def descend(step, steps=20, start=(0, 0, 0)):
    path = [np.array(start, float)]
    for _ in range(steps):
        path.append(path[-1] + step(path[-1]))
    return path


def sgd(points, update=lambda w, z, y: theta(-y * w @ z) * y * z):
    points = iter(points)
    return descend(lambda w: 0.1 * update(w, Z[n := next(points)], y[n]), 45)


def is_mistake(s, y):
    return (1 if s > 0 else -1) != y


def pla(Z=Z, y=y, *, wrong=is_mistake, restart=False, rate=1, points=None, every_visit=False):
    w, n = np.zeros(Z.shape[1]), 0
    path = [w]
    for visit in range(90):
        n = n % len(Z) if points is None else points[visit]
        if is_wrong := wrong(w @ Z[n], y[n]):
            w = w + rate * y[n] * Z[n]
        if is_wrong or every_visit:
            path.append(w)
        n = 0 if is_wrong and restart else n + 1
    return path


def pocket(path):
    errors = [np.mean(np.where(Z @ w > 0, 1, -1) != y) for w in path]
    return [path[np.argmin(errors[: t + 1])] for t in range(len(path))]


def unit(v):
    return v / np.linalg.norm(v)


def softmax_step(W):
    P = np.exp(Z @ W.T) / np.exp(Z @ W.T).sum(axis=1, keepdims=True)
    return -(P - np.eye(2)[y01]).T @ Z / len(Z)


RANDOM = np.random.default_rng(99).integers(len(Z), size=90)
CYCLE = np.arange(90) % len(Z)
GD, SGD = ll.LogisticRegression(eta=0.5), ll.LogisticRegression(optimizer="sgd")
NORMALIZED = ll.LogisticRegression(optimizer="normalized-gd")
BOWL, BOWL_SGD = (ll.LinearRegression(optimizer=name, eta=0.1) for name in ("gd", "sgd"))
RIGHT = {
    "descent on the squared error": (BOWL, descend(lambda w: -0.2 * Z.T @ (Z @ w - y) / len(Z))),
    "sgd on the squared error": (BOWL_SGD, sgd(RANDOM, lambda w, z, y: 2 * (y - w @ z) * z)),
    "descent": (GD, descend(lambda w: -0.5 * gradient(w))),
    "the formula for labels 0 and 1": (GD, descend(lambda w: (y01 - theta(Z @ w)) @ Z / 60)),
    "a large eta": (ll.LogisticRegression(eta=60), descend(lambda w: -60 * gradient(w), 150)),
    "more steps": (ll.LogisticRegression(max_steps=3), descend(lambda w: -gradient(w))),
    "normalised": (NORMALIZED, descend(lambda w: -0.1 * unit(gradient(w)))),
    "decay": (ll.LogisticRegression(weight_decay=3), descend(lambda w: -gradient(w) - w / 5)),
    "a start": (
        ll.LogisticRegression(init=[1, 2, 3]),
        descend(lambda w: -gradient(w), start=(1, 2, 3)),
    ),
    "random sgd": (SGD, sgd(RANDOM)),
    "cyclic sgd": (ll.LogisticRegression(optimizer="sgd", order="cycle"), sgd(CYCLE)),
    "pla": (ll.PLA(), pla()),
    "pla at every visit": (ll.PLA(), pla(every_visit=True)),
    "random pla": (ll.PLA(order="random"), pla(points=RANDOM)),
    "random pla at every visit": (ll.PLA(order="random"), pla(points=RANDOM, every_visit=True)),
    "a restart is one random order": (ll.PLA(order="random"), pla(restart=True)),
    "the pocket": (ll.Pocket(order="cycle", max_steps=3), pocket(pla())),
    "the pocket at every visit": (ll.Pocket(order="cycle"), pocket(pla(every_visit=True))),
    "pocket's own w": (ll.Pocket(max_steps=9), pla(points=RANDOM)),
}
FORMS = {
    "arrays": lambda path: path,
    "no start": lambda path: path[1:],
    "lists": lambda path: [w.tolist() for w in path],
    "columns": lambda path: (w[:, None] for w in path),
    "fewer steps": lambda path: np.array(path[:9]),
    "a data frame": pd.DataFrame,
    "single precision": lambda path: np.float32(path),
    "w0 last": lambda path: np.roll(path, -1, axis=1),
}


@pytest.mark.parametrize("solution", RIGHT)
def test_a_right_solution_draws_no_hint_in_any_form(solution):
    model, path = RIGHT[solution]
    for name, form in FORMS.items():
        result = ll.compare(model, X, y, form(path))
        assert (result.agrees, result.step, result.hint) == (True, None, None), (name, result)
    assert not hasattr(model, "weights_")


def in_place():
    w, path = np.zeros(3), []
    for _ in range(20):
        w -= 0.5 * gradient(w)
        path.append(w)
    return path


SLIPS = [
    ("sign", GD, descend(lambda w: 0.5 * gradient(w))),
    ("sign", GD, descend(lambda w: -0.5 * gradient(-w))),
    ("sign", SGD, sgd(RANDOM, lambda w, z, y: -theta(-y * w @ z) * y * z)),
    ("sign", ll.PLA(), pla(rate=-1)),
    ("sum", GD, descend(lambda w: -0.5 * len(Z) * gradient(w))),
    ("no-x0", GD, descend(lambda w: -0.5 * gradient(w, X), start=(0, 0))),
    ("no-x0", ll.PLA(), pla(X)),
    ("labels", GD, descend(lambda w: -0.5 * gradient(w, y=y01))),
    ("labels-formula", GD, descend(lambda w: (y - theta(Z @ w)) @ Z / 60)),
    ("labels", ll.PLA(), pla(y=y01)),
    ("labels", ll.PLA(), pla(y=y01, wrong=lambda s, y: y * s <= 0)),
    ("labels", ll.PLA(order="random"), pla(y=y01, points=RANDOM)),
    ("sign-of-zero", ll.PLA(), pla(wrong=lambda s, y: np.sign(s) != y)),
    ("sign-of-zero", ll.PLA(), pla(wrong=lambda s, y: (1 if s >= 0 else -1) != y)),
    ("sign-of-zero", ll.PLA(), pla(wrong=lambda s, y: y * s < 0)),
    ("sign-of-zero", ll.Pocket(order="cycle"), pocket(pla(wrong=lambda s, y: y * s <= 0))),
    ("restart", ll.PLA(), pla(restart=True)),
    ("restart", ll.PLA(), pla(restart=True, every_visit=True)),
    ("normalized", GD, descend(lambda w: -0.5 * unit(gradient(w)))),
    ("not-normalized", NORMALIZED, descend(lambda w: -0.1 * gradient(w))),
    ("order", ll.PLA(), pla(points=np.r_[1:90, 0][::-1] % 30)),
    ("start", GD, descend(lambda w: -0.5 * gradient(w), start=(1, 1, 1))),
    ("one-array", GD, in_place()),
    ("sign+sum", GD, descend(lambda w: 0.5 * len(Z) * gradient(w), 4)),
    ("no-x0+sum", GD, descend(lambda w: -0.5 * len(Z) * gradient(w, X), start=(0, 0))),
    ("start+sum", GD, descend(lambda w: -0.5 * len(Z) * gradient(w), start=(1, 1, 1))),
    ("no-x0+sign", SGD, sgd(RANDOM, lambda w, z, y: -theta(-y * w @ z) * y * z * [0, 1, 1])),
    ("restart+sign-of-zero", ll.PLA(), pla(restart=True, wrong=lambda s, y: y * s <= 0)),
    ("half", BOWL, descend(lambda w: -0.1 * Z.T @ (Z @ w - y) / len(Z))),
    ("half+sum", BOWL, descend(lambda w: -0.1 * Z.T @ (Z @ w - y))),
    ("half", BOWL_SGD, sgd(RANDOM, lambda w, z, y: (y - w @ z) * z)),
    ("sign", BOWL_SGD, sgd(RANDOM, lambda w, z, y: 2 * (w @ z - y) * z)),
]


@pytest.mark.parametrize(("slip", "model", "path"), SLIPS, ids=[slip for slip, *_ in SLIPS])
def test_a_slip_is_named(slip, model, path):
    for weights in (path, path[1:]):
        result = ll.compare(model, X, y, weights)
        assert (result.agrees, result.slip) == (False, slip), result
        assert result.hint in str(result)


def test_the_first_wrong_step_comes_with_both_vectors():
    right = descend(lambda w: -0.5 * gradient(w))
    wrong = [*right[:7], *(w + 0.01 for w in right[7:])]
    for weights in (wrong, wrong[1:]):
        result = ll.compare(GD, X, y, weights)
        assert (bool(result), result.step, result.steps, result.slip) == (False, 7, 6, None)
        np.testing.assert_allclose([result.yours, result.expected], [wrong[7], right[7]])
        assert "No known slip" in result.hint


def test_a_restart_is_found_at_the_update_where_it_first_matters():
    differs = [not np.allclose(a, b) for a, b in zip(pla(), pla(restart=True), strict=False)]
    assert ll.compare(ll.PLA(), X, y, pla(restart=True)).step == differs.index(True)


@pytest.mark.parametrize(
    ("model", "path"),
    [
        (GD, descend(lambda w: 0.5 * len(Z) * gradient(w, X), 4, (0, 0))),  # three slips
        (GD, descend(lambda w: -0.4 * gradient(w))),
        (GD, [[np.nan] * 3] * 4),
        (GD, [[0, 0, 0]] * 4),
        (SGD, sgd(RANDOM, lambda w, z, y: y * z)),
        (ll.PLA(order="random"), pla(points=RANDOM, wrong=lambda s, y: y > 0 or s > -1)),
    ],
)
def test_no_slip_is_named_where_none_explains_the_path(model, path):
    result = ll.compare(model, X, y, path)
    assert (result.agrees, result.slip) == (False, None)


def test_right_solutions_on_a_grid_of_clicks_draw_no_hint():
    """There many scores are 0 but for rounding, which depends on the order of the sum."""
    for seed in range(15):
        X, y = noisy_points(seed, n=20)
        X = X.round(1)
        path = pla(with_bias(X)[:, ::-1], y)
        assert ll.compare(ll.PLA(), X, y, np.array(path)[:, ::-1]), seed


def test_a_step_after_pla_has_halted_differs():
    X, y, _ = separable_points(1)
    path = ll.PLA().fit(X, y).path_
    assert ll.compare(ll.PLA(), X, y, [*path, path[-1]])
    result = ll.compare(ll.PLA(), X, y, [*path, path[-1] + 1])
    assert (result.step, result.expected) == (len(path), None)


def test_other_models_and_other_forms_of_the_points():
    assert ll.compare(GD, Z, y01[:, None], descend(lambda w: -0.5 * gradient(w)))
    assert ll.compare(ll.LinearRegression(), X, y, np.linalg.pinv(Z) @ y)
    assert ll.compare(ll.LinearRegression(), X, y, np.linalg.pinv(X) @ y).slip == "no-x0"
    assert ll.compare(ll.LinearRegression(), X[:, :1], y, np.linalg.pinv(Z[:, :2]) @ y)
    assert (
        ll.compare(ll.LinearRegression(), X[:, :1], y, np.linalg.pinv(X[:, :1]) @ y).slip == "no-x0"
    )
    assert ll.compare(ll.RegressionClassifier(), X, y, np.linalg.pinv(Z) @ y01).slip == "labels"
    assert ll.compare(
        ll.MultinomialRegression(), X, y, descend(softmax_step, start=np.zeros((2, 3)))
    )
    squares = make_pipeline(ll.Phi(terms=["x1^2", "x2^2"]), ll.PLA())
    assert ll.compare(squares, X, y, pla(Z**2))
    assert ll.compare(ll.Pocket(), X, y, ll.Pocket().fit(X, y).path_)


def test_a_random_pocket_is_checked_as_far_as_it_shows():
    for seed in range(8):
        path = pocket(pla(points=np.random.default_rng(seed).integers(len(Z), size=90)))
        result = ll.compare(ll.Pocket(max_steps=9), X, y, path)
        assert (result.agrees, result.hint) == (True, None), result
    assert "not checked" in str(result)
    assert not ll.compare(ll.Pocket(max_steps=9), X, y, [*path, -path[-1]])


@pytest.mark.parametrize("solution", ["descent", "cyclic sgd", "pla", "the pocket"])
def test_right_steps_before_a_nan_are_no_slip(solution):
    model, path = RIGHT[solution]
    for weights in (path[:6], path[1:6]):
        result = ll.compare(model, X, y, [*weights, [np.nan] * 3])
        assert (result.step, result.slip) == (6, None), result


@pytest.mark.parametrize("columns", [[1, 2, 0], [1, 0, 2]])
def test_the_ones_may_be_any_column(columns):
    final = ll.LogisticRegression(max_steps=20), descend(lambda w: -gradient(w))[-1:]
    best = ll.Pocket(max_steps=9), pocket(pla(points=RANDOM))
    for model, path in (RIGHT["descent"], RIGHT["pla"], final, best):
        result = ll.compare(model, Z[:, columns], y, np.array(path)[:, columns])
        assert result.agrees, result
    for slip, model, path in SLIPS:
        if "no-x0" not in slip:
            assert ll.compare(model, Z[:, columns], y, np.array(path)[:, columns]).slip == slip


def test_an_input_that_is_always_1_is_not_x0_if_x0_has_its_own_weight():
    for inputs in (Z, Z[:, ::-1], Z[:, 1::-1]):
        assert ll.compare(ll.PLA(), inputs, y, pla(with_bias(inputs)))
        assert ll.compare(ll.LinearRegression(), inputs, y, np.linalg.pinv(with_bias(inputs)) @ y)
    four = np.arange(len(X)) % 4  # as many classes as Z would have weights with another x₀
    path = ll.MultinomialRegression(max_steps=3).fit(X, four).path_
    assert ll.compare(ll.MultinomialRegression(), Z, four, path.swapaxes(1, 2))


def test_a_small_weight_on_a_large_input_is_checked():
    areas, prices = [[1000], [1500], [2000]], [300_000, 301_000, 302_000]
    assert ll.compare(ll.LinearRegression(), areas, prices, [298_000, 2])
    for slope in (-0.5, 0, 2.01):
        assert not ll.compare(ll.LinearRegression(), areas, prices, [298_000, slope])
    # Nor is a weight excused because its input is small.
    assert not ll.compare(ll.LinearRegression(), [[0], [1e-6], [2e-6]], [5, 5, 5], [5, 1])


@pytest.mark.parametrize("digits", [".6g", ".6f", ".8f"])
def test_weights_printed_to_six_digits_agree_in_any_units(digits):
    for units in ([1, 1], [1000, 1], [1e5, 1e-3]):
        w = np.linalg.pinv(with_bias(X * units)) @ (y + 3)
        printed = [float(format(weight, digits)) for weight in w]
        assert ll.compare(ll.LinearRegression(), X * units, y + 3, printed), units


FOUR = [[0.5, 0.6], [0.8, 0.1], [-0.6, 0.4], [-0.4, -0.7]], [1, 1, -1, -1]


@pytest.mark.parametrize("model", [ll.Pocket(), ll.PLA(order="random")], ids=["pocket", "pla"])
def test_a_w_that_never_moves_is_doubted_and_then_named(model):
    """`if y * s < 0` never fires at w = 0, but a right run may by luck pick only right points."""
    for visits in (2, 5, 30):
        result = ll.compare(model, *FOUR, [[0, 0, 0]] * visits)
        assert (result.agrees, result.hint) == (True, None)
        assert "y * s < 0" in result.caveat
    for visits in (50, 1000):
        assert ll.compare(model, *FOUR, [[0, 0, 0]] * visits).slip == "sign-of-zero"
    assert ll.compare(model, *FOUR, [[0, 0, 0]] * 5 + [[1, 0.5, 0.6]]).caveat is None


def test_a_pocket_that_never_beats_its_start_draws_no_hint():
    # No line does better than to call all five −1.
    points = [[0, 0], [1, 1], [1, -1], [-1, 1], [-1, -1]], [1, -1, -1, -1, -1]
    result = ll.compare(ll.Pocket(max_steps=9), *points, [[0, 0, 0]] * 300)
    assert (result.agrees, result.hint) == (True, None)
    assert "never moved" in result.caveat


def test_what_cannot_be_compared_says_why():
    with pytest.raises(ValueError, match=r"weights of the shape \(3,\)"):
        ll.compare(GD, X, y, np.zeros((4, 5)))
    with pytest.raises(ValueError, match="of one length"):
        ll.compare(GD, X, y, [[1, 2, 3], [1, 2]])
    with pytest.raises(TypeError, match="each two-class problem"):
        ll.compare(ll.OneVersusAll(), X, y, [])


def test_a_random_perceptrons_final_weights_from_another_seed_draw_no_hint():
    X, y, *_ = separable_points(0)
    for seed in range(1, 6):
        w = ll.PLA(order="random", random_state=seed).fit(X, y).weights_
        verdict = ll.compare(ll.PLA(order="random"), X, y, w)
        assert verdict.agrees
        assert "each one" in verdict.caveat
        assert not ll.compare(ll.PLA(order="random"), X, y, -w)


@pytest.mark.parametrize("order", ["cycle", "random"])
def test_a_pocket_that_keeps_its_last_w_is_told_so(order):
    path, model = pla(), ll.Pocket(order=order)
    while np.array_equal(pocket(path)[-1], path[-1]):
        path.pop()
    text = str(ll.compare(model, X, y, path))
    assert "This is PLA's path, and its last w is not the best" in text
    assert "agree" not in text
    assert "last w" not in str(ll.compare(model, X, y, pocket(path)))
    assert "last w" not in str(ll.compare(ll.PLA(), X, y, path))
    if order == "cycle":
        assert ll.compare(model, X, y, path[-1]).slip == "last-w"


def test_the_step_is_the_plain_one_where_a_fit_would_scale_the_inputs():
    far = X * [100, 1] + [2000, 0]
    path = descend(lambda w: -np.mean(-y * with_bias(far).T * expit(-y * (with_bias(far) @ w)), 1))
    model = ll.LogisticRegression(max_steps=20)
    assert ll.compare(model, far, y, path)
    assert ll.compare(model, far, y, path[1]).agrees
    assert not ll.compare(model, far, y, ll.LogisticRegression(max_steps=20).fit(far, y).path_)
    bowl = ll.LinearRegression(optimizer="gd", max_steps=20)
    assert not ll.compare(bowl, far, y, bowl.fit(far, y).path_)
