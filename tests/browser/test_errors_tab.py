import re

import numpy as np
import pytest
from playwright.sync_api import expect
from scipy.special import expit

from tests.browser.figures import (
    BLUE,
    RED,
    hover,
    paint_near,
    pixel_on,
    set_weights,
    show_frame,
    shows,
    terms,
)
from tests.browser.lab import number

X = np.array([[0.5, 0.8], [0.7, -0.1], [-0.3, -0.6], [-0.7, 0.1], [0.1, -0.8], [0.3, 0.3]])
Y = np.array([1, 1, 1, 0, 0, 0])
SIGNS = 2 * Y - 1
PURPLE, ORANGE, GREEN = (124, 58, 237), (194, 87, 12), (63, 125, 18)


def margins(w, X=X):
    return SIGNS * (w[0] + X @ w[1:])


def errors_of(ys):
    return {
        "zero_one": 1.0 * ((ys * SIGNS > 0) != (SIGNS > 0)),
        "squared": (ys - 1) ** 2,
        "cross_entropy": np.logaddexp(0, -ys),
        "scaled_cross_entropy": np.log2(1 + np.exp(-ys)),
    }


def assert_means(lab, ys):
    means = {name: values.mean() for name, values in errors_of(ys).items()}
    for name, mean in means.items():
        assert lab.number(f"mean-{name}") == pytest.approx(mean, abs=6e-4)
    omega = np.sqrt(8 / 6 * np.log(4 * 12**3 / 0.05))
    zero_one, squared, _, scaled = means.values()
    chains = {
        "scaled": [zero_one, scaled],
        "squared": [zero_one, squared],
        "vc": [zero_one + omega, scaled + omega],
    }
    for name, links in chains.items():
        shown = lab[f"chain-{name}"].locator("b").all_inner_texts()
        assert list(map(number, shown)) == pytest.approx(links, abs=6e-4)


def test_the_curves_carry_each_point_through_playback_hand_weights_and_a_drag(lab):
    lab.load(X, Y, tab="errors", learner={"model": "logistic", "max_steps": 20})
    assert_means(lab, margins(lab.answer["hypothesis"]["weights"]))
    expect(lab["errors-omega"]).to_contain_text("promises nothing")
    lab.assert_well_made()

    asked = len([request for request in lab.requests if request.method == "POST"])
    for frame in (0, 3):
        show_frame(lab, frame)
        assert_means(lab, margins(lab.answer["trace"]["weights"][frame]))
    assert len([request for request in lab.requests if request.method == "POST"]) == asked
    show_frame(lab, None)

    w = [0.1, 2, 1.5]
    set_weights(lab, w)
    ys = margins(w)
    assert_means(lab, ys)
    errors = errors_of(ys)
    colours = {
        "zero_one": BLUE,
        "squared": ORANGE,
        "cross_entropy": GREEN,
        "scaled_cross_entropy": PURPLE,
    }
    for name, row in zip(colours, (2, 0, 2, 2), strict=True):
        pixel = pixel_on(lab, "errors-figure", ys[row], errors[name][row])
        assert shows(lab, "errors-figure", pixel, colours[name], reach=4)
    assert (
        hover(lab, "errors-figure", pixel_on(lab, "errors-figure", ys[0], errors["squared"][0]))
        == 0
    )
    expect(lab["readout"]).to_contain_text("(0.5, 0.8)")
    lab.point_at(*X[5])
    for name, values in errors.items():
        assert lab.number(f"point-{name}") == pytest.approx(values[5], abs=6e-4)

    lab.drag(X[5], (-0.5, 0.4), release=False)
    assert_means(lab, margins(w, np.array(lab.workspace["data"]["X"])))
    assert lab.number("mean-zero_one") == pytest.approx(1 / 6, abs=6e-4)


def test_the_likelihood_is_the_product_even_when_no_float_holds_it(lab):
    lab.load(X, Y, tab="errors", views={"errors": {"view": "likelihood"}})
    set_weights(lab, [0.1, 2, 1.5])
    ys = margins([0.1, 2, 1.5])
    assert lab.number("likelihood") == pytest.approx(expit(ys).prod(), rel=5e-3)
    assert lab.number("coin-likelihood") == pytest.approx(2**-6, rel=5e-3)
    assert lab.number("likelihood-entropy") == pytest.approx(-np.log(expit(ys)).mean(), abs=6e-4)
    assert lab.number("point-likelihood") == pytest.approx(expit(ys).min(), rel=5e-3)
    for row, colour in ((0, BLUE), (5, RED)):
        score = ys[row] * SIGNS[row]
        pixel = pixel_on(lab, "theta-figure", score, expit(score))
        assert shows(lab, "theta-figure", pixel, colour)
        assert hover(lab, "theta-figure", pixel) == row
        assert lab.number("point-likelihood") == pytest.approx(expit(ys[row]), rel=5e-3)
    lab.assert_well_made()

    set_weights(lab, [100, 2000, 1500])
    digits, power = map(number, re.split(" × 10", lab["likelihood"].inner_text()))
    expected = -np.logaddexp(0, -1000 * ys).sum() / np.log(10)
    assert np.log10(digits) + power == pytest.approx(expected, abs=3e-3)


def test_the_lesson_on_likelihood_has_the_stems_that_it_speaks_of(open_lab):
    lab = open_lab("/#/lessons/probabilities").press("lesson-next").press("lesson-next")
    paint = paint_near(lab, "theta-figure", pixel_on(lab, "theta-figure", 2, 0.3))
    assert (paint[:, 2] - paint[:, 0] > 100).any()


def test_the_best_line_is_found_on_request_for_clicked_points(lab, client):
    lab.press("clear", "tab-errors")
    expect(lab["errors-waiting"]).to_be_visible()
    lab.click((0.5, 0.8), (-0.5, -0.6), slot=1).click((0.6, -0.5), (-0.6, 0.5), slot=0)
    assert not [request for request in lab.requests if request.url.endswith("best-line")]
    lab.press("errors-best")
    expect(lab["best-mistakes"]).to_have_text("1")  # Three corners of an XOR can be had.
    expect(lab["separable"]).to_have_text("No")
    expect(lab["best-limit"]).to_contain_text("2000 points")
    points = {key: lab.workspace["data"][key] for key in "Xy"}
    pocket = client.post("/api/v1/train/pocket", json=points).json()
    expect(lab["pocket-mistakes"]).to_have_text(f"{4 * pocket['e_in']['zero_one']:.0f}")
    assert lab.number("shown-mistakes") == 4 * lab.number("e-in")
    lab.assert_well_made()

    photo = lab.photo()
    down, across = np.nonzero(np.abs(photo - PURPLE).max(axis=2) < 12)
    drawn = np.column_stack((across + 0.5, len(photo) - down - 0.5)) / len(photo) * 2 - 1
    w = client.post("/api/v1/best-line", json=points).json()["hypothesis"]["weights"]
    assert len(drawn) > 200
    assert np.abs(w[0] + drawn @ w[1:]).max() / np.hypot(*w[1:]) < 0.02

    lab.call("state/store.js", "(store, transform) => store.edit({transform})", terms("1", "x1*x2"))
    expect(lab["separable"]).to_have_text("Yes")
    expect(lab["best-mistakes"]).to_have_text("1")
    lab.drag((-0.5, -0.6), (0.8, 0.6), release=False)
    expect(lab["best-mistakes"]).to_have_text("0")
