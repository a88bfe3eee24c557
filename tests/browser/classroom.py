"""A teacher's page and students' phones, for the tests of rooms."""

import pytest
from playwright.sync_api import expect

from tests.servers import running_server

SMALL_PHONE = {"viewport": {"width": 390, "height": 664}, "device_scale_factor": 1}


@pytest.fixture(scope="module")
def server():
    # No lane has to start, which saves seconds.
    with running_server(room_poll_seconds=0.25, light_work_seconds=5) as started:
        yield started


@pytest.fixture
def open_page(open_lab, server):
    def opener(path="/", *, phone=False):
        lab = open_lab(
            path, url=server.url, phone=phone, first_visit=True, **(SMALL_PHONE if phone else {})
        )
        lab.page.on("dialog", lambda dialog: dialog.type == "confirm" and dialog.accept())
        return lab

    return opener


def status_is(phone, status):
    expect(phone["room-status"]).to_have_attribute("data-status", status)


def count_is(teacher, text):
    expect(teacher["room-count"]).to_have_text(text)


def step_is(lab, step):
    expect(lab["lesson"]).to_have_attribute("data-step", str(step))


def tally(lab, round):
    """The counts beside a vote's bars, from 0."""
    return lab.page.locator(f"[data-testid^=room-tally-{round}-] b")


def fill(lab, **fields):
    for name, text in fields.items():
        lab[f"room-{name.replace('_', '-')}"].fill(str(text))


def own_points(lab):
    return lab.call("state/store.js", "store => store.ownWorkspace.value.data.X")


def shows_points(lab, X):
    """Waits until the playground holds these points."""
    waiting = """(store, X) => new Promise((done, fail) => {
        store.data.subscribe(data => JSON.stringify(data.X) === JSON.stringify(X) && done());
        setTimeout(() => fail(new Error("The page shows other points.")), 30000);
    })"""
    lab.call("state/store.js", waiting, X)
    return lab.settle()


def fragment_of(lab, testid):
    return "/#" + lab[testid].input_value().partition("#")[2]


def downloaded(lab, testid):
    with lab.page.expect_download() as download:
        lab[testid].click()
    return download.value.path()
