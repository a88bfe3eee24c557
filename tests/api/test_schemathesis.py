"""Generated requests, valid and not, to every route: no 500, and no answer outside the schema."""

import os

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, settings
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from tests.servers import running_server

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


schema = schemathesis.pytest.from_fixture("api")


@schema.parametrize()
@settings(
    max_examples=EXAMPLES,
    suppress_health_check=list(HealthCheck),
    phases=[Phase.explicit, Phase.generate],
)
def test_no_request_breaks_a_route(case):
    case.call_and_validate(checks=CHECKS, timeout=120)
