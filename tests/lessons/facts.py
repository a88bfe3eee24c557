"""What is true of a screen, found without the lessons' own runs, values or conditions.

The model and the experiment are the answers that the page draws. The rest is numpy and scipy.
"""

from functools import cached_property

import numpy as np
from scipy.optimize import linprog
from scipy.special import expit

from app.lessons.runs import ROUTES
from app.training.train import REQUESTS, train
from app.work.budget import Budget


class Facts:
    def __init__(self, screen):
        self.screen, self.learner = screen, screen["learner"]
        self.model = self.learner["model"]
        self.X, self.labels = np.array(screen["X"], float), np.array(screen["y"])
        self.y = self.labels if self.model == "linear-regression" else 2 * self.labels - 1
        self.n, self.classes = len(self.y), sorted(set(screen["y"]))
        self.is_added = np.isin(np.arange(self.n), screen["added"])
        self.is_by_hand = screen["weights"] is not None

    def but(self, **changes):
        return Facts(self.screen | {"weights": None} | changes)

    def by(self, model, **options):
        return self.but(learner={"model": model, **options})

    @cached_property
    def before_adding(self):
        kept = ~self.is_added
        return self.but(X=self.X[kept].tolist(), y=self.labels[kept].tolist(), added=[])

    @cached_property
    def on_test_points(self):
        tested = self.but(**self.screen["test"], added=[], weights=self.w.tolist())
        tested.classes = self.classes
        return tested

    def _train(self, **extra):
        body = {key: self.screen[key] for key in ("X", "y", "transform", "seed")} | self.learner
        request = REQUESTS[body.pop("model")]
        return train(request.model_validate(body | {"view": None, "diagnose": False} | extra))

    @cached_property
    def answer(self):
        return self._train()

    @cached_property
    def experiment(self):
        call = self.screen["experiment"]
        request, run = ROUTES[call["route"]]
        return run(request.model_validate(call["body"]), Budget()).model_dump()

    @cached_property
    def w(self):
        return np.array(self.screen["weights"] or self.answer.hypothesis.weights)

    @cached_property
    def powers(self):
        """For each term, the power of each input."""
        transform, inputs = self.screen["transform"], self.X.shape[1]
        if "terms" in transform:
            known = {"1": (0, 0), "x1": (1, 0), "x2": (0, 1), "x1^2": (2, 0), "x2^2": (0, 2)}
            return [known[term] for term in transform["terms"]]
        degrees = range(transform["degree"] + 1)
        return [(q - k, k)[:inputs] for q in degrees for k in range(q + 1 if inputs == 2 else 1)]

    def phi(self, X):
        return np.column_stack([np.prod(np.array(X) ** power, axis=1) for power in self.powers])

    @property
    def Z(self):
        return self.phi(self.X)

    @property
    def is_line(self):
        return len(self.powers) == self.X.shape[1] + 1 and max(map(sum, self.powers)) == 1

    @property
    def scores(self):
        return self.Z @ self.w.T

    @property
    def is_right(self):
        if self.w.ndim == 1:
            return np.where(self.scores > 0, 1, -1) == self.y
        if self.is_by_hand and self.model != "ovo":
            return np.array(self.classes)[self.scores.argmax(axis=1)] == self.labels
        return np.array(self.answer.predictions) == self.labels

    @property
    def wrong(self):
        return int(np.sum(~self.is_right))

    @property
    def error(self):
        return self.wrong / self.n

    @property
    def squared(self):
        return np.mean((self.scores - self.y) ** 2)

    @property
    def entropy(self):
        return np.mean(np.logaddexp(0, -self.y * self.scores))

    @property
    def slope(self):
        return np.linalg.norm(self.Z.T @ (self.y * expit(-self.y * self.scores)) / self.n)

    @property
    def length(self):
        return np.linalg.norm(self.w)

    @property
    def steps(self):
        return 0 if self.is_by_hand else self.answer.steps

    @property
    def has_halted(self):
        return not self.is_by_hand and self.answer.stopped == "converged"

    @property
    def uphill(self):
        return int(np.sum(np.diff(self._train(trace=True).trace["e_in"]) > 1e-9))

    @property
    def rank(self):
        return np.linalg.matrix_rank(self.Z)

    @property
    def leverages(self):
        return np.diag(self.Z @ np.linalg.pinv(self.Z))

    @cached_property
    def best(self):
        return self.by("logistic", optimizer="newton")

    @property
    def is_separable(self):
        margins = -self.y[:, None] * self.Z
        found = linprog(np.zeros(len(self.powers)), margins, -np.ones(self.n), bounds=(None, None))
        return found.status == 0

    @cached_property
    def view_scores(self):
        centres = np.linspace(-0.995, 0.995, 200)
        return self.phi(np.dstack(np.meshgrid(centres, centres)).reshape(-1, 2)) @ self.w.T

    def share_claimed_by(self, *counts):
        return np.mean(np.isin(np.sum(self.view_scores > 0, axis=1), counts))

    @property
    def share_tied(self):
        votes = np.zeros((len(self.view_scores), max(self.classes) + 1))
        for scores, (i, j) in zip(self.view_scores.T, self.answer.hypothesis.pairs, strict=True):
            votes[:, i] += scores > 0
            votes[:, j] += scores <= 0
        return np.mean(np.sum(votes == votes.max(axis=1, keepdims=True), axis=1) > 1)

    def by_class(self, count):
        return [count(self.is_right[self.labels == label]) for label in self.classes]

    def best_line(self):
        request, run = ROUTES["best-line"]
        return run(request(X=self.screen["X"], y=self.screen["y"]), Budget()).mistakes
