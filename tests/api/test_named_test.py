"""`test` as the name of a generator's sample gives just what its points give."""

import pytest

from app.training.generators import GENERATORS
from tests.rest import post, problem


@pytest.mark.parametrize("name", GENERATORS)
def test_a_named_sample_gives_the_answer_of_its_points(client, name):
    dataset = {"name": name, "n": 30, "noise": 0.1, "seed": 7, "n_test": 200}
    drawn = post(client, "datasets/generate", **dataset).json()
    model = "linear-regression" if GENERATORS[name].task == "regression" else "multinomial"
    body = {"X": drawn["X"], "y": drawn["y"], "trace": True}
    named = post(client, f"train/{model}", **body, test={"dataset": dataset})
    assert named.status_code == 200
    assert named.json() == post(client, f"train/{model}", **body, test=drawn["test"]).json()


def test_class_numbers_follow_the_order_of_classes_and_experiments_take_a_name_too(client):
    dataset = {"name": "circle", "n": 30, "seed": 1, "n_test": 100}
    drawn = post(client, "datasets/generate", **dataset).json()
    body = {"X": drawn["X"], "y": [max(y, 0) for y in drawn["y"]], "classes": [1, 0]}
    body |= {"learner": {"model": "regression-classifier"}, "max_degree": 2}
    points = {"X": drawn["test"]["X"], "y": [max(y, 0) for y in drawn["test"]["y"]]}
    named, spelled_out = (
        post(client, "experiments/degree-sweep", **body, test=test).json()
        for test in ({"dataset": dataset, "class_numbers": True}, points)
    )
    assert named["e_out"] == spelled_out["e_out"]


@pytest.mark.parametrize(
    ("dataset", "code", "loc"),
    [
        ({"n_test": 0}, "test_sample_empty", ["n_test"]),
        ({"name": "plane"}, "test_sample_unlike", ["name"]),
        ({"name": "blobs"}, "unknown_label", []),
        ({"name": "nothing"}, "literal_error", ["name"]),
        ({"noise": 2}, "noise_above_one", ["noise"]),
        ({"n_test": 10**6}, "less_than_equal", ["n_test"]),
    ],
)
def test_a_sample_that_cannot_serve_is_refused_with_its_place(client, dataset, code, loc):
    test = {"dataset": {"name": "line", "n_test": 50} | dataset}
    found = problem(post(client, "train/pla", X=[[0, 1], [1, 0]], y=[1, -1], test=test))
    assert (found["type"], found["loc"]) == (code, ["body", "test", "dataset", *loc])
