"""The formula, the mistakes and each change can be read off the plot."""

import numpy as np
from playwright.sync_api import expect

from tests.browser.figures import set_weights, terms
from tests.browser.pixels import has_burst, tint_at

CORNERS = [(0.8, 0.8), (-0.8, 0.8), (-0.8, -0.8), (0.8, -0.8)]
# Every set of weights that the plot is given to draw.
WATCH = """async ({scene}) => {
  const { effect } = await import("@preact/signals");
  effect(() => void (window.drawn ??= []).push(scene.model.hypothesis.weights));
}"""


def test_a_weight_has_its_signs_colour_and_its_term_is_painted_on_request(open_lab):
    lab = open_lab(has_touch=True)
    lab.load([(0.2, 0.2), (-0.2, -0.2)], [1, 0], transform=terms("x1", "x2", "x1*x2"))
    set_weights(lab, [5, -1, 0.5])
    weights = lab["formula"].get_by_role("spinbutton")
    colours = weights.evaluate_all("all => all.map(w => getComputedStyle(w).color.match(/\\d+/g))")
    assert np.argmax(np.array(colours, int), axis=1).tolist() == [2, 0, 2]

    def tints():
        photo = lab.settle().photo(keep_pointing=True)
        return [tint_at(photo, *corner) for corner in CORNERS]

    whole = [1, 0, 0, 1]
    assert tints() == whole
    weights.nth(2).hover()
    assert tints() == [1, 0, 1, 0]
    expect(lab["painted-term"]).to_contain_text("x₁x₂")
    lab.page.mouse.move(0, 0)
    assert tints() == whole
    weights.nth(1).focus()
    assert tints() == [0, 0, 1, 1]
    lab.page.keyboard.press("ArrowUp")
    assert tints() == whole

    box = lab.page.locator(".summand").last.bounding_box()
    lab.page.touchscreen.tap(box["x"] + box["width"] - 5, box["y"] + box["height"] / 2)
    assert tints() == [1, 0, 1, 0]
    lab["e-in"].tap()
    assert tints() == whole


def test_every_mistake_stands_out_among_500_points(lab):
    lab.press("preset-moons").enter("size", 500).enter("noise", 0.05)
    data, photo = lab.workspace["data"], lab.photo()
    X, is_wrong = np.array(data["X"]), np.not_equal(data["y"], lab.answer["predictions"])
    assert is_wrong.sum() > 40
    assert all(has_burst(photo, *x) for x in X[is_wrong])
    gaps = np.linalg.norm(X[:, None] - X[is_wrong], axis=2).min(axis=1)
    assert not any(has_burst(photo, *x) for x in X[gaps > 0.1])


def test_a_change_glides_unless_it_is_dragged_or_motion_is_unwanted(open_lab):
    lab = open_lab(motion=True)
    lab.load([(0.5, 0.1), (-0.5, 0.1)], [1, 0], learner={"model": "regression-classifier"})
    lab.page.clock.install(time=0)
    lab.page.clock.pause_at(3600)
    lab.call("panels/playground-plot.js", WATCH)

    def drawn_after(weights, dragged=None):
        lab.page.clock.run_for(400)
        lab.page.evaluate("drawn = []")
        lab.call("state/interface.js", "(state, row) => void (state.dragged.value = row)", dragged)
        lab.call("state/store.js", "(store, weights) => store.edit({weights})", weights)
        lab.page.clock.run_for(400)
        return np.array(lab.page.evaluate("drawn"))

    drawn_after([0, 1, 0])
    turning = drawn_after([0, 0, 100])
    assert turning[-1].tolist() == [0, 0, 100]
    angles = np.degrees(np.arctan2(turning[:, 2], turning[:, 1]))
    assert np.sum((angles > 5) & (angles < 85)) >= 5
    assert np.all(np.diff(angles[np.argmin(angles) :]) >= 0)

    assert drawn_after([0, 1, 1], dragged=0).tolist() == [[0, 1, 1]]
    lab.page.emulate_media(reduced_motion="reduce")
    assert drawn_after([0, -1, 1]).tolist() == [[0, -1, 1]]
