"""On a phone a control and its effect are seen together, and a finger can scroll and pinch."""

import itertools
import time

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.lessons import open_lesson
from tests.browser.test_first_visit import FIXED_NAMES

# Brings each control into view as the keyboard would, and lists what is then covered or off screen.
UNSEEN = """() => {
  const isSeen = (element, shares) => {
    const { left, top, width, height } = element.getBoundingClientRect();
    return shares.every((share) =>
      element.contains(document.elementFromPoint(left + share * width, top + share * height)));
  };
  const all = (selector) => [...document.querySelectorAll(selector)];
  const pinned = ["plot", "e-in", "e-out"].flatMap((id) => all(`[data-testid=${id}]`));
  const controls = all("main :is(button, input, select, summary, .weight)")
    .filter((control) => control.checkVisibility());
  const faults = controls.filter((control) => {
    control.scrollIntoView({ block: "nearest" });
    return !isSeen(control, [0.5]) || !pinned.every((each) => isSeen(each, [0.1, 0.9]));
  });
  return { count: controls.length, faults: faults.map((control) => control.outerHTML) };
}"""


def on_phone(open_lab, width, height, **options):
    return open_lab(phone=True, viewport={"width": width, "height": height}, **options)


def touch(lab, *paths, rest=0):
    """Each finger goes from the first pixel of its path to the second. They land in turn, and
    `rest` for so many seconds."""
    screen = lab.page.context.new_cdp_session(lab.page)
    moments = np.stack([np.linspace(*path, 6) for path in paths], axis=1).tolist()

    clock = itertools.count(time.time(), 0.01)  # The gesture's speed is not this machine's.

    def send(kind, pixels):
        moment = next(clock) + (0 if kind == "touchStart" else rest)
        fingers = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(pixels)]
        screen.send(
            "Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers, "timestamp": moment}
        )

    for count in range(len(paths)):
        send("touchStart", moments[0][: count + 1])
    for pixels in moments[1:]:
        send("touchMove", pixels)
    send("touchEnd", [])
    lab.settle()


def test_the_plot_and_its_errors_stay_in_view_with_every_control(open_lab):
    lab = on_phone(open_lab, 390, 664, first_visit=True)
    for testid in FIXED_NAMES:
        expect(lab[testid]).to_be_in_viewport(ratio=1)
    assert lab["plot"].bounding_box()["width"] > 250
    lab.assert_well_made()

    lab.press("open-tools", "open-data", "open-model", "open-features", "open-views")
    for width, height in ((390, 664), (360, 664), (740, 360)):
        lab.page.set_viewport_size({"width": width, "height": height})
        seen = lab.settle().page.evaluate(UNSEEN)
        assert seen["count"] > 50
        assert seen["faults"] == [], width

    lab.page.set_viewport_size({"width": 390, "height": 664})
    lab.press("swap-stage")
    expect(lab["training-chart"]).to_be_in_viewport(ratio=0.99)
    assert lab.page.evaluate(UNSEEN)["faults"] == []


def test_scrolling_and_pinching_add_no_points_and_the_readout_hides_none(open_lab):
    lab = on_phone(open_lab, 360, 664)
    lab.load([(x1, 0.9 * (-1) ** slot) for slot, x1 in enumerate(np.linspace(-1, 1, 6))], range(6))
    for place in ((-0.95, 0.5), (0.95, -0.5)):
        lab.press("tool-move").click(place)
        plot = lab["plot"].bounding_box()
        for line in lab["readout"].locator("> *").all():
            box = line.bounding_box()
            assert 0 <= box["x"] <= box["x"] + box["width"] <= 360
            assert plot["y"] - 50 <= box["y"] <= box["y"] + box["height"] <= plot["y"]
            assert line.evaluate("line => parseFloat(getComputedStyle(line).fontSize)") >= 13

    for tool in ("brush", "add"):
        before = np.ptp(lab.press(f"tool-{tool}").workspace["view"]["x1"])
        x, y = lab.pixel_of(0, 0)
        touch(lab, [(x - 20, y), (x - 25, y)], [(x + 20, y), (x + 45, y)])
        assert np.ptp(lab.workspace["view"]["x1"]) == pytest.approx(before * 40 / 70, rel=0.03)
    lab.page.evaluate("scrollTo(0, 0)")
    x, y = lab.pixel_of(0, 0)
    touch(lab, [(x, y + 60), (x, y - 60)])
    lab.page.wait_for_function("() => scrollY > 50")
    assert lab.number("point-count") == 6


def test_a_swipe_over_dense_points_scrolls_and_a_hold_or_a_sideways_stroke_drags(open_lab):
    lab = on_phone(open_lab, 360, 664).press("preset-line").enter("size", 400)

    def moves_a_point(across, down, **options):
        lab.page.evaluate("scrollTo(0, 0)")
        before, (x, y) = lab.workspace["data"]["X"], lab.pixel_of(0, -0.3)
        touch(lab, [(x, y), (x + across, y + down)], **options)
        return lab.workspace["data"]["X"] != before

    assert moves_a_point(80, -20)
    assert moves_a_point(0, -100, rest=0.4)
    assert not moves_a_point(5, -120)
    lab.page.wait_for_function("() => scrollY > 50")


def test_the_prompt_hides_no_point(open_lab):
    lab = on_phone(open_lab, 360, 664, first_visit=True).press("clear").click((0, 0.8))
    expect(lab["prompt"]).to_be_in_viewport(ratio=1)
    prompt = lab["prompt"].bounding_box()
    assert prompt["y"] + prompt["height"] <= lab["plot"].bounding_box()["y"]


@pytest.mark.parametrize("name", ["fit-or-truth", "conics"])
def test_a_lessons_weights_are_dragged_with_both_figures_and_the_errors_in_view(open_lab, name):
    lab = open_lesson(open_lab, name, 2, phone=True, viewport={"width": 360, "height": 664})
    lab["formula"].evaluate("formula => formula.scrollIntoView({ block: 'nearest' })")
    figure = lab.page.locator("[role=tabpanel] canvas").first
    for part in (lab["formula"], lab["plot"], lab["e-in"], figure):
        expect(part).to_be_in_viewport(ratio=0.99)
    assert lab["formula"].bounding_box()["y"] > lab["plot"].bounding_box()["y"] + 80


@pytest.mark.parametrize("columns", [None, {"inputs": ["year", "price"], "target": "sold"}])
def test_every_number_on_an_axis_is_whole_and_clear_of_the_others(open_lab, columns):
    lab = on_phone(open_lab, 360, 740)
    for size in (1, 0.1, 0.003, 400_000):
        view = {"x1": [-1, 1], "x2": [-size, size]}
        lab.load([[0, 0], [1, size]], [0, 1], data={"columns": columns}, view=view)
        labels = lab.page.locator(".plot-frame .up span").all()
        boxes = [label.bounding_box() for label in labels]
        assert len(boxes) > 2
        assert min(box["x"] for box in boxes) >= 0
        for a, b in itertools.combinations(boxes, 2):
            assert any(
                a[at] + a[side] <= b[at] + 1 or b[at] + b[side] <= a[at] + 1
                for at, side in (("x", "width"), ("y", "height"))
            )
