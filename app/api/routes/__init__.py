"""Every route under /api/v1. Those that compute are jobs; the others list things, or are rooms'."""

from fastapi import APIRouter

from app.api.job import Job
from app.api.routes import (
    attainable,
    datasets,
    experiments,
    imports,
    learners,
    lessons,
    rooms,
    train,
)

JOBS: dict[str, Job] = {
    job.path: job
    for module in (train, learners, attainable, datasets, imports, experiments, lessons)
    for job in module.JOBS
}
LANE_JOBS = JOBS | {job.path: job for job in rooms.INNER_JOBS}
DOORS = rooms.DOORS


def routers() -> list[APIRouter]:
    return [learners.router, datasets.router, lessons.router]
