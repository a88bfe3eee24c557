"""Drawing an exercise, and checking it, each against a drag's fit: whole round trips."""

import asyncio
from collections import defaultdict
from collections.abc import Iterator
from statistics import mean

from benchmarks.report import Row
from benchmarks.traffic import Client, drags, ms, ours, post
from linear_lab.exercises import EXERCISES, draw

ROUNDS = 100
WARM_UP = 3


async def race(port: int) -> dict[str, float]:
    times: dict[str, list[float]] = defaultdict(list)
    async with Client(port) as client:
        for seed, drag in enumerate(drags(WARM_UP + ROUNDS)):
            times["drag"].append(await client.timed(drag))
            for name in EXERCISES:
                ask = f"GET /api/v1/exercises/{name}?seed={seed} HTTP/1.1\r\nhost: lab\r\n\r\n"
                body = {"seed": seed, "answer": draw(name, seed).solution}
                check = post(f"exercises/{name}/check", body)
                times[f"draw {name}"].append(await client.timed(ask.encode()))
                times[f"check {name}"].append(await client.timed(check))
    # Not the median, which would hide the seeds that are drawn many times over.
    return {name: mean(record[WARM_UP:]) for name, record in times.items()}


def rows() -> Iterator[Row]:
    with ours() as lab:
        times = asyncio.run(race(lab.port))
    for job in ("draw", "check"):
        own, name = max((time, name) for name, time in times.items() if name.startswith(job))
        ratio = own / times["drag"]
        measured = f"{ratio:.2f}× a drag's fit ({ms(own)} against {ms(times['drag'])})"
        yield Row(f"{name}, the slowest", measured, "at most 1×", ratio <= 1)
