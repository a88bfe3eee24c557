"""What every request passes. It is plain ASGI, since `@app.middleware` would slow each drag."""

from dataclasses import dataclass

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.api import API
from app.api.replies import failed
from app.settings import Settings

NO_SNIFFING = (b"x-content-type-options", b"nosniff")


def origins(setting: str) -> list[str]:
    """A list split at spaces or commas. A shell tends to eat the quotes that CSP needs."""
    words = setting.replace(",", " ").split()
    return [f"'{word}'" if word in ("self", "none") else word for word in words]


class SecurityHeaders:
    def __init__(self, app: ASGIApp, settings: Settings, import_map_hash: str) -> None:
        rules = [
            "default-src 'self'",
            f"script-src 'self' '{import_map_hash}'",
            "style-src 'self'",
            "img-src 'self' data: blob:",
            "object-src 'none'",
            "base-uri 'none'",
            "form-action 'self'",
            f"frame-ancestors {' '.join(origins(settings.frame_ancestors))}",
        ]
        policy = (b"content-security-policy", "; ".join(rules).encode())
        self.app, self._headers = app, [NO_SNIFFING, policy, (b"referrer-policy", b"no-referrer")]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        path, headers = scope.get("path", ""), self._headers
        if path.startswith(f"{API}/rooms"):  # No cache may keep what a room tells one person.
            headers = [*headers, (b"cache-control", b"no-store")]
        elif "/static/" in path and path.endswith((".js", ".css", ".json", ".woff2")):
            headers = [NO_SNIFFING]  # The policy means nothing on these, and a page has a hundred.

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *headers]
            await send(message)

        await self.app(scope, receive, send_with_headers)


@dataclass
class StripRootPath:
    """A proxy may strip the prefix or leave it on."""

    app: ASGIApp
    root: str

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        path = scope.get("path", "")
        if f"{path}/".startswith(f"{self.root}/") and not path.startswith((f"{API}/", "/static/")):
            scope["path"] = path.removeprefix(self.root) or "/"
        await self.app(scope, receive, send)


@dataclass
class CatchBugs:
    """After a handler for `Exception`, uvicorn would still log its text, with a student's data."""

    app: ASGIApp

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await self.app(scope, receive, send)
        except Exception as error:
            if scope["type"] != "http":
                raise
            await failed(error, f"a {scope['method']} request")(scope, receive, send)
