"""Replies of ready-made JSON, and the reply to each kind of error."""

import logging
import traceback
from collections.abc import Collection, Iterable, Mapping
from typing import Any

from pydantic_core import to_json
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from app import problems
from linear_lab.messages import Refusal

GZIP_FROM = 8 * 2**10
CHUNK = 256 * 2**10
RETRY_SECONDS = "2"

logger = logging.getLogger("uvicorn.error")


class Reply(Response):
    """Goes out in pieces, so that the server holds no second copy for a slow client."""

    media_type = "application/json"

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        start = {"status": self.status_code, "headers": self.raw_headers}
        await send({"type": "http.response.start", **start})
        for at in range(0, len(self.body), CHUNK):
            piece = {"body": self.body[at : at + CHUNK], "more_body": at + CHUNK < len(self.body)}
            await send({"type": "http.response.body", **piece})


class Rejected(Exception):
    """Ends a request with this reply."""

    def __init__(self, reply: Reply) -> None:
        self.reply = reply


def refused(refusal: Refusal, status: int = 422, *, place: str = "body") -> Reply:
    headers = {"retry-after": RETRY_SECONDS} if status == 503 else None
    return Reply(to_json({"detail": problems.of_refusal(refusal, place)}), status, headers)


def invalid(
    errors: Iterable[Mapping[str, Any]], *place: str, fields: Collection[str] = ()
) -> Reply:
    return Reply(to_json({"detail": problems.of_invalid(errors, *place, fields=fields)}), 422)


def busy() -> Rejected:
    message = "The server is busy with other large requests. Try again in a moment."
    return Rejected(refused(Refusal("busy", message), 503))


def failed(error: Exception, route: str) -> Reply:
    """Log where a bug is, but not the exception's text, which may quote a student's data."""
    stack = "".join(traceback.format_tb(error.__traceback__))
    logger.error("%s in %s\n%s", type(error).__name__, route, stack)
    return refused(Refusal("internal", "The server failed on this request, which is a bug."), 500)
