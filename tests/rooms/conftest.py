from contextlib import ExitStack

import pytest

from tests.rooms.databases import KINDS, running_cluster
from tests.rooms.people import application, new_room


@pytest.fixture(scope="session")
def cluster():
    with running_cluster() as started:
        yield started


@pytest.fixture(scope="module", params=KINDS)
def new_database(request, tmp_path_factory):
    """Gives the URL of an empty database. A test that uses it runs on both kinds."""
    if request.param == "postgresql":
        return request.getfixturevalue("cluster").new_database
    return lambda: f"sqlite:///{tmp_path_factory.mktemp('rooms')}/data/rooms.sqlite3"


@pytest.fixture(scope="module")
def http(new_database):
    with application(database_url=new_database()) as client:
        yield client


@pytest.fixture
def serve():
    """Gives a client on an application with settings of its own."""
    with ExitStack() as stack:
        yield lambda **settings: stack.enter_context(application(**settings))


@pytest.fixture
def teacher(http):
    return new_room(http)
