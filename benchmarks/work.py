"""The largest requests, in turn on one worker: their time, and the highest memory so far."""

from collections.abc import Iterator

import httpx

from benchmarks.report import Row
from benchmarks.traffic import ms, ours
from tests.largest import LARGEST, body_of, peak_bytes


def rows() -> Iterator[Row]:
    with ours() as lab, httpx.Client(base_url=lab.url, timeout=300) as http:
        lab.start_lanes()
        yield Row("one worker and its lane, idle", f"{peak_bytes(lab) / 1e6:.0f} MB")
        for name, (route, _) in LARGEST.items():
            response = http.post(f"/api/v1/{route}", content=body_of(name)).raise_for_status()
            cut_short = response.json().get("stopped") == "work_limit"
            took = ms(response.elapsed.total_seconds())
            yield Row(name, took + (", to the work limit" if cut_short else ""))
        peak = peak_bytes(lab)
        yield Row("peak memory over all of them", f"{peak / 1e6:.0f} MB", "under 1 GB", peak < 1e9)
