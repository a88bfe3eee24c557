import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.training import (
    TEST,
    THREE,
    Y_TEST,
    Z_TEST,
    Y,
    Z,
    cross_entropy,
    descend,
    dragged_z,
    least_squares,
    pla,
    show,
    zero_one,
)


def test_the_chart_shows_each_quantity_along_descent(lab):
    path = descend()
    steps, e_in, e_out = show(lab, data=TEST).chart("training-chart")
    assert steps == list(range(21))
    assert e_in == pytest.approx(cross_entropy(path))
    assert e_out == pytest.approx(cross_entropy(path, Z_TEST, Y_TEST))

    lab.choose("training-y", "zero_one").choose("training-x", "examples")
    examples, e_in, e_out = lab.chart("training-chart")
    assert examples == list(range(0, 630, 30))
    assert e_in == pytest.approx(zero_one(path))
    assert e_out == pytest.approx(zero_one(path, Z_TEST, Y_TEST))

    lab.choose("training-y", "norm").press("training-log")
    assert lab.chart("training-chart")[1] == pytest.approx(np.linalg.norm(path[1:], axis=1))


def test_the_chart_and_playback_move_each_other_without_requests(lab):
    errors = cross_entropy(descend())
    area = show(lab)["training-chart"].locator(".u-over")
    key = lab.page.locator(".training figcaption")
    before = len(lab.requests)
    area.click(position={"x": area.bounding_box()["width"] * 5 / 20, "y": 20})
    expect(lab["scrub"]).to_have_value("5")
    expect(key).to_contain_text(f"{errors[5]:.3f}")
    lab.press("previous", "previous")
    expect(key).to_contain_text(f"{errors[3]:.3f}")
    assert [request for request in lab.requests[before:] if request.method == "POST"] == []


def test_the_chart_follows_a_point_while_it_is_held(lab):
    moved = dragged_z(show(lab, data=TEST))
    path = descend(moved)
    lab.page.wait_for_function(
        "([box, last]) => Math.abs(box.uPlot.data[1].at(-1) - last) < 1e-9",
        arg=[lab["training-chart"].element_handle(), cross_entropy(path[-1], moved)],
    )
    assert lab.chart("training-chart")[2] == pytest.approx(cross_entropy(path, Z_TEST, Y_TEST))


def test_a_thinned_run_has_round_ticks_on_a_logarithmic_axis(lab):
    show(lab, {"model": "pla", "max_steps": 10_000}, logX=True)
    assert lab.chart("training-chart")[0][0] > 10
    ticks = lab["training-chart"].evaluate("box => box.uPlot.axes[0]._splits")
    assert {100, 1000} <= set(ticks)


def test_pocket_is_charted_as_the_best_of_the_running_errors(lab):
    show(lab, {"model": "pocket", "order": "cycle", "max_steps": 40})
    _, running, kept = lab.chart("training-chart")
    assert running == pytest.approx(zero_one(pla(40)))
    assert kept == pytest.approx(np.minimum.accumulate(running))


def test_ova_is_charted_as_a_whole_and_by_sub_problem(lab):
    signs = [np.where(k == THREE, 1, -1) for k in range(3)]
    paths = [descend(y=y) for y in signs]
    winners = np.argmax([path @ Z.T for path in paths], axis=0)
    assert show(lab, slots=THREE).chart("training-chart")[1] == pytest.approx(
        (winners != THREE).mean(axis=1)
    )
    parts = lab.choose("training-y", "parts").chart("training-chart")[1:]
    for part, path, y in zip(parts, paths, signs, strict=True):
        assert part == pytest.approx(cross_entropy(path, y=y))


def test_a_closed_form_shows_each_points_error_and_a_bar_finds_its_point(lab):
    errors = (Z @ least_squares() - Y) ** 2
    _, bars, mean = show(lab, {"model": "regression-classifier"}).chart("point-errors")
    assert bars == pytest.approx(sorted(errors, reverse=True))
    assert mean[0] == pytest.approx(errors.mean())
    lab["point-errors"].locator(".u-over").click(position={"x": 4, "y": 100})
    assert lab.call("state/interface.js", "page => page.pointed.value") == errors.argmax()


def test_a_chart_that_is_replaced_before_it_draws_keeps_its_own_axes(lab):
    ends = lab.call(
        "ui/chart.js",
        """async ({Chart}) => {
          const {render, h} = await import("preact");
          const box = document.body.appendChild(document.createElement("div"));
          const series = [{label: "", values: [3, 2, 1], color: "#000000"}];
          const chart = {label: "", xLabel: "", yLabel: "", x: [1, 10, 100], series};
          const draw = (axis) => render(h(Chart, {...chart, ...axis}), box);
          const nextFrame = () => new Promise(requestAnimationFrame);
          draw({logX: true, xRange: [1, null]});
          while (!box.querySelector("canvas")) await nextFrame();
          draw({logX: true, xRange: [1, null]});
          draw({xRange: [0, null]});
          await nextFrame();
          const {min, max} = box.querySelector("[role=img]").uPlot.scales.x;
          return [min, max];
        }""",
    )
    assert (ends, lab.console_errors) == ([0, 100], [])
