from types import SimpleNamespace

import pytest

from app.tables.read import read_points
from app.tables.spec import ImportQuery
from app.work.budget import Budget
from linear_lab.messages import Refusal


@pytest.fixture(scope="session")
def read():
    def reader(body, **query):
        body = body.encode() if isinstance(body, str) else body
        return read_points(body, ImportQuery(**query), Budget().charge)

    return reader


@pytest.fixture(scope="session")
def refusal(read):
    def refused(body, **query):
        with pytest.raises(Refusal) as caught:
            read(body, **query)
        return caught.value

    return refused


@pytest.fixture
def rest(client):
    """Imports by REST. A slash between spaces is a line break, and `codes` lists the notes."""

    def importer(body, status=200, **query):
        body = body.replace(" / ", "\n") if isinstance(body, str) else body
        response = client.post("/api/v1/datasets/import", content=body, params=query)
        assert response.status_code == status, response.text
        answer = response.json()
        if status != 200:
            return answer["detail"][0]
        return SimpleNamespace(**answer, codes=[note["code"] for note in answer["notes"]])

    return importer
