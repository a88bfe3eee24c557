"""The figures that only lessons have, and what a step shows and hides."""

from math import comb

import numpy as np
import pytest
from playwright.sync_api import expect
from scipy.special import expit

from app.lessons.format import COLORS
from tests.browser.lessons import SCREENS, at_step, go_to, open_lesson, put_on, shown
from tests.browser.lessons import lessons_page as lessons_page
from tests.browser.lessons import visit as visit


def test_the_squares_of_lesson_1_have_e_in_as_their_mean_area(visit):
    lab = visit("fit-or-truth")
    X, y = (np.array(lab.workspace["data"][key]) for key in "Xy")
    areas = (y - 0.1 - 0.5 * X[:, 0]) ** 2
    assert areas.mean() == pytest.approx(lab.number("e-in"), abs=5e-4)
    red, _, blue = lab.photo().transpose(2, 0, 1)
    # The view is 2.2 on a side. Where squares overlap they are counted once.
    assert np.mean(red - blue > 15) * 2.2**2 == pytest.approx(areas.sum(), rel=0.2)


def test_theta_follows_its_slider_and_the_plot(visit):
    lab = visit("probabilities", 1)
    lab["theta-score"].fill("-2")
    assert [lab.number("theta-1"), lab.number("theta-0")] == [0.12, 0.88]
    w = lab.answer["hypothesis"]["weights"]
    chance = lab.point_at(0.5, -0.1).number("theta-1")
    assert chance == pytest.approx(expit(np.dot(w, [1, 0.5, -0.1])), abs=0.02)
    lab.assert_well_made()


def test_the_bars_go_through_every_term_and_the_count_is_exact_for_any_d(visit):
    lab = visit("overfitting", 3).enter("count-degree", 2)
    terms = []
    for _ in range(6):
        terms.append(lab["count-term"].inner_text())
        lab["count-another"].click()
    assert terms == ["x₁²", "x₁x₂", "x₂²", "1", "x₁", "x₂"]
    lab.assert_well_made()
    for degree, inputs in ((0, 1), (4, 64), (10, 784)):
        lab.enter("count-degree", degree).enter("count-inputs", inputs)
        expect(lab["term-count"]).to_have_text(f"{comb(degree + inputs, inputs):,}")


def test_the_flow_has_a_straight_boundary_in_z_and_a_round_one_in_x(visit):
    lab = visit("circle", 3)
    inked = """canvas => {
        const { width, height } = canvas;
        const { data } = canvas.getContext('2d').getImageData(0, 0, width, height);
        const isInk = (at) => Math.max(...data.slice(4 * at, 4 * at + 3)) < 70;
        const inked = [...Array(width * height).keys()].filter(isInk);
        return inked.map((at) => [at % width, Math.floor(at / width)]);
    }"""
    for panel, (least, most) in (("line", (0, 0.03)), ("curve", (0.8, 1))):
        pixels = np.array(lab.page.locator(f".flow-{panel} canvas").evaluate(inked))
        long, short = np.linalg.svd(pixels - pixels.mean(axis=0), compute_uv=False)
        assert least <= short / long <= most
    assert lab.page.locator(".flow-moved canvas").evaluate(inked) == []


def test_hidden_tools_come_on_request_and_the_playground_gets_all_back(visit):
    lab = visit("learning-rate", 1)
    tools = [lab["class-0"], lab["play"], lab["formula"], lab["tab-errors"], lab["pin"]]
    assert not any(tool.is_visible() for tool in tools)
    lab.press("lesson-tools", "swap-stage")
    assert all(tool.is_visible() for tool in tools)
    lab.press("lesson-tools", "lesson-next").page.evaluate("location.hash = '/'")
    expect(lab.page.locator("main.plot-on-stage")).to_have_attribute("data-hidden", "")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_colour_of_words_has_enough_contrast(visit, scheme):
    lab = visit("error-bounds")
    lab.page.emulate_media(color_scheme=scheme)
    lab["lesson-words"].evaluate(
        """(words, names) => words.append(...names.map((name) => {
            const word = Object.assign(document.createElement('p'), { className: 'tint' });
            word.append(word.dataset.color = name);
            return word;
        }))""",
        list(COLORS),
    )
    lab.page.set_viewport_size({"width": 1280, "height": 1200})
    faults = lab.settle().accessibility_faults()
    lab.page.set_viewport_size({"width": 1280, "height": 720})
    lab.page.emulate_media(color_scheme="light")
    assert faults == []


def test_a_phone_reaches_the_question_and_the_other_figure(open_lab):
    lab = open_lesson(open_lab, "fit-or-truth", first_visit=True)
    put_on(lab, "phone")
    expect(lab["choice-2"]).to_be_in_viewport(ratio=0.99)
    expect(lab["lesson-predict"]).to_be_hidden()
    lab.page.set_viewport_size({"width": 320, "height": 520})
    expect(lab["choice-2"]).not_to_be_in_viewport()
    lab.press("lesson-predict")
    for testid in ("choice-0", "choice-2", "plot"):
        expect(lab[testid]).to_be_in_viewport(ratio=0.99)
    put_on(lab, "phone")
    expect(go_to(lab, "pocket", 1)["plot"]).not_to_be_in_viewport()
    expect(at_step(lab.press("lesson-swap"), "pocket", 1)["plot"]).to_be_in_viewport(ratio=0.99)


def test_on_its_side_a_phone_keeps_the_steps_off_the_plot_and_the_question(open_lab):
    lab = open_lesson(open_lab, "fit-or-truth", phone=True, viewport={"width": 750, "height": 342})
    lab.press("lesson-predict")
    steps = lab.page.locator(".lesson-stepper").bounding_box()
    plot, choice = lab["plot"].bounding_box(), lab["choice-2"].bounding_box()
    assert plot["x"] + plot["width"] <= steps["x"]
    assert choice["y"] + choice["height"] <= steps["y"]


def test_the_chart_shows_the_best_step_that_pockets_words_quote(visit):
    lab = visit("pocket", 1)
    assert min(lab.answer["trace"]["e_in"]) == shown(lab, "kept") < shown(lab, "last")


def test_words_about_the_other_figure_bring_it_to_a_phone(open_lab):
    lab = open_lesson(open_lab, "pocket", 1, first_visit=True)
    put_on(lab, "phone")
    expect(lab["plot"]).not_to_be_in_viewport()
    lab["lesson-try"].get_by_role("button", name="the line").click()
    for testid in ("plot", "lesson-try"):
        expect(lab[testid]).to_be_in_viewport(ratio=0.99)
    go_to(lab, "one-versus-all", 1)["lesson-words"].get_by_role("button").click()
    expect(lab["problem-0"]).to_be_in_viewport(ratio=0.99)


def test_a_tap_reads_a_whole_digit_and_adds_no_point(open_lab):
    lab = open_lesson(open_lab, "digits", 1, phone=True, viewport=SCREENS["phone"][0])
    X = lab.workspace["data"]["X"]
    assert lab.click(X[0]).workspace["data"]["X"] == X
    for testid in ("digit", "readout"):
        expect(lab[testid]).to_be_in_viewport(ratio=0.99)
    digit = lab["digit"].bounding_box()
    assert digit["y"] + digit["height"] <= lab["plot"].bounding_box()["y"]
    assert lab.click((3.5, -5.8)).workspace["data"]["X"] == X
    assert len(lab.press("lesson-tools").click((3.5, -5.8)).workspace["data"]["X"]) == len(X) + 1


def test_an_experiment_keeps_its_width_with_all_tools(visit):
    panel = visit("shattering", 2).press("lesson-tools").page.get_by_role("tabpanel")
    box = panel.bounding_box()
    assert box["x"] + box["width"] > panel.page.viewport_size["width"] - 10


def test_a_fixed_answer_is_not_put_down_to_the_students_changes(visit):
    lab = visit("conics", 1)
    lab.call("state/store.js", "store => store.edit({weights: [0.6, -1, 2]})")
    expect(lab["lesson-words"]).to_contain_text("You have changed the weights")
    expect(lab["verdict"]).to_contain_text("Answer: No boundary")


def test_mistakes_that_a_lesson_switched_off_can_be_switched_on_with_the_tools_folded(open_lab):
    lab = open_lesson(open_lab, "conics", 1, first_visit=True).press("lesson-carry")
    expect(lab["lesson"]).to_have_count(0)
    expect(lab["show-heat"]).to_have_count(0)
    assert lab.press("show-mistakes").workspace["display"]["mistakes"]
