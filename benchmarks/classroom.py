"""A real class against two workers.

`python -m benchmarks.classroom` is a small rehearsal, whose figures mean little.
"""

import asyncio
import os
import tempfile
import time
from collections.abc import Coroutine, Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import partial
from statistics import median
from typing import Any, NamedTuple

import numpy as np
import uvloop

from app.settings import Settings
from benchmarks.recording import Recording, record
from benchmarks.report import Row
from benchmarks.students import ONE_WITH_SURFACE_IN, Student, Tally
from benchmarks.traffic import ms
from tests.servers import Server, running_server, wait_for

CLICKS_A_SECOND = 20


@dataclass(frozen=True)
class Scale:
    curves: int = 150
    students: int = 300
    click_seconds: float = 10
    class_seconds: float = 30
    patience: float = 20  # for what is still unanswered at the end
    later_starts: int = 3
    lane_nice: int = Settings.model_fields["lane_nice"].default


class Lab(NamedTuple):
    server: Server
    recording: Recording

    def students(self, count: int, tally: Tally, first: int = 1) -> list[Student]:
        seeds = range(first, first + count)
        return [Student(self.server.port, self.recording, seed, tally) for seed in seeds]


def processor_seconds(server: Server) -> float:
    return sum(sum(member.cpu_times()[:2]) for member in server.family())


def wait_until_idle(server: Server) -> None:
    def is_idle() -> bool:
        before = processor_seconds(server)
        time.sleep(0.5)
        return processor_seconds(server) - before < 0.05

    wait_for(is_idle)


async def within(seconds: float, actions: list[Coroutine[Any, Any, None]]) -> int:
    """Runs them together, and gives the number that had to be cut off."""
    done, late = await asyncio.wait(map(asyncio.create_task, actions), timeout=seconds)
    for task in late:
        task.cancel()
    await asyncio.gather(*late, return_exceptions=True)
    await asyncio.gather(*done)
    return len(late)


async def click_p95(student: Student, scale: Scale) -> float:
    """Clicks keep to a schedule, and count from when they were due, answered or not."""
    start, times = time.perf_counter(), []

    async def click(due: float) -> None:
        await asyncio.sleep(due - time.perf_counter())
        try:
            await student.click()
        finally:
            times.append(time.perf_counter() - due)

    dues = start + np.arange(0, scale.click_seconds, 1 / CLICKS_A_SECOND)
    await within(scale.click_seconds + scale.patience, list(map(click, dues)))
    return float(np.percentile(times, 95))


async def clicks_among_curves(lab: Lab, scale: Scale) -> tuple[str, bool]:
    clicked, tally = Tally(), Tally()
    (clicker,) = lab.students(1, clicked, first=1001)
    students = lab.students(scale.curves, tally)
    quiet = await click_p95(clicker, scale)

    async def start_curve(place: int) -> None:
        await asyncio.sleep(place / len(students))  # All within a second.
        await students[place].curve()

    curves = [asyncio.create_task(start_curve(place)) for place in range(len(students))]
    busy = await click_p95(clicker, scale)
    for curve in curves:
        curve.cancel()
    await asyncio.gather(*curves, return_exceptions=True)
    await asyncio.gather(*(student.leave() for student in [clicker, *students]))
    seen, errors = tally.first_results, tally.errors + clicked.errors
    measured = (
        f"p95 {busy / quiet:.2f}× ({ms(busy)} against {ms(quiet)}); "
        f"{errors} errors; {len(seen)} saw first results, "
        f"the last after {ms(max(seen, default=0))}"
    )
    return measured, busy <= 3 * quiet and not errors


async def mixed_class(lab: Lab, scale: Scale) -> tuple[str, bool]:
    tally = Tally()
    students = lab.students(scale.students, tally)
    attending = [student.attend(scale.class_seconds) for student in students]
    waiting = await within(scale.class_seconds + scale.patience, attending)
    await asyncio.gather(*(student.leave() for student in students))
    slowest, fifth, middle = np.percentile(tally.refits, [0, 5, 50])
    measured = (
        f"{tally.errors} errors in {tally.requests:,}; {len(tally.refits)} drags refit "
        f"{slowest:.1f} (slowest), {fifth:.1f} (p5) and {middle:.1f} (median) times a second; "
        f"{waiting} students left waiting"
    )
    return measured, not tally.errors and slowest >= 10


async def fit_seconds(lab: Lab, scale: Scale, seed: int) -> float:
    """The server's processor time for each fit of a drag, with its share of any surfaces."""
    tally = Tally()
    (student,) = lab.students(1, tally, first=seed)
    before = processor_seconds(lab.server)
    fits = await student.move()
    await student.leave()
    assert not tally.errors
    return (processor_seconds(lab.server) - before) / fits


def class_rows(lab: Lab, scale: Scale) -> Iterator[Row]:
    def run(scene: Any) -> Any:
        wait_until_idle(lab.server)
        return uvloop.run(scene(lab, scale))

    for scene, job, target in [
        (
            clicks_among_curves,
            f"a click while {scale.curves} students run learning curves",
            "p95 at most 3× the quiet p95",
        ),
        (
            mixed_class,
            f"{scale.students} students, mixed",
            "no error; each drag refits 10 times a second",
        ),
    ]:
        measured, met = run(scene)
        yield Row(job, measured, target, bool(met))
    for surface, seed in (("open", ONE_WITH_SURFACE_IN), ("closed", 1)):
        seconds = min(run(partial(fit_seconds, seed=seed)) for _ in range(3))
        yield Row(f"server time for a drag with the error surface {surface}", ms(seconds))
    size = sum(sent.size for sent in lab.recording.click)
    yield Row("bytes sent for a click", f"{size / 1000:.1f} KB")


def serving(cache: str | None, scale: Scale) -> AbstractContextManager[Server]:
    env = os.environ | ({"NUMBA_CACHE_DIR": cache} if cache else {})
    return running_server(workers=2, lane_nice=scale.lane_nice, popen={"env": env})


def start(cache: str | None, scale: Scale) -> tuple[float, float]:
    """Seconds until it answers, and its idle memory, with each shared page counted once."""
    began = time.perf_counter()
    with serving(cache, scale) as server:
        seconds = time.perf_counter() - began
        wait_until_idle(server)
        return seconds, sum(member.memory_full_info().pss for member in server.family())


def measure(scale: Scale, cache: str | None) -> Iterator[Row]:
    """`cache` is an empty folder for the compiled kernels, or None for the usual one."""
    if cache:
        yield Row("the first start", ms(start(cache, scale)[0]))
    starts = [start(cache, scale) for _ in range(scale.later_starts)]
    seconds, memory = map(median, zip(*starts, strict=True))
    yield Row("a later start with two workers", ms(seconds))
    yield Row("idle memory", f"{memory / 1e6:.0f} MB")
    with serving(cache, scale) as server:
        yield from class_rows(Lab(server, record(server.url)), scale)


def rows() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as cache:
        yield from measure(Scale(), cache)


if __name__ == "__main__":
    for row in measure(Scale(6, 12, 2, 5, patience=10, later_starts=1, lane_nice=0), None):
        print(row, flush=True)
