"""Drawing and checking an exercise, against a drag's fit: whole round trips, taken in turns."""

import asyncio
from collections.abc import Iterator
from statistics import mean

from benchmarks.report import Row
from benchmarks.traffic import Client, drags, ms, ours, post
from linear_lab.exercises import EXERCISES, draw

ROUNDS = 100
WARM_UP = 3


async def race(port: int) -> dict[str, float]:
    times: dict[str, list[float]] = {name: [] for name in ("drag", *EXERCISES)}
    async with Client(port) as client:
        for seed, drag in enumerate(drags(WARM_UP + ROUNDS)):
            times["drag"].append(await client.timed(drag))
            for name in EXERCISES:  # The server has not seen this seed, so it draws and checks.
                body = {"seed": seed, "answer": draw(name, seed).solution}
                times[name].append(await client.timed(post(f"exercises/{name}/check", body)))
    # Not the median, which would hide the seeds that are drawn many times over.
    return {name: mean(record[WARM_UP:]) for name, record in times.items()}


def rows() -> Iterator[Row]:
    with ours() as lab:
        times = asyncio.run(race(lab.port))
    drag = times.pop("drag")
    name, own = max(times.items(), key=lambda each: each[1])
    measured = f"{own / drag:.2f}× a drag's fit ({ms(own)} against {ms(drag)})"
    yield Row(f"draw and check the slowest exercise, {name}", measured, "at most 1×", own <= drag)
