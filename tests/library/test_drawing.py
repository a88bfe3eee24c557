"""`plot`, and the kernel's half of `Playground`. tests/browser/test_jupyter.py has the other."""

import io
import json

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure
from numpy.testing import assert_allclose
from sklearn.linear_model import Ridge
from sklearn.neighbors import KNeighborsClassifier

import linear_lab as ll
from tests.rest import noisy_points

X, y = noisy_points(0, n=20)


class Disc:
    def fit(self, X, y):
        self.seen = len(X)

    def predict(self, X):
        return [[np.sign(0.25 - x @ x)] for x in X]


def plot(model, X, y, **options):
    ax = ll.plot(model, X, y, ax=Figure().subplots(), **options)
    ax.figure.savefig(io.BytesIO(), dpi=40)
    return ax


def edit(playground, X, slots):
    """As the browser does."""
    playground.set_state({"_data": playground.get_state()["_data"] | {"X": X, "y": slots}})
    return json.loads(json.dumps(playground.get_state()["_result"], allow_nan=False))


def test_the_boundary_of_a_hand_written_model_is_exact_and_its_mistakes_are_marked():
    ax = plot(Disc(), X, y)
    assert_allclose(np.hypot(*ax.lines[0].get_data()), 0.5, atol=5e-4)
    (bursts,) = ax.collections
    assert_allclose(bursts.get_offsets(), X[np.ravel(Disc().predict(X)) != y])
    assert [(line.get_marker(), line.get_label()) for line in ax.lines[-2:]] == [
        ("x", "−1"),
        ("o", "+1"),
    ]


def test_names_stay_text():
    frame, labels = pd.DataFrame(X, columns=["$\\a$", "b"]), np.where(y > 0, "$^$", "no")
    ax = plot(KNeighborsClassifier().fit(frame, labels), frame, labels)
    assert (ax.get_ylabel(), len(ax.get_legend().texts)) == ("b", 2)


def test_a_regression_is_a_curve_or_a_shaded_surface():
    x = np.arange(5)
    curve = plot(Ridge(alpha=1e-9).fit(x[:, None], 2 * x), x, 2 * x).lines[0]
    assert_allclose(curve.get_ydata(), 2 * curve.get_xdata(), atol=1e-6)
    shades = plot(ll.LinearRegression().fit(X, X[:, 0] + 0.1), X, X[:, 0]).patches
    bluish = [shade.get_path() for shade in shades if shade.get_facecolor()[2] > 0.5]
    depths = [sum(path.contains_point((x1, 0)) for path in bluish) for x1 in (-0.5, 0, 0.5)]
    assert depths == [0, 1, 3]


def test_where_a_term_is_undefined_is_hatched():
    model = ll.WithPhi(ll.Phi(terms=["log(x1)", "x2"]), ll.RegressionClassifier())
    inputs = np.abs(X) * (2, 1) + (1e-3, 0)  # The margin around these reaches below x1 = 0.
    (hatched,) = [
        p.get_path() for p in plot(model.fit(inputs, y), inputs, y).patches if p.get_hatch()
    ]
    assert hatched.contains_point((-0.05, 0.3))
    assert not hatched.contains_point((0.5, 0.3))


def test_an_empty_playground_fills_with_signs_and_then_with_numbered_classes():
    playground = ll.Playground()
    assert (playground.X.shape, playground.y.shape) == ((0, 2), (0,))
    assert edit(playground, [[0, 0]], [1]) == {"prompt": "prompt.secondClass"}
    assert edit(playground, [[0, 0], [0.5, 0.5]], [1, 3])["predictions"] == [1, 3]
    assert playground.y.tolist() == [-1, 1]
    assert edit(playground, [[0, 0], [0.5, 0.5], [-1, 1]], [1, 3, 0])["predictions"] == [1, 3, 0]
    assert playground.y.tolist() == [1, 3, 0]


@pytest.mark.parametrize("labels", [["no", "yes"], [0, 1], [False, True], [10, 20]])
def test_a_playground_keeps_the_labels_that_it_was_given(labels):
    playground = ll.Playground([[0, 0], [1, 1]], labels, KNeighborsClassifier(1))
    assert edit(playground, [[0, 0], [1, 1], [0, 1]], [0, 1, 1])["predictions"] == [0, 1, 1]
    assert repr(playground.y.tolist()) == repr([*labels, labels[1]])


def test_playgrounds_that_share_a_model_are_independent():
    model = Disc()
    first, second = ll.Playground(X, y, model), ll.Playground(X, y, model)
    edit(first, [[0, 0], [1, 1]], [0, 1])
    assert (first.model.seen, second.model.seen, vars(model)) == (2, 20, {})
    second.model = ll.PLA(max_steps=3)
    assert second.model.steps_ == 3


def test_a_regression_playground_has_one_input():
    playground = ll.Playground(model=ll.LinearRegression())
    assert edit(playground, [[0], [1]], [1, 2.5])["predictions"] == pytest.approx([1, 2.5])
    assert playground.model.weights_ == pytest.approx([1, 1.5])


def test_a_students_fault_is_shown_and_the_points_are_kept():
    class Endless(Disc):
        def fit(self, X, y):
            while len(X) > 2:
                pass
            return 1 / (len(X) - 2)

    playground = ll.Playground(X, y, Endless, time_limit=0.2)
    assert "Stopped after 0.2 seconds" in playground.error
    error = edit(playground, [[0, 0], [1, 1]], [0, 1])["error"]
    assert "return 1 / (len(X) - 2)" in error
    assert error.endswith("ZeroDivisionError: division by zero")
    assert "playground.py" not in error
    assert playground.X.tolist() == [[0, 0], [1, 1]]
