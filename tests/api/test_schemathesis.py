"""Generated requests, valid and not, to every route: no 500, and no answer outside the schema."""

import os

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from app.api.routes import ROUTERS, room_reports, rooms
from tests.servers import running_server

pytestmark = pytest.mark.slow

CHECKS = [
    not_a_server_error,
    status_code_conformance,
    content_type_conformance,
    response_schema_conformance,
]
EXAMPLES = int(os.environ.get("LINEAR_LAB_FUZZ_EXAMPLES", "15"))


@pytest.fixture(scope="module")
def api():
    # Small limits keep the generated bodies and the runs short.
    small = {
        "max_points": 200,
        "max_trials": 50,
        "max_terms": 40,
        "max_inputs": 5,
        "max_classes": 6,
    }
    with running_server(max_work_seconds=0.05, max_resolution=32, **small) as server:
        yield schemathesis.openapi.from_url(f"{server.url}/openapi.json")


ROUTES = ["/healthz"]
OF_ROOMS = {route.path for module in (rooms, room_reports) for route in module.router.routes}
ROUTES += [route.path for each in ROUTERS for route in each.routes if route.path not in OF_ROOMS]


def test_no_route_is_left_out(api):
    """A room's routes need a room, so tests/rooms generates their requests."""
    assert set(api.raw_schema["paths"]) == {*ROUTES, *OF_ROOMS}


@pytest.mark.parametrize("path", ROUTES)
def test_no_request_breaks_a_route(api, path):
    (operation,) = api[path].values()
    content = operation.definition.raw.get("requestBody", {}).get("content", {})
    example = (
        content.get("application/json", {}).get("examples", {}).get("example", {}).get("value")
    )
    modes = list(schemathesis.GenerationMode) if content else [schemathesis.GenerationMode.POSITIVE]

    @settings(
        max_examples=EXAMPLES, suppress_health_check=list(HealthCheck), phases=[Phase.generate]
    )
    @given(st.one_of([operation.as_strategy(generation_mode=mode) for mode in modes]))
    def check(case):
        case.call_and_validate(checks=CHECKS, timeout=120)
        # Random points and labels seldom fit together, so each field also meets the example's.
        if example and isinstance(case.body, dict):
            for field, value in case.body.items():
                mixed = operation.Case(
                    body=example | {field: value},
                    media_type="application/json",
                    path_parameters=case.path_parameters,
                )
                mixed.call_and_validate(checks=CHECKS, timeout=120)

    check()
