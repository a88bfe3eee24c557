"""Points, and learners and errors written again in numpy, for the Training tab's tests."""

import numpy as np
import pytest
from scipy.special import expit

rng = np.random.default_rng(5)


def sample(count):
    X = rng.uniform(-0.9, 0.9, (count, 2)).round(3)
    return X, (rng.random(count) < expit(4 * (X @ [0.6, 0.8] - 0.1))).astype(int)


X, SLOTS = sample(30)
X_TEST, TEST_SLOTS = sample(50)
Y, Y_TEST = 2 * SLOTS - 1, 2 * TEST_SLOTS - 1
THREE = np.digitize(X[:, 0] + rng.normal(0, 0.2, 30), [-0.3, 0.3])
TEST = {"test": {"X": X_TEST.tolist(), "y": TEST_SLOTS.tolist()}}
DESCENT = {"model": "logistic", "eta": 2, "max_steps": 20}


def with_bias(X):
    return np.column_stack([np.ones(len(X)), X])


Z, Z_TEST = with_bias(X), with_bias(X_TEST)


def point_gradients(w, Z=Z, y=Y):
    return -(y * expit(-y * (Z @ w)))[:, None] * Z


def descend(Z=Z, y=Y, eta=2, steps=20, start=(0, 0, 0)):
    path = [np.array(start, float)]
    for _ in range(steps):
        path.append(path[-1] - eta * point_gradients(path[-1], Z, y).mean(axis=0))
    return np.array(path)


def pla(steps):
    path, n = [np.zeros(3)], 0
    while len(path) <= steps:
        if (Z[n] @ path[-1] > 0) != (Y[n] > 0):
            path.append(path[-1] + Y[n] * Z[n])
        n = (n + 1) % len(Y)
    return np.array(path)


def cross_entropy(w, Z=Z, y=Y):
    return np.logaddexp(0, -y * (w @ Z.T)).mean(axis=-1)


def zero_one(w, Z=Z, y=Y):
    return ((w @ Z.T > 0) != (y > 0)).mean(axis=-1)


def least_squares(Z=Z, y=Y):
    return np.linalg.pinv(Z) @ y


def show(lab, learner=DESCENT, slots=SLOTS, data=None, **settings):
    return lab.load(X, slots, data=data, learner=learner, views={"training": settings})


def dragged_z(lab):
    """Holds the first point elsewhere, and gives Z as it then is."""
    lab.drag(X[0], (0.8, -0.85), release=False)
    moved = lab.workspace["data"]["X"]
    assert moved[0] == pytest.approx([0.8, -0.85], abs=0.01)
    return with_bias(moved)


def color_of(lab, name):
    text = lab.page.evaluate(f"getComputedStyle(document.body).getPropertyValue('--{name}')")
    return list(bytes.fromhex(text.strip()[1:]))
