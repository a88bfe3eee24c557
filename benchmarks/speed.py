"""Whole HTTP round trips at degree 3, against the peer, and as the points grow.

Both servers get the same new points in turn, and the figure is the median.
"""

import asyncio
import json
import tracemalloc
from collections.abc import Iterator
from statistics import median
from typing import Any

from app.api.lane.job import JobInput
from app.api.routes import JOBS as SERVED
from app.work.budget import Budget
from benchmarks.report import Row
from benchmarks.traffic import Client, ms, ours, peer, points, post

NEWTON = {"optimizer": "newton"}
ON_NEWTON = {"base": {"model": "logistic", **NEWTON}}
JOBS: dict[str, tuple[str, dict[str, Any]]] = {
    "regression classifier": ("regression-classifier", {}),
    "Newton": ("logistic", NEWTON),
    "10,000 SGD steps": ("logistic", {"optimizer": "sgd", "max_steps": 10_000}),
    "four-class OVA on Newton": ("ova", ON_NEWTON),
    "four-class OVO on Newton": ("ovo", ON_NEWTON),
}
LARGE_JOBS = ("regression classifier", "Newton")
WARM_UP = 3


def request(job: str, n: int, seed: int) -> bytes:
    model, options = JOBS[job]
    data = points("blobs" if "base" in options else "circle", n, seed, noise=0.1)
    return post(f"train/{model}", data | options | {"transform": {"degree": 3}})


async def race(job: str, entrants: list[tuple[int, int]], rounds: int) -> list[float]:
    """The median time of each (port, number of points), taking turns."""
    (port_a, n_a), (port_b, n_b) = entrants
    times: list[list[float]] = [[], []]
    async with Client(port_a) as a, Client(port_b) as b:
        for seed in range(WARM_UP + rounds):
            turns = [(a, request(job, n_a, seed), times[0]), (b, request(job, n_b, seed), times[1])]
            for client, body, record in turns if seed % 2 else reversed(turns):
                record.append(await client.timed(body))
        if n_a == n_b:  # The race is fair only if both learn the same thing.
            answers = [json.loads((await client.send(body))[1]) for client, body, _ in turns]
            assert abs(answers[0]["e_in"]["zero_one"] - answers[1]["e_in"]["zero_one"]) < 0.06
    return [median(record[WARM_UP:]) for record in times]


def peak_bytes(job: str, n: int) -> int:
    body = request(job, n, 0).partition(b"\r\n\r\n")[2]
    call = JobInput(f"/api/v1/train/{JOBS[job][0]}", [body])
    SERVED[call.path].execute(call, Budget())
    tracemalloc.start()
    assert SERVED[call.path].execute(call, Budget()).status_code == 200
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def rows() -> Iterator[Row]:
    with ours() as lab, peer() as rival:
        for n, jobs, rounds, wanted in ((200, tuple(JOBS), 200, 3), (20_000, LARGE_JOBS, 20, 1)):
            for job in jobs:
                own, other = asyncio.run(race(job, [(lab.port, n), (rival.port, n)], rounds))
                yield Row(
                    f"{n:,} points: {job}",
                    f"{other / own:.1f}× as fast ({ms(own)} against {ms(other)})",
                    f"at least {wanted}×",
                    other / own >= wanted,
                )
        for job in LARGE_JOBS:
            for n in (1000, 10_000):
                small, large = asyncio.run(race(job, [(lab.port, n), (lab.port, 10 * n)], 11))
                memory = peak_bytes(job, 10 * n) / peak_bytes(job, n)
                yield Row(
                    f"{n:,} to {10 * n:,} points: {job}",
                    f"{large / small:.1f}× the time ({ms(small)} to {ms(large)}), "
                    f"{memory:.1f}× the memory",
                    "at most 12×",
                    max(large / small, memory) <= 12,
                )
