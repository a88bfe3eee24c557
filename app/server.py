"""Putting the web application together."""

import asyncio
import gc
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from difflib import get_close_matches
from functools import cache
from typing import Literal

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.cors import CORSMiddleware
from fastapi.responses import JSONResponse
from starlette.requests import ClientDisconnect

from app.api import API
from app.api.assets import Assets
from app.api.bodies import BodyReader
from app.api.lane import Lane
from app.api.lane.scheduler import Scheduler
from app.api.middleware import CatchBugs, SecurityHeaders, StripRootPath, origins
from app.api.openapi import with_bodies
from app.api.pages import READ, page_router
from app.api.replies import Rejected, invalid, refused
from app.api.room_access import STATUSES
from app.api.routes import JOBS, ROUTERS
from app.kernels.machine_code import is_filled
from app.rooms.database_threads import DatabaseThreads
from app.rooms.refusals import Declined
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
    settings: Settings | None = None,
    lane: Lane | None = None,
    database: DatabaseThreads | None = None,
) -> FastAPI:
    settings = settings or get_settings()
    api = FastAPI(
        title="Linear Lab",
        version="1",
        description=DESCRIPTION,
        servers=[{"url": settings.root_path}] if settings.root_path else None,
        openapi_url=None,
        redirect_slashes=False,
        separate_input_output_schemas=False,
        # FastAPI would look for an OpenTelemetry provider on every drag.
        telemetry={"tracing": False, "metrics": False, "logs": False},
        lifespan=_lifespan,
    )
    api.state.settings = settings
    api.state.lane = lane = lane or Lane(settings)
    api.state.database = database or DatabaseThreads(settings)
    api.state.bodies = BodyReader(settings, lane)
    api.state.scheduler = Scheduler(settings, lane)

    base = f"{settings.root_path}/" if settings.root_path else "./"
    assets = Assets(base)
    _add_routes(api)
    api.include_router(page_router(base, assets))
    _add_exception_handlers(api)
    _add_middleware(api, settings, assets)
    return api


@asynccontextmanager
async def _lifespan(api: FastAPI) -> AsyncIterator[None]:
    lane: Lane = api.state.lane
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
    api.state.database.close()


def _add_routes(api: FastAPI) -> None:
    # `include_router` would match each request twice, and build every route again.
    api.routes.extend(route for router in ROUTERS for route in router.routes)

    @api.get("/healthz", tags=["Server"], summary="Whether the server is ready to train")
    async def healthz() -> Health:
        return Health()

    schema = cache(lambda: with_bodies(api, JOBS))

    # Not async, unlike FastAPI's own: making the schema takes long enough to hold up a drag.
    @api.api_route("/openapi.json", methods=READ, include_in_schema=False)
    def openapi() -> Response:
        return JSONResponse(schema())


def _add_exception_handlers(api: FastAPI) -> None:
    @api.exception_handler(RequestValidationError)
    async def on_invalid(request: Request, error: RequestValidationError) -> Response:
        return invalid(error.errors())

    @api.exception_handler(Refusal)
    async def on_refusal(request: Request, refusal: Refusal) -> Response:
        return refused(refusal, place="query" if request.method == "GET" else "body")

    @api.exception_handler(Declined)
    async def on_declined(request: Request, declined: Declined) -> Response:
        return refused(declined.refusal, STATUSES[declined.reason], place="path")

    @api.exception_handler(Rejected)
    async def on_rejected(request: Request, rejected: Rejected) -> Response:
        return rejected.reply

    @api.exception_handler(ClientDisconnect)
    async def on_client_gone(request: Request, error: Exception) -> Response:
        return Response(status_code=400)  # Nobody reads it.

    @api.exception_handler(404)
    async def on_unknown_path(request: Request, error: Exception) -> Response:
        routes = [path.removeprefix(API) for path in JOBS]
        close = get_close_matches(request.scope["path"].removeprefix(API)[:100], routes, 1, 0.85)
        hint = f"Did you mean {API}{close[0]}?" if close else "/docs lists the routes."
        message = f"There is nothing at this address. {hint}"
        return refused(Refusal("not_found", message), 404, place="path")


def _add_middleware(api: FastAPI, settings: Settings, assets: Assets) -> None:
    """A request passes the last one first."""
    api.add_middleware(CatchBugs)
    if allowed := origins(settings.cors_origins):
        api.add_middleware(
            CORSMiddleware,
            allow_origins=allowed,
            allow_methods=["GET", "POST", "PUT", "DELETE"],
            allow_headers=["Content-Type", "Authorization", "If-None-Match"],
            expose_headers=["Retry-After", "ETag"],
        )
    api.add_middleware(SecurityHeaders, settings, assets.import_map_hash)
    if settings.root_path:
        api.add_middleware(StripRootPath, settings.root_path)
