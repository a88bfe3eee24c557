"""The generators, and users' own files."""

from functools import partial

from app.api.job_routes import add_job, api_router
from app.tables.read import read_points
from app.tables.spec import Imported, ImportQuery
from app.training.datasets import GeneratorInfo, generate, list_generators
from app.work.budget import Budget

router = api_router("Data")


@router.get("/datasets", summary="List the generators")
async def datasets() -> list[GeneratorInfo]:
    return list_generators()


def import_file(body: bytes, query: ImportQuery, budget: Budget) -> Imported:
    return read_points(body, query, partial(budget.charge, advice="Use fewer rows or columns."))


add_job(
    router,
    "/datasets/generate",
    generate,
    "Draw a sample",
    {"name": "circle", "n": 20, "noise": 0.1, "seed": 1, "params": {"margin": 0.05}},
    "The same seed gives the same points, in every version.",
)
add_job(
    router,
    "/datasets/import",
    import_file,
    "Read points from a file",
    "height,weight,label\n1.62,54,a\n1.80,81,b\n1.75,NA,b\n1.58,60,a\n",
    """The body is the file's bytes: CSV, TSV, whitespace-separated text, LIBSVM, ARFF, a workbook
    or a saved workspace. The answer gives each guess, and the query overrules it.""",
)
