"""The learners' records, and their training as code."""

from app.api.job_routes import add_job, api_router
from app.training.catalog import LearnerInfo, list_learners
from app.training.replay import replay
from app.training.source import write_source
from linear_lab.fit.learners.base import TWO_CLASSES

router = api_router("Learners")

SOURCE = {"learner": {"model": "pla"}, "transform": {"degree": 2}}
STEPS = TWO_CLASSES | {"learner": {"model": "pla"}, "steps": [0, 1, 2]}


@router.get("/learners", summary="List the learners")
async def learners() -> list[LearnerInfo]:
    """Each with its options, an example and its source."""
    return list_learners()


add_job(router, "/learners/source", write_source, "Write a learner's training in numpy", SOURCE)
add_job(router, "/learners/replay", replay, "Replay steps of training line by line", STEPS)
