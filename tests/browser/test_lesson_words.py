"""A student strays in a lesson. Its words describe the screen, or give way."""

import numpy as np
import pytest
from playwright.sync_api import expect
from sklearn.linear_model import RidgeClassifier
from sklearn.preprocessing import PolynomialFeatures

from app.lessons.flaws import formulas
from app.lessons.library import library
from tests.browser.lab import number, weights_shown
from tests.browser.lessons import FIXTURES, at_step, go_to, open_lesson, shown
from tests.browser.lessons import lessons_page as lessons_page
from tests.browser.lessons import visit as visit
from tests.lessons.student import Student
from tests.servers import running_server


def assert_sends(lab, student):
    """The page has sent the screen that tests/lessons/test_words.py takes it to send."""
    lab.flush_requests()
    asked = [request for request in lab.requests if request.url.endswith("lessons/measure")]
    assert asked[-1].post_data_json["screen"] == student.screen


def mistakes(X, y):
    return np.sum(RidgeClassifier(alpha=1e-9).fit(X, y).predict(X) != y)


def test_added_points_are_known_wherever_they_are_dragged(visit):
    lab = visit("too-correct").press("choice-1", "lesson-next")
    student = Student("too-correct", 1)
    for row, place in ((40, (0.1, 0.3)), (41, (0.3, 0.1)), (42, (0, 0))):
        lab.drag(student.points[row][0], place)
        student.drag(row, lab.workspace["data"]["X"][row])
    X, y = (np.array(lab.workspace["data"][key]) for key in "Xy")
    assert shown(lab, "before") == mistakes(X[:40], y[:40]) == 0
    assert shown(lab, "after") == mistakes(X, y) > 0
    expect(lab["verdict"]).to_have_attribute("data-outcome", "right")

    lab.press("lesson-tools", "tool-erase").click(X[43])
    assert_sends(lab, student.erase(43))
    lab.click(*X[40:43], *X[44:])
    assert shown(lab, "after") == 0
    expect(lab["verdict"]).to_have_count(0)
    lab.press("undo", "undo", "lesson-back")
    assert lab.workspace["data"]["X"] == X[:40].tolist()


def test_an_intro_follows_the_points(visit):
    lab, student = visit("separable"), Student("separable", 0)
    expect(lab["lesson-words"]).to_contain_text("A line can separate these 40")
    row = student.first(0)
    lab.drag(student.points[row][0], (0.6, 0.6))
    expect(lab["lesson-words"]).to_contain_text("No line separates these 40")
    assert_sends(lab, student.drag(row, lab.workspace["data"]["X"][row]))


def test_pockets_words_follow_max_steps(visit):
    lab = visit("pocket", 2).enter("max_steps", 3)
    expect(lab["lesson-words"]).to_contain_text(f"3 updates it ends at {lab['e-in'].inner_text()}")
    assert_sends(lab, Student("pocket", 2).option(max_steps=3))


def test_the_run_from_w_lin_is_withdrawn_at_a_start_from_zero_and_reset_restores_it(visit):
    lab = visit("warm-start", 2).choose("init", "zero")
    expect(lab["lesson-words"]).not_to_contain_text("This is the run from")
    assert shown(lab, "updates") == lab.answer["steps"] > 0
    assert_sends(lab, Student("warm-start", 2).option(init="zero"))
    expect(lab["lesson-withdrawn"]).to_contain_text("You changed the model")
    lab.assert_well_made()
    lab["lesson-withdrawn"].get_by_role("button").click()
    expect(lab["lesson-words"]).to_contain_text("This is the run from")


def test_the_soft_rule_gives_way_to_the_hard_one(visit):
    lab = visit("one-versus-all", 2).choose("decision", "hard")
    expect(lab["lesson-words"]).to_contain_text("has no single owner")
    expect(lab["lesson"]).not_to_contain_text("decides everywhere")
    expect(lab["lesson-try"]).to_have_count(0)
    student = Student("one-versus-all", 2).option(decision="hard")
    assert_sends(lab, student)
    lab.press("lesson-tools")["formula"].get_by_role("spinbutton").first.press("ArrowUp")
    assert_sends(lab.settle(), student.set_weights(lab.workspace["weights"]))


def test_the_length_of_w_follows_the_decay(visit):
    lab = visit("separable", 3).press("lesson-tools").enter("weight_decay", 0.1)
    expect(lab["lesson-words"]).not_to_contain_text("without decay")
    assert shown(lab, "length") == pytest.approx(np.linalg.norm(weights_shown(lab)), rel=0.01)
    assert_sends(lab, Student("separable", 3).option(weight_decay=0.1))


def test_a_verdict_on_three_weights_is_withdrawn_with_five(visit):
    lab = visit("snooping", 1).press("lesson-tools")
    lab.enter("trials", 2).enter("experiment-subsetSize", 4)
    expect(lab["lesson"]).not_to_contain_text("three weights")
    assert shown(lab, "picked_in") == lab.number("snooped-e-in")
    assert_sends(lab, Student("snooping", 1).adjust(subsetSize=4))


def test_the_tilting_plane_is_withdrawn_at_degree_two(visit):
    lab = visit("learning-curve", 3).press("lesson-tools").enter("trials", 20).enter("degree", 2)
    expect(lab["lesson-words"]).not_to_contain_text("plane")
    assert shown(lab, "weights") == 6
    assert_sends(lab, Student("learning-curve", 3).adjust(trials=20).phi(degree=2))


def test_e_in_never_rises_in_the_figures_beside_that_claim(visit):
    lab = visit("choosing-degree", 2)
    expect(lab["lesson-words"]).to_contain_text("is never higher")
    nested = [number(text) for text in lab["drawing-nested-sets"].locator("b").all_inner_texts()]
    X, y = (np.array(lab.workspace["data"][key]) for key in "Xy")
    fits = ((PolynomialFeatures(degree).fit_transform(X), 2 * y - 1) for degree in range(4))
    assert nested == pytest.approx([np.linalg.lstsq(*fit)[1][0] / 60 for fit in fits], abs=5e-4)
    charted = lab.press("lesson-tools", "tab-experiments").chart("degree-sweep")[1]
    assert all(np.diff(charted) <= 0)
    assert_sends(lab.press("new-sample"), Student("choosing-degree", 2).new_sample())


def test_share_gives_the_question_unless_the_step_is_asked_for(open_lab):
    lab = open_lesson(open_lab, "learning-rate").press("choice-1", "share")
    question = lab["share-link"].input_value()
    lab.page.keyboard.press("Escape")
    assert lab.press("lesson-next", "lesson-next", "share")["share-link"].input_value() == question
    later = lab.press("share-step")["share-link"].input_value()
    assert [question, later] == [f"{lab.url}/#/lessons/learning-rate/{step}" for step in (0, 2)]

    friend = at_step(open_lab(question.removeprefix(lab.url)), "learning-rate", 0)
    assert friend.answer is None
    expect(friend["choice-1"]).to_have_attribute("aria-pressed", "false")
    friend.page.goto(later)
    at_step(friend, "learning-rate", 2).press("lesson-back")
    at_step(friend.reload(), "learning-rate", 1)


@pytest.mark.parametrize("route", ["lessons/measure", "datasets/generate"])
def test_a_failed_request_says_so_and_is_tried_again(open_lab, route):
    lab = open_lesson(open_lab, "fit-or-truth", 2)
    lab.page.route(f"**/{route}", lambda request: request.fulfill(status=500))
    lab["lesson-next"].click()
    expect(lab["lesson-problem"]).to_contain_text("The server did not answer")
    expect(lab["lesson"]).not_to_contain_text("Undo")
    expect(lab["lesson-unmeasured"]).to_have_count(0)
    with lab.page.expect_response(f"**/{route}"):
        lab["lesson-retry"].click()
    lab.page.unroute(f"**/{route}")
    expect(lab["lesson-words"]).to_contain_text("all points lie on one line")
    expect(lab["lesson-problem"]).to_have_count(0)
    lab.allow_console_errors("500")


FAULTS = [
    ("question =", "qestion =", "qestion"),
    ('"regression-classifier"', '"svm"', "svm"),
    ('name = "xor"', 'name = "xorr"', "xorr"),
    ('tab = "zspace"', 'views.experiments.name = "snoping"', "snoping"),
    ('"error == 0"', '"error + 1"', "error + 1"),
    ('"run.e_in.zero_one"', '"run.e_in"', "error == 0"),
]


def test_a_teacher_is_told_the_cause_of_each_fault_in_the_page_and_the_log(open_lab, tmp_path):
    sound = (FIXTURES / "xor.toml").read_text("utf-8")
    for at, (right, wrong, _) in enumerate(FAULTS):
        faulty = sound.replace(right, wrong).replace('id = "xor"', f'id = "xor-{at}"')
        (tmp_path / f"{at}.toml").write_text(faulty, "utf-8")
    with running_server(lessons_dir=tmp_path) as server:
        lab = open_lab("/#/lessons", url=server.url)
        for language, cure in (("en", "Check its spelling"), ("zh-Hant", "請檢查拼字")):
            told = lab.choose("language", language)["lesson-fault"]
            expect(told).to_contain_text([cause for _, _, cause in FAULTS])
            expect(told.first).to_contain_text(cure)
        logged = [line for line in server.log.splitlines() if ".toml" in line]
        assert all(cause in line for (_, _, cause), line in zip(FAULTS, logged, strict=True))
        expect(go_to(lab, "xor-5", 1)["lesson-absent"]).to_be_visible()
        lab.page.close()


BAD_LATEX = [
    (r"\operatorname{sign}", r"\sing", "steps[1].say[1].formula", r"control sequence: \sing"),
    (r"\operatorname{sign}", r"\frac{1", "steps[1].say[1].formula", "expected '}'"),
    (r"\operatorname{sign}", "{" * 20_000, "steps[1].say[1].formula", "cannot be set"),
    ("$x_1x_2$", "$x_1_2$", "steps[1].say[1]", "Double subscript"),
]


def test_the_list_names_the_latex_that_katex_refuses_and_offers_the_lesson(open_lab, tmp_path):
    sound = (FIXTURES / "xor.toml").read_text("utf-8")
    for at, (right, wrong, _, _) in enumerate(BAD_LATEX):
        faulty = sound.replace(right, wrong).replace('id = "xor"', f'id = "xor-{at}"')
        (tmp_path / f"{at}.toml").write_text(faulty, "utf-8")
    with running_server(lessons_dir=tmp_path) as server:
        lab = open_lab("/#/lessons", url=server.url)
        told = lab["lesson-fault"]
        expect(told).to_have_count(len(BAD_LATEX))
        for at, (_, _, field, cause) in enumerate(BAD_LATEX):
            expect(told.nth(at)).to_contain_text(
                f"{at}.toml is offered, but has a fault at {field}."
            )
            expect(told.nth(at)).to_contain_text(cause)
            expect(lab[f"lesson-xor-{at}"]).to_be_attached()
        lab.page.close()


def test_katex_sets_every_formula_of_the_built_in_lessons(lab):
    written = [tex for lesson in library().lessons.values() for _, tex in formulas(lesson)]
    assert len(written) > 100
    refused = lab.page.evaluate(
        """async (written) => {
          const katex = (await import("katex")).default;
          return written.filter((tex) => {
            try { katex.renderToString(tex, { strict: false }); } catch { return true; }
          });
        }""",
        [*written, r"\sing"],
    )
    assert refused == [r"\sing"]


def test_the_api_page_shows_the_lessons_without_an_element_for_each_number(browser, server_url):
    page = browser.new_page()
    page.goto(f"{server_url}/docs#/Lessons/lessons")
    page.get_by_role("button", name="Execute").click()
    answer = page.locator(".live-responses-table pre").first
    page.wait_for_function(
        "box => box.textContent.includes('snooping')", arg=answer.element_handle()
    )
    assert answer.locator("*").count() < 10
    page.close()
