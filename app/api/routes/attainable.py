"""`separability` and `best-line`."""

from app.api.job_routes import add_job, api_router
from app.training.attainable import decide_separability, find_best_line

router = api_router("How good could it be?")

XOR = {"X": [[0.5, 0.5], [-0.5, -0.5], [0.5, -0.5], [-0.5, 0.5]], "y": [1, 1, -1, -1]}
XOR_IN_Z = XOR | {"transform": {"degree": 2}}

add_job(router, "/separability", decide_separability, "Are the points separable in Z?", XOR_IN_Z)
add_job(router, "/best-line", find_best_line, "The line with the fewest mistakes", XOR)
