"""Adding, moving and erasing points, and keeping them."""

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.lab import Lab
from tests.browser.pixels import CLASS_COLORS, has_color, has_ink, tint_at


def points(lab):
    return np.array(lab.workspace["data"]["X"])


@pytest.mark.main_job
def test_the_first_click_asks_for_a_second_class_and_leaves_no_old_boundary(lab):
    lab.press("clear").click((0.5, 0.8), slot=1)
    expect(lab["prompt"]).to_contain_text("second class")
    expect(lab["refusal"]).to_have_count(0)
    expect(lab["e-in"]).to_have_text("—")
    photo = lab.photo()
    assert has_color(photo, 0.5, 0.8, CLASS_COLORS[1], reach=6)
    assert tint_at(photo, -0.8, -0.8) is None
    assert not has_ink(photo, 0, -0.1, reach=150)


@pytest.mark.parametrize("phone", [False, True], ids=["mouse", "touch"])
def test_a_drag_a_brush_stroke_and_an_erasure_are_one_undo_step_each(open_lab, phone):
    lab = open_lab(phone=phone).press("clear").click((-0.5, -0.5), slot=0).click((0.5, 0.5), slot=1)
    states = [points(lab)]
    states.append(points(lab.drag((0.5, 0.5), (0.2, -0.6))))
    assert states[-1] == pytest.approx(np.array([(-0.5, -0.5), (0.2, -0.6)]), abs=0.01)
    states.append(points(lab.press("tool-brush").drag((-0.7, 0.6), (0.7, 0.6))))
    assert len(states[-1]) > 15
    heights = [lab.pixel_of(*point)[1] for point in states[-1][2:]]
    # The brush sprays within 22 pixels, and a place is then rounded by less than one.
    assert np.abs(np.array(heights) - lab.pixel_of(0, 0.6)[1]).max() < 23
    states.append(points(lab.press("tool-erase").drag((0.2, -0.9), (0.2, -0.3))))
    assert np.array_equal(states[-1], np.delete(states[-2], 1, axis=0))

    for state in states[-2::-1]:
        assert np.array_equal(points(lab.press("undo")), state)
    for state in states[1:]:
        lab.page.keyboard.press("Control+Shift+Z")
        assert np.array_equal(points(lab), state)
    expect(lab["redo"]).to_be_disabled()


def test_the_keyboard_adds_carries_and_erases_points(lab):
    def keys(text):
        for key in text.split():
            lab.page.keyboard.press(key)
        return lab.settle().workspace["data"]

    lab.press("clear")["plot"].focus()
    data = keys("1 Enter" + " ArrowRight" * 4 + " ArrowUp" * 2 + " 2 Enter")
    assert (data["X"], data["y"]) == ([[0, 0], [0.2, 0.1]], [0, 1])
    assert lab.number("e-in") == 0
    expect(lab["readout"]).to_contain_text("P(")
    assert keys("n Enter ArrowLeft ArrowLeft Enter")["X"] == [[-0.1, 0], [0.2, 0.1]]
    assert keys("Delete")["X"] == [[0.2, 0.1]]
    assert keys("Control+z Control+z")["X"] == [[0, 0], [0.2, 0.1]]


def test_a_tap_in_the_centre_is_the_origin_at_pixel_ratio_two_and_survives_rotation(open_lab):
    lab = open_lab(phone=True, viewport={"width": 1280, "height": 720}).press("clear")
    lab.page.set_viewport_size({"width": 375, "height": 667})
    lab.settle().press("plot")
    assert points(lab) == pytest.approx(np.zeros((1, 2)), abs=0.004)
    lab.page.set_viewport_size({"width": 667, "height": 375})
    assert has_color(lab.settle().photo(), 0, 0, CLASS_COLORS[1], reach=6)
    assert lab.number("point-count") == 1


def test_presets_take_a_size_a_noise_and_a_new_sample(lab):
    lab.press("preset-circle").enter("size", 60).enter("noise", 0.1)
    first = lab.workspace["data"]
    inside = np.sum(np.square(first["X"]), axis=1) < 0.6
    assert np.sum(inside != np.array(first["y"])) == 6
    second = lab.press("new-sample").workspace["data"]
    assert len(second["X"]) == 60
    assert second["X"] != first["X"]
    for preset in lab.page.locator(".presets button").all():
        preset.click()
        assert lab.settle().number("point-count") == 60
        assert 0 <= lab.number("e-out") <= 1


def test_a_reload_and_a_change_of_mode_lose_nothing(lab):
    lab.press("preset-moons", "model-pocket").enter("degree", 3).click((0.1, 0.9), slot=3)
    classifying, weights = lab.workspace, lab.answer["hypothesis"]["weights"]
    fitting = lab.press("mode-curve").click((0.3, -0.9)).workspace
    assert lab.reload().workspace == fitting
    assert {**lab.press("mode-classify").workspace, "shelf": {}} == classifying
    assert lab.answer["hypothesis"]["weights"] == weights


def test_two_tabs_keep_their_own_work(lab):
    def tab():
        return Lab(lab.page.context.new_page(), lab.url).open()

    lab.press("clear").click((0.1, 0.1)).reload()
    other = tab()
    for turn in range(3):
        for each, x2 in ((lab, 0.5), (other, -0.5)):
            each.click((0.2 * turn, x2)).page.evaluate("dispatchEvent(new Event('pagehide'))")
    own, others = points(lab), points(other)
    assert own[1:, 1].min() > 0 > others[1:, 1].max()

    next_visit = tab()
    assert np.array_equal(points(next_visit), others)
    next_visit["earlier-work"].locator("summary").click()
    entries = next_visit["earlier-open"]
    expect(entries).to_have_count(2)
    entries.first.click()
    assert np.array_equal(points(next_visit.settle()), own)
    assert np.array_equal(points(lab.reload()), own)
    assert np.array_equal(points(other.reload()), others)


@pytest.mark.parametrize(
    "stored", ["{not json", '{"version": 99}', '{"version": 1, "data": {"X": [[1]], "y": [0]}}']
)
def test_stored_work_that_cannot_be_read_is_set_aside_not_overwritten(lab, stored):
    lab.page.add_init_script(f"localStorage.setItem('linear-lab.workspace', {stored!r})")
    lab.reload()
    expect(lab["announcement"]).to_contain_text("could not be opened")
    assert lab.number("point-count") == 40
    assert len(lab.page.evaluate("JSON.parse(localStorage['linear-lab.earlier'])")) == 1


def test_the_view_pans_zooms_and_fits_data_in_any_units(lab):
    columns = {"inputs": ["flipper <b>mm</b>", "mass"], "target": "species"}
    lab.load(
        [(170, 3000), (230, 6000)],
        [0, 1],
        data={"columns": columns},
        learner={"model": "regression-classifier"},
    )
    assert lab.press("fit").workspace["view"] == {"x1": [164, 236], "x2": [2700, 6300]}
    expect(lab.page.locator(".axis.across")).to_contain_text("flipper <b>mm</b>")

    view = lab.press("tool-move").drag((200, 4000), (210, 4600)).workspace["view"]
    assert view["x1"] == pytest.approx([154, 226], abs=0.3)
    assert view["x2"] == pytest.approx([2100, 5700], abs=15)
    anchor = lab.pixel_of(200, 4000)
    lab["plot"].dispatch_event(
        "wheel", {"deltaY": -100, "clientX": anchor[0], "clientY": anchor[1]}
    )
    assert np.ptp(lab.settle().workspace["view"]["x1"]) < 65
    assert lab.pixel_of(200, 4000) == pytest.approx(anchor, abs=2)
    assert lab.number("point-count") == 2


def test_a_point_dragged_in_a_crowd_ends_where_it_is_dropped_as_one_undo_step(lab):
    before = points(lab.enter("size", 1500))
    after = points(lab.drag(before[0], (0.25, -0.5)))
    assert after[0] == pytest.approx([0.25, -0.5], abs=0.01)
    assert np.array_equal(after[1:], before[1:])
    assert np.array_equal(points(lab.press("undo")), before)


def test_undoing_an_edit_keeps_the_way_things_are_looked_at(lab):
    lab.click((0.1, -0.9)).press("show-heat", "tool-move").drag((-0.95, -0.95), (-0.5, -0.5))
    lab.call("state/store.js", "store => store.adjust({views: {training: {view: 'compare'}}})")
    looked_at = lab.settle().workspace
    undone = lab.press("undo").workspace
    assert len(undone["data"]["y"]) == 40
    assert {**undone, "data": looked_at["data"]} == looked_at
