"""150 clients dragging at once, against two workers. The clients share the server's cores.

Each client sends on a fixed schedule, and a request's time counts from when it was due, so a
server that falls behind cannot hide it. A rate is held if, for 5 s, nothing fails and p95 stays
under 100 ms.
"""

import asyncio
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import cycle

import numpy as np

from benchmarks.report import Row
from benchmarks.traffic import Client, drags, ms, ours, peer, releases

CLIENTS = 150
HELD_P95 = 0.1


@dataclass
class Outcome:
    times: list[float] = field(default_factory=list)
    errors: int = 0

    def percentile(self, share: int) -> float:
        return float(np.percentile(self.times, share))


async def load(port: int, requests: list[bytes], rate: float, seconds: float) -> Outcome:
    outcome, period, supply = Outcome(), CLIENTS / rate, cycle(requests)
    start = time.perf_counter() + 0.5

    async def student(phase: float) -> None:
        async with Client(port) as client:
            for due in start + np.arange(phase * period, seconds, period):
                await asyncio.sleep(due - time.perf_counter())
                if time.perf_counter() > start + seconds + 1:  # hopelessly behind
                    outcome.errors += 1
                    return
                status, _ = await client.send(next(supply))
                outcome.times.append(time.perf_counter() - due)
                outcome.errors += status != 200

    phases = np.random.default_rng(0).random(CLIENTS)
    ends = await asyncio.gather(*map(student, phases), return_exceptions=True)
    outcome.errors += sum(end is not None for end in ends)
    return outcome


def holds(port: int, requests: list[bytes], rate: float, seconds: float = 5) -> bool:
    outcome = asyncio.run(load(port, requests, rate, seconds))
    return not outcome.errors and outcome.percentile(95) < HELD_P95


def highest_rate(port: int, requests: list[bytes]) -> float:
    """By bisection between 50 and 12,800 a second, to within 5%."""
    asyncio.run(load(port, requests, 150, 2))
    low, high = 50.0, 12_800.0
    for _ in range(7):
        rate = (low * high) ** 0.5
        low, high = (rate, high) if holds(port, requests, rate) else (low, rate)
    return low


def rows() -> Iterator[Row]:
    requests = drags(2 * CLIENTS * 60)
    with ours(workers=2) as lab:
        outcome = asyncio.run(load(lab.port, requests, 2 * CLIENTS, 60))
        memory = sum(member.memory_info().rss for member in lab.family()) / 1e6
        yield Row(
            "150 clients, two drags a second each, for a minute",
            f"{outcome.errors} errors in {len(outcome.times):,}; p50 {ms(outcome.percentile(50))}, "
            f"p95 {ms(outcome.percentile(95))}; {memory:.0f} MB resident in all",
            "no error",
            not outcome.errors,
        )
        own = highest_rate(lab.port, requests)
        released = highest_rate(lab.port, releases(500))
    with peer(workers=2) as rival:
        other = highest_rate(rival.port, requests)
    yield Row(
        "highest rate of drags held",
        f"{own / other:.1f}× ({own:,.0f} a second against {other:,.0f})",
        "at least 3×",
        own >= 3 * other,
    )
    yield Row(
        "highest rate of releases held (trace, 1,000 test points)", f"{released:,.0f} a second"
    )
