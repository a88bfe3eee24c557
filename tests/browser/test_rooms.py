"""A teacher and several phones go through a lecture and a homework."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.classroom import (
    agree,
    close_dialog,
    count_is,
    downloaded,
    fill,
    fragment_of,
    grades,
    join,
    own_points,
    press_in,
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

    # Saving the private link comes first. Neither it nor a name is ever on the screen.
    expect(teacher.press("present")["room-emptyPlan"]).to_be_disabled()
    private = "/#" + downloaded(teacher, "room-saveLink").read_text().partition("#")[2].strip()
    teacher.assert_well_made()
    teacher.press("room-emptyPlan")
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

    teacher["room-again"].dblclick()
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
    teacher.press("room-next")
    step_is(reloader, 2)
    step_is(sleeper, 0)
    sleeper.page.unroute(ROOMS)
    sleeper.page.evaluate(HIDE, False)
    step_is(sleeper, 2)

    # What the teacher changes inside the step reaches the class.
    before = teacher.workspace["data"]["X"]
    moved = teacher.press("new-sample").workspace["data"]
    assert moved["X"] != before
    assert shows_points(sleeper, moved["X"]).answer["e_out"] == teacher.answer["e_out"]

    # A poll about the screen, which the teacher shows and reveals from another device.
    teacher.press("room-add")
    fill(teacher, question=MARKUP, text_0="It rises", text_1="It falls", rightNumber=2)
    teacher.press("room-ask")
    for phone, choice in zip(phones, (1, 1, 0), strict=True):
        phone.press(f"room-choice-{choice}")
    count_is(teacher, "3 of 3 answered")
    expect(reloader.page.locator("#room-question")).to_have_text(MARKUP)
    assert reloader.workspace["data"]["generated"] is None
    reloader.assert_well_made()
    remote = open_page(private, phone=True)
    remote.press("room-bars").assert_well_made()
    expect(tally(teacher, 0)).to_have_text(["1", "2"])
    expect(tally(unlucky, 0)).to_have_count(0)
    remote.press("room-reveal")
    assert secret not in remote.page.url
    remote.page.close()
    for lab in (teacher, unlucky):
        expect(tally(lab, 0)).to_have_text(["1", "2"])
        expect(lab["room-choice-1"]).to_contain_text("Right")
    teacher.press("room-next")
    step_is(sleeper, 2)
    step_is(teacher, 2)

    # A challenge: a line, a quadratic, and weights set by hand.
    teacher.press("room-add", "room-kind-challenge")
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
    expect(sleeper["room-mark"]).to_contain_text("1 of 1 · It meets the goal")
    entries = teacher.call(
        "rooms/room.js",
        "room => room.fetchFromRoom(`activities/${room.snapshot.value.current}/results`)",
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
    teacher.press("room-saveLink", "room-emptyPlan", "room-addToPlan", "room-kind-lesson")
    teacher.choose("room-lesson", "circle").press("room-assign")
    expect(teacher["room-task-lesson-circle"]).to_be_visible()
    close_dialog(teacher).press(
        "preset-circle", "room-add", "room-kind-challenge", "room-ownSample"
    )
    fill(teacher, question="Find the shape.", goalError="15", goalTerms=6)
    expect(teacher.press("room-assign")["room-problem"]).to_contain_text("write 0.15")
    fill(teacher, goalError="0.15", points=2)
    teacher.press("room-assign", "room-add", "room-withScreen")
    fill(teacher, question="Which grows with Q?", text_0="Variance", text_1="Bias", rightNumber=1)
    teacher.assert_well_made()
    teacher.press("room-assign", "room-door")
    expect(teacher["room-link"]).to_have_value(re.compile(r"^http://192\.0\.2\.7:\d+/#/room/"))
    invitation = fragment_of(teacher, "room-link")
    teacher.press("room-begin")
    ids = teacher.call("rooms/outbox.js", "outbox => outbox.plan.value.map(({id}) => id)")
    _, challenge, poll = (f"task-{id}" for id in ids)

    # One student takes another's id by mistake, and the teacher corrects it.
    mistaken, owner = (open_page(invitation, phone=True) for _ in range(2))
    join(mistaken, "007", name=MARKUP).press(f"room-{poll}", "room-choice-1")
    status_is(mistaken, "stored")
    fill(owner, studentId="007", name="Student 2")
    expect(owner.press("room-save")["room-problem"]).to_contain_text("in use")
    teacher.press("room-manage", "room-tab-students")
    assert "onerror" not in teacher.page.content()
    teacher.press("room-names")
    expect(teacher["room-member-1"]).to_contain_text(MARKUP)
    fill(press_in(teacher, "member-1", "student"), studentId="008")
    agree(teacher.press("room-correct"), "1 mark").assert_well_made()
    expect(mistaken.press("room-tasks")["room-notMe"].locator("..")).to_contain_text("008")

    # The owner begins on a phone, and goes on from a laptop.
    join(owner, "007").press("room-task-lesson-circle", "choice-2")
    status_is(owner, "stored")
    step_is(owner.press("lesson-next"), 1)
    owner.press("room-tasks", "room-menu", "room-private").assert_well_made()
    laptop = open_page(fragment_of(owner, "room-private-link"))
    expect(laptop["room-task-lesson-circle"]).to_contain_text("Handed in")
    laptop.press(f"room-{challenge}").enter("degree", 2).press("room-handIn")
    expect(close_dialog(owner)[f"room-{challenge}"]).to_contain_text("Handed in")
    sample = laptop.workspace["data"]["X"]
    assert mistaken.press(f"room-{challenge}").workspace["data"]["X"] != sample

    # It closes when it is due. The teacher takes the grades, and opens an answer.
    teacher.press("room-tab-plan").enter("room-allDue", "2020-01-01T12:00").press("room-no")
    expect(teacher["room-allDue"]).to_have_value("")
    agree(teacher.enter("room-allDue", "2020-01-01T12:00"), "has passed")
    status_is(mistaken, "closed")
    expect(mistaken["room-handIn"]).to_have_count(0)
    saved = downloaded(teacher, "room-saveTasks")
    assert grades(teacher.press("room-tab-students"))[1:] == [
        ["Student 2", "", "007", "007", "", "1", "2", "0", "3"],
        [f"'{MARKUP}", "", "008", "008", "", "0", "0", "0", "0"],
    ]
    press_in(teacher.press("room-names"), "member-2", "student")
    shows_points(press_in(teacher, f"mark-{ids[1]}", "inspect"), sample)
    assert teacher.workspace["transform"]["degree"] == 2
    assert teacher.answer["e_out"]["zero_one"] < 0.15

    # The room is deleted, and its activities serve next term.
    teacher.press("room-done", "room-manage", "room-tab-room", "room-remove")
    agree(agree(teacher, "cannot be undone"), "marks")
    expect(owner["room-problem"]).to_contain_text("no room with this code")
    teacher.press("rooms", "room-newHomework", "room-saveLink", "room-emptyPlan")
    teacher["room-loadTasks-file"].set_input_files(saved)
    expect(teacher["room-show"]).to_have_text(
        [re.compile("circle"), "Find the shape.", "Which grows with Q?"]
    )
    for lab in (teacher, mistaken, owner, laptop):
        lab.allow_console_errors("status of (40[349]|422)")
