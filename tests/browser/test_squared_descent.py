"""Descent on the squared error, and steps whose rate nobody chose."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.lab import number, weights_shown, with_bias
from tests.browser.training import SLOTS, X, Z

Y = (Z @ [0.3, 1, -0.5] + np.sin(7 * X[:, 0]) / 5).round(3)
W_LIN = np.linalg.lstsq(Z, Y)[0]


def numbers_in(text):
    return [number(found) for found in re.findall(r"−?[0-9]+\.?[0-9]*(?:e−[0-9]+)?", text)]


def test_linear_regression_descends_to_its_exact_solution(lab):
    lab.load(X, Y, task="regression")
    expect(lab["play"].or_(lab["eta"])).to_have_count(0)
    lab.choose("optimizer", "gd")
    assert "eta" not in lab.workspace["learner"]
    eta = number(lab["eta"].input_value())
    assert 0 < eta < len(Z) / np.linalg.norm(Z, 2) ** 2
    assert weights_shown(lab) == pytest.approx(W_LIN, abs=1e-3)

    written = numbers_in(lab.press("first", "next")["update"].locator(".sum").inner_text())
    gradient = -2 * Z.T @ Y / len(Y)
    assert written == pytest.approx([0, 0, 0, eta, *gradient, *(-eta * gradient)], rel=6e-3)
    expect(lab.press("open-code")["code"]).to_contain_text("gradient_descent")

    lab.press("open-code").enter("max_steps", 2).press("training-view-surface")
    least = np.mean((Z @ W_LIN - Y) ** 2)
    shown = numbers_in(lab["surface-solution"].inner_text())
    assert shown == pytest.approx([least, *W_LIN[1:]], abs=6e-3)
    assert lab.choose("optimizer", "exact").workspace["learner"].keys() == {"model", "optimizer"}


@pytest.mark.slow
def test_a_step_of_sgd_is_written_with_its_point(lab):
    learner = {"model": "linear-regression", "optimizer": "sgd", "eta": 0.1, "max_steps": 9}
    lab.load(X, Y, task="regression", learner=learner).press("first", "next", "next")
    trace = lab.answer["trace"]
    w, n = np.array(trace["weights"][1]), trace["point"][2]
    miss = Y[n] - Z[n] @ w
    written = numbers_in(lab["update"].locator(".sum").inner_text())
    assert written == pytest.approx([*w, 2, 0.1, miss, *Z[n], *(w + 0.2 * miss * Z[n])], rel=6e-3)


@pytest.mark.slow
def test_the_page_leaves_the_rate_alone_until_it_is_chosen(open_lab):
    lab = open_lab(first_visit=True).press("model-logistic", "open-model", "open-tools")
    learner = lab.workspace["learner"]
    assert "eta" not in learner
    incomes = X * [20, 30_000] + [45, 50_000]
    lab.load(incomes, SLOTS, learner=learner)
    expect(lab["scaled-steps"]).to_be_visible()
    scores = with_bias(incomes) @ lab.answer["hypothesis"]["weights"]
    assert np.mean((scores > 0) == SLOTS) > 0.75
    expect(lab.press("first", "next")["update"]).to_contain_text("v ← v − η ∇E on the scaled")

    lab.press("more-options", "automatic")
    assert lab.workspace["learner"]["eta"] == 1
    expect(lab["scaled-steps"]).to_have_count(0)
    assert lab.press("automatic").workspace["learner"] == learner


@pytest.mark.slow
def test_of_three_rates_only_the_largest_overshoots_in_any_units(lab):
    lab.load(X * 300, Y, task="regression").press("training-view-compare", "compare-rates")
    assert [row.get_by_test_id("unsteady").count() for row in lab["pinned"].all()] == [0, 0, 1]
