"""Every route under /api/v1. Those that compute are jobs, and the others only list things."""

from fastapi import APIRouter

from app.api.job import Job
from app.api.routes import attainable, datasets, experiments, imports, learners, lessons, train

JOBS: dict[str, Job] = {
    job.path: job
    for module in (train, learners, attainable, datasets, imports, experiments, lessons)
    for job in module.JOBS
}


def routers() -> list[APIRouter]:
    return [learners.router, datasets.router, lessons.router]
