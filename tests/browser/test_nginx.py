"""deploy/nginx.conf for real: two servers behind it, and the page in Chromium under /ml/."""

import socket

import httpx
import pytest
from playwright.sync_api import expect

from tests.deploy.checks import assert_serves_and_trains
from tests.proxy import REPLICAS, behind_nginx, health, name_server
from tests.rest import problem
from tests.servers import wait_for


@pytest.fixture(scope="module")
def names():
    with name_server() as server:
        yield server


@pytest.fixture(scope="module")
def site(tmp_path_factory, names):
    with behind_nginx(tmp_path_factory.mktemp("nginx"), names) as started:
        yield started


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
