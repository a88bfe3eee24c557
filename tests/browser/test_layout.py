"""What stays in its place, and in proportion, on each kind of screen."""

import pytest
from playwright.sync_api import expect


def screen(width, height):
    return {"viewport": {"width": width, "height": height}}


def middle(element):
    box = element.bounding_box()
    return box["y"] + box["height"] / 2


def test_playback_leaves_the_tabs_in_place_and_its_update_in_sight(lab):
    before = lab.press("training-view-surface")["tab-training"].bounding_box()
    assert lab.press("first", "next")["tab-training"].bounding_box() == before
    expect(lab["update"]).to_be_in_viewport(ratio=1)


def test_four_classes_get_the_servers_notes_and_a_count_that_adds_up(lab):
    lab.press("preset-blobs")
    codes = [note.get_attribute("data-code") for note in lab["note"].all()]
    assert codes == ["separable_subproblems", "not_converged"]
    expect(lab["step"]).to_have_text("step 200 / 200")
    expect(lab["stopped"]).to_contain_text("800 updates in 4 problems")


def test_a_small_laptop_wraps_nothing_alone_and_cuts_nothing_off(open_lab):
    lab = open_lab(**screen(1024, 768))
    assert middle(lab["model-pocket"]) == middle(lab["model-pla"])
    assert middle(lab["model-logistic"]) == middle(lab["model-regression-classifier"])
    assert middle(lab["clear"]) == pytest.approx(middle(lab["ink-test"]), abs=2)
    expect(lab["show-generatorPoints"]).to_be_in_viewport(ratio=0.99)
    expect(lab["play"]).to_be_in_viewport(ratio=1)


def test_type_and_lines_grow_together_on_a_large_screen(lab):
    def heights():
        return [lab[testid].bounding_box()["height"] for testid in ("e-in", "training-chart")]

    before = heights()
    lab.page.set_viewport_size({"width": 1920, "height": 1080})
    lab.settle()
    number, chart = (after / earlier for after, earlier in zip(heights(), before, strict=True))
    assert number == pytest.approx(1.25, abs=0.02)
    assert chart >= 1.25
    assert lab.call("ui/palette.js", "module => module.palette.value.weight") == 1.25
    expect(lab["degree-slider"]).to_be_in_viewport(ratio=1)


def test_the_projector_keeps_a_whole_learning_curve_on_the_screen(open_lab):
    lab = open_lab("/#/lessons/learning-curve")
    lab.press("projector", "lesson-next")
    expect(lab["learning-curve"]).to_be_in_viewport(ratio=1)


# Notes the size on the screen, in CSS pixels, of each text that a chart paints.
NOTE_TYPE = """() => {
  const { fillText } = CanvasRenderingContext2D.prototype;
  window.typeSizes = [];
  CanvasRenderingContext2D.prototype.fillText = function (...given) {
    const size = parseFloat(this.font.match(/[\\d.]+px/)) / devicePixelRatio;
    if (this.canvas.closest(".chart")) typeSizes.push(size);
    fillText.apply(this, given);
  };
}"""


@pytest.mark.parametrize("ratio", [1, 2, 3])
def test_a_large_charts_type_is_the_same_size_at_any_pixel_ratio(open_lab, ratio):
    lab = open_lab(device_scale_factor=ratio)
    lab.page.evaluate(NOTE_TYPE)
    lab.press("swap-stage")
    assert lab.page.evaluate("[Math.min(...typeSizes), typeSizes.at(-1)]") in ([11, 14], [14, 14])
    lab.press("projector")
    assert lab.page.evaluate("typeSizes.at(-1)") >= 16


@pytest.mark.parametrize("options", [{}, {"phone": True}])
def test_messages_leave_the_playback_bar_clear(open_lab, options):
    lab = open_lab(**options).click((0.1, 0.1)).press("preset-circle")
    lab.page.route("**/{api/v1/**,healthz}", lambda request: request.abort())
    lab["model-pla"].click()
    lab.page.evaluate("scrollTo(0, 0)")
    expect(lab["connection"]).to_be_visible()
    bar = lab.page.locator(".playback").bounding_box()
    for testid in ("announcement", "connection"):
        box = lab[testid].bounding_box()
        assert box["x"] >= bar["x"] + bar["width"] or box["y"] >= bar["y"] + bar["height"]
    lab.page.close()
    lab.allow_console_errors("ERR_FAILED")


def test_a_comparison_brings_its_table_into_a_low_window(open_lab):
    lab = open_lab(**screen(1366, 650)).press("training-view-compare", "compare-methods")
    expect(lab["pinned"]).to_have_count(3)
    for testid in ("compare-table", "compare-chart"):
        expect(lab[testid]).to_be_in_viewport(ratio=0.99)
