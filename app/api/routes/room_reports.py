"""What can be read of a room, beside its snapshot."""

from typing import Annotated, Any, Literal

from fastapi import Query, Request, Response
from pydantic import BaseModel
from pydantic_core import from_json, to_json

from app.api import API
from app.api.job_routes import JOBS
from app.api.room_access import (
    ACTIVITY,
    TEACHER_ONLY,
    ActivityId,
    Database,
    MemberNumber,
    Reader,
    compressed,
    room_router,
    run_job,
)
from app.lessons.format import Language
from app.rooms import views
from app.rooms.gradebook import Gradebook, points_file

router = room_router()
CSV: dict[str, Any] = {
    "response_class": Response,
    "responses": {200: {"content": {"text/csv": {"schema": {"type": "string"}}}}},
}


async def _json(request: Request, answer: BaseModel) -> Response:
    return await compressed(request, answer.model_dump_json())


async def _csv(request: Request, name: str, file: bytes) -> Response:
    header = {"content-disposition": f'attachment; filename="{name}.csv"'}
    return await compressed(request, file, "text/csv", **header)


@router.get(ACTIVITY + "/results", summary="The class's answers", response_model=views.Results)
async def results(request: Request, caller: Reader, database: Database, id: ActivityId) -> Response:
    """For the teacher. Once they are revealed, students get them too, with no names."""
    found = await database.poll(caller.code, lambda store: store.reports.results(caller, id))
    return await compressed(request, found)


@router.get(
    ACTIVITY + "/answers/{member}", summary="One answer, with its points", response_model=views.Work
)
async def work(
    request: Request, caller: Reader, database: Database, id: ActivityId, member: MemberNumber
) -> Response:
    return await _json(
        request, await database.read(lambda store: store.reports.work(caller, id, member))
    )


@router.get(ACTIVITY, summary="An activity's body, to edit or copy", response_model=dict[str, Any])
async def body(request: Request, caller: Reader, database: Database, id: ActivityId) -> Response:
    found = await database.read(lambda store: store.reports.body(caller, id))
    return await compressed(request, to_json(found))


@router.get(ACTIVITY + "/preview", summary="As a student would see it", dependencies=TEACHER_ONLY)
async def preview(
    caller: Reader, database: Database, id: ActivityId, state: Literal["open", "revealed"] = "open"
) -> views.ActivityView:
    return await database.read(lambda store: store.snapshots.one(caller, id, state))


@router.get(ACTIVITY + "/points.csv", summary="The points in the caller's snapshot", **CSV)
async def points(
    request: Request,
    caller: Reader,
    database: Database,
    id: ActivityId,
    part: Literal["train", "test"] = "train",
) -> Response:
    view = (await database.read(lambda store: store.snapshots.one(caller, id))).model_dump()
    file = points_file(view.get("test", {}) if part == "test" else view)
    return await _csv(request, f"{id}-{part}", file)


@router.get(
    "/{code}/activities",
    summary="The activities, to use again",
    response_model=views.SavedActivities,
)
async def saved(request: Request, caller: Reader, database: Database) -> Response:
    return await _json(request, await database.read_much(lambda store: store.reports.saved(caller)))


@router.get("/{code}/marks", summary="Every mark, with its reason", response_model=views.Marks)
async def marks(request: Request, caller: Reader, database: Database) -> Response:
    found = await database.read_much(lambda store: store.reports.marks(caller).model_dump_json())
    return await compressed(request, found)


@router.get("/{code}/report", summary="What the class got wrong", response_model=views.Report)
async def report(
    request: Request, caller: Reader, database: Database, names: bool = False
) -> Response:
    """With `names`, it also lists who is behind."""
    right, measure = dict[str, int](), JOBS[f"{API}/lessons/measure"]
    for lesson in await database.read(lambda store: store.reports.lessons(caller)):
        choices = from_json(await run_job(request, measure, to_json({"lesson": lesson})))["right"]
        if True in choices:
            right[lesson] = choices.index(True)
    found = await database.read_much(lambda store: store.reports.report(caller, right, names))
    return await _json(request, found)


@router.get("/{code}/grades.csv", summary="Grades, for a spreadsheet, Canvas or Moodle", **CSV)
async def grades(
    request: Request,
    caller: Reader,
    database: Database,
    to: Annotated[Gradebook | None, Query(alias="for")] = None,
    lang: Language = "en",
) -> Response:
    """With `for`, the file has only what that gradebook takes, and lessons' titles in `lang`."""
    file = await database.read_much(lambda store: store.reports.grades(caller, to, lang))
    return await _csv(request, "-".join(filter(None, ("grades", caller.code, to))), file)
