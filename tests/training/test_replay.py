"""`learners/replay` shows the course's own text, and the values that running it gives."""

import sys
from itertools import islice

import numpy as np
import pytest

from app.training.learners import LEARNERS
from app.training.replay import ReplayRequest, replay
from app.work.budget import Budget
from linear_lab import course
from tests.rest import noisy_points, problem
from tests.servers import ROOT

X, Y = noisy_points(0, 30)
Z = course.phi(X, 1)
THREE = np.arange(30) % 3
STEPS = list(range(7))
OPTIMIZERS = ["gd", "normalized-gd", "sgd", "newton"]
BINARY = [
    {"model": "pla"},
    {"model": "pla", "order": "random", "eta": 0.5},
    {"model": "pocket"},
    *({"model": "logistic", "optimizer": name} for name in OPTIMIZERS),
    {"model": "logistic", "optimizer": "sgd", "order": "shuffle", "weight_decay": 1},
]


def replayed(client, learner, y=Y, steps=STEPS, **more):
    body = {"X": X.tolist(), "y": y.tolist(), "learner": learner, "steps": steps, "seed": 3}
    return client.post("/api/v1/learners/replay", json=body | more).raise_for_status().json()


def lines_at(answer, step):
    """Each line's text, with what it read and what it assigned."""
    texts = {function["name"]: function["lines"] for function in answer["functions"]}
    return [
        (
            texts[moment["function"]][moment["line"]].strip(),
            *({each["name"]: each["value"] for each in moment[key]} for key in ("reads", "writes")),
            moment.get("holds"),
        )
        for moment in answer["steps"][str(step)]
    ]


def yielded(answer):
    last_lines = [moments[-1] for moments in answer["steps"].values()][1:]
    return [line["reads"][0]["value"] for line in last_lines]


def by_the_course(learner, Z, y, start):
    record = LEARNERS[learner["model"]](**learner)
    return list(islice(record.algorithm(3)(Z, y, start), len(STEPS) - 1))


def close_to(expected):
    return pytest.approx(np.array(expected), rel=1e-5, abs=1e-9)


@pytest.mark.parametrize("learner", BINARY, ids=str)
def test_the_lines_are_the_files_and_yield_what_the_course_yields(client, learner):
    answer = replayed(client, learner)
    path = by_the_course(learner, Z, Y, np.zeros(3))
    assert np.array(yielded(answer)) == close_to(path[: len(yielded(answer))])
    assert len(yielded(answer)) >= 4
    for function in answer["functions"]:
        assert "\n".join(function["lines"][2:]) in (ROOT / function["file"]).read_text("utf-8")


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
def test_multinomial_yields_what_the_course_yields(client, optimizer):
    learner = {"model": "multinomial", "optimizer": optimizer}
    shown = yielded(replayed(client, learner, THREE, STEPS[:3]))
    assert np.array(shown) == close_to(by_the_course(learner, Z, THREE, np.zeros((3, 3)))[:2])


@pytest.mark.parametrize("model", ["ova", "ovo"])
def test_each_problem_of_many_classes_is_replayed(client, model):
    problems = {"ova": course.one_versus_all, "ovo": course.one_versus_one}[model](THREE, 3)
    for at, (rows, signs) in enumerate(problems):
        answer = replayed(client, {"model": model, "base": BINARY[0]}, THREE, problem=at)
        path = by_the_course(BINARY[0], Z[rows], signs, np.zeros(3))
        assert np.array(yielded(answer)) == close_to(path)


def test_every_value_of_pocket_is_what_its_line_computes(client):
    answer = replayed(client, {"model": "pocket", "order": "cycle"})
    w, n, lowest, outcomes = np.zeros(3), -1, np.mean(Y == 1), set()
    for step in STEPS[1:]:
        lines = lines_at(answer, step)[step == 1 :]  # The first step also fills the pocket.
        lines = [line for line in lines if line[0] != "n = -1"]
        test, pick, update, _, _, score, compare, *_ = lines
        mistakes = np.flatnonzero(np.where(Z @ w > 0, 1, -1) != Y)
        assert test[2:] == ({"mistakes": mistakes[:4].tolist()}, True)
        assert pick[1]["n"] == n
        n = next((row for row in mistakes if row > n), mistakes[0])
        assert pick[2] == {"n": n}
        assert update[0] == "w = w + eta * y[n] * Z[n]"
        assert update[1] == {"w": close_to(w), "eta": 1, "y[n]": Y[n], "Z[n]": close_to(Z[n])}
        w = w + Y[n] * Z[n]
        assert update[2] == {"w": close_to(w)}
        error = np.mean(np.where(Z @ w > 0, 1, -1) != Y)
        assert score[2] == {"E_in": close_to(error)}
        assert compare[1] == {"E_in": close_to(error), "lowest": close_to(lowest)}
        assert compare[3] == (error < lowest)
        outcomes.add(compare[3])
        lowest = min(lowest, error)
    assert outcomes == {True, False}


def test_it_keeps_to_the_trained_run_where_rounding_would_part_them(client):
    learner = {"model": "logistic", "eta": 200, "max_steps": 1500}
    body = {"X": X.tolist(), "y": Y.tolist(), "eta": 200, "max_steps": 1500, "trace": True}
    trace = client.post("/api/v1/train/logistic", json=body).json()["trace"]
    alone = [*islice(course.gradient_descent(Z, Y, np.zeros(3), 200), 1500)][-1]
    assert alone != close_to(trace["weights"][-1])
    shown = yielded(replayed(client, learner, steps=trace["step"]))
    assert np.array(shown) == close_to(trace["weights"][1:])


def test_steps_past_the_limit_on_work_are_left_out_and_a_debugger_is_left_alone():
    body = {"X": X.tolist(), "y": Y.tolist(), "learner": {"model": "pla"}, "steps": [0, 5, 1000]}
    before = sys.gettrace()
    assert [*replay(ReplayRequest.model_validate(body), Budget(0.01)).steps] == [0, 5]
    assert [*replay(ReplayRequest.model_validate(body), Budget(1)).steps] == [0, 5, 1000]
    assert sys.gettrace() is before


@pytest.mark.parametrize(
    ("change", "error"),
    [
        ({"learner": {"model": "regression-classifier"}}, "replay_closed_form"),
        ({"problem": 1}, "replay_problem"),
        ({"y": THREE.tolist()}, "binary_model"),
    ],
)
def test_what_cannot_be_replayed_is_refused(client, change, error):
    body = {"X": X.tolist(), "y": Y.tolist(), "learner": {"model": "pla"}, "steps": [1]}
    assert problem(client.post("/api/v1/learners/replay", json=body | change))["type"] == error
