"""Every route under /api/v1."""

from app.api.job_routes import JOBS
from app.api.routes import (
    attainable,
    datasets,
    exercises,
    experiments,
    learners,
    lessons,
    plans,
    room_reports,
    rooms,
    train,
)

__all__ = ["JOBS", "LANE_JOBS", "ROUTERS"]

# They are tried in this order, so drags and a class's polls come first.
MODULES = (
    train, rooms, room_reports, datasets, learners, attainable, experiments, lessons,
    exercises, plans,
)  # fmt: skip
ROUTERS = [module.router for module in MODULES]
LANE_JOBS = JOBS | {job.path: job for job in rooms.INNER_JOBS}
