"""The rows of `speed`, `hall` and `experiments`, against the last release. The two take turns."""

import asyncio
import subprocess
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from statistics import geometric_mean

from benchmarks import hall, speed
from benchmarks.report import Row
from benchmarks.traffic import RELEASE, drags, ms, ours, release, releases
from tests.servers import ROOT

ALLOWED = 1.1
TURNS = 41
# The search for a held rate multiplies or divides it by each of these in turn.
COARSE_STEPS, FINE_STEPS = (2, 2, 1.4, 1.4, 1.2, 1.2, 1.1, 1.1), (1.05,) * 100
LOAD_SECONDS = 1  # In longer turns, the two servers would meet the machine at different speeds.
# Each checkout runs its own `benchmarks.experiments`, once for each line that it is sent.
TRIALS = """
import sys, time, app
from benchmarks.experiments import NOISE, ours
jobs = {"regression": ({"name": "plane", "noise": NOISE}, "linear-regression", "squared"),
        "PLA": ({"name": "line"}, "pla", "zero_one")}
for line in sys.stdin:
    began = time.process_time()
    ours(*jobs[line.strip()])
    print(time.process_time() - began, flush=True)
"""


def row(job: str, times: float, measured: str) -> Row:
    """`times` is how many times as long we take."""
    return Row(job, f"{times:.2f}× ({measured})", f"at most {ALLOWED}× {RELEASE}", times <= ALLOWED)


def timed(job: str, own: float, old: float) -> Row:
    return row(job, own / old, f"{ms(own)} against {ms(old)}")


def middle(turns: Iterable[Sequence[float]]) -> Sequence[float]:
    """The turn with the median ratio. The machine's speed drifts, so turns are not mixed."""
    by_ratio = sorted(turns, key=lambda turn: turn[0] / turn[1])
    return by_ratio[len(by_ratio) // 2]


def round_trips(checkout: Path) -> Iterator[Row]:
    sizes = [
        (n, speed.LARGE_JOBS, rounds) for n, rounds in ((1000, 100), (10_000, 40), (20_000, 40))
    ]
    with ours() as lab, ours(checkout=checkout) as old:
        for n, jobs, rounds in [
            (200, tuple(speed.JOBS), 400),
            *sizes,
            (10**5, speed.LARGE_JOBS, 25),
        ]:
            for job in jobs:
                times = asyncio.run(speed.race(job, [(lab.port, n), (old.port, n)], rounds))
                yield timed(f"{n:,} points: {job}", *times)


def held_rates(ports: list[int], requests: list[bytes]) -> list[float]:
    """For each server, the rate that it holds as often as not.

    A rate goes up when it was held and down when it was not, so it hovers at the limit. One stall
    would mislead a bisection for good. Here the next step undoes it.
    """
    tried = {port: [600.0] for port in ports}
    for turn, step in enumerate((*COARSE_STEPS, *FINE_STEPS)):
        for port in ports if turn % 2 else reversed(ports):
            rate = tried[port][-1]
            is_held = hall.holds(port, requests, rate, LOAD_SECONDS)
            tried[port].append(rate * step if is_held else rate / step)
    return [geometric_mean(rates[-len(FINE_STEPS) :]) for rates in tried.values()]


def lecture_hall(checkout: Path) -> Iterator[Row]:
    kinds = {"drags": drags(3000), "releases": releases(500)}
    with ours(2) as lab, ours(2, checkout) as old:
        ports, rate = [lab.port, old.port], 2 * hall.CLIENTS
        loads = [
            [asyncio.run(hall.load(port, kinds["drags"], rate, LOAD_SECONDS)) for port in ports]
            for _ in range(TURNS)
        ]
        assert not any(outcome.errors for turn in loads for outcome in turn)
        for share in (50, 95):
            times = middle([outcome.percentile(share) for outcome in turn] for turn in loads)
            yield timed(f"150 clients, two drags a second each: p{share}", *times)
        for kind, requests in kinds.items():
            own, other = held_rates(ports, requests)
            measured = f"{own:,.0f} a second against {other:,.0f}"
            yield row(f"highest rate of {kind} held", other / own, measured)


def experiments(checkout: Path) -> Iterator[Row]:
    def start(folder: Path) -> subprocess.Popen[str]:
        command, pipe = [sys.executable, "-c", TRIALS], subprocess.PIPE
        return subprocess.Popen(command, cwd=folder, stdin=pipe, stdout=pipe, text=True)

    def seconds(side: subprocess.Popen[str], job: str) -> float:
        print(job, file=side.stdin, flush=True)
        assert side.stdout is not None
        return float(side.stdout.readline())

    with start(ROOT) as own, start(checkout) as old:
        for job in ("regression", "PLA"):
            turns = [(seconds(own, job), seconds(old, job)) for _ in range(TURNS)]
            yield timed(f"1,000 trials of {job}", *middle(turns))


def rows() -> Iterator[Row]:
    with release() as checkout:
        for part in (round_trips, experiments, lecture_hall):
            yield from part(checkout)
