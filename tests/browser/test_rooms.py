"""A teacher and several phones go through a lecture and a homework."""

import csv
import re

import pytest
from playwright.sync_api import expect

from tests.browser.classroom import (
    count_is,
    downloaded,
    fill,
    fragment_of,
    own_points,
    shows_points,
    status_is,
    step_is,
    tally,
)
from tests.browser.classroom import open_page as open_page
from tests.browser.classroom import server as server

ROOMS = "**/api/v1/rooms/**"
MARKUP = "=1+1<img src=x onerror=alert(1)>"
HIDE = "hidden => { Object.defineProperty(document, 'hidden', {value: hidden, configurable: true});"
HIDE += "document.dispatchEvent(new Event('visibilitychange', {bubbles: true})) }"


@pytest.mark.main_job
def test_a_lecture(open_page, server):
    teacher = open_page()
    teacher.click((0.9, -0.9)).flush_requests()
    assert [request.url for request in teacher.requests if "room" in request.url] == []

    # Present shows the code, and neither the private link nor a name.
    teacher.press("present")
    expect(teacher["room-not-listening"]).to_contain_text("--host 0.0.0.0")
    invitation, secret = (
        fragment_of(teacher, "room-link"),
        teacher.call("rooms/room.js", "room => room.seat.value.secret"),
    )
    assert invitation == f"/#/room/{teacher['room-code'].inner_text()}"
    assert secret not in teacher.page.content() + teacher.page.url
    teacher.assert_well_made()

    # One student had work of their own, and types the code. The others scan it.
    reloader = open_page(phone=True).click((0.8, 0.8))
    own = own_points(reloader)
    reloader.press("open-menu")
    reloader.press("rooms")
    fill(reloader, typedCode=invitation[-6:].lower())
    reloader.press("room-join", "fold-menu")
    sleeper, unlucky = (open_page(invitation, phone=True) for _ in range(2))
    phones = [reloader, sleeper, unlucky]
    teacher.press("room-private")
    private = fragment_of(teacher, "room-private-link")
    teacher.press("room-begin")
    count_is(teacher, "3 students")

    # They follow the set-up, and can play with it.
    teacher.click((-0.9, 0.9))
    for phone in phones:
        shows_points(phone, own_points(teacher))
    assert len(reloader.click((0.1, -0.8)).workspace["data"]["y"]) == len(own_points(teacher)) + 1

    # A lesson: the reveal is held, and one phone loses the network as it votes.
    teacher.page.evaluate("location.hash = '/lessons/circle'")
    count_is(teacher, "0 of 3 answered")
    for phone in phones:
        step_is(phone, 0)
        expect(phone["lesson-next"]).to_have_count(0)
    reloader.press("choice-0")
    sleeper.press("choice-2")
    unlucky["choice-1"].wait_for()
    unlucky.settle().page.context.set_offline(True)
    unlucky["choice-1"].tap()
    status_is(unlucky, "unsent")
    count_is(teacher, "2 of 3 answered")
    unlucky.page.context.set_offline(False)
    status_is(unlucky, "stored")
    count_is(teacher, "3 of 3 answered")
    expect(reloader.reload()["choice-0"]).to_have_attribute("aria-pressed", "true")

    teacher.press("room-again")
    for phone in phones:
        status_is(phone, "open")
        phone.press("choice-2")
    count_is(teacher, "Vote 2: 3 of 3 answered")
    teacher.press("room-bars")
    expect(tally(teacher, 0)).to_have_text(["1", "1", "1"])
    expect(tally(teacher, 1)).to_have_text(["0", "0", "3"])

    # One phone sleeps through two steps.
    sleeper.page.evaluate(HIDE, True)
    sleeper.page.route(ROOMS, lambda route: route.abort())
    teacher.press("room-reveal")
    expect(reloader["verdict"]).to_have_attribute("data-outcome", "right")
    teacher.press("lesson-next")
    step_is(reloader, 2)
    step_is(sleeper, 0)
    sleeper.page.unroute(ROOMS)
    sleeper.page.evaluate(HIDE, False)
    step_is(sleeper, 2)

    # A poll about the screen, which the teacher reveals from another device.
    teacher.press("room-poll")
    fill(teacher, question=MARKUP, text_0="It rises", text_1="It falls", rightNumber=2)
    teacher.press("room-ask")
    for phone, choice in zip(phones, (1, 1, 0), strict=True):
        phone.press(f"room-choice-{choice}")
    count_is(teacher, "3 of 3 answered")
    expect(reloader.page.locator("#room-question")).to_have_text(MARKUP)
    assert reloader.workspace["data"]["generated"] is None
    reloader.assert_well_made()
    remote = open_page(private, phone=True)
    remote.press("room-reveal")
    assert secret not in remote.page.url
    remote.page.close()
    for lab in (teacher, unlucky):
        expect(tally(lab, 0)).to_have_text(["1", "2"])
        expect(lab["room-choice-1"]).to_contain_text("Right")
    teacher.press("room-done")
    step_is(sleeper, 2)

    # A challenge: a line, a quadratic, and weights set by hand.
    teacher.press("room-challenge")
    fill(teacher, question="Find the shape.", goalError="0.15", goalTerms=6)
    teacher.press("room-ask")
    for phone in phones:
        expect(phone["room-goal"]).to_contain_text("0.15")
    points = reloader.settle().workspace["data"]["X"]
    assert reloader.click((0.1, -0.8)).workspace["data"]["X"] == points
    sleeper.enter("degree", 2).reload()
    unlucky.settle()["formula"].get_by_role("spinbutton").first.press("ArrowUp")
    for phone in phones:
        phone.press("room-handIn")
        status_is(phone, "stored")
    assert "out" not in sleeper["room-standing"].inner_text()
    expect(teacher["room-plot"]).to_have_attribute("data-count", "3")
    teacher.press("room-reveal")
    expect(teacher["room-met"]).to_have_text("1 of 3 met the goal")
    expect(sleeper["room-standing"]).to_contain_text("It meets the goal")
    entries = teacher.call(
        "rooms/room.js", "room => room.fetchFromRoom('activities/challenge-1/results')"
    )["entries"]
    assert ["learner" in entry for entry in entries].count(False) == 1
    terms, e_in, _, e_out, _ = teacher.settle().chart("room-by-terms")
    assert sorted(zip(terms, e_in, e_out, strict=True)) == sorted(
        (entry["terms"], entry["e_in"]["zero_one"], entry["e_out"]["zero_one"]) for entry in entries
    )
    assert teacher.press("room-chart-inOut").chart("room-in-out")[0][1:-1] == sorted(e_in)
    teacher.assert_well_made()

    # Their own work was there all along.
    shows_points(reloader.press("room-menu", "room-leave"), own)
    assert secret not in server.log
    for phone in (sleeper, unlucky):
        phone.allow_console_errors("ERR_INTERNET_DISCONNECTED|ERR_FAILED")


def test_a_homework(open_page):
    # As from a server that has a teacher key, and lets other machines in.
    teacher, wanted = open_page(), {"detail": [{"type": "teacher_key", "msg": ""}]}
    machine = {"addresses": ["192.0.2.7"], "listening": True}
    teacher.page.route("**/v1/rooms", lambda route: route.fulfill(status=403, json=wanted), times=1)
    teacher.page.route("**/addresses", lambda route: route.fulfill(json=machine))
    fill(teacher.press("open-menu", "rooms", "room-newHomework"), key="the key")
    with teacher.page.expect_request("**/v1/rooms") as making:
        teacher.press("room-make")
    assert making.value.post_data_json["teacher_key"] == "the key"
    teacher["room-add-lesson"].select_option("circle")
    expect(teacher["room-task-lesson-circle"]).to_be_visible()
    teacher.page.keyboard.press("Escape")
    teacher.press("preset-circle", "room-challenge", "room-own-sample")
    fill(teacher, question="Find the shape.", goalError="0.15", goalTerms=6, due="2099-01-01T12:00")
    teacher.press("room-assign")
    teacher.press("room-poll", "room-with-screen")
    fill(teacher, question="Which grows with Q?", text_0="Variance", text_1="Bias", rightNumber=1)
    teacher.press("room-assign", "room-door")
    expect(teacher["room-link"]).to_have_value(re.compile(r"^http://192\.0\.2\.7:\d+/#/room/"))
    invitation = fragment_of(teacher, "room-link")
    teacher.press("room-begin")

    # One student takes another's id by mistake, and the teacher frees it.
    mistaken, owner = (open_page(invitation, phone=True) for _ in range(2))
    fill(mistaken, studentId="007", name=MARKUP)
    mistaken.press("room-save", "room-task-poll-1", "room-choice-1")
    status_is(mistaken, "stored")
    fill(owner, studentId="007", name="Student 2")
    expect(owner.press("room-save")["room-problem"]).to_contain_text("in use")
    teacher.press("room-manage")
    assert "onerror" not in teacher.page.content()
    teacher.press("room-names")
    expect(teacher["room-member-1"]).to_contain_text(MARKUP)
    teacher["room-member-1"].get_by_test_id("room-free").click()
    fill(mistaken, studentId="008")
    status_is(mistaken.press("room-save"), "stored")

    # The owner begins on a phone, and goes on from a laptop.
    owner.press("room-save", "room-task-lesson-circle", "choice-2")
    status_is(owner, "stored")
    step_is(owner.press("lesson-next"), 1)
    owner.press("room-tasks", "room-private").assert_well_made()
    laptop = open_page(fragment_of(owner, "room-private-link"))
    expect(laptop["room-task-lesson-circle"]).to_contain_text("Handed in")
    laptop.press("room-task-challenge-1").enter("degree", 2).press("room-handIn")
    expect(owner["room-task-challenge-1"]).to_contain_text("Handed in")
    sample = laptop.workspace["data"]["X"]
    assert mistaken.press("room-tasks", "room-task-challenge-1").workspace["data"]["X"] != sample

    # It closes when it is due. The teacher takes the grades, and opens an answer.
    due = teacher["room-task-challenge-1"].get_by_test_id("room-task-due")
    due.fill("2020-01-01T12:00")
    due.blur()
    status_is(mistaken, "closed")
    expect(mistaken["room-handIn"]).to_have_count(0)
    rows = list(csv.reader(downloaded(teacher, "room-grades").read_text("utf-8-sig").splitlines()))
    assert rows[1:] == [
        ["Student 2", "", "007", "007", "", "1", "1", "", "2"],
        [f"'{MARKUP}", "", "008", "008", "", "", "0", "0", "0"],
    ]
    saved = downloaded(teacher, "room-saveTasks")
    teacher.choose("room-answers-to", "challenge-1").assert_well_made()
    shows_points(teacher.press("room-inspect"), sample)
    assert teacher.workspace["transform"]["degree"] == 2
    assert teacher.answer["e_out"]["zero_one"] < 0.15

    # The room is deleted, and its activities serve next term.
    teacher.press("room-done", "room-manage", "room-remove")
    expect(owner["room-problem"]).to_contain_text("no room with this code")
    teacher.press("rooms", "room-newHomework")["room-file"].set_input_files(saved)
    expect(teacher["room-show"]).to_have_text(
        [re.compile("circle"), "Find the shape.", "Which grows with Q?"]
    )
    for lab in (teacher, mistaken, owner, laptop):
        lab.allow_console_errors("status of 40[349]")
