"""The guided lessons."""

from functools import lru_cache
from threading import Lock

from fastapi import Response
from pydantic_core import to_json

from app.api.job_routes import add_job, api_router
from app.lessons.cards import Card, card_of
from app.lessons.catalog import Catalog, Listed, catalog, listed
from app.lessons.format import Language
from app.lessons.library import Library, library
from app.lessons.measure import measure

STEP = {"lesson": "fit-or-truth", "step": 1}

router = api_router("Lessons")
_drawing_cards = Lock()  # A class opens the list at once, and one of them is enough to draw it.


@lru_cache(maxsize=3)
def _list(source: Library, language: Language) -> bytes:
    return to_json([listed(lesson, language) for lesson in source.lessons.values()])


@lru_cache(maxsize=6)
def _catalog(source: Library, language: Language, colors: bool) -> bytes:
    return to_json(catalog(source, language, colors))


@lru_cache(maxsize=1)
def _cards(source: Library) -> bytes:
    return to_json({name: card_of(lesson) for name, lesson in source.lessons.items()})


# These are not async: reading the files takes long enough to hold up a drag.
@router.get("/lessons", summary="List the lessons", response_model=list[Listed])
def lessons(lang: Language = "en") -> Response:
    """Each with the calls behind its figures."""
    return Response(_list(library(), lang), media_type="application/json")


@router.get("/lessons/catalog", summary="The lessons step by step", response_model=Catalog)
def lessons_catalog(lang: Language = "en", colors: bool = False) -> Response:
    """What the page plays, and what is wrong with any file of the teacher's folder.

    With `colors`, the words keep their markup for colours, as in `[the fit]{.fit}`.
    """
    return Response(_catalog(library(), lang, colors), media_type="application/json")


@router.get(
    "/lessons/cards", summary="A small picture of each lesson", response_model=dict[str, Card]
)
def lessons_cards() -> Response:
    """By id: some of the set-up's points, and its model unless that would give the answer away."""
    with _drawing_cards:
        return Response(_cards(library()), media_type="application/json")


add_job(router, "/lessons/measure", measure, "Measure a step of a lesson", STEP)
