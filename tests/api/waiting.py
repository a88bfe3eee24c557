"""Requests that are left waiting on a real server. A paused lane stands for a busy one."""

import json
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection

import httpx
import psutil

XOR = {"X": [[1, 1], [-1, -1], [1, -1], [-1, 1]], "y": [1, 1, 0, 0]}
HEAVY = XOR | {"optimizer": "sgd", "max_steps": 1_000_000}
ROUTE = "/api/v1/train/logistic"


@contextmanager
def paused(server):
    lanes = server.lanes()
    for lane in lanes:
        lane.suspend()
    try:
        yield lanes
    finally:
        for lane in lanes:
            with suppress(psutil.NoSuchProcess):
                lane.resume()


def begin(server, body, route=ROUTE):
    """Sends a request and leaves its answer unread. A later round trip shows that it arrived."""
    connection = HTTPConnection("127.0.0.1", server.port, timeout=120)
    connection.request("POST", route, json.dumps(body))
    for _ in range(2):
        httpx.get(f"{server.url}/healthz", timeout=60)
    return connection


def finish(connection):
    with closing(connection):
        response = connection.getresponse()
        return response.status, json.loads(response.read())
