"""The heavy lane and the workers, on real servers."""

import asyncio
import json
import signal
import sys
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from contextlib import suppress
from http.client import HTTPConnection

import httpx
import pytest

from tests.api.waiting import HEAVY, ROUTE, XOR, begin, finish, paused
from tests.rest import post, problem
from tests.servers import is_alive, running_server, wait_for

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def server():
    with running_server(max_waiting=2, max_waiting_bytes=10**6, lane_seconds=6) as server:
        server.start_lanes()
        yield server


@pytest.fixture
def http(server):
    with httpx.Client(base_url=server.url, timeout=120) as http:
        yield http


def test_a_full_lane_says_503_while_light_requests_go_on(server, http):
    with paused(server):
        waiting = [begin(server, HEAVY | {"seed": seed}) for seed in range(3)]
        refusal = http.post(ROUTE, json=HEAVY | {"seed": 9})
        assert post(http, "train/logistic", **XOR).status_code == 200
    assert problem(refusal, 503)["type"] == "busy"
    assert int(refusal.headers["retry-after"]) > 0
    assert [finish(connection)[0] for connection in waiting] == [200] * 3


def test_waiting_bytes_are_bounded_too(server, http):
    body = json.dumps(XOR).encode().ljust(700_000)
    with ThreadPoolExecutor(2) as threads:
        with paused(server):
            sent = [threads.submit(http.post, ROUTE, content=body) for _ in range(2)]
            wait(sent, return_when=FIRST_COMPLETED)
        assert 503 in [each.result().status_code for each in sent]
    assert http.post(ROUTE, content=body).status_code == 200


def test_a_waiting_request_whose_client_has_gone_is_never_run(server, http):
    padded = HEAVY | {"transform": {"terms": ["x1".ljust(200)] * 100}}
    with paused(server) as (lane,):
        read_before = lane.io_counters().read_chars
        first = begin(server, HEAVY)
        for seed in range(5):  # more than the queue holds, so each must have freed its place
            begin(server, padded | {"seed": seed}).close()
        last = begin(server, HEAVY | {"seed": 9})
    assert (finish(first)[0], finish(last)[0]) == (200, 200)
    assert lane.io_counters().read_chars - read_before < len(json.dumps(padded))


def test_150_students_sending_one_heavy_request_all_get_it(server):
    with paused(server):
        students = [HTTPConnection("127.0.0.1", server.port, timeout=120) for _ in range(150)]
        for student in students:
            student.request("POST", ROUTE, json.dumps(HEAVY))
        students.append(begin(server, HEAVY))
        students.pop(0).close()  # The first to ask leaves, and the others are still served.
    replies = [finish(student) for student in students]
    assert replies == [(200, replies[0][1])] * 150


def test_a_dead_lane_is_replaced(server, http):
    with paused(server) as (lane,):
        running = begin(server, HEAVY)
        lane.kill()
    assert finish(running)[0] == 503
    (replacement,) = wait_for(server.lanes)
    assert replacement.pid != lane.pid
    assert http.post(ROUTE, json=HEAVY).status_code == 200


def test_a_hung_lane_is_replaced(server, http):
    with paused(server):
        assert http.post(ROUTE, json=HEAVY).status_code == 503
    assert http.post(ROUTE, json=HEAVY).status_code == 200


def refuses_connections(server):
    try:
        httpx.get(f"{server.url}/healthz", timeout=1)
    except httpx.TransportError:
        return True
    return False


@pytest.mark.parametrize("workers", [1, 2])
def test_sigterm_lets_a_running_request_finish(workers):
    with running_server(workers=workers) as server:
        server.start_lanes(workers)
        family = server.family()
        with paused(server):
            running = begin(server, HEAVY)
            for member in family:  # as systemd does: to all of them, whatever their group
                member.send_signal(signal.SIGTERM)
            wait_for(lambda: refuses_connections(server))
        status, result = finish(running)
        assert (status, result["steps"]) == (200, 1_000_000)
        assert server.process.wait(60) == 0
        wait_for(lambda: not any(map(is_alive, family)))


def test_a_worker_killed_under_load_is_replaced():
    async def drag(url, lane):
        statuses = []
        async with httpx.AsyncClient(base_url=url, timeout=60) as http:
            for step in range(40):
                if step == 10 and lane:
                    lane.parent().kill()
                with suppress(httpx.TransportError):
                    statuses.append((await http.post(ROUTE, json=XOR)).status_code)
        return statuses

    async def hall(url, lane):
        return await asyncio.gather(*(drag(url, victim) for victim in [lane, None, None, None]))

    with running_server(workers=2) as server:
        lane = server.start_lanes(2)[0]
        known = set(server.family())
        for statuses in asyncio.run(hall(server.url, lane)):
            assert statuses in ([200] * 39, [200] * 40)  # Only a request in flight can be lost.
        wait_for(lambda: not is_alive(lane))
        # First, since the supervisor would wait for a worker that `start_lanes` has paused.
        wait_for(lambda: set(server.family()) - known)
        server.start_lanes(2)
        assert httpx.post(server.url + ROUTE, json=HEAVY, timeout=120).status_code == 200


LOGGING_PINGS = """
from uvicorn.supervisors.multiprocess import Process
from app.cli import main

def ping(worker, timeout, unlogged=Process.ping):
    print("ping", worker.pid, flush=True)
    is_answered = unlogged(worker, timeout)
    print("ping over", flush=True)
    return is_answered

Process.ping = ping
main()
"""


def test_a_worker_that_dies_during_a_ping_is_replaced_without_waiting_for_the_answer():
    with running_server(command=[sys.executable, "-c", LOGGING_PINGS], workers=2) as server:
        worker = server.start_lanes(2)[0].parent()
        known = set(server.family())
        worker.suspend()
        wait_for(lambda: server.log.endswith(f"ping {worker.pid}\n"))  # It has 60 s to answer.
        worker.kill()
        wait_for(lambda: set(server.family()) - known, seconds=30)
        wait_for(lambda: len(server.lanes()) == 1)
        assert len(set(server.start_lanes(2)) - known) == 1
