"""deploy/nginx.conf for real: two servers behind it, and the page in Chromium under /ml/."""

import os
import shutil
import socket
import subprocess
from contextlib import ExitStack, suppress

import httpx
import pytest
from playwright.sync_api import expect

from tests.deploy.checks import assert_serves_and_trains
from tests.rest import problem
from tests.servers import ROOT, running_server, wait_for


def answers(url):
    with suppress(httpx.TransportError):
        return httpx.get(f"{url}/ml/healthz").status_code == 200
    return False


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    nginx = shutil.which("nginx", path=os.environ["PATH"] + os.pathsep + "/usr/sbin")
    if nginx is None:
        pytest.skip("nginx is not installed")
    folder = tmp_path_factory.mktemp("nginx")
    with ExitStack() as stack:
        servers = [stack.enter_context(running_server("--root-path", "/ml")) for _ in range(2)]
        with socket.create_server(("127.0.0.1", 0)) as probe:
            address = f"127.0.0.1:{probe.getsockname()[1]}"
        config = (ROOT / "deploy/nginx.conf").read_text()
        (upstream,) = (line for line in config.splitlines() if "server lab:8000" in line)
        replicas = (upstream.replace("lab:8000", f"127.0.0.1:{server.port}") for server in servers)
        config = config.replace(upstream, "\n".join(replicas)).replace("/tmp/", f"{folder}/")
        (folder / "nginx.conf").write_text(config.replace("listen 8080", f"listen {address}"))
        # Started by root, nginx would hand its workers to a user who cannot enter this folder.
        directives = "daemon off;" + ("user root;" if os.geteuid() == 0 else "")
        command = [nginx, "-e", "stderr", "-c", folder / "nginx.conf", "-g", directives]
        proxy = stack.enter_context(subprocess.Popen(command))
        stack.callback(proxy.terminate)
        wait_for(lambda: answers(f"http://{address}"), 30)
        yield f"http://{address}", servers


def test_page_files_and_api_work_under_the_prefix(site):
    url, _ = site
    assert_serves_and_trains(f"{url}/ml")
    for path in ("/", "/ml"):
        assert httpx.get(url + path, follow_redirects=True).url == f"{url}/ml/"
    large = httpx.post(
        f"{url}/ml/api/v1/datasets/generate", json={"name": "line", "n": 50_000}, timeout=60
    )
    points = {key: large.json()[key] for key in "Xy"}
    assert httpx.post(f"{url}/ml/api/v1/train/pla", json=points, timeout=60).status_code == 200
    too_large = httpx.post(f"{url}/ml/api/v1/train/pla", content=b" " * (16 * 2**20 + 1))
    assert problem(too_large, 413)["type"] == "body_too_large"


@pytest.mark.parametrize("path", ["/ml/docs", "/ml/docs/"])
def test_the_api_page_runs_an_example_offline_under_the_prefix(site, browser, path):
    url, _ = site
    page, errors, requests = browser.new_page(), [], []
    page.on("console", lambda message: message.type == "error" and errors.append(message.text))
    page.on("request", lambda request: requests.append(request.url))
    page.goto(url + path)
    page.get_by_text("The perceptron learning algorithm").click()
    with page.expect_response(f"{url}/ml/api/v1/train/pla") as reply:
        page.get_by_role("button", name="Execute").click()
    assert reply.value.status == 200
    expect(page.locator(".live-responses-table")).to_contain_text('"converged"')
    page.close()
    assert errors == []
    assert [each for each in requests if not each.startswith((f"{url}/ml/", "data:"))] == []


def test_a_server_stopped_in_the_middle_of_a_drag_loses_nothing(site, open_lab):
    url, servers = site
    lab, statuses = open_lab("/ml", url=url), []
    lab.page.on("response", lambda response: statuses.append(response.status))
    lab.load([[-0.6, -0.5], [-0.4, -0.7], [0.5, 0.5], [0.7, 0.2]], [0, 0, 1, 1])
    lab.drag((0.5, 0.5), (0.2, 0.6), release=False)
    for step in range(12):
        with lab.page.expect_response(lambda response: "/train/" in response.url):
            lab.page.mouse.move(*lab.pixel_of(0.15 - 0.05 * step, 0.6))
            if step == 3:
                servers[0].process.kill()
    lab.page.mouse.up()
    lab.settle()

    data = lab.workspace["data"]
    assert data["X"][2] == pytest.approx([-0.4, 0.6], abs=0.01)
    assert (len(data["X"]), set(statuses)) == (4, {200})
    last = [request for request in lab.requests if "/train/" in request.url][-1]
    assert last.post_data_json["X"] == data["X"]
    direct = httpx.post(last.url.replace(f"{url}/ml", servers[1].url), json=last.post_data_json)
    assert lab.answer["hypothesis"] == direct.json()["hypothesis"]
