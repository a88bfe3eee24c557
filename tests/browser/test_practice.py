"""Practice: answering by keypad, keys and plot, the verdicts, and progress."""

import json
import re
from pathlib import Path

import numpy as np
import pytest
from playwright.sync_api import expect

from linear_lab.exercises import EXERCISES, draw
from tests.exercises.by_hand import work

STORED = Path(__file__).parents[1] / "stored/practice-1/storage.json"
# Seed 11, worked from screenshots of a phone. A pair is a tap on the plot, and "#…" a button.
WORKED = {
    "squared-error": ["13/4"],
    "least-squares": ["0.9", "0.6"],
    "leverage": ["1/6+1/42", "4"],
    "expected-error": ["9×(1−8/50)"],
    "boundary": [(2, 0), (0, -4)],
    "likelihood": [".595", ".173"],
    "gradient": ["−.244", ".368", ".418"],
    "normalized-step": ["−1.23", "−2.26", ".614"],
    "three-errors": ["1", "7.29", "2.69"],
    "pla-step": ["1", "1", "−2"],
    "pla-run": [(-1, -2), (2, 2), "#row-5", "#take-back", "#row-4", (-1, -2)],
    "sgd-step": ["−.651", "1.15", ".198"],
    "ova-gap": [(0, -4)],
    "ovo-vote": ["#champion-1"],
    "inseparable": [(3, 0)],
    "phi-point": ["1", "−2", "3", "4", "−6", "9", "4"],
    "conic": ["2", "1", "#inside-1"],
    "term-count": ["36"],
}


def visit(lab, name, seed):
    lab.page.evaluate("place => location.hash = place", f"/practice/{name}/{seed}")
    expect(lab["given"]).to_be_visible()
    expect(lab["exercise"]).to_have_attribute("data-name", name)
    return lab.settle()


def boxes(lab):
    return lab["exercise"].locator("input")


def pixel_of(lab, x1, x2):
    lab["exercise-plot"].scroll_into_view_if_needed()
    box = lab["exercise-plot"].bounding_box()
    return box["x"] + (4.5 + x1) / 9 * box["width"], box["y"] + (4.5 - x2) / 9 * box["height"]


def send(lab, answer):
    for index, value in enumerate(np.hstack(list(answer.values()))):
        boxes(lab).nth(index).fill(str(value))
    with lab.page.expect_response("**/check"):
        lab["exercise-check"].click()
    return lab.settle()


def streak(lab):
    return int(lab["streak"].get_attribute("data-count"))


def test_every_exercise_can_be_worked_on_a_phone(open_lab):
    lab = open_lab("/#/practice", phone=True)
    assert list(WORKED) == list(EXERCISES)
    for name, moves in WORKED.items():
        visit(lab, name, 11)
        for index, move in enumerate(moves):
            if isinstance(move, tuple):
                lab.page.touchscreen.tap(*pixel_of(lab, *move))
                lab.settle()
            elif move[0] == "#":
                lab.press(move[1:])
            elif name in ("expected-error", "pla-step"):
                boxes(lab).nth(index).tap()
                for key in f"{move}7⌫":
                    lab.page.locator(".keypad").get_by_text(key, exact=True).tap()
            else:
                boxes(lab).nth(index).fill(move)
        lab.press("exercise-check")
        expect(lab["exercise-verdict"]).to_have_attribute("data-right", "true")
        lab["exercise-solution"].locator("summary").tap()
        assert lab.page.evaluate("document.documentElement.scrollWidth") == 360, name
    assert lab.page.locator(".header").bounding_box()["height"] < 100


def test_a_mark_follows_a_finger(open_lab):
    lab = visit(open_lab("/#/practice", phone=True), "ova-gap", 11)
    lab.page.touchscreen.tap(*pixel_of(lab, 1, 1))
    lab.settle().pixel_of = lambda *place: pixel_of(lab, *place)
    lab.drag((1, 1), (-0.5, -3.5))
    assert [box.input_value() for box in boxes(lab).all()] == ["−0.5", "−3.5"]


def test_an_edit_after_a_verdict_does_not_scroll_the_page(open_lab):
    lab = visit(open_lab("/#/practice", phone=True), "boundary", 684265)
    send(lab, {"a": [-1, 0], "b": [0, -2]})["exercise-solution"].locator("summary").tap()
    lab.pixel_of = lambda *place: pixel_of(lab, *place)
    lab.drag((-1, 0), (2, 0))
    assert [box.input_value() for box in boxes(lab).all()] == ["2", "0", "0", "-2"]


def test_the_keypad_comes_into_view_follows_the_caret_and_goes_to_the_next_box(open_lab):
    lab = visit(open_lab("/#/practice", phone=True), "boundary", 11)
    boxes(lab).first.tap()
    keypad = lab.page.locator(".keypad")
    expect(keypad).to_be_in_viewport(ratio=1)
    for key in ["√", "4", "×", "log₂", "(", "2", ")", "+", "0", "→", "0", "→", "0", "→", "−", "4"]:
        if key == "→" and boxes(lab).first.evaluate("box => box.matches(':focus')"):
            assert boxes(lab).first.evaluate("box => box.scrollLeft") > 0
        keypad.get_by_text(key, exact=True).tap()
    lab.press("exercise-check")
    expect(lab["exercise-verdict"]).to_have_attribute("data-right", "true")
    expect(lab["next-question"]).to_be_in_viewport()


@pytest.mark.main_job
def test_a_slip_shows_its_hint_and_both_lines_and_only_a_first_answer_counts(lab):
    lab.press("nav-practice").assert_well_made()
    given = draw("sgd-step", 3).given
    visit(lab, "sgd-step", 3)
    send(lab, {"w": ["1", "2+", "3"]})
    expect(lab["exercise-fault"]).to_contain_text("“2+” cannot be read")
    expect(boxes(lab).nth(1)).to_have_attribute("aria-invalid", "true")
    lab.allow_console_errors("422")
    send(lab, work("sgd-step", given))
    assert streak(lab) == 1

    given = draw("sgd-step", 4).given
    visit(lab, "sgd-step", 4)
    send(lab, work("sgd-step", given, slip="no-eta"))
    expect(lab["exercise-verdict"]).to_contain_text("Multiply the step by η")
    photo = lab.photo("exercise-plot")
    for color in (0xB4, 0x53, 0x09), (0x0B, 0x72, 0x69):  # their line, and the right one
        assert (np.abs(photo - color).max(axis=2) < 12).sum() > 100
    lab.assert_well_made()
    send(lab, work("sgd-step", given))
    expect(lab["exercise-verdict"]).to_have_attribute("data-right", "true")
    expect(lab["earned"]).to_contain_text("Only a first answer")
    send(visit(visit(lab.reload(), "conic", 1), "sgd-step", 4), work("sgd-step", given))
    assert streak(lab) == 0


@pytest.mark.parametrize(("locale", "word"), [("zh-CN", "已掌握"), ("zh-TW", "已熟練")])
def test_three_in_a_row_by_keys_alone_is_mastery(open_lab, locale, word):
    lab = open_lab("/#/practice/term-count", locale=locale)
    seen = set()
    for count in range(3):
        expect(lab["exercise-check"]).to_be_visible()
        seen.add(seed := int(lab.page.url.rpartition("/")[2]))
        for _ in range(30):
            lab.page.keyboard.press("Tab")
            if lab.page.evaluate("document.activeElement.matches('.exercise input')"):
                break
        lab.page.keyboard.type(f"{work('term-count', draw('term-count', seed).given)['terms']}\n")
        expect(lab["next-question"]).to_be_focused()
        expect(lab["next-exercise"]).to_have_count(int(count == 2))
        lab.page.keyboard.press("Enter")
    assert len(seen) == 3
    expect(lab["streak"]).to_have_text(word)


def test_stored_progress_opens_and_a_review_favours_what_went_wrong(open_lab, server_url):
    stored = json.loads(STORED.read_bytes()).items()
    entries = [{"name": key, "value": json.dumps(value)} for key, value in stored]
    origins = [{"origin": server_url, "localStorage": entries}]
    lab = open_lab("/#/practice", storage_state={"origins": origins})
    for name, count in {"gradient": "3", "term-count": "2", "conic": "0"}.items():
        expect(lab[f"exercise-{name}"].get_by_test_id("streak")).to_have_attribute(
            "data-count", count
        )
    picks = "m => Array.from({length: 2000}, () => m.pickForReview(['gradient', 'conic']))"
    assert 60 < lab.call("practice/progress.js", picks).count("gradient") < 400
    lab.press("review")
    expect(lab.page).to_have_url(re.compile(r"/practice/[a-z-]+/\d+/review$"))


@pytest.mark.parametrize("name", ["squared-error", "pla-step", "conic", "sgd-step"])
def test_the_playground_opens_on_the_exercises_weights(lab, name):
    question = draw(name, 11)
    visit(lab, name, 11)
    if name == "conic":
        lab.press("inside-1")
    send(lab, {part: value for part, value in question.solution.items() if part != "inside"})
    lab.press("to-playground")
    expect(lab["plot"]).to_be_visible()
    shown = lab.settle().call("state/shown.js", "shown => shown.model.value.hypothesis.weights")
    given = question.given["w"]
    assert (lab.workspace["learner"]["init"] if name == "pla-step" else shown) == given
    lab.page.go_back()
    expect(lab["exercise-verdict"]).to_be_visible()
    expect(boxes(lab).first).not_to_have_value("")


def test_a_lesson_ends_with_its_exercise_and_the_first_load_has_none(open_lab):
    lab = open_lab(first_visit=True)
    assert [
        request.url for request in lab.requests if re.search("practice|exercise", request.url)
    ] == []
    lab.page.evaluate("location.hash = '/lessons/tournament/99'")
    lab.press("lesson-exercise")
    expect(lab["exercise"]).to_have_attribute("data-name", "ovo-vote")
    lab.press("share")
    expect(lab["share-link"]).to_have_value(lab.page.url)


@pytest.mark.parametrize("name", ["sgd-step", "pla-step"])
def test_the_playground_opens_on_the_exercises_own_points(lab, name):
    given = draw(name, 1).given
    send(visit(lab, name, 1), work(name, given)).press("to-playground")
    expect(lab["plot"]).to_be_visible()
    data = lab.settle().workspace["data"]
    X, y = given.get("X") or [given["x"]], [int(label > 0) for label in np.ravel(given["y"])]
    assert (data["X"][: len(X)], data["y"][: len(y)]) == (X, y)
    assert data["y"][len(y) :] == list({0, 1} - set(y))  # One point stands for a missing class.


@pytest.mark.parametrize("name", ["gradient", "boundary"])
def test_a_double_tap_on_check_keeps_the_verdict(open_lab, name):
    lab = visit(open_lab("/#/practice", phone=True), name, 5)
    for box, value in zip(boxes(lab).all(), draw(name, 5)._right, strict=True):
        box.fill(str(value))
    lab.settle()["exercise-check"].scroll_into_view_if_needed()
    box = lab["exercise-check"].bounding_box()
    lab.page.clock.install(time=0)
    lab.page.clock.pause_at(60)
    for _ in range(2):
        lab.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        expect(lab["exercise-verdict"]).to_be_visible()
        lab.page.clock.run_for(180)
    # Whatever a screen of another size would have under the finger is as deaf.
    box = lab["next-question"].bounding_box()
    lab.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    lab.page.clock.resume()
    assert lab.settle().page.url.endswith(f"{name}/5")
    expect(lab["exercise-verdict"]).to_have_attribute("data-right", "true")
    lab.press("next-question")
    expect(lab["exercise-verdict"]).to_have_count(0)


def test_what_was_typed_is_there_after_a_visit_to_the_lesson(lab):
    def after_the_lesson():
        lab.press("to-lesson").page.go_back()
        expect(lab["given"]).to_be_visible()
        return [box.input_value() for box in boxes(lab).all()]

    boxes(visit(lab, "pla-step", 5)).first.fill("1/")
    assert after_the_lesson() == ["1/", "", ""]
    boxes(send(lab, {"w": [7, 8, 9]})).last.fill("6")
    assert after_the_lesson() == ["7", "8", "6"]
    expect(lab.page.locator(".edited .feedback")).to_be_visible()
    expect(boxes(visit(lab, "pla-step", 6)).first).to_have_value("")
