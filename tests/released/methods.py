"""Another program written against f07c9ea, which uses keywords and the classes' methods."""

import json

import numpy as np
from app.data.generators import DatasetSpec
from app.learn import best_line, cost
from app.learn.descent import descend
from app.learn.features import polynomial, term_count
from app.learn.hypothesis import Rule
from app.learn.logistic import theta
from app.learn.perceptron import perceptron
from app.learn.regression import least_squares, rank_of
from app.training.budget import Budget

from app.experiments.degree_sweep import DegreeSweepRequest, degree_sweep
from app.training.datasets import generate
from app.training.train import REQUESTS, train

dataset = DatasetSpec(name="circle", n=30, noise=0.1, seed=4)
drawn = generate(dataset)
points = {"X": drawn.X, "y": drawn.y}
features, y, start = polynomial(2, 2), np.array(drawn.y, float), np.zeros(6)
Z = features(np.array(drawn.X))
request = REQUESTS["pocket"](**points, max_steps=7)
fitted = request.fit(Z, (y > 0) * 1, Budget())
sgd = REQUESTS["logistic"](**points, optimizer="sgd")


def failure(function):
    try:
        function()
    except Exception as error:
        return type(error).__name__
    return None


results = {
    "mathematics": [
        term_count(degree=3, inputs=2),
        [theta(s) for s in (-800.0, 0.3, 800.0)],
        rank_of(np.array([1, 1e-20]), (4, 2)),
        descend(Z, y, start, eta=0, max_steps=5).weights.tolist(),
    ],
    "rule": [isinstance(fitted.rule, Rule), fitted.rule.decision[0], fitted.rule.decision[2]],
    "request as learner": [
        REQUESTS["pocket"].task,
        fitted.rule.weights.tolist(),
        degree_sweep(DegreeSweepRequest(**points, learner=request, max_degree=2)).e_in,
    ],
    "dumped request": [note.code for note in train(type(sgd)(**sgd.model_dump())).notes],
    "microseconds": [
        1e6 * work
        for work in (
            features.work(100),
            dataset.work(),
            best_line.work(20),
            cost.newton_step(30, 6, 2),
            cost.perceptron_row(6),
            cost.sgd_step(6, 2),
            least_squares(Z, y).after(1e-5).work,
            Budget(1).allowance(0.5),
        )
    ],
    "misspelt": [
        failure(lambda: perceptron(Z, y, start, max_step=3)),
        failure(lambda: descend(Z, y, start, learning_rate=0.1)),
        failure(lambda: request.max_step),
    ],
}
print(json.dumps(results))
