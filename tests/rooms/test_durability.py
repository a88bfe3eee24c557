"""No acknowledged answer is lost or counted twice, whatever is killed while a class votes."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from itertools import count

import httpx
import pytest

from tests.proxy import behind_nginx, name_server
from tests.rooms.people import POLL, Person, new_room
from tests.servers import running_server, wait_for

pytestmark = pytest.mark.slow

VOTERS = 4


def put(student, path, **body):
    """The status is the acknowledgement. A kill may cut off the body, too late for nginx to act."""
    with closing(student.http.send(student.request("PUT", path, body), stream=True)) as reply:
        reply.raise_for_status()


class Votes:
    """New students keep voting. One who hears nothing back does not try again."""

    def __init__(self, teacher):
        self.teacher, self.numbers = teacher, count()
        self.acknowledged, self.unanswered = {}, {}

    def cast(self):
        number, choice = str(number := next(self.numbers)), number % 3
        student = Person(self.teacher.http, self.teacher.code)
        try:
            put(student, "me", student_id=number)
            # The second replaces the first, and must not be counted beside it.
            for each in (2 - choice, choice):
                put(student, "activities/p/answer", choice=each)
        except httpx.HTTPError as error:
            self.unanswered[number] = repr(error)
        else:
            self.acknowledged[number] = choice

    @contextmanager
    def going_on(self):
        enough = threading.Event()

        def keep_casting():
            while not enough.is_set():
                failures = len(self.unanswered)
                self.cast()
                enough.wait(0.2 if len(self.unanswered) > failures else 0)

        with ThreadPoolExecutor(VOTERS) as threads:
            voters = [threads.submit(keep_casting) for _ in range(VOTERS)]
            try:
                self.wait_for_more()
                yield
            finally:
                enough.set()
            for voter in voters:
                voter.result()

    def wait_for_more(self):
        wanted = len(self.acknowledged) + 2 * VOTERS
        wait_for(lambda: len(self.acknowledged) >= wanted)

    def assert_counted_once(self):
        ids = {each["member"]: each["student_id"] for each in self.teacher.snapshot()["members"]}
        results = self.teacher.results("p")
        stored = {ids[entry["member"]]: entry["choice"] for entry in results["entries"]}
        assert self.acknowledged.items() <= stored.items()
        assert sum(results["counts"]) == len(stored) == self.teacher.activity("p")["answered"]


def voting_in(http):
    teacher = new_room(http)
    teacher.open("p", POLL)
    return Votes(teacher)


def client(url):
    # A new connection each time, so that every worker gets some.
    return httpx.Client(base_url=url, timeout=60, headers={"connection": "close"})


def test_through_a_killed_worker_and_a_restart(new_database):
    url = new_database()
    with ExitStack() as stack:
        server = stack.enter_context(running_server(workers=2, database_url=url))
        votes = voting_in(stack.enter_context(client(server.url)))
        with votes.going_on():
            workers = [
                each for each in server.family() if "--multiprocessing-fork" in each.cmdline()
            ]
            max(
                workers, key=lambda worker: worker.num_threads()
            ).kill()  # one that uses the database
            votes.wait_for_more()
            for member in server.family():
                member.kill()
            wait_for(lambda: votes.unanswered)
        stack.enter_context(running_server(port=server.port, database_url=url))
        votes.assert_counted_once()


def test_through_a_replica_killed_behind_nginx(cluster, tmp_path):
    with (
        name_server() as names,
        behind_nginx(tmp_path, names, database_url=cluster.new_database()) as (url, servers),
        client(f"{url}/ml/") as http,
    ):
        votes = voting_in(http)
        with votes.going_on():
            servers[0].process.kill()
            votes.wait_for_more()
        assert votes.unanswered == {}  # nginx repeated whatever was cut off.
        votes.assert_counted_once()
