"""A teacher's page and students' phones, for the tests of rooms."""

import csv
import time

import httpx
import pytest
from playwright.sync_api import expect

from tests.rooms.people import Person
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
        return open_lab(
            path, url=server.url, phone=phone, first_visit=True, **(SMALL_PHONE if phone else {})
        )

    return opener


@pytest.fixture
def http(server):
    with httpx.Client(base_url=server.url, timeout=60) as client:
        yield client


def seat_of(lab, http):
    """The person at this page, to act for them from another device."""
    seat = lab.call("rooms/room.js", "room => room.seat.value")
    return Person(http, seat["code"], seat["secret"])


def link_of(person):
    return f"/#/room/{person.code}/{person.secret}"


def present(teacher, plan="emptyPlan"):
    """From the playground to a lecture that has begun."""
    return teacher.press("present", "room-saveLink", f"room-{plan}", "room-begin")


def join(student, id, **fields):
    """Gives an id, and saves the private link."""
    fill(student, studentId=id, **fields)
    return student.press("room-save", "room-saveLink", "room-continue")


def press_in(lab, row, name):
    """Presses a button in one row of a list."""
    lab[f"room-{row}"].get_by_test_id(f"room-{name}").click()
    return lab.settle()


def agree(lab, warning):
    expect(lab["room-warning"]).to_contain_text(warning)
    return lab.press("room-yes")


def all_sent(lab):
    empty = "({outbox}) => new Promise(done => outbox.subscribe(left => left.length || done()))"
    lab.call("rooms/outbox.js", empty)
    return lab.settle()


def click_on(teacher, times=1, *, pause=2):
    """A presenter's clicker sends PageDown. Each press is dated `pause` seconds after the last."""
    keyboard = teacher.page.context.new_cdp_session(teacher.page)
    for _ in range(times):
        teacher.clicked_at = getattr(teacher, "clicked_at", time.time()) + pause
        for type in ("rawKeyDown", "keyUp"):
            press = {"type": type, "key": "PageDown", "timestamp": teacher.clicked_at}
            keyboard.send("Input.dispatchKeyEvent", press)
        all_sent(teacher)
    return teacher


def close_dialog(lab):
    lab.page.keyboard.press("Escape")
    return lab.settle()


def grades(teacher, testid="room-grades"):
    return list(csv.reader(downloaded(teacher, testid).read_text("utf-8-sig").splitlines()))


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
