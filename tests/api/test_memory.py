import sys

import httpx
import pytest

from tests.largest import LARGEST, body_of, library_bytes, peak_bytes
from tests.servers import running_server

pytestmark = pytest.mark.slow

# Libraries count in both processes, for 205 to 275 MB according to the system's cache. The
# test allows a fixed amount for them, so that only our own memory decides it.
LIBRARIES = 210 * 10**6


@pytest.mark.skipif(sys.platform != "linux", reason="peak memory is read from /proc")
def test_the_largest_requests_succeed_within_a_gigabyte():
    with running_server() as server, httpx.Client(base_url=server.url, timeout=300) as http:
        idle = peak_bytes(server)
        for name, (route, _) in LARGEST.items():
            response = http.post(f"/api/v1/{route}", content=body_of(name))
            assert response.status_code == 200, (name, response.text[:300])
            assert peak_bytes(server) - library_bytes(server) < 10**9 - LIBRARIES, name
        assert peak_bytes(server) > idle  # The measurement does see the requests.
