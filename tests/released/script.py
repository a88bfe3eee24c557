"""A program as someone could have written it against f07c9ea. It prints its results as JSON."""

import json
import sys

import numpy as np
from app.data.generators import DatasetSpec
from app.data.tables.read import read_points
from app.data.tables.spec import ImportQuery
from app.learn.decisions import decide
from app.learn.descent import descend
from app.learn.errors import binary_errors, squared_error
from app.learn.features import from_terms, polynomial, term_count
from app.learn.hypothesis import Hypothesis, Rule
from app.learn.multiclass import all_pairs, one_versus_all, one_versus_one, signs_of
from app.learn.perceptron import perceptron
from app.learn.regression import least_squares
from app.messages import Refusal
from app.training.budget import Budget
from app.training.learners.iterative import Logistic
from fastapi.testclient import TestClient

from app import cli
from app.api.lane import Lane
from app.experiments.degree_sweep import DegreeSweepRequest, degree_sweep
from app.experiments.repeat import RepeatRequest, repeat
from app.server import create_app
from app.settings import Settings
from app.training.datasets import generate
from app.training.learners import LEARNERS, Pla
from app.training.predict import PredictRequest, predict
from app.training.train import REQUESTS, train

drawn = generate(DatasetSpec(name="circle", n=30, noise=0.1, seed=4))
points = {"X": drawn.X, "y": drawn.y}
X, y = np.array(drawn.X), np.array(drawn.y, float)
Z, classes = polynomial(2, 2)(X), np.arange(30) % 3
request = REQUESTS["pocket"](**points, eta=2, max_steps=20, view=None)
trained = train(request, Budget(1, light=1))
rule = Rule("sign", least_squares(Z, y, weight_decay=0.1).weights[None])
pocketed = perceptron(Z, y, np.zeros(6), pocket=True, max_steps=30, frames=4)
stochastic = descend(Z, y, np.zeros(6), optimizer="sgd", order="shuffle", seed=2, work=1e-5)
settings = Settings(root_path="ml")
served = TestClient(create_app(settings, Lane(settings))).post("/ml/api/v1/train/pla", json=points)
try:
    from_terms(["x3"], 2)
except Refusal as error:
    refusal = error.type

results = {
    "request": [request.model, request.eta, request.order, dict.fromkeys(request.model_dump())],
    "train": trained.model_dump(mode="json"),
    "predict": predict(PredictRequest(hypothesis=trained.hypothesis, X=drawn.X)).predictions,
    "read": read_points(b"a,b\n1,2\n3,5\n", ImportQuery(), Budget().charge).X,
    "repeat": repeat(RepeatRequest(dataset={"name": "line"}, learner=Pla(), trials=3)).steps.mean,
    "sweep": degree_sweep(DegreeSweepRequest(**points, learner=Logistic(), max_degree=2)).e_cv,
    "fit": LEARNERS["ovo"]().fit(Z, classes, Budget(), classes=3).rule.weights.tolist(),
    "pocket": [pocketed.stopped, pocketed.trace.step.tolist(), pocketed.weights.tolist()],
    "sgd": [stochastic.stopped, stochastic.steps, stochastic.work, stochastic.weights.tolist()],
    "errors": [binary_errors(rule.scores(Z)[0], (y > 0) * 1), squared_error(Z[:, 1].copy(), y)],
    "scores": Hypothesis(polynomial(2, 2), rule).scores(X).tolist(),
    "decide": decide(rule.scores(Z), *rule.decision).tolist(),
    "ova": [part.select(Z).shape for part in one_versus_all(classes, 3)],
    "ovo": [[part.rows.tolist(), part.signs.tolist()] for part in one_versus_one(classes, 3)],
    "small": [all_pairs(3), signs_of(classes[:3]).tolist(), term_count(3, 2), refusal],
    "served": served.json()["hypothesis"],
    "status": cli.main(["train", sys.argv[1], "--model", "linear-regression"]),
}
print(json.dumps(results))
