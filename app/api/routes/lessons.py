"""The guided lessons."""

from functools import lru_cache

from fastapi import APIRouter, Response
from pydantic_core import to_json

from app.api.job import Job
from app.lessons.catalog import Catalog, Listed, catalog, listed
from app.lessons.format import Language
from app.lessons.library import Library, library
from app.lessons.measure import Measurement, MeasureRequest, measure

TAG = "Lessons"
router = APIRouter(tags=[TAG])


@lru_cache(maxsize=3)
def _list(source: Library, language: Language) -> bytes:
    return to_json([listed(lesson, language) for lesson in source.lessons.values()])


@lru_cache(maxsize=3)
def _catalog(source: Library, language: Language) -> bytes:
    return to_json(catalog(source, language))


# These two are not async: reading the files takes long enough to hold up a drag.
@router.get(
    "/lessons", summary="List the lessons", operation_id="lessons", response_model=list[Listed]
)
def lessons(lang: Language = "en") -> Response:
    """Each with the calls behind its figures."""
    return Response(_list(library(), lang), media_type="application/json")


@router.get(
    "/lessons/catalog",
    summary="The lessons step by step",
    operation_id="lessons_catalog",
    response_model=Catalog,
)
def lessons_catalog(lang: Language = "en") -> Response:
    """What the page plays, and what is wrong with any file of the teacher's folder."""
    return Response(_catalog(library(), lang), media_type="application/json")


JOBS = [
    Job(
        "lessons/measure",
        MeasureRequest,
        measure,
        Measurement,
        tag=TAG,
        summary="Measure a step of a lesson",
        example={"lesson": "fit-or-truth", "step": 1},
    ),
]
