"""The learners' records, and their training as code."""

from fastapi import APIRouter

from app.api.job import Job
from app.training.catalog import LearnerInfo, list_learners
from app.training.learners.record import TWO_CLASSES
from app.training.replay import Replay, ReplayRequest, replay
from app.training.source import SourceAnswer, SourceRequest, write_source

TAG = "Learners"
router = APIRouter(tags=[TAG])


@router.get("/learners", summary="List the learners", operation_id="learners")
async def learners() -> list[LearnerInfo]:
    """Each with its options, an example and its source."""
    return list_learners()


JOBS = [
    Job(
        "learners/source",
        SourceRequest,
        write_source,
        SourceAnswer,
        tag=TAG,
        summary="Write a learner's training in numpy",
        example={"learner": {"model": "pla"}, "transform": {"degree": 2}},
    ),
    Job(
        "learners/replay",
        ReplayRequest,
        replay,
        Replay,
        tag=TAG,
        summary="Replay steps of training line by line",
        example=TWO_CLASSES | {"learner": {"model": "pla"}, "steps": [0, 1, 2]},
    ),
]
