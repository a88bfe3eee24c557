"""A real class against two workers, and against the last release in the same run.

`python -m benchmarks.classroom` is a small rehearsal, whose figures mean little.
"""

import asyncio
import os
import tempfile
import time
from collections.abc import Callable, Coroutine, Iterator
from contextlib import AbstractContextManager, ExitStack
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

import numpy as np
import uvloop

from app.settings import Settings
from benchmarks.recording import Recording, record
from benchmarks.report import Row
from benchmarks.students import ONE_WITH_SURFACE_IN, Student, Tally
from benchmarks.traffic import RELEASE, ms, release
from tests.servers import ROOT, Server, running_server, wait_for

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


class Side(NamedTuple):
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


def against(own: float, old: float, show: Callable[[float], str] = ms) -> str:
    return f"{own / old:.2f}× ({show(own)} against {show(old)})"


def share_row(job: str, most: float, own: float, old: float, show: Any = ms) -> Row:
    return Row(job, against(own, old, show), f"at most {most:g}× {RELEASE}", own <= most * old)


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


async def clicks_among_curves(side: Side, scale: Scale) -> tuple[str, bool]:
    clicked, tally = Tally(), Tally()
    (clicker,) = side.students(1, clicked, first=1001)
    students = side.students(scale.curves, tally)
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
        f"p95 {against(busy, quiet)}; {errors} errors; {len(seen)} saw first results, "
        f"the last after {ms(max(seen, default=0))}"
    )
    return measured, busy <= 3 * quiet and not errors


async def mixed_class(side: Side, scale: Scale) -> tuple[str, bool]:
    tally = Tally()
    students = side.students(scale.students, tally)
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


async def fit_seconds(side: Side, scale: Scale, seed: int = ONE_WITH_SURFACE_IN) -> float:
    """The server's processor time for each fit of a drag, with its share of any surfaces."""
    tally = Tally()
    (student,) = side.students(1, tally, first=seed)
    before = processor_seconds(side.server)
    fits = await student.move()
    await student.leave()
    assert not tally.errors
    return (processor_seconds(side.server) - before) / fits


def class_rows(own: Side, old: Side, scale: Scale) -> Iterator[Row]:
    def run(scene: Any, side: Side) -> Any:
        for each in (own, old):
            wait_until_idle(each.server)
        return uvloop.run(scene(side, scale))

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
        measured, met = run(scene, own)
        yield Row(job, measured, target, bool(met))
        yield Row(f"the same on {RELEASE}", run(scene, old)[0])
    turns = [[run(fit_seconds, side) for side in (own, old)] for _ in range(3)]
    job = "server time for a drag with the error surface open"
    yield share_row(job, 0.25, *map(min, zip(*turns, strict=True)))
    closed = min(run(partial(fit_seconds, seed=1), own) for _ in turns)
    yield Row("the same with the surface closed", ms(closed))
    size, old_size = (sum(sent.size for sent in side.recording.click) for side in (own, old))
    yield share_row("bytes sent for a click", 0.1, size, old_size, lambda n: f"{n / 1000:.1f} KB")


def serving(checkout: Path, cache: str | None, scale: Scale) -> AbstractContextManager[Server]:
    env = os.environ | ({"NUMBA_CACHE_DIR": cache} if cache else {})
    return running_server(workers=2, lane_nice=scale.lane_nice, cwd=checkout, popen={"env": env})


def start(checkout: Path, cache: str | None, scale: Scale) -> tuple[float, float]:
    """Seconds until it answers, and its idle memory, with each shared page counted once."""
    began = time.perf_counter()
    with serving(checkout, cache, scale) as server:
        seconds = time.perf_counter() - began
        wait_until_idle(server)
        return seconds, sum(member.memory_full_info().pss for member in server.family())


def start_rows(old: Path, cache: str | None, scale: Scale) -> Iterator[Row]:
    if cache:
        # Twice each, since whichever goes first also fills the system's own caches.
        firsts = [
            [start(checkout, folder, scale)[0] for checkout in (ROOT, old)]
            for folder in (f"{cache}/spare", cache)
        ]
        yield share_row("the first start", 0.7, *map(min, zip(*firsts, strict=True)))
    turns = [
        (*start(ROOT, cache, scale), *start(old, cache, scale)) for _ in range(scale.later_starts)
    ]
    seconds, memory, old_seconds, old_memory = map(median, zip(*turns, strict=True))
    yield share_row("a later start with two workers", 0.6, seconds, old_seconds)
    yield share_row("idle memory", 0.6, memory, old_memory, lambda size: f"{size / 1e6:.0f} MB")


def compare(scale: Scale, cache: str | None) -> Iterator[Row]:
    """`cache` is an empty folder for the compiled kernels, or None for the usual one."""
    with release() as old, ExitStack() as stack:
        yield from start_rows(old, cache, scale)
        servers = [stack.enter_context(serving(checkout, cache, scale)) for checkout in (ROOT, old)]
        own, other = (Side(server, record(server.url)) for server in servers)
        yield from class_rows(own, other, scale)


def rows() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as cache:
        yield from compare(Scale(), cache)


if __name__ == "__main__":
    for row in compare(Scale(6, 12, 2, 5, patience=10, later_starts=1, lane_nice=0), None):
        print(row, flush=True)
