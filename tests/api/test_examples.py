import httpx

from app.api.routes import JOBS


def test_every_route_that_computes_has_an_example_that_runs(client):
    paths = client.get("/openapi.json").json()["paths"]
    assert len(JOBS) >= 10
    for path in JOBS:
        content = paths[path]["post"]["requestBody"]["content"]
        if "application/json" in content:
            body = content["application/json"]["examples"]["example"]["value"]
            response = client.post(path, json=body)
        else:
            response = client.post(path, content=content["text/plain"]["example"])
        assert response.status_code == 200, (path, response.text)


def test_a_real_server_gives_the_same_answer_inline_and_from_the_lane(server_url, client):
    body = {"X": [[0, 0], [1, 1], [0, 1], [1, 0]], "y": [1, 1, 0, 0], "max_steps": 1_000_000}
    answer = httpx.post(f"{server_url}/api/v1/train/pla", json=body, timeout=60).json()
    assert answer["steps"] == 1_000_000
    assert answer == client.post("/api/v1/train/pla", json=body).json()
