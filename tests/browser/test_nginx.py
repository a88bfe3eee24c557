"""deploy/nginx.conf for real: two servers behind it, and the page in Chromium under /ml/."""

import os
import shutil
import socket
import struct
import subprocess
import sys
from contextlib import ExitStack, suppress
from socketserver import BaseRequestHandler, UDPServer
from threading import Thread

import httpx
import pytest
from playwright.sync_api import expect

from tests.deploy.checks import assert_serves_and_trains
from tests.rest import problem
from tests.servers import ROOT, running_server, wait_for

REPLICAS = ["127.0.0.2", "127.0.0.3"]


class NameAnswer(BaseRequestHandler):
    """Stands in for Docker's name server: any name has the addresses in `server.addresses`."""

    def handle(self):
        (query, channel), addresses = self.request, self.server.addresses
        head = query[:2] + struct.pack(
            "!5H", 0x8180 if addresses else 0x8183, 1, len(addresses), 0, 0
        )
        record = struct.pack("!3HIH", 0xC00C, 1, 1, 600, 4)
        records = b"".join(record + socket.inet_aton(address) for address in addresses)
        channel.sendto(head + query[12:] + records, self.client_address)


@pytest.fixture(scope="module")
def names():
    with UDPServer(("127.0.0.1", 0), NameAnswer) as server:
        server.addresses = []
        Thread(target=server.serve_forever).start()
        yield server
        server.shutdown()


def health(url):
    with suppress(httpx.TransportError):
        return httpx.get(f"{url}/ml/healthz", timeout=30).status_code
    return None


@pytest.fixture(scope="module")
def site(tmp_path_factory, names):
    nginx = shutil.which("nginx", path=os.environ["PATH"] + os.pathsep + "/usr/sbin")
    if nginx is None or sys.platform != "linux":
        pytest.skip("this needs nginx, and Linux's many loopback addresses")
    folder = tmp_path_factory.mktemp("nginx")
    with ExitStack() as stack:
        first = stack.enter_context(running_server("--root-path", "/ml", host=REPLICAS[0]))
        second = running_server("--root-path", "/ml", host=REPLICAS[1], port=first.port)
        servers = [first, stack.enter_context(second)]
        with socket.create_server(("127.0.0.1", 0)) as probe:
            address = f"127.0.0.1:{probe.getsockname()[1]}"
        config = (ROOT / "deploy/nginx.conf").read_text().replace("/tmp/", f"{folder}/")
        config = config.replace("lab:8000", f"lab:{first.port}")
        assert "resolver 127.0.0.11 " in config
        config = config.replace("127.0.0.11", f"127.0.0.1:{names.server_address[1]}")
        (folder / "nginx.conf").write_text(config.replace("listen 8080", f"listen {address}"))
        # Started by root, nginx would hand its workers to a user who cannot enter this folder.
        directives = "daemon off;" + ("user root;" if os.geteuid() == 0 else "")
        command = [nginx, "-e", "stderr", "-c", folder / "nginx.conf", "-g", directives]
        proxy = stack.enter_context(subprocess.Popen(command))
        stack.callback(proxy.terminate)
        # As after a reboot, nginx is up before the name of the replicas exists.
        wait_for(lambda: health(f"http://{address}") == 502, 30)
        names.addresses = REPLICAS
        wait_for(lambda: health(f"http://{address}") == 200, 30)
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


def test_replicas_are_found_again_at_new_addresses(site, names):
    url, _ = site
    names.addresses = ["127.0.0.1"]
    with socket.socket() as gone:
        gone.bind(("127.0.0.1", site[1][0].port))  # Bound but not listening, so it refuses.
        wait_for(lambda: health(url) == 502, 30)
        names.addresses = REPLICAS
        wait_for(lambda: health(url) == 200, 30)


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
