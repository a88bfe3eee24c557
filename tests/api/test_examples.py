import json
import re
from contextlib import closing, contextmanager

import httpx
from pydantic import TypeAdapter

from app.api.lane import Lane
from app.api.openapi import body_models
from app.api.routes import JOBS
from app.server import create_app
from app.settings import Settings
from tests.api.examples import examples
from tests.conftest import InProcess


def send(client, path, example):
    return client.post(path, content=example if isinstance(example, str) else json.dumps(example))


def test_every_route_that_computes_shows_an_example_that_runs(client):
    paths = client.get("/openapi.json").json()["paths"]
    assert len(JOBS) >= 10
    for path in JOBS:
        content = paths[path]["post"]["requestBody"]["content"]
        if "application/json" in content:
            example = content["application/json"]["examples"]["example"]["value"]
        else:
            example = content["text/plain"]["example"]
        response = send(client, path, example)
        assert response.status_code == 200, (path, response.text)


class CountingLane(Lane):
    count = 0

    async def run(self, *arguments, **options):
        self.count += 1
        return await super().run(*arguments, **options)


@contextmanager
def application(**changes):
    settings = Settings(**changes)
    with closing(CountingLane(settings)) as lane:
        transport = InProcess(create_app(settings, lane))
        with httpx.Client(transport=transport, base_url="http://lab") as client:
            yield client, lane


def test_the_worker_and_the_lane_give_the_same_answers():
    long_run = {"X": [[0, 0], [1, 1], [0, 1], [1, 0]], "y": [1, 1, 0, 0], "max_steps": 1_000_000}
    requests = [*examples().items(), ("/api/v1/train/pla", long_run)]
    with (
        application(light_work_seconds=10**6) as (worker, unused),
        application(light_body_bytes=1) as (other, lane),
    ):
        for path, body in requests:
            here, there = send(worker, path, body), send(other, path, body)
            assert (here.status_code, here.content) == (200, there.content), path
    assert there.json()["steps"] == 1_000_000
    assert (unused.count, lane.count) == (0, len(requests))


def test_the_schema_describes_each_body_by_its_own_models(client):
    """Bodies and answers share one list of names, so two classes must not have the same."""
    served = client.get("/openapi.json")
    schemas = served.json()["components"]["schemas"]
    assert set(re.findall(r'"#/components/schemas/([^"]+)"', served.text)) <= schemas.keys()
    assert "HTTPValidationError" not in schemas  # Every 422 is described as `Problems`.
    models = [model for _, model in body_models(create_app(), JOBS) if model]
    _, own = TypeAdapter.json_schemas([(0, "validation", TypeAdapter(each)) for each in models])
    for name, schema in own["$defs"].items():
        assert schemas[name].get("properties", {}).keys() == schema.get("properties", {}).keys()


def test_the_api_page_opens_on_training(client):
    first = next(iter(client.get("/openapi.json").json()["paths"]))
    assert first.startswith("/api/v1/train/")
