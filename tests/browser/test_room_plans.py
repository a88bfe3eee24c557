"""The ready-made lecture and homework, from loading to grades. numpy works out the answers."""

import numpy as np
from playwright.sync_api import expect

from tests.browser.classroom import (
    agree,
    click_on,
    close_dialog,
    count_is,
    downloaded,
    fill,
    fragment_of,
    grades,
    join,
    link_of,
    present,
    press_in,
    seat_of,
    status_is,
    step_is,
    tally,
)
from tests.browser.classroom import http as http
from tests.browser.classroom import open_page as open_page
from tests.browser.classroom import server as server
from tests.browser.lab import with_bias
from tests.rooms.people import COMPUTED, GRADIENT, POLL, gradient, hours_from_now, new_room, ok


def rows_of(lab, name):
    """The activities' ids in a list on the screen."""
    rows = lab.page.locator(f"[data-testid^=room-{name}-]")
    return [row.get_attribute("data-testid").removeprefix(f"room-{name}-") for row in rows.all()]


def work(phone, part, values):
    for index, value in enumerate(np.atleast_1d(values)):
        phone[f"answer-{part}-{index}"].fill(f"{value:.4f}")
    return phone.press("exercise-check")


def test_a_shipped_plan_is_edited_taught_and_debriefed(open_page, http):
    laptop = present(open_page(), "shipped-lecture-11").press("room-manage")
    teacher = seat_of(laptop, http)
    assert teacher.snapshot()["title"].startswith("Lecture 11")

    # The teacher shortens it, moves the poll up, rewords it, and looks at it as a student.
    for id in ("lesson-sgd", "lesson-one-versus-all", "lesson-tournament", "exercise-ovo-vote"):
        agree(press_in(laptop, f"task-{id}", "remove-task"), "Delete")
    press_in(laptop, "task-right-point", "up")
    fill(press_in(laptop, "task-right-point", "edit"), question="Who moves $w_t$ <b>?", points=3)
    laptop.press("room-keepEdit")["room-task-right-point"].wait_for()
    order = ["lesson-error-bounds", "right-point", "exercise-sgd-step", "tune-sgd", "count-duels"]
    assert rows_of(laptop, "task") == order
    phones = [open_page(f"/#/room/{teacher.code}", phone=True) for _ in range(3)]
    press_in(laptop, "task-right-point", "preview").press("room-choice-0", "room-asRevealed")
    expect(laptop["room-why"]).to_contain_text("Both add a multiple")
    expect(phones[0]["room-choice-0"]).to_have_count(0)
    close_dialog(laptop.press("room-done")).press("room-start")

    for phone, choice in zip(phones, (0, 1, 2), strict=True):
        phone.press(f"choice-{choice}")
    count_is(laptop, "3 of 3 answered")
    last_step = teacher.activity(order[0])["last_step"]
    click_on(laptop, last_step)
    step_is(phones[0], last_step)

    # After a lesson's last step comes the plan's next row, and not the course's next lesson.
    click_on(laptop)
    for phone, choice in zip(phones, (1, 1, 2), strict=True):
        phone.press(f"room-choice-{choice}")
    question = phones[0].page.locator("#room-question")
    expect(question.locator(".katex")).to_have_count(1)
    expect(question).to_contain_text("<b>?")
    count_is(laptop, "3 of 3 answered")
    laptop.press("room-again")
    for phone, choice in zip(phones, (1, 2, 2), strict=True):
        status_is(phone, "open")
        phone.press(f"room-choice-{choice}")
    count_is(laptop, "Vote 2: 3 of 3 answered")
    expect(phones[0]["room-why"]).to_have_count(0)
    click_on(laptop)
    expect(phones[0]["room-why"]).to_contain_text("Both add a multiple")
    expect(phones[1]["room-status"]).to_have_text("Mark: 3 of 3 · Right")

    # Each has numbers of their own, and two get the sign wrong.
    click_on(laptop)
    for phone, sign in zip(phones, (-1, -1, 1), strict=True):
        phone["exercise"].wait_for()
        given = seat_of(phone, http).activity(order[2])["given"]
        w, yx = np.array(given["w"]), given["y"] * np.array([1, *given["x"]])
        work(phone, "w", w + sign * given["eta"] * yx / (1 + np.exp(w @ yx)))
    count_is(laptop, "3 of 3 answered")
    expect(phones[0]["exercise-verdict"]).to_have_count(0)
    expect(tally(click_on(laptop), 0)).to_have_text(["1", "2"])
    expect(laptop["room-choice-1"]).to_contain_text("A sign the wrong way round")
    expect(phones[0]["exercise-verdict"]).to_have_attribute("data-slip", "sign")

    # The method is fixed, so a phone offers the rate and no other model.
    click_on(laptop)
    expect(phones[0]["room-method"]).to_contain_text("Stochastic (SGD) · Max steps: 5000")
    expect(phones[0]["model-pocket"]).to_have_count(0)
    status_is(phones[1].press("room-handIn"), "stored")
    assert teacher.results("tune-sgd")["entries"][0]["learner"]["eta"] == 0.1
    status_is(phones[0].enter("eta", 1).press("room-handIn"), "stored")
    score = phones[0].page.locator(".score.out")
    expect(score).to_contain_text("sealed")
    click_on(laptop)
    expect(score).to_contain_text("As handed in: 0.")

    # Until the reveal, the bars do not tell which number is right.
    click_on(laptop)
    for phone, value in zip(phones, ("90", "10*9", "ten"), strict=True):
        phone.enter("room-value", value)
    expect(phones[2]["room-problem"]).to_be_visible()
    status_is(phones[2].enter("room-value", "90"), "stored")
    expect(tally(laptop.press("room-bars"), 0)).to_have_text(["3"])
    expect(tally(click_on(laptop), 0)).to_have_text(["0", "3"])

    laptop.press("room-tab.debrief")["room-behind"].wait_for()
    findings = rows_of(laptop, "finding")
    assert findings[0] == "count-duels"
    assert findings.index("exercise-sgd-step") < findings.index("right-point")
    expect(laptop["room-finding-count-duels"]).to_contain_text("Commonest wrong answer (3): 90")
    expect(laptop["room-finding-right-point"]).to_contain_text("1 of 3 → 2 of 3")
    expect(laptop["room-behind"]).to_contain_text("1 student has under half")
    expect(laptop["room-behind-1"]).to_have_count(0)
    expect(laptop.press("room-names")["room-behind-1"]).to_contain_text("of 7 points")
    laptop.assert_well_made()
    press_in(laptop, "finding-exercise-sgd-step", "followUp")
    expect(laptop["room-show"].last).to_have_text("Follow-up: One SGD step")
    click_on(close_dialog(laptop))
    expect(phones[0].page.locator("#room-question")).to_have_text("Follow-up: One SGD step")
    phones[2].allow_console_errors("status of 422")


def test_a_shipped_homework_goes_through_wrong_answers_to_the_right_grades(open_page, http):
    laptop = open_page().press("open-menu", "rooms", "room-newHomework", "room-saveLink")
    laptop.press("room-shipped-homework-9").enter("room-allDue", hours_from_now(72)[:16])
    phone = open_page(fragment_of(laptop.press("room-invite"), "room-link"), phone=True)
    laptop.press("room-begin")
    teacher, student = seat_of(laptop, http), seat_of(join(phone, "007"), http)
    friend = teacher.student(student_id="008")

    # A slip brings its hint and new numbers, and the second try is right.
    def expected_error(weights):
        given = student.activity("exercise-expected-error")["given"]
        return given["sigma"] ** 2 * (1 - (given["d"] + weights) / given["N"])

    work(phone.press("room-task-exercise-expected-error"), "e_in", expected_error(0))
    expect(phone["exercise-verdict"]).to_contain_text("there are d + 1")
    task = phone.press("room-tasks")["room-task-exercise-expected-error"]
    expect(task).to_contain_text("You have another try")
    phone.press("room-task-exercise-expected-error")["room-nextTry"].press("Enter")
    expect(phone["room-try"]).to_have_text("Try 2 of 3")
    work(phone, "e_in", expected_error(1))
    expect(phone["room-mark"]).to_have_text("Mark: 1 of 1 · Right")

    # What cannot be read costs no try. Three wrong answers use them up.
    phone.press("room-tasks", "room-task-exercise-squared-error").enter("answer-e_in-0", "1/")
    expect(phone["exercise-fault"]).to_be_visible()
    for number in (1, 2, 3):
        expect(phone["room-try"]).to_have_text(f"Try {number} of 3")
        expect(work(phone, "e_in", -1)["exercise-verdict"]).to_be_visible()
        if number < 3:
            phone["room-nextTry"].press("Enter")  # So quick a tap would be a double one.
    expect(phone["room-mark"]).to_have_text("Mark: 0 of 1 · Not right")
    expect(phone["room-nextTry"].or_(phone["exercise-check"])).to_have_count(0)

    # One program reads the CSV file, and one runs in a notebook. A friend has other points.
    phone.press("room-tasks", "room-task-code-least-squares").assert_well_made()
    table = np.loadtxt(downloaded(phone, "room-csv"), delimiter=",", skiprows=1)
    e_in = np.linalg.lstsq(with_bias(table[:, :-1]), table[:, -1])[1][0] / len(table)
    status_is(phone.enter("room-value", f"{e_in:.4f}"), "stored")
    assert friend.activity("code-least-squares")["y"] != table[:, -1].tolist()
    ok(friend.answer("code-least-squares", value="9"))
    cell = {}
    phone.press("room-tasks", "room-task-code-regression-classifier", "room-notebook")
    exec(phone["room-cell"].input_value(), cell)
    w = np.linalg.lstsq(with_bias(cell["X"]), cell["y"])[0]
    status_is(phone.enter("room-value", f"{w[1] + 0.005:.4f}"), "stored")
    expect(phone["room-mark"]).to_have_count(0)

    # One question is asked for all seven.
    agree(laptop.press("room-revealAll"), "not due yet")
    expect(phone["room-mark"]).to_have_text("Mark: 0 of 2 · Not right")
    expect(phone["room-right-value"]).to_be_visible()
    expect(laptop["room-revealAll"]).to_be_disabled()

    # A wider tolerance marks the stored answer again.
    fill(press_in(laptop, "task-code-regression-classifier", "edit"), tolerance=0.01)
    agree(laptop.press("room-keepEdit"), "1 mark")
    expect(phone["room-mark"]).to_have_text("Mark: 2 of 2 · Right")
    header, possible, *rows = grades(laptop.press("room-tab-students"), "room-canvas")
    assert header[-1] == "Homework 9: Linear regression: Program regression as a classifier"
    assert possible[5:] == ["1", "1", "1", "1", "1", "2", "2"]
    assert {row[2]: row[5:] for row in rows} == {
        "007": ["0", "0", "0", "1", "0", "2", "2"],
        "008": ["0"] * 7,
    }
    press_in(laptop.press("room-names"), "member-2", "student")
    said = press_in(laptop, "mark-code-least-squares", "inspect")["room-said"]
    expect(said).to_contain_text("9 · The right value is 0.")
    for lab in (laptop, phone):
        lab.allow_console_errors("status of (409|422)")


def test_an_edit_asks_for_another_result_of_the_same_points_and_method(open_page, http):
    teacher = new_room(http, self_paced=True)
    teacher.open("n", COMPUTED, transform={"degree": 3}, ask="hypothesis.weights.1")
    before, student = ok(teacher.send("GET", "activities/n")), teacher.student(student_id="1")
    X, y = (np.array(student.activity("n")[name]) for name in "Xy")
    ok(student.answer("n", value=np.polyfit(X[:, 0], y, 3)[0]))
    laptop = open_page(link_of(teacher)).press("room-manage", "room-edit")
    expect(laptop["room-result"].locator("option")).to_contain_text(["E_in", "E_out", "w₀", "w₃"])
    agree(laptop.choose("room-result", "hypothesis.weights.3").press("room-keepEdit"), "1 mark")
    laptop["room-task-n"].wait_for()
    assert ok(teacher.send("GET", "activities/n")) == before | {"ask": "hypothesis.weights.3"}
    assert teacher.marks("n") == [1]
    laptop.allow_console_errors("status of 409")


def test_an_edit_keeps_what_was_changed_elsewhere_meanwhile(open_page, http):
    teacher = new_room(http, self_paced=True)
    teacher.open("p", POLL, explanation="Old.")
    laptop = open_page(link_of(teacher)).press("room-manage", "room-edit")
    fill(laptop, question="Mended?", explanation="")
    ok(teacher.put("p", POLL, right=2, points=3, due=hours_from_now(48)))
    laptop.call("rooms/room.js", "room => room.refresh()")
    before = teacher.activity("p")
    laptop.press("room-keepEdit")["room-task-p"].wait_for()
    assert teacher.activity("p") | {"explanation": "Old."} == before | {"question": "Mended?"}
    assert "explanation" not in teacher.activity("p")


def test_the_result_that_is_pressed_is_the_one_that_is_asked_for(open_page, http):
    laptop = present(open_page())
    teacher, X = seat_of(laptop, http), np.random.default_rng(1).uniform(-1, 1, (30, 2)).round(2)
    laptop.load(X, (X @ [1, 2] > 0.2).astype(int), learner={"model": "pla", "order": "random"})
    laptop.press("room-add", "room-kind-number", "room-pick")
    updates = laptop.answer["steps"]
    laptop.page.locator(".results [data-reason]").click()
    laptop.press("room-ask")["room-ask"].wait_for(state="detached")
    assert teacher.activity(teacher.snapshot()["current"])["right"] == updates


def test_a_phone_words_every_option_and_counts_the_tries_that_were_used(open_page, http):
    teacher = new_room(http, self_paced=True)
    sgd = {"model": "linear-regression", "optimizer": "sgd", "epoch_tolerance": 0.01}
    teacher.open("n", COMPUTED, learner=sgd)
    teacher.open("e", GRADIENT)
    student = teacher.student(student_id="1")
    for _ in range(2):
        ok(student.answer("e", gradient(student, "sign")))
    ok(teacher.put("e", GRADIENT, tries=1))
    phone = open_page(link_of(student), phone=True).press("room-task-n")
    expect(phone["room-method"]).to_contain_text("Stop at ‖Δw‖ < 0.01")
    expect(phone.press("room-tasks", "room-task-e")["room-try"]).to_have_text("Try 2 of 2")
