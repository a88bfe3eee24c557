"""The example that /docs shows for each route that computes."""

from app.api.routes import JOBS, ROUTERS


def examples():
    """By path: a body as JSON, or a file's text."""
    found = {}
    for route in (route for router in ROUTERS for route in router.routes if route.path in JOBS):
        (content,) = route.openapi_extra["requestBody"]["content"].values()
        found[route.path] = content.get("example") or content["examples"]["example"]["value"]
    return found
