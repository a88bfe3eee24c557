"""Teachers and students who leave the usual path through a room."""

import httpx
import pytest
from playwright.sync_api import expect

from tests.browser.classroom import fill, own_points, shows_points, status_is
from tests.browser.classroom import open_page as open_page
from tests.browser.classroom import server as server
from tests.browser.lab import Lab
from tests.rooms.people import CIRCLE, POLL, Person, new_room, ok


@pytest.fixture
def http(server):
    with httpx.Client(base_url=server.url, timeout=60) as client:
        yield client


def seat_of(lab, http):
    """The person at this page, to act for them from another device."""
    seat = lab.call("rooms/room.js", "room => room.seat.value")
    return Person(http, seat["code"], seat["secret"])


def test_a_challenge_shows_the_newest_work_and_says_if_it_is_handed_in(open_page, http):
    teacher = new_room(http)
    teacher.open("challenge-1", CIRCLE)
    phone = open_page(f"/#/room/{teacher.code}", phone=True)
    status_is(phone, "open")
    status_is(phone.enter("degree", 2).press("room-handIn"), "stored")
    status_is(phone.enter("degree", 3), "changed")
    status_is(phone.enter("degree", 2), "stored")

    elsewhere = {"learner": phone.workspace["learner"], "transform": {"degree": 4}, "seed": 0}
    student = seat_of(phone, http)
    ok(student.answer("challenge-1", elsewhere, phone.page.evaluate("Date.now()")))
    status_is(phone, "changed")
    status_is(phone.reload(), "stored")
    assert phone.settle().workspace["transform"]["degree"] == 4

    phone.call("state/frames.js", "frames => frames.showFrame(1)")
    status_is(phone, "changed")
    status_is(phone.press("room-handIn"), "stored")
    handed_in = student.activity("challenge-1")["answer"]["hypothesis"]["weights"]
    assert handed_in == phone.answer["trace"]["weights"][1]

    # Another challenge takes its id, and is on a table in large units.
    ok(teacher.send("DELETE", "activities/challenge-1"))
    table = {"X": [[2000], [2001], [2003]], "y": [0.5, 0.1, 0.7]}
    teacher.open("challenge-1", {"kind": "challenge", "question": "Fit.", **table, "test": table})
    transform = shows_points(phone, table["X"]).workspace["transform"]
    assert (transform["degree"], transform["scale"]) == (1, True)


def test_a_lecture_from_a_remote_control_and_a_second_tab(open_page, http):
    laptop = open_page().click((0.9, -0.9)).press("present", "room-begin")
    teacher, shared = seat_of(laptop, http), own_points(laptop)
    phone = shows_points(open_page(f"/#/room/{teacher.code}", phone=True), shared)
    edited = phone.click((0.1, -0.8)).workspace["data"]["X"]
    earlier = phone.reload().call("state/earlier-work.js", "earlier => earlier.earlierWork.value")
    assert earlier[0]["workspace"]["data"]["X"] == edited

    choices = [f"E_in falls and E_out rises, since the model fits the noise {n}" for n in range(5)]
    teacher.open("poll", POLL, choices=choices, workspace=laptop.workspace, round=2)
    laptop.press("open-menu", "projector", "room-bars")
    expect(laptop["room-tally-1-4"]).to_be_in_viewport(ratio=0.99)
    assert laptop["plot"].bounding_box()["width"] > 300

    remote = open_page(f"/#/room/{teacher.code}/{teacher.secret}", phone=True)
    assert own_points(remote) != shared
    status_is(phone, "open")
    remote.press("room-done")
    status_is(phone, "following")
    assert teacher.activity("screen")["workspace"]["data"]["X"] == shared

    second_tab = Lab(laptop.page.context.new_page(), laptop.url, first_visit=True).open()
    expect(second_tab.press("present", "room-reopen")["room-door"]).to_have_text(teacher.code)


def test_homework_in_two_offline_tabs_and_on_a_shared_computer(open_page, http):
    teacher = new_room(http, self_paced=True)
    for id in ("a", "b"):
        teacher.open(id, POLL)
    address = f"/#/room/{teacher.code}"
    first = open_page(address)
    context = first.page.context
    fill(first, studentId="007")
    first.press("room-save", "room-task-a")
    second = Lab(context.new_page(), first.url, first_visit=True).open(address)
    second.press("room-task-b")["room-choice-1"].wait_for()
    context.set_offline(True)
    for tab in (first, second):
        tab["room-choice-1"].click()
        status_is(tab, "unsent")
    for tab in (first, second):
        tab.page.close()
    context.set_offline(False)
    later = Lab(context.new_page(), first.url, first_visit=True).open(address)
    for id in ("a", "b"):
        expect(later[f"room-task-{id}"]).to_contain_text("Handed in")

    asked = []
    later.page.on("dialog", lambda dialog: (asked.append(dialog.message), dialog.dismiss()))
    fill(later.press("room-menu"), studentId="008")
    later.press("room-save").page.keyboard.press("Escape")
    assert "007" in asked[0]
    fill(later.press("room-notMe"), studentId="008")
    expect(later.press("room-save")["room-task-a"]).to_contain_text("To do")
    assert [(row[2], row[-1]) for row in teacher.grades()[1:]] == [("007", "2"), ("008", "0")]
    first.allow_console_errors("ERR_INTERNET_DISCONNECTED")

    desk = open_page(f"{address}/{teacher.secret}").press("room-manage")
    desk["room-task-due"].first.press_sequentially("0107")
    desk["room-task-due"].first.blur()
    expect(desk["room-problem"]).to_contain_text("both a date and a time")
