"""Servers, request bodies and a lean HTTP client, shared by the benchmarks."""

import asyncio
import re
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Self

import numpy as np
from pydantic_core import to_json

from app.settings import Settings
from app.training.generators import DatasetSpec
from tests.servers import Server, running_server

DRAG = {
    "optimizer": "gd",
    "eta": 4,
    "max_steps": 200,
    "transform": {"degree": 1},
    "view": {"x1": [-1, 1], "x2": [-1, 1], "resolution": 128},
    "diagnose": False,
}
LENGTH = re.compile(rb"content-length: *(\d+)", re.IGNORECASE)


@contextmanager
def ours(workers: int = 1) -> Iterator[Server]:
    nice = Settings.model_fields["lane_nice"].default
    with running_server(workers=workers, lane_nice=nice) as server:
        yield server


@contextmanager
def peer(workers: int = 1) -> Iterator[Server]:
    with running_server(str(workers), command=(sys.executable, "-m", "benchmarks.peer")) as server:
        yield server


def points(name: str, n: int, seed: int, noise: float = 0.0) -> dict[str, Any]:
    spec = DatasetSpec(name=name, n=n, noise=noise)
    sample = spec.draw(np.random.default_rng(seed))
    return {"X": sample.X.tolist(), "y": np.array(spec.generator.labels)[sample.y].tolist()}


def post(route: str, body: dict[str, Any], headers: str = "") -> bytes:
    """A whole request, built before any clock starts."""
    content = to_json(body)
    head = (
        f"POST /api/v1/{route} HTTP/1.1\r\nhost: localhost\r\n{headers}"
        f"content-type: application/json\r\ncontent-length: {len(content)}\r\n\r\n"
    )
    return head.encode() + content


def drags(count: int) -> list[bytes]:
    """The opening example's request while a point is dragged, each on new points."""
    return [post("train/logistic", points("soft", 40, seed) | DRAG) for seed in range(count)]


def releases(count: int) -> list[bytes]:
    """The same once the point is let go: with a trace, and 1,000 test points."""
    extra = DRAG | {"trace": True, "diagnose": True, "test": points("soft", 1000, count)}
    return [post("train/logistic", points("soft", 40, seed) | extra) for seed in range(count)]


class Client:
    """One kept-alive connection. A full HTTP library would cost more than the server does."""

    def __init__(self, port: int) -> None:
        self._port = port

    async def __aenter__(self) -> Self:
        self._reader, self._writer = await asyncio.open_connection("127.0.0.1", self._port)
        return self

    async def __aexit__(self, *_: object) -> None:
        self._writer.close()

    async def send(self, request: bytes) -> tuple[int, bytes]:
        self._writer.write(request)
        head = await self._reader.readuntil(b"\r\n\r\n")
        length = LENGTH.search(head)
        assert length is not None
        return int(head[9:12]), await self._reader.readexactly(int(length[1]))

    async def timed(self, request: bytes) -> float:
        """Seconds from the first byte sent to the last byte of a 200."""
        start = time.perf_counter()
        status, body = await self.send(request)
        assert status == 200, body[:300]
        return time.perf_counter() - start


def ms(seconds: float) -> str:
    return f"{1000 * seconds:.3g} ms" if seconds < 1 else f"{seconds:.3g} s"
