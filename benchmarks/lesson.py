"""150 students reveal the heaviest lesson's answer within three seconds, against two workers.

Each repeats, one after the other, the requests that the page really sent for that step.
"""

import asyncio
import json
import time
from collections.abc import Iterator
from urllib.parse import urlsplit

import numpy as np

from benchmarks.browser import chromium_page
from benchmarks.hall import CLIENTS
from benchmarks.report import Row
from benchmarks.traffic import Client, ms, ours, post
from tests.browser.lab import Lab

LESSON, SPREAD_SECONDS = "learning-curve", 3


def recorded_requests() -> list[bytes]:
    with chromium_page() as (page, url):
        lab = Lab(page, url).open(f"/#/lessons/{LESSON}")
        page.wait_for_selector('[data-step="0"]')
        lab.settle().requests.clear()
        page.keyboard.press("PageDown")
        page.wait_for_selector("[data-testid=learning-curve]")
        return [
            post(urlsplit(sent.url).path.removeprefix("/api/v1/"), json.loads(sent.post_data))
            for sent in lab.settle().requests
            if sent.method == "POST"
        ]


async def waits(port: int, requests: list[bytes], students: int) -> list[float]:
    async def student(delay: float) -> float:
        await asyncio.sleep(delay)
        start = time.perf_counter()
        async with Client(port) as client:
            for request in requests:
                await client.timed(request)
        return time.perf_counter() - start

    return await asyncio.gather(*map(student, np.linspace(0, SPREAD_SECONDS, students)))


def rows() -> Iterator[Row]:
    requests = recorded_requests()
    with ours(workers=2) as lab:
        lab.start_lanes(2)
        (alone,) = asyncio.run(waits(lab.port, requests, 1))
        together = asyncio.run(waits(lab.port, requests, CLIENTS))
    yield Row(
        f"{CLIENTS} students open the heaviest lesson",
        f"all {len(together)} served, the slowest in {ms(max(together))} (one alone: {ms(alone)})",
    )
