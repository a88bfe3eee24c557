"""A reveal to 1,000 phones that have each answered 30 activities, on SQLite and two workers.

The phones share the server's cores. One student answers by REST, and the others' rows are copies.
"""

import asyncio
import random
import sqlite3
import tempfile
import time
from collections.abc import Iterator
from contextlib import AsyncExitStack, closing
from pathlib import Path
from statistics import median
from typing import Any

import uvloop
from pydantic_core import from_json

from app.cli import allow_open_files
from app.rooms.caller import digest
from benchmarks.report import Row
from benchmarks.rooms import CHALLENGE, LESSON, POLL_SECONDS, Person
from benchmarks.traffic import ms
from tests.servers import running_server

PHONES, FEW, VOTES = 1000, 50, 20
REVEALS = (0, 18, 27)  # a poll, an exercise and a challenge
POLL = {"kind": "poll", "question": "Which?", "choices": ["A", "B"], "right": 1, "state": "open"}
NUMBER = CHALLENGE | {
    "kind": "number", "learner": {"model": "logistic"}, "ask": "e_in.zero_one", "tolerance": 0.01,
}  # fmt: skip
EXERCISE = {"kind": "exercise", "exercise": "gradient", "state": "open"}
ANSWERED: list[tuple[dict[str, Any], dict[str, Any]]] = [
    *[(POLL, {"choice": 1})] * 12,
    *[(LESSON, {"choice": 1})] * 6,
    *[(EXERCISE, {"answer": {"gradient": [0, 0, 0]}})] * 6,
    *[(NUMBER, {"value": 0})] * 3,
    *[(CHALLENGE, {"learner": {"model": "logistic"}, "transform": {"degree": 2}})] * 3,
]


def secret_of(member: int) -> str:
    return f"secret-of-student-{member}"


async def fill(teacher: Person, port: int, file: Path, size: int) -> None:
    teacher.code = code = from_json(await teacher.ask("POST", body={"title": "Term"}))["code"]
    async with Person(port, code, secret_of(1)) as first:
        await first.ask("PUT", "me", {})
        for number, (activity, answer) in enumerate(ANSWERED):
            await teacher.ask("PUT", f"activities/a{number}", activity)
            await first.ask("PUT", f"activities/a{number}/answer", answer)
            if number not in REVEALS:
                await teacher.ask("PUT", f"activities/a{number}", {"state": "revealed"})
        assert not first.errors + teacher.errors
    others = [(code, n, digest(secret_of(n))) for n in range(2, size + 1)]
    with closing(sqlite3.connect(file)) as database, database:
        columns = "room, number, secret, sample, version"
        database.executemany(f"INSERT INTO members ({columns}) VALUES (?1, ?2, ?3, ?3, 0)", others)
        for number in range(len(ANSWERED)):  # in the order in which a class would store them
            database.execute(
                "INSERT INTO answers SELECT a.room, activity, number, round, reveals, attempt, "
                "sequence, entry FROM answers a JOIN members m ON m.room = a.room "
                "WHERE a.room = ? AND activity = ? AND member = 1 AND number > 1",
                (code, f"a{number}"),
            )


async def snapshot_seconds(*students: Person) -> list[float]:
    """Each one's median, taken in turns."""
    times: list[list[float]] = [[] for _ in students]
    for _ in range(100):
        for student, own in zip(students, times, strict=True):
            student.forget_snapshot()
            began = time.perf_counter()
            await student.ask("GET")
            own.append(time.perf_counter() - began)
    return [*map(median, times)]


async def follow(phone: Person, chance: random.Random) -> None:
    """It notes when each activity became the current one, and then fetches its results."""
    await asyncio.sleep(chance.uniform(0, POLL_SECONDS))
    while True:
        if snapshot := await phone.ask("GET"):
            current = snapshot.partition(b'"current":"')[2].partition(b'"')[0].decode()
            phone.saw.setdefault((current,), time.perf_counter())
            await phone.ask("GET", f"activities/{current}/results")
        await asyncio.sleep(POLL_SECONDS * chance.uniform(0.85, 1))


async def until_all_see(phones: list[Person], id: str) -> float:
    async with asyncio.timeout(60):
        while not all((id,) in phone.saw for phone in phones):
            await asyncio.sleep(0.1)
    return max(phone.saw[id,] for phone in phones)


async def vote(voter: Person, wait: float) -> float:
    await asyncio.sleep(wait)
    began = time.perf_counter()
    await voter.ask("PUT", "activities/a0/answer", {"choice": 0})
    return time.perf_counter() - began


async def measure(port: int, file: Path) -> list[Row]:
    async with AsyncExitStack() as stack:

        async def students(teacher: Person, count: int) -> list[Person]:
            people = (Person(port, teacher.code, secret_of(n + 1)) for n in range(count))
            return [await stack.enter_async_context(person) for person in people]

        teacher, other = [await stack.enter_async_context(Person(port)) for _ in range(2)]
        await fill(teacher, port, file, PHONES)
        await fill(other, port, file, FEW)
        phones, voters = await students(teacher, PHONES), await students(other, VOTES)
        async with Person(port, teacher.code, secret_of(1)) as one:
            among_many, among_few = await snapshot_seconds(one, voters[0])

        delays, votes = [], list[float]()
        async with asyncio.TaskGroup() as tasks:
            endless = [follow(each, random.Random(seed)) for seed, each in enumerate(phones)]
            running = [tasks.create_task(each) for each in (*endless, teacher.watch())]
            await until_all_see(phones, f"a{len(ANSWERED) - 1}")
            for number in REVEALS:
                await asyncio.sleep(2 * POLL_SECONDS)
                began = time.perf_counter()
                await teacher.ask("PUT", f"activities/a{number}", {"state": "revealed"})
                votes += await asyncio.gather(*(vote(v, n / 5) for n, v in enumerate(voters)))
                delays.append(await until_all_see(phones, f"a{number}") - began)
            for task in running:
                task.cancel()

    errors, lost = (sum(each.errors for each in group) for group in ([teacher, *phones], voters))
    return [
        Row(
            f"the slowest of {len(REVEALS)} reveals to reach all {PHONES:,} phones",
            f"{ms(max(delays))}; {errors} errors in {sum(each.requests for each in phones):,}",
            f"within three polls ({3 * POLL_SECONDS:g} s); no error",
            max(delays) <= 3 * POLL_SECONDS and not errors,
        ),
        Row(
            "votes in another room meanwhile",
            f"{lost} errors in {len(votes)}; the slowest took {ms(max(votes))}",
            "no error",
            not lost,
        ),
        Row(
            f"a student's snapshot among {PHONES:,}, against among {FEW}",
            f"{among_many / among_few:.2f}× ({ms(among_many)} against {ms(among_few)})",
            "at most 1.2×",
            among_many <= 1.2 * among_few,
        ),
    ]


def rows() -> Iterator[Row]:
    allow_open_files()
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "rooms.sqlite3"
        with running_server(workers=2, database_url=f"sqlite:///{file}") as server:
            yield from uvloop.run(measure(server.port, file))
