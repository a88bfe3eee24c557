"""`separability` and `best-line`."""

from fastapi import APIRouter

from app.api.jobs import add_job
from app.training.attainable import (
    BestLineAnswer,
    BestLineRequest,
    SeparabilityAnswer,
    SeparabilityRequest,
    decide_separability,
    find_best_line,
)

router = APIRouter(tags=["How good could it be?"])

XOR = {"X": [[0.5, 0.5], [-0.5, -0.5], [0.5, -0.5], [-0.5, 0.5]], "y": [1, 1, -1, -1]}

add_job(
    router,
    "/separability",
    SeparabilityRequest,
    SeparabilityAnswer,
    decide_separability,
    summary="Are the points separable in Z?",
    example=XOR | {"transform": {"degree": 2}},
)

add_job(
    router,
    "/best-line",
    BestLineRequest,
    BestLineAnswer,
    find_best_line,
    summary="The line with the fewest mistakes",
    example=XOR,
)
