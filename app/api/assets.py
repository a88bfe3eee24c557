"""The page's files, named by their content: cached for good, yet fresh after an upgrade."""

import base64
import gzip
import hashlib
import json
import posixpath
import re
from functools import cache
from pathlib import Path

import fastapi_offline

from app.home import HOME

# Not `mimetypes`, which on some Windows machines calls a script plain text.
MEDIA_TYPES = {
    ".js": "text/javascript",
    ".mjs": "text/javascript",
    ".css": "text/css",
    ".json": "application/json",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".ico": "image/x-icon",
    ".woff2": "font/woff2",
    ".woff": "font/woff",
    ".ttf": "font/ttf",
}
ALREADY_COMPRESSED = (".png", ".woff2", ".woff")
SWAGGER_FILES = ("swagger-ui-bundle.js", "swagger-ui.css")

COMMENT = re.compile(rb"^[ \t]*(?:/\*.*?\*/|//[^\n]*)", re.DOTALL | re.MULTILINE)
STYLE_IMPORT = re.compile(rb'^@import "([\w-]+\.css)";', re.MULTILINE)
STATIC_IMPORT = re.compile(
    r"""(?:^|[;}])\s*(?:import|export)\s*(?:[\w$*{},\s]+?\s*from\s*)?["']([^"'\n]+)["']""",
    re.MULTILINE,
)


def without_comments(script: bytes) -> bytes:
    """Drops the comments that begin a line, a fifth of the weight, and keeps the line numbers.

    So no line of a template literal in static/js may begin with // or /*.
    """
    return COMMENT.sub(lambda comment: b"\n" * comment[0].count(b"\n"), script)


class Assets:
    def __init__(self, base: str, folder: Path = HOME / "static") -> None:
        found = (path for path in sorted(folder.rglob("*")) if path.is_file())
        paths = {path.relative_to(folder).as_posix(): path for path in found}
        swagger = Path(fastapi_offline.__file__).parent / "static"
        paths |= {f"swagger/{name}": swagger / name for name in SWAGGER_FILES}
        self.files = {name: path.read_bytes() for name, path in paths.items()}
        for name, content in self.files.items():
            if name.startswith("js/") and name.endswith(".js"):
                self.files[name] = without_comments(content)
            elif name.startswith("css/"):
                self.files[name] = without_comments(STYLE_IMPORT.sub(self._imported_style, content))
        digest = hashlib.sha256()
        for name, content in self.files.items():
            digest.update(name.encode() + hashlib.sha256(content).digest())
        self.version = digest.hexdigest()[:12]
        self.url = f"{base}static/{self.version}"
        self._bare_names: dict[str, str] = json.loads(self.files.get("vendor/importmap.json", "{}"))
        imports = {name: f"{self.url}/{file}" for name, file in self._bare_names.items()}
        self.import_map = json.dumps({"imports": imports}).replace("<", "\\u003c")
        map_digest = hashlib.sha256(self.import_map.encode()).digest()
        self.import_map_hash = f"sha256-{base64.b64encode(map_digest).decode()}"
        self.gzipped = cache(lambda name: gzip.compress(self.files[name], mtime=0))

    def _imported_style(self, rule: re.Match[bytes]) -> bytes:
        return self.files[f"css/{rule[1].decode()}"]

    def imported_by(self, entry: str) -> list[str]:
        """`entry` and all that it imports statically, so that a browser can fetch them at once."""
        modules = [entry] if entry in self.files else []
        for module in modules:  # grows as it is read
            for name in STATIC_IMPORT.findall(self.files[module].decode()):
                relative = posixpath.normpath(posixpath.join(posixpath.dirname(module), name))
                file = self._bare_names.get(name, relative)
                if file in self.files and file.endswith("js") and file not in modules:
                    modules.append(file)
        return modules
