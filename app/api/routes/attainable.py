"""`separability` and `best-line`."""

from app.api.job import Job
from app.training.attainable import (
    BestLineAnswer,
    BestLineRequest,
    SeparabilityAnswer,
    SeparabilityRequest,
    decide_separability,
    find_best_line,
)

TAG = "How good could it be?"

XOR = {"X": [[0.5, 0.5], [-0.5, -0.5], [0.5, -0.5], [-0.5, 0.5]], "y": [1, 1, -1, -1]}


JOBS = [
    Job(
        "separability",
        SeparabilityRequest,
        decide_separability,
        SeparabilityAnswer,
        tag=TAG,
        summary="Are the points separable in Z?",
        example=XOR | {"transform": {"degree": 2}},
    ),
    Job(
        "best-line",
        BestLineRequest,
        find_best_line,
        BestLineAnswer,
        tag=TAG,
        summary="The line with the fewest mistakes",
        example=XOR,
    ),
]
