"""The teacher has the last word on who is in a room, and on each mark."""

from playwright.sync_api import expect

from tests.browser.classroom import (
    agree,
    close_dialog,
    fill,
    fragment_of,
    grades,
    join,
    link_of,
    press_in,
    status_is,
    step_is,
)
from tests.browser.classroom import http as http
from tests.browser.classroom import open_page as open_page
from tests.browser.classroom import server as server
from tests.rooms.people import POLL, TYPED, hours_from_now, new_room, ok

CANVAS_EXPORT = (
    "Student,ID,SIS User ID,SIS Login ID,Section\n"
    "    Points Possible,,,,\n"
    '"One, Student",11,007,one,A\n"Two, Student",12,008,two,A\n"Three, Student",13,009,three,A\n'
)


def test_a_roster_a_lost_phone_and_a_closed_room(open_page, http):
    teacher = new_room(http)
    teacher.open("a", POLL, title="Warm-up")
    laptop = open_page(link_of(teacher)).press("room-manage", "room-tab-students")
    fill(laptop, paste="b01,Student A\nb02,Student B")
    expect(laptop.press("room-readRoster")["room-roster-read"]).to_contain_text("b01 Student A")
    file = {"name": "export.csv", "mimeType": "text/csv", "buffer": CANVAS_EXPORT.encode()}
    laptop.press("room-no")["room-loadRoster-file"].set_input_files([file])
    expect(laptop["room-roster-read"]).to_contain_text("007")
    laptop.press("room-useRoster")

    phone = open_page(f"/#/room/{teacher.code}", phone=True)
    fill(phone, studentId="7")
    expect(phone.press("room-save")["room-problem"]).to_contain_text("not on the room's roster")
    status_is(join(phone, "007").press("room-choice-1"), "stored")
    expect(laptop["room-attendance"]).to_have_text("1 student · 2 not joined")
    expect(laptop.press("room-names")["room-member-2"]).to_contain_text("Has not joined")
    laptop.assert_well_made()
    canvas, moodle = (grades(laptop, f"room-{name}") for name in ("canvas", "moodle"))
    assert "Points Possible" in canvas[1][0]
    assert "ID number" in moodle[0]
    assert canvas[0][-1] == moodle[0][-1] == "Lecture 12: Warm-up"

    # With the room closed, only a new link lets another device in. It ends the old one.
    laptop["room-lock"].click()
    expect(laptop["room-lock"]).to_be_checked()
    agree(press_in(laptop, "member-4", "student").press("room-newLink"), "stop working")
    renewed = open_page(fragment_of(laptop, "room-private-link"), phone=True)
    expect(renewed["room-choice-1"]).to_have_attribute("aria-pressed", "true")
    expect(phone["room-shut-out"]).to_be_visible()
    agree(laptop.press("room-removeMember"), "1 mark")
    expect(renewed["room-problem"]).to_contain_text("opens nothing")
    for lab in (laptop, phone):
        lab.allow_console_errors("status of 409")


def test_marks_change_only_when_the_teacher_says_so(open_page, http):
    teacher = new_room(http, self_paced=True)
    teacher.open("a", POLL, due=hours_from_now(48))
    for id in ("1", "2"):
        ok(teacher.student(student_id=id).answer("a", choice=0))
    phone = join(open_page(f"/#/room/{teacher.code}", phone=True), "3").press("room-task-a")
    laptop = open_page(link_of(teacher)).press("room-manage")

    # A question is mended: first the teacher thinks better of it.
    fill(press_in(laptop, "task-a", "edit"), rightNumber=1)
    expect(laptop.press("room-keepEdit")["room-warning"]).to_contain_text("2 marks")
    laptop.press("room-no")
    assert teacher.marks("a") == [0, 0, None]
    agree(laptop.press("room-keepEdit"), "2 marks")["room-task-a"].wait_for()
    assert teacher.marks("a") == [1, 1, None]
    expect(laptop.press("room-remove-task")["room-warning"]).to_contain_text("2 marks")
    laptop.press("room-no")

    # A reveal by mistake. The answer that follows it counts once the teacher says so.
    agree(laptop.choose("room-state", "revealed"), "not due yet")
    expect(phone["room-mark"]).to_have_text("Mark: 0 of 1 · No answer")
    laptop.choose("room-state", "open")
    expect(phone["room-late"]).to_be_visible()
    status_is(phone.press("room-choice-0"), "stored")
    expect(laptop.press("room-tab-students")["room-late-a"]).to_contain_text("1 student")
    agree(laptop.press("room-countLate"), "1 mark")["room-discountLate"].wait_for()
    assert teacher.marks("a") == [1, 1, 1]

    # One student's mark is set, excused, and given more time.
    ok(teacher.put("a", state="closed"))
    press_in(laptop.press("room-names"), "member-3", "student").enter("room-setMark", "1/2")
    expect(phone["room-mark"]).to_have_text("Mark: 0.5 of 1 · Set by the teacher")
    expect(laptop.enter("room-setMark", "5")["room-warning"]).to_contain_text("more than")
    expect(laptop.press("room-no")["room-setMark"]).to_have_value("0.5")
    laptop.enter("room-setMark", "")["room-excuse"].click()
    expect(phone["room-mark"]).to_have_text("Excused")
    status_is(phone, "stored")
    expect(phone.page.locator("button.room-choice")).to_have_count(0)
    laptop.enter("room-moreTime", hours_from_now(96)[:16])
    expect(phone.page.locator("button.room-choice")).to_have_count(3)
    close_dialog(laptop).allow_console_errors("status of 409")


def test_a_due_time_and_a_student_survive_stray_presses(open_page, http):
    teacher = new_room(http, self_paced=True)
    for id, question in {"a": POLL, "n": TYPED}.items():
        teacher.open(id, question, due=hours_from_now(-1), state="revealed")
    phone = join(open_page(f"/#/room/{teacher.code}", phone=True), "b1")
    phone.press("room-notMe", "room-goBack")
    expect(phone["room-summary"].last).to_have_text("Total: 0 of 2")

    laptop = open_page(link_of(teacher)).press("room-manage")
    laptop["room-task-a"].get_by_test_id("room-state").select_option("open")
    expect(laptop["room-problem"]).to_contain_text("stays closed")
    assert teacher.activity("a")["due"]

    press_in(laptop.press("room-tab-students", "room-names"), "member-1", "student")
    box = laptop["room-all-marks"].get_by_test_id("room-moreTime")
    box.fill(hours_from_now(96)[:16])
    box.press("Enter")
    agree(laptop, "could see the answer")
    expect(phone["room-task-n"]).to_contain_text("To do")
    phone.press("room-task-n")["room-value"].fill("0.3")
    expect(phone.settle().reload()["room-value"]).to_have_value("0.3")
    assert all(teacher.marks(id, "due")[0] for id in "an")
    laptop.allow_console_errors("status of 409")  # Each activity's write is held back once.


def test_more_time_in_a_lecture_can_be_used_after_the_class_moves_on(open_page, http):
    teacher = new_room(http)
    teacher.open("n", TYPED, state="revealed")
    teacher.open("l", {"kind": "lesson", "lesson": "circle"}, state="revealed", step=1)
    teacher.open("p", POLL)
    phone = open_page(link_of(teacher.student()), phone=True)
    for id in "nl":
        ok(teacher.rule(id, 1, due=hours_from_now(1)))
    expect(phone.press("room-menu")["room-task-l"]).to_contain_text("To do")
    status_is(phone.press("room-task-n").enter("room-value", "0.3"), "stored")
    status_is(phone.press("room-back", "room-choice-1"), "stored")
    status_is(phone.press("room-menu", "room-task-l", "choice-0"), "stored")
    assert [teacher.marks(id) for id in "nlp"] == [[1]] * 3

    # A new question still reaches them.
    teacher.open("next", POLL, question="And now?")
    expect(phone.page.locator("#room-question")).to_have_text("And now?")
    status_is(phone, "open")

    # So does a second vote.
    status_is(phone.press("room-menu", "room-task-p"), "stored")
    ok(teacher.put("next", round=2))
    expect(phone.page.locator("#room-question")).to_have_text("And now?")


def test_more_time_can_be_used_while_the_class_is_still_in_the_lesson(open_page, http):
    teacher = new_room(http)
    teacher.open("l", {"kind": "lesson", "lesson": "circle"}, state="revealed", step=2)
    phone = open_page(link_of(teacher.student()), phone=True)
    step_is(phone, 2)
    ok(teacher.rule("l", 1, due=hours_from_now(1)))
    step_is(phone, 0)
    status_is(phone.press("choice-0"), "stored")
    step_is(phone, 2)
    assert teacher.marks("l") == [1]


def test_a_roster_leaves_those_who_answered_without_an_id_a_way_on(open_page, http):
    teacher = new_room(http)
    teacher.open("p", POLL)
    students = [teacher.student() for _ in range(2)]
    for student in students:
        ok(student.answer("p", choice=1))
    ok(teacher.put("p", state="revealed"))
    ok(teacher.send("PUT", body={"roster": [{"student_id": id} for id in "ab"]}))
    restarter, asker = (open_page(link_of(each), phone=True) for each in students)
    status_is(join(restarter.press("room-startOver"), "a"), "revealed")
    expect(asker["room-no-id"]).to_contain_text("Student 2")

    laptop = open_page(link_of(teacher)).press("room-manage", "room-tab-students", "room-names")
    expect(laptop["room-leftOut"]).to_contain_text("leave out 2 students")
    assert len(grades(laptop)) - len(grades(laptop, "room-moodle")) == 2
    fill(laptop, find="Student 2")
    fill(press_in(laptop, "member-2", "student"), studentId="b")
    agree(laptop.press("room-correct"), "1 mark").allow_console_errors("status of 409")
    expect(asker["room-status"]).to_have_text("Mark: 1 of 1 · Right")
