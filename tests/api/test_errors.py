import json
import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.training.learners import LEARNERS
from tests.rest import post, problem

GOOD = {"X": [[0, 0], [1, 1], [0, 1]], "y": [0, 1, 1]}
SIGN = {"kind": "sign", "terms": ["1", "x1"], "weights": [0, 1]}

REFUSED = [
    ("pla", {"X": [[0, 0]], "y": [1]}, "one_class", ["y"]),
    ("logistic", {"y": [0, 1, 2]}, "binary_model", ["y"]),
    ("pla", {"y": [0, 1]}, "length_mismatch", ["y"]),
    ("pla", {"y": [0, "1", 1]}, "mixed_labels", ["y", 1]),
    *(("pla", {"y": [0, 1, bad]}, "bad_label", ["y", 2]) for bad in (0.5, True, None, [1], 10**30)),
    ("pla", {"y": ["a", "b", "c" * 201]}, "bad_label", ["y", 2]),
    ("pla", {"classes": [0, 2]}, "unknown_label", ["y", 1]),
    ("pla", {"classes": [0, 1, 1]}, "repeated_class", ["classes"]),
    ("pla", {"test": {"X": [[0, 0]], "y": [2]}}, "unknown_label", ["test", "y", 0]),
    ("pla", {"test": {"X": [0], "y": [1]}}, "row_length", ["test", "X", 0]),
    ("pla", {"test": GOOD, "holdout": 0.5}, "test_and_holdout", ["holdout"]),
    ("pla", {"X": [0, 1], "y": [0, 1], "holdout": 0.5}, "holdout_too_few", ["holdout"]),
    ("pla", {"X": [[0, 0], [1], [0, 1]]}, "row_length", ["X", 1]),
    ("pla", {"X": [[0, 0], [1, "1"], [0, 1]]}, "float_type", ["X", 1, 1]),
    ("pla", {"X": []}, "too_short", ["X"]),
    ("pla", {"X": [0, 1, 1e308]}, "value_too_large", ["X", 2]),
    ("pla", {"X": [0, 1, 1e200]}, "term_not_finite", ["X", 2]),
    ("pla", {"max_step": 5}, "extra_forbidden", ["max_step"]),
    ("pla", {"weight_decay": 1}, "extra_forbidden", ["weight_decay"]),
    ("pla", {"max_steps": True}, "int_type", ["max_steps"]),
    ("logistic", {"eta": 0}, "greater_than", ["eta"]),
    ("pla", {"init": [1, 2]}, "init_length", ["init"]),
    ("ova", {"base": {"model": "pla", "init": [1e300] * 3}}, "init_too_large", ["base", "init"]),
    ("ova", {"base": {"model": "ovo"}}, "union_tag_invalid", ["base"]),
    ("ova", {"base": {"model": "pla", "eta": 0}}, "greater_than", ["base", "eta"]),
    ("pla", {"view": {"x1": [1, 1]}}, "view_range", ["view", "x1"]),
    ("pla", {"transform": {"degree": 1, "terms": ["1"]}}, "degree_and_terms", ["transform"]),
    ("pla", {"transform": {"terms": ["1", "x3"]}}, "term_unknown_name", ["transform", "terms", 1]),
    ("linear-regression", {"y": ["a", "b", "c"]}, "float_type", ["y", 0]),
    (
        "linear-regression",
        {"test": {"X": [[0, 0]], "y": ["a"]}},
        "target_not_number",
        ["test", "y", 0],
    ),
    ("linear-regression", {"X": [0, 1e-300, 2e-300], "y": [0, 1e100, 2e100]}, "overflow", []),
]


@pytest.mark.parametrize(("model", "change", "fault", "loc"), REFUSED)
def test_train_refuses_with_a_type_and_a_place(client, model, change, fault, loc):
    error = problem(post(client, f"train/{model}", **GOOD | change))
    assert (error["type"], error["loc"]) == (fault, ["body", *loc])


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"weights": [1]}, "hypothesis_weights"),
        ({"classes": [1, 2, 3]}, "hypothesis_classes"),
        ({"kind": "multinomial"}, "hypothesis_classes"),
        ({"kind": "ovo", "classes": [1, 2], "pairs": [[1, 3]]}, "hypothesis_pairs"),
        ({"scaling": {"center": [0], "half_range": [1]}}, "hypothesis_scaling"),
        ({"weights": [1e308, 1e308]}, "overflow"),
        ({"weights": [1e200, 0]}, "overflow"),
    ],
)
def test_predict_refuses_a_hypothesis_that_does_not_add_up(client, change, fault):
    response = post(client, "predict", hypothesis=SIGN | change, X=GOOD["X"], y=[1, 1, 1])
    assert problem(response)["type"] == fault


def test_messages_name_the_cause_and_the_cure(client):
    assert "second class" in problem(post(client, "train/pla", X=[0], y=[1]))["msg"]
    assert "ova" in problem(post(client, "train/pla", X=[0, 1, 2], y=[0, 1, 2]))["msg"]
    options = {"transform": {"terms": ["log(x1)"]}, "holdout": 0.5}
    for seed in range(4):
        error = problem(
            post(client, "train/pla", X=[1, 2, 3, 0], y=[0, 0, 1, 1], seed=seed, **options)
        )
        assert "'log(x1)'" in error["msg"]
        assert "row 3" in error["msg"]


@pytest.mark.parametrize(
    ("route", "change", "words"),
    [
        ("train/pla", {"y": [[0], [1], [1]]}, "flat list"),
        ("train/pla", {"y": [False, True, True]}, "as 1 and 0"),
        ("train/pla", {"degree": 2}, "transform"),
        ("train/ova", {"base": "pla"}, '{"model": "logistic"}'),
        ("train/pla", {"test": {"X": [[0]], "y": [1]}}, "test points"),
        ("train/linear-regression", {"test": {"X": [[0, 0]], "y": [math.nan]}}, "NaN"),
        ("predict", {"hypothesis": SIGN | {"terms": ["1", "x2"]}, "X": [0, 1, 2]}, "as a row"),
    ],
)
def test_a_slip_from_a_notebook_gets_its_own_cure(client, route, change, words):
    response = client.post(f"/api/v1/{route}", content=json.dumps(GOOD | change))
    assert words in problem(response)["msg"]


@pytest.mark.parametrize(
    ("change", "loc"),
    [
        ({"dataset": {"name": "line", "noise": 2}}, ["dataset", "noise"]),
        ({"dataset": {"name": "line", "params": {"gap": 1}}}, ["dataset", "params", "gap"]),
        ({"dataset": {"name": "line", "n": 0}}, ["dataset", "n"]),
        ({"learner": {"model": "ova", "base": {"model": "pla", "q": 0}}}, ["learner", "base", "q"]),
    ],
)
def test_an_experiment_points_at_the_field_as_it_was_sent(client, change, loc):
    body = {"dataset": {"name": "line"}, "learner": {"model": "pla"}} | change
    assert problem(post(client, "experiments/repeat", **body))["loc"] == ["body", *loc]


def test_a_misspelt_route_names_the_right_one(client):
    error = problem(post(client, "train/linear_regression", **GOOD), 404)
    assert "/api/v1/train/linear-regression" in error["msg"]
    assert "/docs" in problem(post(client, "train/svm", **GOOD), 404)["msg"]


def test_json_saved_with_a_byte_order_mark_is_read(client):
    body = json.dumps(GOOD).encode("utf-8-sig")
    assert client.post("/api/v1/train/pla", content=body).json()["predictions"] == GOOD["y"]


@pytest.mark.parametrize("value", ["1e999", "NaN", "-Infinity", "1" + "0" * 400])
def test_a_number_that_is_not_finite_names_its_row(client, value):
    body = f'{{"X": [[0, 0], [{value}, 0]], "y": [0, 1]}}'
    error = problem(client.post("/api/v1/train/pla", content=body))
    assert error["loc"] == ["body", "X", 1, 0]
    assert "row 1" in error["msg"]


@pytest.mark.parametrize(
    "body", [b"", b"{", b"\xff\xfe", b"[" * 5000, b"null", b'{"y": ["\\ud800"]}']
)
def test_a_body_that_is_no_json_object_is_a_422(client, body):
    error = problem(client.post("/api/v1/train/pla", content=body))
    assert error["type"] in ("json_invalid", "model_type")


@pytest.mark.parametrize(
    "change",
    [
        {"X": [["secret"] * 50] * 500},
        {"k" * 50_000: 1},
        {f"key{i}": 0 for i in range(5000)},
        {f"key{i}": 0 for i in range(50)},
        {"base": {"model": "m" * 50_000}},
    ],
)
def test_an_error_stays_short_and_echoes_no_values(client, change):
    response = post(client, "train/ova", **GOOD | change)
    problem(response)
    assert "secret" not in response.text


extreme = st.sampled_from([0, 1, -1, 0.5, 1e-320, 1e-160, 1e-9, 1e9, 1e75, -1e150, 1e154, 1e300])


@settings(max_examples=400)
@given(st.data())
def test_extreme_numbers_give_finite_answers_or_a_422(client, data):
    def draw(*choices):
        return data.draw(st.sampled_from(choices))

    model, inputs = draw(*LEARNERS), draw(1, 2)
    rows = st.lists(st.lists(extreme, min_size=inputs, max_size=inputs), min_size=4, max_size=4)
    options = {
        "eta": abs(data.draw(extreme)) or 1,
        "weight_decay": abs(data.draw(extreme)),
        "optimizer": draw("gd", "normalized-gd", "sgd", "newton"),
        "init": draw("zero", "regression"),
        "max_steps": 20,
    }
    body = {name: value for name, value in options.items() if name in LEARNERS[model].model_fields}
    body |= {
        "X": data.draw(rows),
        "y": [0, 1, 1, data.draw(extreme) if model == "linear-regression" else 0],
        "transform": draw({}, {"degree": 2}, {"terms": ["exp(x1)", "1/x1"]})
        | {"scale": draw(True, False)},
        "view": {"resolution": 8, "field": True, "x1": draw(None, [0, 1e-320], [-1e300, 1e300])},
        "trace": True,
    }
    response = post(client, f"train/{model}", **body)
    if response.status_code != 200:
        problem(response)
        return
    result = json.loads(response.text, parse_constant=pytest.fail)
    numbers = [
        result[key] for key in ("predictions", "probabilities", "boundary", "regions", "view")
    ]
    assert "null" not in json.dumps([value for value in numbers if value is not None])
    assert all(map(math.isfinite, result["e_in"].values()))
