import base64
import hashlib
import json
import mimetypes
import re

import httpx
import pytest

from app.api.assets import Assets, without_comments
from app.server import create_app
from app.settings import Settings
from tests.conftest import InProcess


def serving(**settings):
    return httpx.Client(
        transport=InProcess(create_app(Settings(**settings))), base_url="http://lab"
    )


def main_script(client, page="/"):
    return re.search(r'type="module" src="([^"]+)"', client.get(page).text)[1].removeprefix(".")


def test_files_are_compressed_and_cached_for_good_but_the_page_is_not(client):
    script = client.get(main_script(client))
    assert "immutable" in script.headers["cache-control"]
    assert script.headers["content-encoding"] == "gzip"
    assert (
        script.content == client.get(main_script(client), headers={"accept-encoding": ""}).content
    )
    assert client.get("/").headers["cache-control"] == "no-cache"
    assert client.get("/static/0123456789ab/js/main.js").headers["cache-control"] == "no-cache"


def test_any_changed_file_changes_every_address(tmp_path):
    (tmp_path / "a.css").write_text("one")
    before = Assets("./", tmp_path).url
    assert Assets("./", tmp_path).url == before
    (tmp_path / "a.css").write_text("two")
    assert Assets("./", tmp_path).url != before


def test_only_static_imports_are_preloaded(tmp_path):
    files = {
        "js/main.js": 'import {\n  a,\n} from "./a.js";\n// import "./b.js";\nimport("./b.js");',
        "js/a.js": '/** @import {T} from "./b.js" */\nexport * from "bare";\nimport "./main.js";',
        "js/b.js": "",
        "vendor/bare.js": 'var x=1;import{y as z}from"./deep.js";',
        "vendor/deep.js": "",
        "vendor/importmap.json": '{"bare": "vendor/bare.js"}',
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    modules = Assets("./", tmp_path).imported_by("js/main.js")
    assert modules == ["js/main.js", "js/a.js", "vendor/bare.js", "vendor/deep.js"]


def test_comments_that_begin_a_line_are_dropped_and_the_lines_stay():
    script = b'/**\n * a\n */\n  // b\nf("http://c", /* d */ 1);\n/** @type {T} */ (e).g();'
    assert without_comments(script) == b'\n\n\n\nf("http://c", /* d */ 1);\n (e).g();'


def test_scripts_are_javascript_whatever_the_system_says(monkeypatch):
    mimetypes.init()
    monkeypatch.setitem(mimetypes.types_map, ".js", "text/plain")
    with serving() as client:
        assert client.get(main_script(client)).headers["content-type"].startswith("text/javascript")


@pytest.mark.parametrize(
    "path", ["/static/x/%2e%2e/pyproject.toml", "/static/", "/api/v1/train/svm"]
)
def test_nothing_else_is_served(client, path):
    assert client.get(path).status_code == 404


def test_the_policy_allows_only_our_files_and_the_import_map(client):
    page = client.get("/")
    scripts = dict(re.findall(r"<script([^>]*)>([^<]+)</script>", page.text))
    json.loads(scripts.pop(' type="application/json" id="learners"'))  # Data, which never runs.
    (inline,) = scripts.values()
    digest = base64.b64encode(hashlib.sha256(inline.encode()).digest()).decode()
    policy = page.headers["content-security-policy"]
    assert f"script-src 'self' 'sha256-{digest}';" in policy
    assert "frame-ancestors 'self'" in policy
    assert "unsafe" not in policy
    for other in (client.get("/docs"), client.get("/missing"), client.post("/api/v1/predict")):
        assert other.headers["content-security-policy"] == policy


def test_framing_and_cors_are_settings(client):
    course = {"origin": "https://course.example"}
    assert "access-control-allow-origin" not in client.get("/healthz", headers=course).headers
    with serving(frame_ancestors=f"self, {course['origin']}", cors_origins=course["origin"]) as own:
        policy = own.get("/").headers["content-security-policy"]
        assert policy.endswith("frame-ancestors 'self' https://course.example")
        asking = {
            "access-control-request-method": "POST",
            "access-control-request-headers": "content-type",
        }
        assert own.options("/api/v1/train/pla", headers=course | asking).status_code == 200
        refusal = own.post("/api/v1/train/pla", headers=course)
        assert refusal.headers["access-control-allow-origin"] == course["origin"]
        stranger = own.post("/api/v1/train/pla", headers={"origin": "https://other.example"})
        assert "access-control-allow-origin" not in stranger.headers


def test_a_root_path_works_whether_or_not_the_proxy_strips_it():
    with serving(root_path="ml/") as client:
        assert main_script(client).startswith("/ml/static/")
        assert main_script(client, "/ml") == main_script(client, "/ml/") == main_script(client)
        assert client.get("/openapi.json").json()["servers"] == [{"url": "/ml"}]
        for prefix in ("", "/ml"):
            body = {"X": [0, 1], "y": [0, 1]}
            assert client.post(f"{prefix}/api/v1/train/pla", json=body).status_code == 200


def test_a_large_answer_is_compressed_except_for_a_local_script():
    with serving() as client:
        body = {"name": "line", "n": 2000}
        near = client.post("/api/v1/datasets/generate", json=body)
        client._transport.transport.client = ("192.0.2.1", 1234)  # only what the ASGI scope says
        far = client.post("/api/v1/datasets/generate", json=body)
    assert "content-encoding" not in near.headers
    assert far.headers["content-encoding"] == "gzip"
    assert far.json() == near.json()
