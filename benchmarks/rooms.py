"""A lecture of 300 phones in one room, against two workers. The phones share the server's cores.

They poll as static/js/rooms/room.js does, vote twice, follow three steps of a lesson, hand in a
challenge and fetch its results. One more student drags all the while. A drag keeps to a schedule,
and one that an earlier one has made late counts that time too.
"""

import asyncio
import gzip
import random
import re
import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import AsyncExitStack
from itertools import cycle
from typing import Any

import numpy as np
import uvloop
from pydantic_core import from_json, to_json

from app.settings import Settings
from benchmarks.report import Row
from benchmarks.traffic import LENGTH, Client, drags, ms, ours

STUDENTS = 300
POLL_SECONDS = Settings.model_fields["room_poll_seconds"].default
DRAGS_A_SECOND, QUIET_SECONDS = 20, 10
JOINING_SECONDS, VOTING_SECONDS, SOLVING_SECONDS = 8, 6, 12
TAG = re.compile(rb"etag: *(\S+)", re.IGNORECASE)

LESSON = {"kind": "lesson", "lesson": "circle", "state": "open"}
CHALLENGE = {
    "kind": "challenge",
    "question": "Find the shape.",
    "dataset": {"name": "circle", "n": 60, "noise": 0.1},
    "own_sample": True,
    "state": "open",
}
SCRIPT: list[tuple[str, dict[str, Any], float]] = [
    ("lesson", LESSON, VOTING_SECONDS),
    ("lesson", {"round": 2}, VOTING_SECONDS),
    *(("lesson", {"step": step, "state": "revealed"}, 0) for step in (1, 2, 3)),
    ("challenge", CHALLENGE, SOLVING_SECONDS),
    ("challenge", {"state": "revealed"}, 0),
]


class Person(Client):
    def __init__(self, port: int, code: str = "", secret: str = "") -> None:
        super().__init__(port)
        self.code, self._secret, self._tag = code, secret or secrets.token_hex(16), ""
        self._turn = asyncio.Lock()
        self.errors = self.requests = 0
        self.saw: dict[tuple[Any, ...], float] = {}  # when each state of an activity arrived

    async def ask(self, method: str, path: str = "", body: object = None) -> bytes:
        content = b"" if body is None else to_json(body)
        is_poll = method == "GET" and not path
        address = f"/api/v1/rooms/{self.code}/{path}".rstrip("/")
        known = f"if-none-match: {self._tag}\r\n" if is_poll else ""
        head = (
            f"{method} {address} HTTP/1.1\r\nhost: localhost\r\naccept-encoding: gzip\r\n{known}"
            f"authorization: Bearer {self._secret}\r\ncontent-length: {len(content)}\r\n\r\n"
        )
        async with self._turn:
            self._writer.write(head.encode() + content)
            reply = await self._reader.readuntil(b"\r\n\r\n")
            length, tag = LENGTH.search(reply), TAG.search(reply)
            answer = await self._reader.readexactly(int(length[1]) if length else 0)
        self.requests += 1
        self.errors += reply[9:12] not in (b"200", b"304")
        self._tag = tag[1].decode() if tag else self._tag
        return gzip.decompress(answer) if is_poll and b"gzip" in reply else answer

    def forget_snapshot(self) -> None:
        self._tag = ""

    async def attend(self, chance: random.Random, tasks: asyncio.TaskGroup) -> None:
        await asyncio.sleep(chance.uniform(0, JOINING_SECONDS - POLL_SECONDS))
        await self.ask("PUT", "me", {})
        while True:
            snapshot = await self.ask("GET")
            for activity in from_json(snapshot).get("activities", []) if snapshot else []:
                if place_of(activity) not in self.saw:
                    self.saw[place_of(activity)] = time.perf_counter()
                    tasks.create_task(self._take_part(activity, chance))
            await asyncio.sleep(POLL_SECONDS * chance.uniform(0.85, 1))

    async def _take_part(self, activity: dict[str, Any], chance: random.Random) -> None:
        path, is_lesson = f"activities/{activity['id']}", activity["kind"] == "lesson"
        if activity["state"] == "open":
            await asyncio.sleep(chance.uniform(0, VOTING_SECONDS if is_lesson else SOLVING_SECONDS))
            model = {
                "learner": {"model": "logistic"},
                "transform": {"degree": chance.randint(1, 6)},
            }
            await self.ask("PUT", f"{path}/answer", {"choice": 1} if is_lesson else model)
        elif not is_lesson:
            await self.ask("GET", f"{path}/results")

    async def watch(self) -> None:
        """The teacher's page polls twice as often, and fetches the results at each change."""
        while True:
            if (snapshot := await self.ask("GET")) and (id := from_json(snapshot)["current"]):
                await self.ask("GET", f"activities/{id}/results")
            await asyncio.sleep(POLL_SECONDS / 2)


def place_of(activity: dict[str, Any]) -> tuple[Any, ...]:
    return tuple(activity[name] for name in ("id", "state", "round", "step"))


async def drag(clients: list[Client], is_over: Callable[[int], bool]) -> list[float]:
    """Each drag's seconds. They take several connections in turn, to reach both workers."""
    times, requests, turns = list[float](), cycle(drags(100)), cycle(clients)
    start = time.perf_counter()
    while not is_over(len(times)):
        due = start + len(times) / DRAGS_A_SECOND
        late = max(0, time.perf_counter() - due)
        await asyncio.sleep(due - time.perf_counter())
        times.append(late + await next(turns).timed(next(requests)))
    return times


async def teach(teacher: Person, students: list[Person]) -> list[float]:
    """For each move, the seconds from sending it until the last phone had it."""
    await asyncio.sleep(JOINING_SECONDS)
    delays, place = [], {"state": "", "round": 1, "step": 0}
    for id, change, thinking in SCRIPT:
        place = ({"round": 1, "step": 0} if "kind" in change else place) | change | {"id": id}
        began = time.perf_counter()
        await teacher.ask("PUT", f"activities/{id}", change)
        async with asyncio.timeout(30):
            while not all(place_of(place) in student.saw for student in students):
                await asyncio.sleep(0.1)
        delays.append(max(student.saw[place_of(place)] for student in students) - began)
        await asyncio.sleep(thinking + 1)
    return delays


async def lecture(port: int) -> list[Row]:
    async with AsyncExitStack() as stack:
        draggers = [await stack.enter_async_context(Client(port)) for _ in range(10)]
        teacher = await stack.enter_async_context(Person(port))
        teacher.code = from_json(await teacher.ask("POST", body={"title": "Lecture"}))["code"]
        students = [
            await stack.enter_async_context(Person(port, teacher.code)) for _ in range(STUDENTS)
        ]
        await drag(draggers, lambda count: count > 2 * DRAGS_A_SECOND)  # to warm up
        quiet = await drag(draggers, lambda count: count > QUIET_SECONDS * DRAGS_A_SECOND)
        async with asyncio.TaskGroup() as tasks:
            endless = [
                *(each.attend(random.Random(seed), tasks) for seed, each in enumerate(students)),
                teacher.watch(),
            ]
            running = [tasks.create_task(each) for each in endless]
            teaching = tasks.create_task(teach(teacher, students))
            busy, delays = await drag(draggers, lambda _: teaching.done()), teaching.result()
            for task in running:
                task.cancel()

    everyone = [teacher, *students]
    errors, requests = (
        sum(each.errors for each in everyone),
        sum(each.requests for each in everyone),
    )
    calm, loaded = np.percentile(quiet, 95), np.percentile(busy, 95)
    return [
        Row(
            f"the slowest of {len(delays)} steps to reach all {STUDENTS} students",
            f"{ms(max(delays))}; {errors} errors in {requests:,}",
            f"within two polls ({2 * POLL_SECONDS:g} s); no error",
            max(delays) <= 2 * POLL_SECONDS and not errors,
        ),
        Row(
            "a drag's p95 during that lecture",
            f"{loaded / calm:.2f}× ({ms(loaded)} against {ms(calm)})",
            "at most 2× the quiet p95",
            bool(loaded <= 2 * calm),
        ),
    ]


def rows() -> Iterator[Row]:
    with ours(workers=2) as server:
        yield from uvloop.run(lecture(server.port))
