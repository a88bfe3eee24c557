"""The playground, the API page, and their files."""

import gzip
from functools import cache
from pathlib import PurePosixPath

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import RedirectResponse
from jinja2 import Environment, FileSystemLoader
from markupsafe import Markup

from app.api.assets import ALREADY_COMPRESSED, MEDIA_TYPES, Assets
from app.home import HOME
from app.training.catalog import list_learners

FOR_GOOD = "public, max-age=31536000, immutable"
NOT_FOR_THE_PAGE = {"description", "example", "source"}
READ = ["GET", "HEAD"]


def page_router(base: str, assets: Assets) -> APIRouter:
    router = APIRouter(include_in_schema=False)
    templates = Environment(loader=FileSystemLoader(HOME / "templates"), autoescape=True)

    @cache
    def rendered(template: str, gzipped: bool) -> bytes:
        html = templates.get_template(template).render(
            base=base,
            learners=[each.model_dump(exclude=NOT_FOR_THE_PAGE) for each in list_learners()],
            assets=assets.url,
            import_map=Markup(assets.import_map),
            preload=[f"{assets.url}/{module}" for module in assets.imported_by("js/main.js")],
        )
        return gzip.compress(html.encode(), mtime=0) if gzipped else html.encode()

    def page(template: str, request: Request) -> Response:
        gzipped = _takes_gzip(request)
        return _response(rendered(template, gzipped), "text/html", gzipped, "no-cache")

    @router.api_route("/", methods=READ)
    async def playground(request: Request) -> Response:
        return page("index.html", request)

    @router.api_route("/docs", methods=READ)
    async def api_page(request: Request) -> Response:
        return page("docs.html", request)

    @router.get("/docs/")
    async def api_page_with_slash() -> Response:
        return RedirectResponse("../docs")  # Relative, as a proxy may have stripped a prefix.

    # Not async: compressing a large file for the first time must not hold up the event loop.
    @router.api_route("/static/{path:path}", methods=READ)
    def static_file(path: str, request: Request) -> Response:
        version, _, name = ("", "", path) if path in assets.files else path.partition("/")
        if name not in assets.files:
            raise HTTPException(404)
        suffix = PurePosixPath(name).suffix
        gzipped = _takes_gzip(request) and suffix not in ALREADY_COMPRESSED
        # A page opened before an upgrade still gets its files, but must not keep them.
        caching = FOR_GOOD if version == assets.version else "no-cache"
        content = assets.gzipped(name) if gzipped else assets.files[name]
        return _response(content, MEDIA_TYPES.get(suffix, "text/plain"), gzipped, caching)

    return router


def _takes_gzip(request: Request) -> bool:
    return "gzip" in request.headers.get("accept-encoding", "")


def _response(content: bytes, media_type: str, gzipped: bool, caching: str) -> Response:
    headers = {"cache-control": caching, "vary": "Accept-Encoding"}
    if gzipped:
        headers["content-encoding"] = "gzip"
    return Response(content, media_type=media_type, headers=headers)
