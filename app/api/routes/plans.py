"""The lecture plans and homework that come with the course."""

from fastapi import APIRouter

from app.api import API
from app.lessons.format import Language
from app.problems import Problems
from app.rooms import shipped
from app.rooms.views import ListedPlan, SavedActivities

router = APIRouter(prefix=f"{API}/plans", tags=["Rooms"], responses={422: {"model": Problems}})


@router.get("", summary="List the ready-made plans", operation_id="plans")
def plans(lang: Language = "en") -> list[ListedPlan]:
    return shipped.listed(lang)


@router.get(
    "/{name}",
    summary="A ready-made plan",
    operation_id="plan",
    responses={404: {"model": Problems}},
)
def plan(name: str, lang: Language = "en") -> SavedActivities:
    return shipped.saved(name, lang)
