"""The OpenAPI schema. FastAPI writes all but the bodies, which it does not read."""

from collections.abc import Iterator, Mapping
from typing import Any

from fastapi import FastAPI
from fastapi.routing import iter_route_contexts
from pydantic import TypeAdapter

from app.api.bodies import RawBody
from app.api.lane.job import Job

JSON = "application/json"
FILE = {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}
REFERENCE = "#/components/schemas/{model}"


def example_body(summary: str, example: dict[str, Any] | str) -> dict[str, Any]:
    """A route's `openapi_extra`. Text is the example of a file."""
    content: dict[str, Any]
    if isinstance(example, str):
        content = {"text/plain": {"schema": {"type": "string"}, "example": example}}
    else:
        content = {JSON: {"examples": {"example": {"summary": summary, "value": example}}}}
    return {"requestBody": {"content": content}}


def with_bodies(api: FastAPI, jobs: Mapping[str, Job]) -> dict[str, Any]:
    document, models = api.openapi(), dict(body_models(api, jobs))
    schemas, definitions = TypeAdapter.json_schemas(
        [(key, "validation", TypeAdapter(model)) for key, model in models.items() if model],
        ref_template=REFERENCE,
    )
    document["components"]["schemas"] = definitions["$defs"] | document["components"]["schemas"]
    for (path, method), model in models.items():
        operation = document["paths"][path][method]
        body = operation.setdefault("requestBody", {"content": {}})
        body["required"] = True
        if model:
            body["content"].setdefault(JSON, {})["schema"] = schemas[(path, method), "validation"]
        else:
            body["content"] |= FILE
        if not model and path in jobs:
            operation["parameters"] = [
                {"name": name, "in": "query", "required": False, "schema": field}
                | {"description": field.get("description", "")}
                for name, field in jobs[path].request.model_json_schema()["properties"].items()
            ]
    return document


def body_models(api: FastAPI, jobs: Mapping[str, Job]) -> Iterator[tuple[tuple[str, str], Any]]:
    """Each path and method that takes a body, with its model, or None for a file."""
    for path, job in jobs.items():
        yield (path, "post"), None if job.upload else job.request
    for route in iter_route_contexts(api.routes):
        for dependency in route.dependant.dependencies:
            if isinstance(dependency.call, RawBody):
                yield (str(route.path), "".join(route.methods or ()).lower()), dependency.call.model
