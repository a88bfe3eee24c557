import asyncio
import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import app  # noqa: F401  It limits BLAS to one thread, which must happen before numpy loads.

# isort: split
import httpx
import pytest
from hypothesis import HealthCheck, settings

from tests.servers import running_server

os.environ.setdefault("LINEAR_LAB_LANE_NICE", "0")
# No test may touch the user's own rooms. No file can be made here, so a test names its own.
os.environ["LINEAR_LAB_DATABASE_URL"] = f"sqlite:///{__file__}/rooms.sqlite3"

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=50,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Whatever needs a browser, an installation or PostgreSQL is slow, unless it is a main job."""
    for item in items:
        is_costly = item.nodeid.startswith(("tests/browser/", "tests/deploy/"))
        is_costly |= "postgresql" in item.name or "cluster" in item.fixturenames
        if is_costly and not item.get_closest_marker("main_job"):
            item.add_marker("slow")


def pytest_configure(config):
    # An estimator warns of each note on a fit. The tests of those use `pytest.warns`.
    config.addinivalue_line("filterwarnings", "ignore::linear_lab.messages.FitWarning")


class InProcess(httpx.BaseTransport):
    """httpx's ASGITransport for tests that are not async."""

    def __init__(self, application):
        self.transport = httpx.ASGITransport(application)
        self.loop = asyncio.new_event_loop()

    def handle_request(self, request):
        async def exchange():
            response = await self.transport.handle_async_request(request)
            body = b"".join([chunk async for chunk in response.aiter_raw()])
            return httpx.Response(response.status_code, headers=response.headers, content=body)

        request.read()
        # In a thread, because Playwright keeps an event loop running in this one.
        with ThreadPoolExecutor(1) as thread:
            return thread.submit(self.loop.run_until_complete, exchange()).result()

    def close(self):
        self.loop.close()


@pytest.fixture(scope="session")
def client():
    """An httpx.Client on the application, with no socket: `client.post("/api/v1/…", json=…)`."""
    from app.api.lane import Lane
    from app.server import create_app
    from app.settings import get_settings

    lane = Lane(get_settings())
    with httpx.Client(transport=InProcess(create_app(lane=lane)), base_url="http://lab") as client:
        yield client
    lane.close()


@pytest.fixture(scope="session")
def server_url():
    """A real server with one worker. The address has no trailing slash."""
    with running_server() as server:
        yield server.url


@pytest.fixture(scope="session")
def reference_data():
    """The folder of public data files with known answers."""
    folder = os.environ.get("LINEAR_LAB_REFERENCE_DATA")
    if not folder:
        pytest.skip("LINEAR_LAB_REFERENCE_DATA does not name a folder of reference data")
    return Path(folder)
