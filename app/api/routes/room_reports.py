"""What can be read of a room, beside its snapshot."""

from typing import Annotated, Any, Literal

from fastapi import Query, Response
from pydantic_core import from_json, to_json

from app.api import API
from app.api.job_routes import JOBS
from app.api.room_access import ACTIVITY, ActivityId, Anyone, MemberNumber, Teacher, room_router
from app.lessons.format import Language
from app.rooms import store
from app.rooms.gradebook import Gradebook, points_file
from app.rooms.views import ActivityView, Marks, Report, Results, SavedActivities, Work

router = room_router()
CSV: dict[str, Any] = {
    "response_class": Response,
    "responses": {200: {"content": {"text/csv": {"schema": {"type": "string"}}}}},
}


@router.get(ACTIVITY + "/results", summary="The class's answers", response_model=Results)
async def results(room: Anyone, id: ActivityId) -> Response:
    """For the teacher. Once they are revealed, students get them too, with no names."""
    return await room.reply(await room.run("poll", lambda visit: store.reports.results(visit, id)))


@router.get(ACTIVITY + "/answers/{member}", summary="One answer, with points", response_model=Work)
async def work(room: Teacher, id: ActivityId, member: MemberNumber) -> Response:
    return await room.show("read", lambda visit: store.reports.work(visit, id, member))


@router.get(ACTIVITY, summary="An activity's body, to edit or copy", response_model=dict[str, Any])
async def body(room: Teacher, id: ActivityId) -> Response:
    return await room.show("read", lambda visit: store.reports.body(visit, visit.activity(id)))


@router.get(ACTIVITY + "/preview", summary="As a student would see it", response_model=ActivityView)
async def preview(
    room: Teacher, id: ActivityId, state: Literal["open", "revealed"] = "open"
) -> Response:
    return await room.show("read", lambda visit: store.snapshots.one(visit, id, state))


@router.get(ACTIVITY + "/points.csv", summary="The points in the caller's snapshot", **CSV)
async def points(
    room: Anyone, id: ActivityId, part: Literal["train", "test"] = "train"
) -> Response:
    view = (await room.run("read", lambda visit: store.snapshots.one(visit, id))).model_dump()
    file = points_file(view.get("test", {}) if part == "test" else view)
    return await room.csv(f"{id}-{part}", file)


@router.get("/{code}/activities", summary="The plan, to use again", response_model=SavedActivities)
async def saved(room: Teacher) -> Response:
    return await room.show("report", lambda visit: store.reports.saved(visit))


@router.get("/{code}/marks", summary="Every mark, with its reason", response_model=Marks)
async def marks(room: Teacher) -> Response:
    return await room.show("report", lambda visit: store.reports.marks(visit))


@router.get("/{code}/report", summary="What the class got wrong", response_model=Report)
async def report(room: Teacher, names: bool = False) -> Response:
    """With `names`, it also lists who is behind."""
    right, measure = dict[str, int](), JOBS[f"{API}/lessons/measure"]
    for lesson in await room.run("read", lambda visit: store.reports.lessons(visit)):
        choices = from_json(await room.job(measure, to_json({"lesson": lesson})))["right"]
        if True in choices:
            right[lesson] = choices.index(True)
    return await room.show("report", lambda visit: store.reports.report(visit, right, names))


@router.get("/{code}/grades.csv", summary="Grades, for a spreadsheet, Canvas or Moodle", **CSV)
async def grades(
    room: Teacher, to: Annotated[Gradebook | None, Query(alias="for")] = None, lang: Language = "en"
) -> Response:
    """With `for`, the file has only what that gradebook takes, and lessons' titles in `lang`."""
    file = await room.run("report", lambda visit: store.reports.grades(visit, to, lang))
    return await room.csv("-".join(filter(None, ("grades", room.caller.code, to))), file)
