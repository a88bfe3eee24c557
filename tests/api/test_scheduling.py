"""Who waits for whom. Nothing here is timed: a lane is paused, or is given work without end."""

import asyncio
import json
import select
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from types import SimpleNamespace

import pytest

from app.api.lane import Lane
from app.api.lane.budgets import ForecastAllowance, OverAllowance
from app.api.lane.fair_queue import FairQueue
from app.api.lane.job import JobInput
from app.api.lane.scheduler import Scheduler
from app.api.replies import Reply
from app.api.routes import JOBS
from app.settings import Settings
from app.work.budget import Budget
from tests.api.waiting import HEAVY, ROUTE, XOR, begin, finish, paused
from tests.servers import is_alive, running_server, wait_for

pytestmark = pytest.mark.slow

CURVES = "/api/v1/experiments/learning-curve"
SOFT = {"name": "soft", "n": 40, "n_test": 1000}
CLICK = XOR | {"y": [1, 0, 0, 0], "max_steps": 400, "tolerance": 0, "trace": True}
CLICK |= {"test": {"dataset": SOFT, "class_numbers": True}}
# Its trials take many minutes in all.
ENDLESS = {"dataset": SOFT, "sizes": [100_000] * 100, "trials": 1000}
ENDLESS |= {"learner": {"model": "regression-classifier"}}


def curve(seed, trials, **learner):
    learner = {"model": "regression-classifier"} | learner
    return {"dataset": SOFT, "learner": learner, "sizes": [10, 40], "trials": trials, "seed": seed}


def executed(route, body, budget):
    reply = JOBS[route].execute(JobInput(route, [json.dumps(body).encode()]), budget)
    return reply.status_code, json.loads(reply.body)


def has_answer(connection):
    return bool(select.select([connection.sock], [], [], 0)[0])


def busy_with(server, body, route):
    """Returns once the lane has worked on it for longer than any try on the short track."""
    (lane,) = server.start_lanes()
    before, connection = lane.cpu_times().user, begin(server, body, route)
    wait_for(lambda: lane.cpu_times().user > before + 0.4 or has_answer(connection))
    return connection


@pytest.fixture(scope="module")
def server():
    with running_server(max_waiting=150, max_work_seconds=10**5) as server:
        assert server.lanes() == []  # An idle server has none.
        server.start_lanes()
        yield server


def test_a_click_is_still_light_while_150_students_wait_for_curves(server):
    alone = Budget()
    expected = executed(ROUTE, CLICK, alone)
    assert alone.spent > Settings().light_work_seconds / 4  # It needs much of the allowance.
    with paused(server), ExitStack() as stack:
        for seed in range(150):
            student = stack.enter_context(closing(HTTPConnection("127.0.0.1", server.port)))
            student.request("POST", CURVES, json.dumps(curve(seed, 500)))
        assert finish(begin(server, CLICK)) == expected


def test_a_run_that_pauses_for_others_gives_the_answer_that_it_gives_alone(server):
    long = curve(1, 15, model="logistic", optimizer="sgd", max_steps=10**6)
    running = busy_with(server, long, CURVES)
    for seed in range(3):  # They seed numba's random numbers, which the long run draws from too.
        short = HEAVY | {"seed": seed}
        assert finish(begin(server, short)) == executed(ROUTE, short, Budget())
    assert finish(running) == executed(CURVES, long, Budget())


def test_short_work_passes_endless_work_and_a_full_queue_and_all_ends_with_the_worker():
    with running_server(max_waiting=2, max_work_seconds=10**5) as server, ExitStack() as stack:
        waiting = [busy_with(server, ENDLESS, CURVES)]
        waiting += [begin(server, curve(seed, 2000), CURVES) for seed in range(2)]
        for connection in waiting:
            stack.callback(connection.close)
        assert finish(begin(server, curve(9, 2000), CURVES))[0] == 503

        assert finish(begin(server, HEAVY))[1]["steps"] == 1_000_000
        many = {"X": XOR["X"] * 5000, "y": XOR["y"] * 5000, "max_steps": 5}
        assert len(finish(begin(server, many))[1]["predictions"]) == 20_000
        for seed in range(3):  # Each student's first results
            assert finish(begin(server, curve(seed, 50), CURVES))[1]["trials_done"] == 50
        assert not any(map(has_answer, waiting))

        (lane,) = server.lanes()
        server.process.kill()
        server.process.wait()
        try:
            wait_for(lambda: not is_alive(lane), 30)
        finally:
            if is_alive(lane):
                lane.kill()


def test_a_click_in_the_lane_goes_before_batches_that_came_first(monkeypatch):
    asked, may_answer = [], threading.Event()

    class PausedConnection:
        is_alive = True

        def __init__(self, settings): ...
        def wait_until_ready(self): ...
        def end(self): ...

        def ask(self, call, is_short):
            asked.append(call.path)
            may_answer.wait()
            return Reply(b"{}")

    async def run(lane):
        def send(name, work, is_batch):
            staying = asyncio.Event().wait()
            return asyncio.create_task(
                lane.run(JobInput(name, []), staying, work, is_batch=is_batch)
            )

        sent = [send("running", 0.01, True)]
        await asyncio.to_thread(wait_for, lambda: asked)
        sent += [send("batch", 0.05, True), send("opening", 0.01, True), send("click", 0.1, False)]
        await asyncio.to_thread(wait_for, lambda: lane.length == 4)
        may_answer.set()
        await asyncio.gather(*sent)

    monkeypatch.setattr("app.api.lane.Connection", PausedConnection)
    with closing(Lane(Settings())) as lane, ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, run(lane)).result()
    assert asked == ["running", "click", "opening", "batch"]


@pytest.mark.parametrize(
    ("route", "body"),
    [
        (ROUTE, HEAVY),
        ("/api/v1/train/pocket", XOR | {"max_steps": 10**6}),
        (CURVES, curve(0, 1000)),
        (CURVES, curve(0, 10, model="pocket", max_steps=10_000)),
    ],
)
def test_a_long_job_gives_up_early_in_the_worker_and_says_how_long_it_is(route, body):
    light = Settings().light_work_seconds
    budget = ForecastAllowance(JOBS[route].allowance(light))
    with pytest.raises(OverAllowance) as over:
        executed(route, body, budget)
    assert budget.spent < 0.4 * light
    assert over.value.work > JOBS[route].allowance(light)


@pytest.mark.parametrize("route", ["/api/v1/predict", "/api/v1/learners/source"])
def test_long_terms_leave_the_worker_before_they_are_parsed(route):
    terms = ["x1+" * 60 + ")"] * 400  # Parsing would refuse the first.
    hypothesis = {"kind": "sign", "terms": terms, "weights": [0] * 400}
    bodies = {
        "/api/v1/predict": {"hypothesis": hypothesis, "X": [0]},
        "/api/v1/learners/source": {"learner": {"model": "pla"}, "transform": {"terms": terms}},
    }
    with pytest.raises(OverAllowance):
        executed(route, bodies[route], ForecastAllowance(Settings().light_work_seconds))


def test_the_shortest_goes_first_and_equals_keep_their_order():
    queue = FairQueue()
    for name, work in [("long", 0.9), ("first", 0.4), ("second", 0.4), ("gone", 0), ("short", 0.1)]:
        queue.add(name, work)
    queue.discard("gone")
    assert [queue.take() for _ in range(5)] == ["short", "first", "second", "long", None]


def test_a_long_job_has_its_turn_although_shorter_ones_keep_coming():
    queue = FairQueue()
    queue.add("long", 5)
    for student in range(20):
        queue.add(student, 0.4)
    taken = []
    for _ in range(4 * 20):
        taken.append(queue.take())
        queue.add(taken[-1], 0.4)
    assert 20 < taken.index("long") <= 3 * 20
    assert sorted(taken[:20]) == list(range(20))  # Nobody has a second turn before another's first.


def test_the_event_loop_gets_a_round_after_a_few_light_jobs():
    """It accepts new connections only then."""
    events, settings = [], Settings()
    scheduler = Scheduler(settings, Lane(settings))

    def execute(call, budget):
        events.append("job")
        asyncio.get_running_loop().call_soon(events.append, "round")

    async def arrive_together():
        job = SimpleNamespace(allowance=float, execute=execute)
        await asyncio.gather(*(scheduler.run(job, JobInput("", []), None) for _ in range(12)))

    asyncio.run(arrive_together())
    assert events == 3 * (4 * ["job"] + 4 * ["round"])
