"""Users' own files."""

import math
from functools import partial

from app.api.job import Job
from app.tables.read import read_points
from app.tables.spec import Imported, ImportQuery
from app.tables.workbook import is_workbook
from app.work.budget import Budget

WORST_BYTE_WORK = 3e-6


def _run(body: bytes, query: ImportQuery, budget: Budget) -> Imported:
    # A workbook's size says little about what it unpacks to.
    budget.foresee(math.inf if is_workbook(body) else len(body) * WORST_BYTE_WORK)
    return read_points(body, query, partial(budget.charge, advice="Use fewer rows or columns."))


JOBS = [
    Job(
        "datasets/import",
        ImportQuery,
        _run,
        Imported,
        upload=True,
        tag="Data",
        summary="Read points from a file",
        description="""The body is the file's bytes: CSV, TSV, whitespace-separated text, LIBSVM,
        ARFF, a workbook or a saved workspace. The answer gives each guess, and the query
        overrules it.""",
        example="height,weight,label\n1.62,54,a\n1.80,81,b\n1.75,NA,b\n1.58,60,a\n",
    )
]
