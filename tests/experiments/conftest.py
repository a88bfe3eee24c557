import pytest


@pytest.fixture
def ask(client):
    """Posts an experiment, and gives its answer."""

    def post(route, **body):
        response = client.post(f"/api/v1/experiments/{route}", json=body)
        assert response.status_code == 200, response.text
        return response.json()

    return post


@pytest.fixture
def refusal(client):
    """Posts an experiment that must be refused, and gives the type and place of the refusal."""

    def post(route, **body):
        response = client.post(f"/api/v1/experiments/{route}", json=body)
        assert response.status_code == 422
        problem = response.json()["detail"][0]
        return problem["type"], problem["loc"][1:]

    return post
