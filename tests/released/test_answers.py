"""Every answer that f07c9ea gave is still given. Fields may be added, but none may change."""

import gzip
import json
import re
from pathlib import Path

import httpx
import numpy as np
import pytest

from tests.released.corrections import CORRECTIONS
from tests.released.record import SERVERS, ask
from tests.servers import running_server

RECORDING = json.loads(gzip.decompress(Path(__file__).with_name("f07c9ea.json.gz").read_bytes()))
# Words and figures for a reader, which no program can depend on.
PROSE = {"description", "summary", "examples"}
FIELD_LIST = "There is no such field here. Use one of:"


def differences(old, new, path=""):
    """Where `new` lacks or contradicts `old`. Numbers may differ by a processor's rounding."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old:
            yield from differences(old[key], new.get(key, "<missing>"), f"{path}.{key}")
    elif path.endswith(".notes") and isinstance(old, list) and isinstance(new, list):
        before, after = ({note["code"]: note for note in notes} for notes in (old, new))
        yield from (f"{path}: gained {code}" for code in after if code not in before)
        yield from differences(before, after, path)
    elif path in ("", ".lessons") and isinstance(old, list) and len(new) > len(old):
        # A catalogue may grow, as long as what it had is still there, in the same order.
        names = [each.get("id") or each["name"] for each in old]
        kept = [each for each in new if (each.get("id") or each["name"]) in names]
        yield from differences(old, kept, path)
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, pair in enumerate(zip(old, new, strict=True)):
            yield from differences(*pair, f"{path}[{index}]")
    elif isinstance(old, str) and isinstance(new, str) and FIELD_LIST in old and FIELD_LIST in new:
        if lost := set(re.findall(r"\w+", old)) - set(re.findall(r"\w+", new)):
            yield f"{path}: no longer lists {lost}"
    elif new != (pytest.approx(old, rel=1e-7, abs=1e-9) if isinstance(old, float) else old):
        yield f"{path}: was {old!r:.200}, is {new!r:.200}"


def cases(server):
    return [
        pytest.param(case, id=f"{number}-{case['route']}")
        for number, case in enumerate(RECORDING[server])
    ]


def is_tiny(X):
    return np.abs(X).max() < 0.05


def upgraded(case):
    """As the changelog says: on off-scale inputs, a descent takes the old steps if `eta` is set."""
    body = case["body"]
    if case["route"] == "train/logistic" and isinstance(body, dict) and is_tiny(body["X"]):
        return body | {"eta": 1}
    return body


def check(http, case):
    reply = ask(http, case["route"], upgraded(case))
    assert reply.status_code == case["status"], reply.text[:300]
    corrected = [path for route, path, _ in CORRECTIONS if re.match(route, case["route"])]
    found = differences(case["answer"], reply.json())
    assert [each for each in found if not any(re.match(path, each) for path in corrected)] == []


@pytest.mark.parametrize("case", cases("ordinary"))
def test_the_answer_is_the_recorded_one(client, case):
    check(client, case)


@pytest.fixture(scope="module")
def short_of_work():
    with (
        running_server(**SERVERS["cut_short"]) as server,
        httpx.Client(base_url=server.url, timeout=120) as http,
    ):
        yield http


@pytest.mark.parametrize("case", cases("cut_short"))
@pytest.mark.slow
def test_the_work_limit_falls_where_it_fell(short_of_work, case):
    assert case["answer"]["stopped"] == "work_limit"
    check(short_of_work, case)


def losses(old, new, path=""):
    """What a schema has lost. A list of choices may grow, in any order."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old.keys() - PROSE:
            yield from losses(old[key], new.get(key, "<missing>"), f"{path}.{key}")
    elif isinstance(old, list) and isinstance(new, list):
        for choice in old:
            if all(any(losses(choice, other)) for other in new):
                yield f"{path}: lost {choice!r:.200}"
    else:
        yield from differences(old, new, path)


def test_the_schema_still_has_every_route_and_field(client):
    assert list(losses(RECORDING["openapi"], client.get("/openapi.json").json())) == []


def test_the_recording_covers_every_route():
    answered = [case for case in RECORDING["ordinary"] if case["status"] == 200]
    routes = {"/api/v1/" + case["route"].partition("?")[0] for case in answered}
    assert routes == RECORDING["openapi"]["paths"].keys() - {"/healthz"}


def test_a_changed_number_or_a_lost_field_is_noticed():
    old = {"weights": [1.0, 2.0], "steps": 3}
    assert not list(differences(old, old | {"added": 1}))
    assert len(list(differences(old, {"weights": [1.0, 2.00001]}))) == 2
    assert list(losses({"enum": ["a", "b"]}, {"enum": ["c", "a"]})) == [".enum: lost 'b'"]
