"""The learners' records, and their training as a numpy script."""

from fastapi import APIRouter

from app.api.job import Job
from app.training.catalog import LearnerInfo, list_learners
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
    )
]
