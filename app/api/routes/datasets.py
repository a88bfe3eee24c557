"""The generators."""

from functools import cache

from fastapi import APIRouter

from app.api.job import Job
from app.training.datasets import Dataset, GeneratorInfo, generate, list_generators
from app.training.generators import DatasetSpec

TAG = "Data"
router = APIRouter(tags=[TAG])
_listed = cache(list_generators)


@router.get("/datasets", summary="List the generators", operation_id="datasets")
async def datasets() -> list[GeneratorInfo]:
    return _listed()


JOBS = [
    Job(
        "datasets/generate",
        DatasetSpec,
        generate,
        Dataset,
        tag=TAG,
        summary="Draw a sample",
        description="The same seed gives the same points, in every version.",
        example={"name": "circle", "n": 20, "noise": 0.1, "seed": 1, "params": {"margin": 0.05}},
    ),
]
