"""The lecture plans and homework that come with the course."""

from app.api.job_routes import api_router
from app.lessons.format import Language
from app.problems import Problems
from app.rooms import shipped
from app.rooms.views import ListedPlan, SavedActivities

router = api_router("Rooms", "/plans")


@router.get("", summary="List the ready-made plans")
def plans(lang: Language = "en") -> list[ListedPlan]:
    return shipped.listed(lang)


@router.get("/{name}", summary="A ready-made plan", responses={404: {"model": Problems}})
def plan(name: str, lang: Language = "en") -> SavedActivities:
    return shipped.saved(name, lang)
