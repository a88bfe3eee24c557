"""Uses each part of the library, and prints the results as JSON. It needs only the library."""

import json
import pkgutil
from importlib import import_module

import numpy as np

import linear_lab as ll
from linear_lab.exercises import EXERCISES, draw

for module in pkgutil.walk_packages(ll.__path__, "linear_lab."):
    if not module.name.startswith("linear_lab.drawing"):
        import_module(module.name)

random = np.random.default_rng(0)
X = random.uniform(-1, 1, (60, 2)).round(3)
two = np.where(X @ [1, 0.5] + random.normal(0, 0.4, 60) > 0, 1, -1)
three = np.digitize(X[:, 0] + random.normal(0, 0.3, 60), [-0.3, 0.3])
years = np.arange(1990, 2020.0)[:, None]
FITS = [
    (ll.LinearRegression(weight_decay=0.1), X, X[:, 0] ** 2),
    (ll.WithPhi(ll.Phi(3, scale=True), ll.LinearRegression()), years, np.sin(years[:, 0] / 5)),
    (ll.WithPhi(ll.Phi(terms=["x1^2", "sin(x2)"]), ll.RegressionClassifier()), X, two),
    (ll.PLA(max_steps=50, order="random", random_state=1), X, two),
    (ll.Pocket(max_steps=50), X, two),
    *((ll.LogisticRegression(optimizer=name), X, two) for name in ("gd", "sgd", "newton")),
    (ll.MultinomialRegression(), X, three),
    (ll.OneVersusAll(ll.LogisticRegression()), X, three),
    (ll.OneVersusOne(ll.RegressionClassifier()), X, three),
]
results = {}
for number, (model, inputs, y) in enumerate(FITS):
    loaded = ll.load(ll.link(inputs, y, model.fit(inputs, y)))
    results[f"fit {number}"] = [model.score(inputs, y), loaded.model.score(loaded.X, loaded.y)]
    if hasattr(model, "weights_"):
        results[f"weights {number}"] = np.ravel(model.weights_).tolist()

right, summed = (ll.LogisticRegression(optimizer="gd", eta=eta, max_steps=5) for eta in (0.01, 0.6))
results["slip"] = ll.compare(right, X, two, summed.fit(X, two).path_).slip
for name in EXERCISES:
    question = draw(name, 7)
    results[name] = json.dumps([question.given, question.check(question.solution).right])
try:
    ll.PLA(max_steps=-1).fit(X, two)
except ValueError as error:
    results["refusal"] = "max_steps" in str(error)
print(json.dumps(results))
