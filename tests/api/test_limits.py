import json
from contextlib import closing
from http.client import HTTPConnection

import httpx
import numpy as np
import pytest

from app.api.lane import Lane
from app.api.lane.budgets import ForecastAllowance, OverAllowance
from app.api.openapi import body_models
from app.api.routes import JOBS
from app.kernels import subnormals
from app.server import create_app
from app.settings import Settings
from app.training.train import REQUESTS, train
from app.work.budget import Budget
from tests.conftest import InProcess
from tests.rest import codes, noisy_points, post, problem
from tests.servers import running_server

TWO = {"X": [[0, 0], [1, 1]], "y": [0, 1]}
MB = 2**20


@pytest.mark.parametrize("path", JOBS)
def test_every_route_refuses_a_large_body_and_too_many_values(client, path):
    assert problem(client.post(path, content=b" " * (16 * MB + 1)), 413)["type"] == "body_too_large"
    if not JOBS[path].upload:
        for values in (b"0," * 1_000_001, b"[[[]]]," * 400_000):
            assert problem(client.post(path, content=b"[" + values))["type"] == "too_many_values"


def test_every_route_that_takes_a_body_reads_it_within_the_limits(client):
    """A body that FastAPI read by itself would have none."""
    paths = client.get("/openapi.json").json()["paths"]
    taking = {
        (path, method)
        for path, methods in paths.items()
        for method, operation in methods.items()
        if method in ("post", "put") or "requestBody" in operation
    }
    assert taking == dict(body_models(create_app(), JOBS)).keys()


def test_every_list_in_every_request_is_bounded():
    def unbounded(schema):
        if isinstance(schema, dict) and schema.get("type") == "array" and "maxItems" not in schema:
            yield schema
        if isinstance(schema, dict | list):
            for part in schema.values() if isinstance(schema, dict) else schema:
                yield from unbounded(part)

    for path, job in JOBS.items():
        assert list(unbounded(job.request.model_json_schema())) == [], path


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"X": [0] * 100_001}, "too_long"),
        ({"X": [[0] * 101] * 2}, "too_long"),
        ({"X": list(range(21)), "y": list(range(21))}, "too_many_classes"),
        ({"transform": {"degree": 21}}, "less_than_equal"),
        ({"transform": {"terms": ["1"] * 501}}, "too_long"),
        ({"transform": {"terms": ["1" * 201]}}, "string_too_long"),
        ({"X": [[0] * 100, [1] * 100], "transform": {"degree": 20}}, "too_many_terms"),
        ({"max_steps": 1_000_001}, "less_than_equal"),
        ({"view": {"resolution": 513}}, "less_than_equal"),
        (
            {
                "transform": {"terms": ["+".join(["sin(x1)"] * 25)] * 500},
                "view": {"resolution": 512},
            },
            "too_much_work",
        ),
        (
            {
                "X": [[k] * 3 for k in range(20)],
                "y": list(range(20)),
                "optimizer": "newton",
                "transform": {"degree": 12},
            },
            "too_much_memory",
        ),
    ],
)
def test_past_a_limit_is_a_422(client, change, fault):
    assert problem(post(client, "train/multinomial", **TWO | change))["type"] == fault


def test_at_the_limits_it_trains(client):
    terms = [f"x{1 + i % 100}".ljust(200) for i in range(500)]
    X = np.random.default_rng(0).normal(size=(20, 100))
    body = {"X": X, "y": list(range(20)), "transform": {"terms": terms}, "max_steps": 3}
    assert post(client, "train/multinomial", **body).status_code == 200
    wide = {"transform": {"degree": 20}, "view": {"resolution": 512}, "max_steps": 1_000_000}
    assert post(client, "train/pla", **TWO | wide).status_code == 200


def request(model, classes=2, **options):
    X, y = noisy_points(0, 200, classes)
    return REQUESTS[model].model_validate({"X": X.tolist(), "y": y.tolist(), **options})


ENDLESS = {"max_steps": 1_000_000}
LONG_RUNS = [
    request("pocket", **ENDLESS),
    request("logistic", optimizer="sgd", **ENDLESS),
    request("logistic", optimizer="newton", eta=1e-6, **ENDLESS),
    request("multinomial", 3, optimizer="normalized-gd", **ENDLESS),
    request("ovo", 4, base={"model": "pla", **ENDLESS}),
]


@pytest.mark.parametrize("long_run", LONG_RUNS, ids=lambda run: run.model)
def test_steps_are_charged_until_the_work_runs_out(long_run):
    small, large = (train(long_run, Budget(seconds)) for seconds in (0.01, 0.03))
    assert small.stopped == large.stopped == "work_limit"
    assert 2.5 < large.steps / small.steps < 4
    traced = train(long_run.model_copy(update={"trace": True}), Budget(0.01))
    assert (traced.steps, traced.hypothesis) == (small.steps, small.hypothesis)
    assert all(np.any(row) for row in np.atleast_2d(small.hypothesis.weights))


@pytest.mark.parametrize("long_run", LONG_RUNS, ids=lambda run: run.model)
def test_the_light_limit_never_cuts_an_answer_short(long_run):
    with pytest.raises(OverAllowance):
        train(long_run, ForecastAllowance(0.005))


@pytest.fixture(scope="module")
def strict_server():
    limits = {
        "max_points": 50,
        "max_work_seconds": 0.01,
        "max_body_bytes": 10_000,
        "upload_seconds": 1,
    }
    with running_server(**limits) as server, httpx.Client(base_url=server.url, timeout=60) as http:
        yield server, http


def test_limits_are_settings(strict_server):
    _, http = strict_server
    assert problem(post(http, "datasets/generate", name="line", n=51))["ctx"] == {"le": 50}
    X, y = noisy_points(0, 50)
    result = post(http, "train/pocket", X=X, y=y, max_steps=10**6, diagnose=False).json()
    assert (result["stopped"], codes(result)) == ("work_limit", ["work_limit"])


def test_the_limits_on_work_are_those_that_the_application_was_given():
    settings = Settings(max_work_seconds=0.03, lane_nice=0)
    lane = Lane(settings)
    transport = InProcess(create_app(settings, lane))
    with closing(lane), httpx.Client(transport=transport, base_url="http://lab") as http:
        X, y = noisy_points(0, 500)
        result = post(http, "train/pocket", X=X, y=y, max_steps=10**5, diagnose=False).json()
    assert result["stopped"] == "work_limit"


def test_a_body_with_no_length_is_counted_as_it_arrives(strict_server):
    _, http = strict_server
    response = http.post("/api/v1/train/pla", content=iter([b" " * 6000] * 3))
    assert problem(response, 413)["type"] == "body_too_large"


@pytest.mark.parametrize("sent", [b"", b"{"])
def test_a_stalled_upload_is_given_up(strict_server, sent):
    server, _ = strict_server
    with closing(HTTPConnection(server.url.removeprefix("http://"), timeout=60)) as connection:
        connection.request("POST", "/api/v1/train/pla", sent, {"Content-Length": "2"})
        reply = connection.getresponse()
        response = httpx.Response(reply.status, headers=reply.getheaders(), content=reply.read())
    assert problem(response, 408)["type"] == "upload_timeout"


def test_logs_hold_no_students_data(strict_server):
    server, http = strict_server
    post(http, "train/pla", X=[0, 1], y=["secret", "secret"])
    post(http, "train/pla", X=[0, 1], y=["secret", "other"])
    http.post("/api/v1/datasets/import?target=secret", content=b"secret,b\n1,2")
    http.get("/secret")
    assert [line for line in server.log.splitlines() if "Compiling" not in line] == [
        f"Linear Lab is ready at {server.url}/ (Ctrl+C stops it)"
    ]


def test_a_bug_is_logged_without_the_data_that_set_it_off(client, monkeypatch, caplog):
    def broken(y, order):
        raise KeyError(y[0])

    monkeypatch.setattr("app.training.split.find_classes", broken)
    response = client.post("/api/v1/train/pla", content=json.dumps(TWO | {"y": ["secret", "b"]}))
    assert problem(response, 500)["type"] == "internal"
    assert "KeyError" in caplog.text
    assert "secret" not in caplog.text + response.text


def test_a_bug_outside_a_job_is_logged_in_the_same_way(client, monkeypatch, caplog):
    def broken():
        raise KeyError("secret".upper())

    monkeypatch.setattr("app.api.routes.learners.list_learners", broken)
    response = client.get("/api/v1/learners")
    assert problem(response, 500)["type"] == "internal"
    assert "content-security-policy" in response.headers
    assert "KeyError" in caplog.text
    assert "SECRET" not in caplog.text + response.text


def test_no_cache_may_keep_a_rooms_reply(client):
    assert client.get("/api/v1/rooms/CODE").headers["cache-control"] == "no-store"


@pytest.mark.skipif(not subnormals.CAN_FLUSH, reason="only x86 is slow on subnormal numbers")
@pytest.mark.parametrize(("term", "x"), [("x1^2", 1e-155), ("x1", 1e-310)])
def test_numbers_that_would_slow_the_processor_count_as_zero(client, term, x):
    hypothesis = {"kind": "regression", "terms": [term], "weights": [1e150]}
    result = post(client, "predict", hypothesis=hypothesis, X=[x, 1e-100], view=None).json()
    assert result["predictions"][0] == 0 < result["predictions"][1]
    with pytest.raises(ZeroDivisionError), subnormals.flushed():
        print(1 / (x * 1e-155))
    assert float("1e-300") / 1e10 > 0


@pytest.mark.parametrize("piece", ["x1^-3", "sin(x1)"])
def test_slow_functions_count_as_more_work(client, piece):
    terms = ["+".join([piece] * 24)] * 300
    X = np.linspace(-1e9, 0, 20_000)
    response = post(client, "train/linear-regression", X=X, y=X, transform={"terms": terms})
    assert problem(response)["type"] == "too_much_work"


def test_weight_decay_on_few_points_counts_the_rows_that_it_adds():
    """It is least squares on N + terms rows, so it cannot cost less than that many points."""

    def work(points, **options):
        X, y = noisy_points(0, points)
        body = {"X": X.tolist(), "y": y.tolist(), "transform": {"degree": 20}, "view": None}
        train(REQUESTS["regression-classifier"].model_validate(body | options), budget := Budget())
        return budget.spent

    assert work(4, weight_decay=1) > 0.9 * work(231)
