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


def test_four_classes_get_one_note_on_training_and_a_count_that_adds_up(lab):
    lab.press("preset-blobs")
    expect(lab["note"]).to_have_attribute("data-code", "separable_subproblems")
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
