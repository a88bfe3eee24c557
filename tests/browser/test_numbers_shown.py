"""Numbers as the page writes them: rounded rightly, whole, and with digits enough to use."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.lab import number
from tests.browser.lessons import go_to
from tests.browser.test_experiments import column, open_experiment, saved

LEAST_SQUARES = {"task": "regression", "learner": {"model": "linear-regression"}}


def test_a_half_is_rounded_up(lab):
    written = lab.call(
        "format.js", "format => [...Array(80).keys()].map(k => format.formatError(k / 80))"
    )
    assert written == [f"0.{(k * 125 + 5) // 10:03}" for k in range(80)]


def test_a_tiny_error_stays_on_one_line_and_in_its_box(open_lab):
    lab = open_lab(phone=True).load([[0], [0.3], [0.9]], [0.1, 0.4, 1.0000001], **LEAST_SQUARES)
    expect(lab["e-in"]).to_have_text(re.compile(r"\d\.\d\de-1\d"))
    expect(lab["e-in"]).to_be_in_viewport(ratio=1)
    assert lab["e-in"].bounding_box()["height"] < 24


def test_one_of_a_thing_is_singular(lab):
    lab.load([[0.5, 0.5], [-0.5, -0.5], [0.4, 0.6]], [1, 0, 1], validation={"first": 2})
    expect(lab["validation-rows"]).to_contain_text(re.compile(r"2 rows.* 1 boxed point\."))
    texts = ["{n} rows", "{n} classes", "**{n}** more mistakes", "{m} updates", "{n} is less"]
    script = "(i18n, texts) => texts.map(text => i18n.withSingulars(text, { n: 1, m: 11 }))"
    expected = ["{n} row", "{n} class", "**{n}** more mistake", *texts[3:]]
    assert lab.call("i18n.js", script, texts) == expected
    go_to(lab, "pocket", 2).enter("max_steps", 1)
    expect(lab["lesson-words"]).to_contain_text("with 1 update it ends")


@pytest.mark.parametrize("degree", [1, 2])
def test_a_formula_on_years_gives_the_fit_as_it_is_written(lab, degree):
    years = np.arange(1980.0, 2021)
    y = 0.0123 * (years - 1990) ** 2 + 1.234 * (years - 1980)
    lab.load(
        years[:, None], y, transform={"degree": degree, "autoScale": "undone"}, **LEAST_SQUARES
    )
    summands = lab["formula"].locator(".summand").all_inner_texts()
    weights = [number(text.partition("x")[0].replace(" ", "")) for text in summands]
    fit = np.polynomial.Polynomial.fit(years, y, degree)(years)
    assert np.polynomial.Polynomial(weights)(years) == pytest.approx(fit, abs=0.02 * np.ptp(y))


def test_points_between_0_and_1_fill_the_plot(lab):
    view = lab.load([[0, 0], [1, 1], [0, 1]], [0, 1, 1]).press("fit").workspace["view"]
    assert view == {"x1": [-0.1, 1.1], "x2": [-0.1, 1.1]}


def test_the_png_has_every_error_that_the_page_shows(lab):
    lab.choose("validation", "shuffled").press("export")
    lab.page.evaluate("""() => {
      window.painted = [];
      CanvasRenderingContext2D.prototype.fillText = text => painted.push(text);
    }""")
    with lab.page.expect_download():
        lab["export-png"].click()
    painted = lab.page.evaluate("painted")
    for side in ("in", "val", "out"):
        assert painted[painted.index(side) - 1] == f" = {lab[f'e-{side}'].inner_text()}"


def test_a_small_mean_is_not_rounded_by_more_than_its_standard_error(lab):
    X = np.linspace(-1, 1, 200)[:, None]
    lab.load(X, 0.107 * np.sin(50 * X[:, 0]), **LEAST_SQUARES)
    errors = column(saved(open_experiment(lab, "repeat", trials=20)), "e_in_squared")
    assert lab.number("mean-in") == pytest.approx(np.mean(errors), abs=np.std(errors) / 20**0.5)


def test_a_charts_long_numbers_keep_clear_of_the_axis_name(lab):
    lab.load([[0], [1], [2]], [0, 1000, 0], **LEAST_SQUARES)
    spare = lab.page.locator("[role=img]:has(.uplot)").first.evaluate("""({uPlot: chart}) => {
      const axis = chart.axes[1];
      chart.ctx.font = axis.font[0];
      const widths = axis._values.map(text => chart.ctx.measureText(text).width);
      return axis._size - axis.gap - Math.max(...widths) / devicePixelRatio;
    }""")
    assert spare >= 0


def test_one_separable_problem_is_singular(lab):
    X = [[-0.9], [0.5], [0.7], [0.6], [0.8], [0.4]]
    lab.load(X, [0, 1, 1, 2, 2, 2], learner={"model": "logistic"})
    expect(lab["note"].first).to_contain_text("1 of the 3 two-class problems is separable")
