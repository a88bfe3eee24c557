"""Records a release's answers: `python -m tests.released.record CHECKOUT`.

A recording is never edited or made again. A later release gets a file of its own.
"""

import gzip
import json
import subprocess
import sys
from pathlib import Path

import httpx

from tests.released import asked
from tests.servers import running_server

SERVERS = {"ordinary": {}, "cut_short": {"max_work_seconds": 0.02}}


def ask(http, route, body):
    """No body means GET, and text is sent as it is."""
    if body is None:
        return http.get(f"/api/v1/{route}")
    content = body if isinstance(body, str) else json.dumps(body)
    return http.post(f"/api/v1/{route}", content=content)


def record(checkout):
    recording = {}
    for name, settings in SERVERS.items():
        with (
            running_server(cwd=checkout, **settings) as server,
            httpx.Client(base_url=server.url, timeout=120) as http,
        ):
            recording[name] = [
                {"route": route, "body": body, "status": reply.status_code, "answer": reply.json()}
                for route, body in getattr(asked, name)()
                for reply in [ask(http, route, body)]
            ]
            recording.setdefault("openapi", http.get("/openapi.json").json())
    commit = subprocess.check_output(["git", "rev-parse", "--short", "HEAD"], cwd=checkout)
    file = Path(__file__).with_name(f"{commit.decode().strip()}.json.gz")
    file.write_bytes(gzip.compress(json.dumps(recording).encode(), mtime=0))


if __name__ == "__main__":
    record(Path(sys.argv[1]))
