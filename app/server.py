"""Putting the web application together."""

import asyncio
import gc
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from difflib import get_close_matches
from typing import Literal

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.middleware.cors import CORSMiddleware
from starlette.types import ASGIApp

from app.api.assets import Assets
from app.api.bodies import Bodies
from app.api.front import Front, origins
from app.api.job import API
from app.api.job_route import JobRoute, with_shortcuts
from app.api.lane import Lane
from app.api.pages import READ, page_router
from app.api.replies import Reply, invalid, refused
from app.api.room_route import RoomRoute, Services
from app.api.routes import DOORS, JOBS, routers
from app.api.scheduler import Scheduler
from app.kernels.machine_code import is_filled
from app.problems import Problems
from app.rooms.clerks import Clerks
from app.schema import Answer
from app.settings import Settings, get_settings
from app.training.warm import warm_up
from linear_lab.messages import Refusal

DESCRIPTION = (
    "Train the linear models of *Machine Learning Foundations* on your own points. "
    "Only rooms keep any state. Elsewhere the same request always gives the same answer."
)


class Health(Answer):
    status: Literal["ok"] = "ok"


def create_app(
    settings: Settings | None = None, lane: Lane | None = None, clerks: Clerks | None = None
) -> ASGIApp:
    settings = settings or get_settings()
    lane = lane or Lane(settings)
    base = f"{settings.root_path}/" if settings.root_path else "./"
    assets = Assets(base)
    api = _api(settings, lane, clerks or Clerks(settings))
    api.include_router(page_router(base, assets))

    app = with_shortcuts(api)
    if allowed := origins(settings.cors_origins):
        app = CORSMiddleware(
            app,
            allowed,
            allow_methods=["GET", "POST", "PUT", "DELETE"],
            allow_headers=["Content-Type", "Authorization", "If-None-Match"],
            expose_headers=["Retry-After", "ETag"],
        )
    return Front(app, settings, assets.import_map_hash)


def _api(settings: Settings, lane: Lane, clerks: Clerks) -> FastAPI:
    @asynccontextmanager
    async def lifespan(api: FastAPI) -> AsyncIterator[None]:
        warm_up()  # first, so that the lane finds the compiled loops in the cache
        if not is_filled():  # Then the lane must compile too, which no request should wait for.
            await lane.start()
        gc.freeze()  # Otherwise every full collection walks all of numba, and a drag waits.
        gc.set_threshold(20_000)
        gc.enable()
        watch = asyncio.create_task(lane.keep_alive())
        yield
        watch.cancel()
        lane.close()
        clerks.close()

    api = FastAPI(
        title="Linear Lab",
        version="1",
        description=DESCRIPTION,
        servers=[{"url": settings.root_path}] if settings.root_path else None,
        openapi_url=None,
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        separate_input_output_schemas=False,
        lifespan=lifespan,
    )
    bodies, scheduler = Bodies(settings, lane), Scheduler(settings, lane)
    services = Services(settings, bodies, scheduler, clerks)
    # Routes are tried in order. A class polls these all the time, and jobs have a shortcut.
    api.router.routes.extend(RoomRoute(door, services) for door in DOORS)
    api.router.routes.extend(JobRoute(job, bodies, scheduler) for job in JOBS.values())
    for router in routers():
        api.include_router(router, prefix=API, responses={422: {"model": Problems}})

    @api.get("/healthz", tags=["Server"], summary="Whether the server is ready to train")
    async def healthz() -> Health:
        return Health()

    # Not async, unlike FastAPI's own: making the schema takes long enough to hold up a drag.
    @api.api_route("/openapi.json", methods=READ, include_in_schema=False)
    def openapi() -> Response:
        return JSONResponse(api.openapi())

    @api.exception_handler(RequestValidationError)
    async def on_invalid(request: Request, error: RequestValidationError) -> Response:
        return _response(invalid(error.errors()))

    @api.exception_handler(Refusal)
    async def on_refusal(request: Request, refusal: Refusal) -> Response:
        return _response(refused(refusal, place="query"))

    @api.exception_handler(404)
    async def on_unknown_path(request: Request, error: Exception) -> Response:
        routes = [path.removeprefix(API) for path in JOBS]
        close = get_close_matches(request.scope["path"].removeprefix(API)[:100], routes, 1, 0.85)
        hint = f"Did you mean {API}{close[0]}?" if close else "/docs lists the routes."
        message = f"There is nothing at this address. {hint}"
        return _response(refused(Refusal("not_found", message), 404, place="path"))

    return api


def _response(reply: Reply) -> Response:
    return Response(b"".join(reply.chunks), reply.status, media_type="application/json")
