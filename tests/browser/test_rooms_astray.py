"""Teachers and students who leave the usual path through a room."""

import json
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.classroom import (
    close_dialog,
    count_is,
    fill,
    join,
    link_of,
    own_points,
    present,
    press_in,
    seat_of,
    shows_points,
    status_is,
    step_is,
)
from tests.browser.classroom import http as http
from tests.browser.classroom import open_page as open_page
from tests.browser.classroom import server as server
from tests.browser.lab import Lab
from tests.rooms.people import CIRCLE, LINE, POLL, Person, new_room, ok

FIXTURES = Path(__file__).parent / "fixtures"


def second_tab(lab, path="/"):
    return Lab(lab.page.context.new_page(), lab.url, first_visit=True).open(path)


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
    laptop = present(open_page().click((0.9, -0.9)))
    teacher, shared = seat_of(laptop, http), own_points(laptop)
    phone = shows_points(open_page(f"/#/room/{teacher.code}", phone=True), shared)
    edited = phone.click((0.1, -0.8)).workspace["data"]["X"]
    earlier = phone.reload().call("state/earlier-work.js", "earlier => earlier.earlierWork.value")
    assert earlier[0]["workspace"]["data"]["X"] == edited

    # However much there is to read, all of it is on the projector.
    choices = [f"E_in falls and E_out rises, since the model fits the noise {n}" for n in range(8)]
    long = POLL | {"question": "What happens to the errors? " * 18, "choices": choices, "round": 3}
    teacher.open("poll", long, workspace=laptop.workspace)
    laptop.press("open-menu", "projector", "room-bars")
    expect(laptop["room-tally-2-7"]).to_be_in_viewport(ratio=0.99)
    assert laptop["plot"].bounding_box()["width"] > 300

    # A second browser shows what the class has, and its first click adds to that.
    remote = open_page(link_of(teacher), phone=True)
    assert own_points(remote) != shared
    status_is(phone, "open")
    shows_points(remote.press("room-done"), shared)
    status_is(phone, "following")
    assert teacher.activity("screen")["workspace"]["data"]["X"] == shared
    more = remote.click((-0.9, 0.9)).workspace["data"]["X"]
    assert more[:-1] == shared
    shows_points(phone, more)
    shows_points(shows_points(laptop, more).press("room-ownScreen"), shared)
    shows_points(phone, shared)

    # Two tabs have the form open at once, and both polls are kept.
    other = second_tab(laptop).press("present", "room-reopen")
    expect(other["room-door"]).to_have_text(teacher.code)
    for tab, question in ((laptop, "First?"), (other, "Second?")):
        fill(tab.press("room-add"), question=question, text_0="Yes", text_1="No")
    for tab in (laptop, other):
        tab.press("room-ask")["room-ask"].wait_for(state="detached")
    assert {"First?", "Second?"} < {
        each.get("question") for each in teacher.snapshot()["activities"]
    }


def test_an_imported_table_reaches_the_phones_only_when_it_is_sent(open_page, http):
    laptop = present(open_page())
    teacher = seat_of(laptop, http)
    phone = shows_points(open_page(f"/#/room/{teacher.code}", phone=True), own_points(laptop))
    table = b"salary,age,y\n101,20,a\n102,30,a\n103,40,b\n104,55,b\n"
    file = {"name": "staff.csv", "mimeType": "text/csv", "buffer": table}
    laptop.press("open-data", "import")["import-file"].set_input_files([file])
    laptop.settle().press("import-apply")
    shows_points(phone, [])
    laptop.click((102.5, 35))
    expect(laptop.reload()["room-sendPoints"]).to_be_visible()
    assert "salary" not in json.dumps(teacher.snapshot())
    assert teacher.activity("screen")["workspace"]["data"]["X"] == []
    assert len(own_points(laptop)) == 5
    shows_points(phone, own_points(laptop.press("room-sendPoints")))


def test_a_server_that_has_lost_the_room_costs_no_key_and_no_answer(open_page, http):
    laptop = open_page().press("open-menu", "rooms")
    laptop["room-newHomework"].dblclick()
    laptop["room-saveLink"].wait_for()
    teacher = seat_of(close_dialog(laptop), http)
    teacher.open("a", POLL)
    phone = join(open_page(f"/#/room/{teacher.code}", phone=True), "007").press("room-task-a")
    expect(laptop["room-unsaved"]).to_be_visible()

    unknown = {"detail": [{"type": "room_unknown", "msg": ""}]}
    phone.page.route("**/answer?*", lambda route: route.fulfill(status=404, json=unknown))
    status_is(phone.press("room-choice-1"), "unsent")
    laptop.page.route("**/v1/rooms/**", lambda route: route.fulfill(status=404, json=unknown))
    expect(laptop["room-problem"]).to_contain_text("no room with this code")
    kept = json.loads(laptop.reload().page.evaluate("localStorage['linear-lab.rooms']"))
    assert [(seat["secret"], seat["role"]) for seat in kept] == [(teacher.secret, "teacher")]
    for lab in (laptop, phone):
        lab.page.unroute_all()
    status_is(phone, "stored")
    count_is(laptop, "1 student")
    for lab in (laptop, phone):
        lab.allow_console_errors("status of 404")


def test_homework_in_two_offline_tabs_and_on_a_shared_computer(open_page, http):
    teacher = new_room(http, self_paced=True)
    for id in ("a", "b"):
        teacher.open(id, POLL)
    address = f"/#/room/{teacher.code}"
    first = open_page(address)
    context = first.page.context
    join(first, "007").press("room-task-a")
    second = second_tab(first, address)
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

    # The next student gets neither the last one's solution, nor their place in a lesson.
    teacher.open("c", CIRCLE)
    teacher.open("lesson-circle", {"kind": "lesson", "lesson": "circle"})
    later.press("room-task-c").enter("degree", 2).press("room-tasks")
    step_is(later.press("room-task-lesson-circle", "choice-2", "lesson-next"), 1)
    expect(later.press("room-tasks", "room-menu")["room-studentId"]).to_be_disabled()
    join(close_dialog(later).press("room-notMe"), "008")
    expect(later["room-task-a"]).to_contain_text("To do")
    assert later.press("room-task-c").workspace["transform"]["degree"] == 1
    step_is(later.press("room-tasks", "room-task-lesson-circle"), 0)
    expect(later["lesson-next"]).to_have_count(0)
    assert [(row[2], row[-1]) for row in teacher.grades()[1:]] == [("007", "3"), ("008", "0")]
    rows = later.press("open-menu", "rooms")["room-reopen"].locator("..")
    expect(rows).to_contain_text(["008", "007"])
    first.allow_console_errors("ERR_INTERNET_DISCONNECTED")

    desk = open_page(link_of(teacher)).press("room-manage")
    desk["room-allDue"].press_sequentially("0107")
    desk["room-allDue"].press("Enter")
    assert desk["room-allDue"].evaluate("box => box.validationMessage")
    assert teacher.activity("a")["due"] is None


def test_what_a_browser_kept_with_release_8d551a9_opens_whole(open_lab, server, http):
    """The fixtures were recorded from that release's page. Only the room's code is replaced."""
    recorded = (FIXTURES / "rooms-8d551a9-storage.json").read_text("utf-8")
    (seat,), (own,) = (keys["linear-lab.rooms"] for keys in json.loads(recorded).values())
    teacher = Person(http, secret=seat["secret"])
    teacher.code = ok(teacher.send("POST", body={"title": seat["title"], "self_paced": True}))[
        "code"
    ]
    ok(Person(http, teacher.code, own["secret"]).send("PUT", "me", {"student_id": "007"}))

    def reopen(role):
        keys = json.loads(recorded.replace(seat["code"], teacher.code))[role]
        entries = [{"name": key, "value": json.dumps(value)} for key, value in keys.items()]
        storage = {"origins": [{"origin": server.url, "localStorage": entries}]}
        lab = open_lab(url=server.url, first_visit=True, storage_state=storage)
        return lab.press("open-menu", "rooms", "room-reopen")

    laptop = reopen("teacher").press("room-manage")
    saved = FIXTURES / "rooms-8d551a9-activities.json"
    laptop["room-loadTasks-file"].set_input_files(saved)
    titles = ["A line and a circle", "Find the shape.", "Which costs $5, and which $6?"]
    expect(laptop["room-show"]).to_have_text(titles)
    for activity in json.loads(saved.read_text("utf-8"))["activities"]:
        stored = ok(teacher.send("GET", f"activities/{activity.pop('id')}"))
        assert stored | activity == stored
    expect(laptop.press("room-openAll")["room-state"].last).to_have_value("open")

    # The two answers that were waiting for the network are sent.
    phone = reopen("student").press("room-notNow")
    for id in ("challenge-1", "poll-1"):
        expect(phone[f"room-task-{id}"]).to_contain_text("Handed in")
    assert teacher.results("poll-1")["counts"] == [1, 0]
    assert [entry["terms"] for entry in teacher.results("challenge-1")["entries"]] == [6]

    # Loading them again replaces nothing, and the room still has its lesson once.
    laptop["room-loadTasks-file"].set_input_files(saved)
    expect(laptop["room-show"]).to_have_text(titles + titles[1:])


def test_a_lecture_that_is_prepared_rehearsed_and_given_another_day(open_page, http):
    laptop = present(open_page())
    teacher = seat_of(laptop, http)

    # Pocket on the screen takes its rows at random, which no student's code could repeat.
    laptop.press("room-add", "room-kind-number", "room-pick", "e-out", "room-later", "room-manage")
    laptop.press("room-duplicate")["room-show"].nth(1).wait_for()
    first, second = (each for each in teacher.snapshot()["activities"] if each["id"] != "screen")
    for each in (first, second):
        assert (each["ask"], each["own_sample"]) == ("e_out.zero_one", False)
        assert each["learner"]["order"] == "cycle"

    # A set-up keeps its test points for the projector, through an edit too, and not for the phones.
    laptop.press("room-addToPlan", "room-kind-setup", "room-later")["room-show"].nth(2).wait_for()
    e_out, points = laptop["e-out"].inner_text(), own_points(laptop)
    phone = open_page(f"/#/room/{teacher.code}", phone=True)
    shows_points(phone, own_points(close_dialog(laptop).press("preset-xor")))
    laptop.press("room-manage")["room-show"].last.click()
    expect(shows_points(laptop, points)["e-out"]).to_have_text(e_out)
    shows_points(phone, laptop.click((0.9, -0.9)).workspace["data"]["X"])
    assert laptop.press("room-manage").answer["e_out"]
    expect(phone["e-out"]).to_have_text("—")

    # Present offers the prepared room. A lesson that was rehearsed waits at its question again.
    teacher.open("lesson-circle", {"kind": "lesson", "lesson": "circle"}, state="revealed", step=1)
    laptop.press("room-tab-room", "room-leave", "present", "room-reopen", "room-manage")
    step_is(phone, 1)
    laptop["room-state"].last.select_option("open")
    step_is(phone, 0)
    press_in(laptop, "task-lesson-circle", "countAgain")["room-countAgain"].first.wait_for(
        state="detached"
    )
    status_is(phone.press("choice-0"), "stored")
    assert teacher.marks("lesson-circle") == [1]


def test_the_class_picture_holds_every_curve_and_a_wrong_one_opens(open_page, http):
    teacher = new_room(http)
    sine = {"dataset": {"name": "sine", "n": 2}, "own_sample": True, "goal": {"e_out": 1e-9}}
    teacher.open("sine", CIRCLE | sine)
    student = teacher.student()
    ok(student.answer("sine", learner={"model": "linear-regression"}))
    laptop = open_page(link_of(teacher))
    expect(laptop["room-plot"]).to_have_attribute("data-count", "1")
    # The axes span the whole curve, though any two points span less.
    for axis, ends in (("across", ["−1", "1"]), ("up", ["−2", "2"])):
        ticks = laptop["room-plot"].locator(f".axis.{axis} > div > .tick").all_inner_texts()
        assert [ticks[0], ticks[-1]] == ends
    laptop.press("room-reveal")["room-in-out"].locator("canvas").wait_for()
    # The line goes through both points, so its E_in is only rounding.
    assert laptop["room-in-out"].evaluate("box => box.uPlot.scales.x.max") >= 0.01
    laptop["room-tab.debrief"].press("Enter")
    laptop.press("room-plotWrong")
    assert shows_points(laptop, student.activity("sine")["X"]).answer["e_out"]["squared"] > 0

    # Nobody makes a mistake, and the axis of errors stays short.
    table = {"X": [[-1, 0], [1, 0]], "y": [-1, 1]}
    teacher.open("easy", {"kind": "challenge", "question": "Fit.", **table, "test": table})
    ok(student.answer("easy", LINE))
    ok(teacher.put("easy", state="revealed"))
    laptop.press("room-done")["room-in-out"].locator("canvas").wait_for()
    assert laptop["room-in-out"].evaluate("box => box.uPlot.scales.y.max") <= 1


def test_a_teacher_whose_link_was_replaced_does_not_become_a_student(open_page, http):
    laptop = present(open_page())
    teacher = seat_of(laptop, http)
    keys = laptop.page.evaluate("localStorage['linear-lab.rooms']")
    # After `linear-lab rooms link`, the server takes the old secret for a stranger's.
    as_stranger = Person(http, teacher.code).snapshot()
    laptop.page.route(f"**/rooms/{teacher.code}", lambda route: route.fulfill(json=as_stranger))
    expect(laptop["room-problem"]).to_contain_text("a new one may have replaced it")
    assert laptop.page.evaluate("localStorage['linear-lab.rooms']") == keys
