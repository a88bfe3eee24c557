"""Replies as bytes."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from pydantic_core import to_json
from starlette.types import Send

from app import problems
from linear_lab.messages import Refusal

RETRY_SECONDS = b"2"


@dataclass(frozen=True)
class Reply:
    status: int
    chunks: list[bytes]
    gzipped: bool = False


def refused(refusal: Refusal, status: int = 422, *, place: str = "body") -> Reply:
    return Reply(status, [to_json({"detail": problems.of_refusal(refusal, place)})])


def invalid(
    errors: Iterable[Mapping[str, Any]], *place: str, fields: Collection[str] = ()
) -> Reply:
    return Reply(422, [to_json({"detail": problems.of_invalid(errors, *place, fields=fields)})])


async def send_reply(reply: Reply, send: Send) -> None:
    headers = [
        (b"content-type", b"application/json"),
        (b"content-length", b"%d" % sum(map(len, reply.chunks))),
    ]
    if reply.gzipped:
        headers.append((b"content-encoding", b"gzip"))
    if reply.status == 503:
        headers.append((b"retry-after", RETRY_SECONDS))
    await send({"type": "http.response.start", "status": reply.status, "headers": headers})
    for left, chunk in enumerate(reply.chunks, 1 - len(reply.chunks)):
        await send({"type": "http.response.body", "body": chunk, "more_body": left < 0})
