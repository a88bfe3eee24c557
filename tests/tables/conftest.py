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
