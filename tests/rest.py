"""Short ways to call the API, and seeded points to call it with."""

import numpy as np

BINARY = ["regression-classifier", "pla", "pocket", "logistic"]
MULTICLASS = ["ova", "ovo", "multinomial"]
CLASSIFIERS = BINARY + MULTICLASS


def post(client, route, **body):
    lists = {k: v.tolist() if isinstance(v, np.ndarray) else v for k, v in body.items()}
    return client.post(f"/api/v1/{route}", json=lists)


def answer(client, route, **body):
    response = post(client, route, **body)
    assert response.status_code == 200, response.text
    return response.json()


def train(client, model, X, y, **options):
    return answer(client, f"train/{model}", X=X, y=y, **options)


def problem(response, status=422):
    """The first entry of an error reply, which must be short and complete."""
    assert response.status_code == status, response.text[:500]
    assert len(response.content) < 4000
    detail = response.json()["detail"]
    assert 1 <= len(detail) <= 5
    assert all(entry.keys() == {"loc", "msg", "type", "ctx"} for entry in detail)
    return detail[0]


def weights(result):
    return np.array(result["hypothesis"]["weights"])


def codes(result):
    return [note["code"] for note in result["notes"]]


def with_bias(X):
    return np.column_stack((np.ones(len(X)), X))


def noisy_points(seed, n=60, classes=2):
    """Overlapping classes, labelled ±1 or from 0."""
    random = np.random.default_rng(seed)
    y = random.permutation(np.arange(n) % classes)
    angle = 2 * np.pi * y / classes
    X = 0.3 * np.column_stack((np.cos(angle), np.sin(angle))) + random.uniform(-0.6, 0.6, (n, 2))
    return X, 2 * y - 1 if classes == 2 else y


def separable_points(seed, n=40, margin=0.05):
    """Points, their ±1 labels, and the unit-length w that separates them."""
    random = np.random.default_rng(seed)
    w = np.array(
        [random.uniform(-0.2, 0.2), *random.choice([-1, 1], 2) * random.uniform(0.3, 1, 2)]
    )
    w /= np.linalg.norm(w)
    X = random.uniform(-1, 1, (5 * n, 2))
    X = X[np.abs(with_bias(X) @ w) > margin][:n]
    return X, np.where(with_bias(X) @ w > 0, 1, -1), w
