"""The generators."""

from functools import cache

from fastapi import APIRouter

from app.api.jobs import add_job
from app.data.generators import DatasetSpec
from app.training.datasets import Dataset, GeneratorInfo, generate, list_generators

router = APIRouter(tags=["Data"])
_listed = cache(list_generators)


@router.get("/datasets", summary="List the generators", operation_id="datasets")
async def datasets() -> list[GeneratorInfo]:
    return _listed()


add_job(
    router,
    "/datasets/generate",
    DatasetSpec,
    Dataset,
    generate,
    summary="Draw a sample",
    description="The same seed gives the same points, in every version.",
    example={"name": "circle", "n": 20, "noise": 0.1, "seed": 1, "params": {"margin": 0.05}},
)
