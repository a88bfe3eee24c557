"""One client's drags, 30 a second, while six others keep the heavy lane full.

The six run in a process of their own at the lowest priority, as if on other machines. Quiet and
busy spells alternate.
"""

import asyncio
import multiprocessing
import os
import time
from collections.abc import Iterator
from multiprocessing.synchronize import Event

import numpy as np

from app.schema import LIMITS
from benchmarks.report import Row
from benchmarks.traffic import Client, drags, ms, ours, points, post
from tests.servers import Server, wait_for

HOGS = 6
SPELLS, DRAGS_PER_SPELL = 2, 240


def longest_run(seed: int) -> bytes:
    """Descent that ends only at the work limit."""
    options = {"max_steps": LIMITS.max_steps, "tolerance": 0, "transform": {"degree": 6}}
    return post("train/logistic", points("circle", 1000, seed, noise=0.1) | options)


def largest_body(seed: int) -> bytes:
    """100,000 points of 8 inputs: 16 MB."""
    X = np.random.default_rng(seed).uniform(-1, 1, (LIMITS.max_points, 8))
    y = np.where(X[:, 0] > 0, 1, -1)
    return post("train/regression-classifier", {"X": X.tolist(), "y": y.tolist()})


def hog(port: int, requests: list[bytes], started: Event) -> None:
    async def repeat(request: bytes) -> None:
        async with Client(port) as client:
            for _ in range(500):
                await client.timed(request)

    async def together() -> None:
        await asyncio.gather(*map(repeat, requests))

    os.nice(19)
    started.set()
    asyncio.run(together())


async def drag_times(port: int, requests: list[bytes]) -> list[float]:
    times = []
    async with Client(port) as client:
        for request in requests:
            times.append(await client.timed(request))
            await asyncio.sleep(1 / 30)
    return times


def lanes_are_idle(lab: Server) -> bool:
    return all(lane.cpu_percent(0.2) < 5 for lane in lab.lanes())


def rows() -> Iterator[Row]:
    requests, context = drags(DRAGS_PER_SPELL), multiprocessing.get_context("spawn")
    with ours(workers=2) as lab:
        lab.start_lanes(2)
        for name, make in (("longest run", longest_run), ("largest body", largest_body)):
            heavy = [make(seed) for seed in range(HOGS)]
            quiet, busy = [], []
            for _ in range(SPELLS):
                wait_for(lambda: lanes_are_idle(lab))
                quiet += asyncio.run(drag_times(lab.port, requests))
                started = context.Event()
                hogs = context.Process(target=hog, args=(lab.port, heavy, started), daemon=True)
                hogs.start()
                started.wait()
                time.sleep(0.2)
                busy += asyncio.run(drag_times(lab.port, requests))
                assert hogs.is_alive(), "a heavy request failed"
                hogs.kill()
                hogs.join()
            calm, loaded = (float(np.percentile(times, 95)) for times in (quiet, busy))
            yield Row(
                f"a drag while six clients repeat the {name}",
                f"p95 {loaded / calm:.1f}× the quiet p95 ({ms(loaded)} against {ms(calm)})",
                "at most 3×",
                loaded <= 3 * calm,
            )
