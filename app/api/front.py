"""What every request passes first: the root path comes off, and the security headers go on."""

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.api.job import API, failed
from app.api.replies import send_reply
from app.settings import Settings

OWN_PATHS = (f"{API}/", "/static/")
NO_SNIFFING = (b"x-content-type-options", b"nosniff")


def content_security_policy(settings: Settings, import_map_hash: str) -> str:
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
    return "; ".join(rules)


def origins(setting: str) -> list[str]:
    """A list split at spaces or commas. A shell tends to eat the quotes that CSP needs."""
    words = setting.replace(",", " ").split()
    return [f"'{word}'" if word in ("self", "none") else word for word in words]


class Front:
    def __init__(self, app: ASGIApp, settings: Settings, import_map_hash: str) -> None:
        self._app, self._root = app, settings.root_path
        policy = content_security_policy(settings, import_map_hash)
        self._headers = [
            NO_SNIFFING,
            (b"content-security-policy", policy.encode()),
            (b"referrer-policy", b"no-referrer"),
        ]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        path = scope["path"]
        # A proxy may strip the prefix or leave it on.
        if (
            self._root
            and f"{path}/".startswith(f"{self._root}/")
            and not path.startswith(OWN_PATHS)
        ):
            scope["path"] = path.removeprefix(self._root) or "/"
        # The policy means nothing on these, and a page load would repeat it a hundred times.
        inert = "/static/" in path and path.endswith((".js", ".css", ".json", ".woff2"))
        headers = [NO_SNIFFING] if inert else self._headers
        started = False

        async def send_with_headers(message: Message) -> None:
            nonlocal started
            if message["type"] == "http.response.start":
                started = True
                message["headers"] = [*message["headers"], *headers]
            await send(message)

        try:
            await self._app(scope, receive, send_with_headers)
        except Exception as error:
            reply = failed(error, f"a {scope['method']} request")
            if not started:
                await send_reply(reply, send_with_headers)
