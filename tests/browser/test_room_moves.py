"""A lecture's moves reach the class in order, and a reveal only when it is meant."""

import pytest
from playwright.sync_api import expect

from tests.browser.classroom import (
    all_sent,
    click_on,
    close_dialog,
    count_is,
    link_of,
)
from tests.browser.classroom import http as http
from tests.browser.classroom import open_page as open_page
from tests.browser.classroom import server as server
from tests.rooms.people import POLL, TYPED, new_room, ok


def test_a_reveal_shows_only_once_the_server_has_it(open_page, http):
    teacher = new_room(http)
    teacher.open("n", TYPED)
    ok(teacher.student().answer("n", value=1))
    laptop = open_page(link_of(teacher))
    count_is(laptop, "1 of 1 answered")
    laptop.page.route("**/activities/n?*", lambda route: route.abort())
    with laptop.page.expect_event("requestfailed"):
        laptop["room-reveal"].click()
    expect(laptop["room-problem"]).to_be_visible()
    expect(laptop["room-right-value"]).to_have_count(0)
    laptop.page.unroute_all()
    expect(laptop["room-right-value"]).to_be_visible()
    assert teacher.activity("n")["state"] == "revealed"
    laptop.allow_console_errors("ERR_FAILED")


def test_a_clicker_asks_before_it_reveals_what_nobody_has_answered(open_page, http):
    teacher = new_room(http)
    ok(teacher.put("p", POLL))
    teacher.student()
    laptop = open_page(link_of(teacher))
    for button in ("room-start", "room-reveal"):
        laptop[button].wait_for()
        click_on(laptop.settle())
    expect(laptop["room-warning"]).to_contain_text("Nobody has answered")
    close_dialog(laptop).allow_console_errors("status of 409")
    assert (teacher.activity("p")["state"], teacher.marks("p")) == ("open", [None])


@pytest.mark.parametrize("state", ["draft", "open"])
def test_the_shared_screen_does_not_overtake_a_question_on_its_way(open_page, http, state):
    teacher = new_room(http)
    ok(teacher.put("p", POLL, state=state))
    teacher.open("first", {"kind": "setup", "workspace": (laptop := open_page()).workspace})
    ok(teacher.send("PUT", body={"order": ["first", "p"]}))
    next_button, held = laptop.open(link_of(teacher))["room-next"], []
    laptop.page.route("**/activities/p?*", lambda route: held.append(route), times=1)
    next_button.click()
    laptop.click((0.9, -0.9))
    # Timers fire in order, so by this one the edit has rested.
    laptop.page.evaluate("new Promise(done => setTimeout(done, 500))")
    held[0].continue_()
    all_sent(laptop)
    assert teacher.snapshot()["current"] == "p"


def test_a_clickers_double_press_reveals_nothing(open_page, http):
    teacher = new_room(http)
    teacher.open("first", POLL, state="revealed")
    teacher.open("p", POLL)
    ok(teacher.student().answer("p", choice=1))
    ok(teacher.put("first"))
    laptop = open_page(link_of(teacher))
    laptop["room-next"].wait_for()
    click_on(laptop.settle())["room-reveal"].wait_for()
    click_on(laptop, 3, pause=0.3)
    assert teacher.activity("p")["state"] == "open"
    click_on(laptop)
    assert teacher.activity("p")["state"] == "revealed"
