"""Clicks points, and checks the pixels and the errors for each model."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect
from sklearn.linear_model import LinearRegression, LogisticRegression

from tests.browser.lab import number, weights_shown, with_bias
from tests.browser.pixels import ACCENT, CLASS_COLORS, has_burst, has_color, has_ink, patch, tint_at

CROSSES = [(-0.6, -0.5), (-0.7, 0.1), (-0.1, -0.7), (-0.3, -0.2), (0.62, 0.5)]
CIRCLES = [(0.5, 0.8), (0.8, 0.1), (0.2, 0.4), (0.85, 0.7), (0.5, -0.1)]
SQUARES = [(-0.7, 0.8), (-0.4, 0.7), (-0.8, 0.55)]

on_both_screens = pytest.mark.parametrize("phone", [False, True], ids=["wide", "phone"])


@on_both_screens
def test_each_binary_model_draws_its_own_boundary_and_counts_its_own_mistakes(open_lab, phone):
    lab = open_lab(phone=phone).press("clear").click(*CROSSES, slot=0).click(*CIRCLES, slot=1)
    data = lab.choose("optimizer", "newton").workspace["data"]
    X, y = np.array(data["X"]), 2 * np.array(data["y"]) - 1
    assert np.allclose(X, CROSSES + CIRCLES, atol=0.008)
    assert lab.number("point-count") == 10
    line = LinearRegression(fit_intercept=False).fit(with_bias(X), y).coef_
    logistic = (
        LogisticRegression(C=np.inf, fit_intercept=False, tol=1e-10).fit(with_bias(X), y).coef_[0]
    )

    for model, known in {
        "logistic": logistic,
        "regression-classifier": line,
        "pla": None,
        "pocket": None,
    }.items():
        w = weights_shown(lab.press(f"model-{model}"))
        if known is not None:
            assert w == pytest.approx(known, abs=1e-3)
        wrong = np.where(with_bias(X) @ w > 0, 1, -1) != y
        assert lab.number("e-in") == pytest.approx(wrong.mean())
        assert wrong.any()

        photo = lab.photo()
        normal = w[1:] / np.linalg.norm(w[1:])
        foot = -w[0] / np.linalg.norm(w[1:]) * normal
        for along in (-0.2, 0, 0.2):
            assert has_ink(photo, *(foot + along * np.array([normal[1], -normal[0]])))
        for corner in [(-0.9, -0.9), (0.92, 0.92), (-0.9, 0.9), (0.9, -0.9)]:
            distance = (corner - foot) @ normal
            assert abs(distance) < 0.2 or tint_at(photo, *corner) == int(distance > 0)
        for x, is_wrong in zip(X, wrong, strict=True):
            assert abs((x - foot) @ normal) < 0.15 or has_burst(photo, *x) == is_wrong
    assert lab.number("e-in") == 0.1
    lab.assert_well_made()


@on_both_screens
@pytest.mark.main_job
def test_a_third_class_brings_in_ova_and_each_model_of_many_classes_colours_its_corners(
    open_lab, phone
):
    lab = open_lab(phone=phone).press("clear").click(*CROSSES[:4], slot=0).click(*CIRCLES, slot=1)
    expect(lab["ova-notice"]).to_have_count(0)
    lab.click(*SQUARES, slot=2)
    expect(lab["ova-notice"]).to_contain_text("OVA")
    assert lab.answer["hypothesis"]["kind"] == "ova-soft"

    for model, kind in {"ova": "ova-soft", "ovo": "ovo", "multinomial": "multinomial"}.items():
        photo = lab.press(f"model-{model}").photo()
        assert lab.answer["hypothesis"]["kind"] == kind
        assert [tint_at(photo, *corner) for corner in [(-0.8, -0.8), (0.9, 0.4), (-0.9, 0.7)]] == [
            0,
            1,
            2,
        ]
        assert any(has_ink(photo, x1, 0.93) for x1 in np.arange(-0.5, 0.5, 0.01))
        assert lab.number("e-in") == 0

    lab.click((-0.62, 0.68), slot=1).press("confusion")
    assert lab.number("e-in") == pytest.approx(1 / 13, abs=5e-4)
    expect(lab["confusion-in"].locator("td")).to_have_text(list("400051003"))
    lab.assert_well_made()


@on_both_screens
@pytest.mark.main_job
def test_regression_draws_a_curve_with_residuals_and_a_coloured_surface(open_lab, phone):
    lab = open_lab(phone=phone).press("mode-curve").press("clear")
    lab.click((-0.8, -0.7), (-0.3, 0.4), (0.2, -0.2), (0.7, 0.8))
    x, y = np.ravel(lab.workspace["data"]["X"]), np.array(lab.workspace["data"]["y"])
    for degree in (1, 3):
        photo = lab.enter("degree", degree).photo()
        fit = np.polynomial.Polynomial.fit(x, y, degree).convert()
        assert weights_shown(lab) == pytest.approx(fit.coef)
        assert lab.number("e-in") == pytest.approx(np.mean((fit(x) - y) ** 2), abs=5e-4)
        assert all(has_color(photo, at, fit(at), ACCENT) for at in (-0.6, 0, 0.5))
        red, _, blue = patch(photo, x[1], 0.1).T
        assert ((red - blue).max() > 50) == (degree == 1)

    lab.press("mode-surface").press("clear")
    lab.enter("ink", 0.8).click((0.5, 0.8), (0.7, 0.3)).enter("ink", -0.6).click(
        (-0.5, -0.6), (-0.7, 0.1)
    )
    X, y = lab.workspace["data"]["X"], lab.workspace["data"]["y"]
    plane = LinearRegression().fit(X, y)
    assert y == [0.8, 0.8, -0.6, -0.6]
    assert weights_shown(lab) == pytest.approx([plane.intercept_, *plane.coef_])
    assert lab.number("e-in") == pytest.approx(np.mean((plane.predict(X) - y) ** 2), abs=5e-4)
    photo = lab.photo()
    assert [tint_at(photo, -0.9, -0.9), tint_at(photo, 0.9, 0.9)] == [0, 1]
    lab.assert_well_made()


def test_the_page_opens_trained_and_fits_the_window(open_lab):
    for scheme in ("light", "dark"):
        lab = open_lab(color_scheme=scheme)
        assert 0 < lab.number("e-in") < 0.3
        assert 0 < lab.number("e-out") < 0.3
        lab.assert_well_made()
        fits = "box => box.scrollHeight <= box.clientHeight"
        assert all(lab.page.locator(box).evaluate(fits) for box in ("html", ".side"))
        lab.press("fold-data", "fold-model", "fold-features")
        assert lab.page.locator(".setup").evaluate(fits)


def test_pointing_gives_the_score_and_the_probability_and_the_heat_follows_it(lab):
    w = weights_shown(lab)
    text = lab.point_at(0.3, -0.75)["readout"].inner_text()
    x1, x2, score, probability = (number(found) for found in re.findall(r"−?\d+\.?\d*", text))
    assert (x1, x2) == pytest.approx((0.3, -0.75), abs=0.03)
    assert score == pytest.approx(w @ [1, x1, x2], abs=0.01)
    assert probability == pytest.approx(1 / (1 + np.exp(-score)), abs=0.002)

    def redness(photo, place):
        return np.median(patch(photo, *place, reach=12), axis=0) @ [1, 0, -1]

    near, far = (-0.2, -0.1), (-0.9, -0.9)
    assert redness(lab.photo(), far) > redness(lab.photo(), near) + 10
    flat = lab.press("show-heat").photo()
    assert redness(flat, far) == redness(flat, near) > 0


def test_the_true_target_is_drawn_until_it_is_switched_off(lab):
    lab.press("preset-circle", "show-heat")
    with_target, without = lab.photo(), lab.press("show-target").photo()
    rows, columns = np.nonzero(np.abs(with_target - without).max(axis=2) > 30)
    radii = np.hypot(*(2 * (np.array([rows, columns]) + 0.5) / len(without) - 1))
    assert len(radii) > 500
    assert radii == pytest.approx(np.sqrt(0.6), abs=0.012)


def test_a_tied_tournament_goes_to_the_largest_summed_score(lab):
    X = [(0, 0.6), (0.8, 0.6), (-0.5, -0.3), (-0.9, 0.4), (0.5, -0.3), (0.1, -0.9)]
    lab.load(
        X, [0, 0, 1, 1, 2, 2], learner={"model": "ovo", "base": {"model": "regression-classifier"}}
    )
    lab.press("show-heat").point_at(-0.1, 0)
    assert lab["readout"].inner_text().count("1 vote,") == 3
    expect(lab["readout"].locator(".verdict")).to_have_attribute("data-winner", "1")
    assert tint_at(lab.photo(), -0.1, 0) == 1


def test_a_class_keeps_its_colour_when_an_earlier_one_is_erased(lab):
    lab.press("clear", "model-ovo").click((-0.5, -0.5), slot=0).click((0.6, -0.5), slot=1).click(
        (0.5, 0.8), slot=2
    )
    lab.press("tool-erase").click((0.6, -0.5))
    assert lab.answer["hypothesis"]["pairs"] == [[2, 0]]
    photo = lab.photo()
    assert has_color(photo, 0.5, 0.8, CLASS_COLORS[2], reach=6)
    assert tint_at(photo, 0.9, 0.9) == 2


def test_terms_are_ticked_and_typed_and_a_bad_one_changes_nothing(lab):
    lab.press("preset-circle", "model-pla").enter("degree", 2).press(
        "term-x1", "term-x2", "term-x1*x2"
    )
    assert lab.answer["hypothesis"]["terms"] == ["1", "x1^2", "x2^2"]
    assert lab.number("e-in") == 0
    expect(lab["formula"]).to_contain_text("x₂²")

    for bad, cause in {"x1 + foo": "foo", "log(x1)": "log(x1)"}.items():
        lab.enter("term-box", bad)
        expect(lab["term-problem"]).to_contain_text(cause)
        expect(lab["term-box"]).to_have_value(bad)
    lab.allow_console_errors("422")
    lab.enter("term-box", "abs(x1 - x2)")
    expect(lab["formula"]).to_contain_text("|x₁−x₂|")
    assert lab.settle().answer["hypothesis"]["terms"] == ["1", "x1^2", "x2^2", "abs(x1-x2)"]
    assert lab.enter("degree", 1).answer["hypothesis"]["terms"] == ["1", "x1", "x2", "abs(x1-x2)"]


def test_e_out_comes_from_the_generator_from_own_points_or_from_a_held_out_share(lab):
    test = lab.workspace["data"]["generated"]["test"]
    mistakes = (with_bias(test["X"]) @ weights_shown(lab) > 0) != np.array(test["y"])
    assert lab.number("e-out") == pytest.approx(mistakes.mean())

    lab.press("clear").click(*CROSSES, slot=0).click(*CIRCLES, slot=1)
    expect(lab["e-out"]).to_have_text("—")
    before = weights_shown(lab)
    lab.press("ink-test").click((0.9, 0.9), (0.9, 0.4), (0.7, 0.9), (-0.9, -0.9))
    assert lab.number("e-out") == 0.25
    assert lab.number("point-count") == 10
    assert weights_shown(lab) == pytest.approx(before)

    lab.choose("evaluation", "0.5")
    data, held = lab.workspace["data"], lab.answer["held_out"]
    wrong = (with_bias(data["X"]) @ weights_shown(lab) > 0) != np.array(data["y"])
    assert {data["y"][row] for row in held} == {0, 1}
    assert lab.number("e-out") == pytest.approx(wrong[held].mean(), abs=5e-4)
    assert lab.number("e-in") == pytest.approx(np.delete(wrong, held).mean(), abs=5e-4)


def test_every_option_of_every_model_reaches_the_server_and_is_accepted(lab):
    def sent():
        return next(r.post_data_json for r in reversed(lab.requests) if "/train/" in r.url)

    lab.press("more-options")
    for model in ("logistic", "multinomial"):
        lab.press(f"model-{model}")
        for optimizer in ("sgd", "newton", "normalized-gd", "gd"):
            lab.choose("optimizer", optimizer)
            assert sent()["optimizer"] == optimizer
            if optimizer == "sgd":
                lab.choose("order", "shuffle")
                assert sent()["order"] == "shuffle"
        lab.enter("weight_decay", "0,5").enter("eta", 2).enter("max_steps", 7).choose(
            "init", "given"
        )
        assert [sent()[name] for name in ("weight_decay", "eta", "max_steps")] == [0.5, 2, 7]
        assert lab.answer["steps"] == 7

    lab.press("model-pla").choose("init", "given").enter("init-weights", "0.5, −1, 2")
    assert lab.answer["trace"]["weights"][0] == [0.5, -1, 2]
    assert lab.enter("degree", 2).answer["trace"]["weights"][0] == [0] * 6
    lab.press("model-ova").choose("decision", "hard").choose("base", "pocket").choose(
        "init", "given"
    )
    assert lab.answer["hypothesis"]["kind"] == "ova-hard"
