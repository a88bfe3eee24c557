import re

import numpy as np
import pytest
from playwright.sync_api import expect
from scipy.special import softmax

from tests.browser.lab import number
from tests.browser.training import (
    DESCENT,
    SLOTS,
    THREE,
    Z,
    color_of,
    descend,
    least_squares,
    pla,
    point_gradients,
    show,
    with_bias,
    zero_one,
)


def on_surface(lab, ranges, place):
    """A place's position in the picture, in pixels."""
    box = lab["surface"].bounding_box()
    across, down = np.interp(place[0], ranges[0], [0, 1]), np.interp(place[1], ranges[1], [1, 0])
    return {"x": across * box["width"], "y": down * box["height"]}


def surface_answer(lab):
    asked = [request for request in lab.requests if request.url.endswith("/error-surface")]
    return asked[-1].response().json()


def has_color(photo, position, color):
    x, y = round(position["x"]), round(position["y"])
    return np.abs(photo[y - 2 : y + 3, x - 2 : x + 3] - color).max(axis=2).min() < 60


def numbers_in(element):
    return [number(text) for text in re.findall(r"−?\d[\d.]*(?:e[−-]\d+)?", element.inner_text())]


def test_the_surface_shows_the_path_and_gradient_and_a_click_sets_the_start(lab):
    path = descend()
    ranges = surface_answer(show(lab, view="surface"))["ranges"]
    expect(lab["surface-slice"]).to_be_visible()
    photo, ink = lab.photo("surface"), color_of(lab, "ink")
    assert all(has_color(photo, on_surface(lab, ranges, w[1:]), ink) for w in path[8:])

    before = len(lab.requests)
    lab.press("first", "next", "next")
    downhill = -point_gradients(path[2]).mean(axis=0)[1:]
    assert numbers_in(lab["surface-key-arrow"])[:2] == pytest.approx(downhill, rel=6e-3)
    along = path[2, 1:] + downhill / np.linalg.norm(downhill) * 0.15 * np.ptp(ranges[1])
    assert has_color(lab.photo("surface"), on_surface(lab, ranges, along), color_of(lab, "e-out"))
    assert [request for request in lab.requests[before:] if request.method == "POST"] == []

    lab["surface"].click(position=on_surface(lab, ranges, (0.2, 1.5)))
    start = lab.settle().workspace["learner"]["init"]
    assert start == pytest.approx([path[-1, 0], 0.2, 1.5], abs=0.04)
    assert lab.answer["hypothesis"]["weights"] == pytest.approx(descend(start=start)[-1])
    assert surface_answer(lab)["ranges"] == ranges
    assert "init" not in lab.press("start-at-zero").workspace["learner"]


def test_sgd_shows_each_points_gradient_on_the_scale_of_their_mean(lab):
    show(lab, {"model": "logistic", "optimizer": "sgd"}, view="surface")
    ranges, photo = surface_answer(lab)["ranges"], lab.photo("surface")
    pushes = -point_gradients(np.zeros(3))[:, 1:]
    assert numbers_in(lab["surface-key-arrow"])[:2] == pytest.approx(pushes.mean(axis=0), rel=6e-3)
    lengths = np.linalg.norm(pushes, axis=1)
    tips = pushes * 0.42 * np.ptp(ranges[1]) / lengths.max()
    inside = [n for n in np.argsort(-lengths)[:10] if ranges[1][0] + 0.1 < tips[n, 1]]
    assert len(inside) >= 6
    for n in inside:
        color = color_of(lab, f"class-{SLOTS[n]}")
        assert has_color(photo, on_surface(lab, ranges, tips[n]), color)


def test_the_bowl_of_a_clicked_line_is_whole_and_follows_a_drag(lab):
    def minimum():
        points = lab.workspace["data"]
        A, y = with_bias(points["X"]), np.array(points["y"])
        w = least_squares(A, y)
        return pytest.approx([np.mean((A @ w - y) ** 2), *w], rel=6e-3, abs=6e-4)

    lab.press("mode-curve", "clear", "training-view-surface")
    lab.click((-0.7, -0.2), (-0.1, 0.4), (0.3, 0.1), (0.8, 0.7))
    expect(lab["surface-slice"]).to_have_count(0)
    assert numbers_in(lab["surface-minimum"]) == minimum()
    before = lab["surface-minimum"].inner_text()
    lab.drag((0.8, 0.7), (0.8, -0.6), release=False)
    expect(lab["surface-minimum"]).not_to_have_text(before)
    lab.page.mouse.up()
    assert numbers_in(lab.settle()["surface-minimum"]) == minimum()

    lab["surface"].click(position=on_surface(lab, surface_answer(lab)["ranges"], (0.1, -0.1)))
    assert lab.settle().workspace["weights"] == pytest.approx([0.1, -0.1], abs=0.01)


def test_the_surface_is_coarse_while_a_drag_moves_and_whole_at_rest(lab):
    whole = surface_answer(lab.press("training-view-surface"))
    before = len(lab.requests)
    lab.drag(lab.workspace["data"]["X"][0], (0, 0))
    sent = [request.post_data_json for request in lab.requests[before:] if request.post_data]
    drafts = [body for body in sent if body.get("diagnose") is False]
    assert drafts
    assert not any("trace" in body for body in drafts)
    assert min(body.get("resolution", 999) for body in sent) < len(whole["values"]) / 2
    assert len(surface_answer(lab)["values"]) == len(whole["values"])
    expect(lab["surface-key-start"]).to_be_visible()


def test_the_surfaces_of_pla_and_of_many_classes(lab):
    show(lab, {"model": "pla", "max_steps": 15}, view="surface")
    answer, bias = surface_answer(lab), pla(15)[-1, 0]
    grid = np.meshgrid(*(np.linspace(*ends, len(answer["values"])) for ends in answer["ranges"]))
    heights = zero_one(np.stack([np.full_like(grid[0], bias), *grid], axis=-1))
    assert numbers_in(lab["surface-key-depth"])[-2:] == pytest.approx(
        [heights.min(), heights.max()], abs=6e-4
    )
    expect(lab["surface-key-arrow"]).to_have_count(0)

    show(lab, {"model": "ovo", "base": DESCENT}, THREE, view="surface").choose("training-row", "1")
    pair = THREE != 1
    downhill = -point_gradients(np.zeros(3), Z[pair], THREE[pair] - 1).mean(axis=0)
    assert numbers_in(lab["surface-key-arrow"])[:2] == pytest.approx(downhill[1:], rel=6e-3)

    start = np.random.default_rng(0).normal(size=(3, 3))
    learner = {"model": "multinomial", "init": start.tolist(), "weight_decay": 2}
    show(lab, learner, THREE, view="surface", row=2, axes=[0, 1])
    gradient = (softmax(Z @ start.T, axis=1) - np.eye(3)[THREE]).T @ Z / 30 + 4 / 30 * start
    assert numbers_in(lab["surface-key-arrow"])[:2] == pytest.approx(-gradient[2, :2], rel=6e-3)


@pytest.mark.parametrize(
    "options", [{"locale": "zh-CN"}, {"phone": True, "color_scheme": "dark", "locale": "zh-TW"}]
)
def test_every_view_is_well_made(open_lab, options):
    lab = open_lab(**options)
    lab.assert_well_made()
    lab.press("training-view-compare", "compare-rates").assert_well_made()
    lab.press("training-view-surface").assert_well_made()


def test_the_surface_grows_to_hold_weights_that_are_set_by_hand(lab):
    before = surface_answer(show(lab, {"model": "regression-classifier"}, view="surface"))["ranges"]
    far = before[1][1] + 2
    with lab.page.expect_response("**/error-surface") as grown:
        lab.call("state/store.js", "(store, weights) => store.edit({weights})", [0, 0, far])
    low, high = grown.value.json()["ranges"][1]
    assert low < far < high


YEARS = np.arange(1990.0, 2021)[:, None]
SALES = (3 * (YEARS[:, 0] - 1990) + 50 + 5 * np.sin(YEARS[:, 0])).round(1)


def test_on_years_the_surface_is_a_bowl_whose_gradient_the_steps_follow(lab):
    learner = {"model": "linear-regression", "optimizer": "gd"}
    lab.load(YEARS, SALES, task="regression", learner=learner).press("training-view-surface")
    U = with_bias((YEARS - 2005) / 15)
    v = least_squares(U, SALES)
    least = np.mean((U @ v - SALES) ** 2)
    assert numbers_in(lab["surface-minimum"]) == pytest.approx([least, *v], rel=6e-3)
    expect(lab["surface"].locator(".axis-name")).to_have_text(["v₀", "v₁"])
    ranges, downhill = surface_answer(lab)["ranges"], 2 * U.T @ SALES / len(U)
    assert numbers_in(lab["surface-key-arrow"])[:2] == pytest.approx(downhill, rel=6e-3)
    first_step = numbers_in(lab.press("first", "next")["surface-key-arrow"])[2:]
    assert first_step == pytest.approx(number(lab["eta"].input_value()) * downhill, rel=6e-3)

    lab["surface"].click(position=on_surface(lab, ranges, (60, 10)))
    start = lab.settle().workspace["learner"]["init"]
    assert with_bias(YEARS) @ start == pytest.approx(U @ [60, 10], abs=2)

    lab.enter("eta", 1e-7)
    expect(lab["surface"].locator(".axis-name")).to_have_text(["w₀", "w₁"])
    expect(lab.page.locator(".surface-caption")).to_contain_text("look like stripes")
