import numpy as np
import pytest
from playwright.sync_api import expect
from sklearn.linear_model import LogisticRegression

from tests.browser.lab import number
from tests.browser.training import (
    DESCENT,
    TEST,
    Y_TEST,
    Z_TEST,
    Y,
    Z,
    color_of,
    cross_entropy,
    descend,
    dragged_z,
    least_squares,
    pla,
    show,
    with_bias,
    zero_one,
)


def table(lab):
    rows = lab["pinned"].all()
    return [[cell.strip() for cell in row.locator("th, td").all_inner_texts()][:-1] for row in rows]


def test_one_click_compares_the_three_methods(lab):
    show(lab, data=TEST, view="compare").press("compare-methods")
    finals = [pla(1000)[-1], least_squares(), descend(eta=1, steps=500)[-1]]
    assert [row[:3] for row in table(lab)] == [
        [name, f"{zero_one(w):.3f}", f"{zero_one(w, Z_TEST, Y_TEST):.3f}"]
        for name, w in zip(["PLA", "Regression", "Logistic"], finals, strict=True)
    ]
    assert [row[3] for row in table(lab)[:2]] == ["1,000", "—"]
    assert set(lab.chart("compare-chart")[2]) == {zero_one(finals[1])}

    # PLA's boundary lies on the plot in its own colour.
    photo, w = lab.photo(), finals[0]
    rows, columns = np.nonzero(np.abs(photo - color_of(lab, "series-0")).max(axis=2) < 12)
    places = np.column_stack(
        [2 * (columns + 0.5) / len(photo) - 1, 1 - 2 * (rows + 0.5) / len(photo)]
    )
    assert len(places) > 100
    assert np.abs(with_bias(places) @ w).max() / np.linalg.norm(w[1:]) < 0.02


def test_one_click_compares_three_rates_by_their_gap_to_the_minimum(lab):
    show(lab, view="compare").press("compare-rates")
    best = LogisticRegression(C=1e12, fit_intercept=False, tol=1e-12).fit(Z, Y).coef_[0]
    gaps = [cross_entropy(descend(eta=eta)) - cross_entropy(best) for eta in (0.1, 4, 50)]
    np.testing.assert_allclose(lab.chart("compare-chart")[1:], np.log10(gaps), atol=1e-4)
    rates = [row[0].partition("η")[2].split() for row in table(lab)]
    assert rates == [["0.1"], ["4"], ["50", "oscillates"]]
    assert [number(row[3]) for row in table(lab)] == pytest.approx(
        [gap[-1] for gap in gaps], abs=6e-4
    )
    lab.press("compare-apart")
    assert lab.chart("compare-chart-2")[1] == pytest.approx(np.log10(gaps[2]), abs=1e-4)


def test_pins_keep_their_own_features_follow_a_drag_and_outlive_a_reload(lab):
    def errors(Z):
        quadratic = np.column_stack([Z, Z[:, 1] ** 2, Z[:, 1] * Z[:, 2], Z[:, 2] ** 2])
        return [f"{np.mean((A @ least_squares(A) - Y) ** 2):.3f}" for A in (Z, quadratic)]

    show(lab, {"model": "regression-classifier"}, view="compare").press("pin")
    expect(lab["pin"]).to_be_disabled()
    lab.enter("degree", 2).press("pin")
    figures = lab["pinned"].locator("td:nth-of-type(3)")
    expect(figures).to_have_text(errors(Z))
    moved = errors(dragged_z(lab))
    assert moved != errors(Z)
    expect(figures).to_have_text(moved)
    lab.page.mouse.up()
    expect(lab.settle().reload()["pinned"].locator("td:nth-of-type(3)")).to_have_text(moved)

    lab["pinned"].first.get_by_role("button").first.click()
    assert lab.settle().workspace["transform"]["degree"] == 1
    lab["unpin"].first.click()
    expect(figures).to_have_text(moved[1:])


@pytest.mark.parametrize("button", ["pin", "compare-rates"])
def test_a_pinned_start_does_not_outlive_its_classes(lab, button):
    learner = {"model": "multinomial", "init": [[0, 1, 2], [2, 1, 0]], "max_steps": 0}
    show(lab, learner, view="compare").press(button)
    e_in = lab["pinned"].first.locator("td").first
    from_start = f"{np.mean((Z @ [2, 0, -2] > 0) != (Y > 0)):.3f}"
    expect(e_in).to_have_text(from_start)
    lab.click((0.9, 0.9), slot=2)
    # From zero, all scores tie, and the first class has every point.
    expect(e_in).to_have_text(f"{(np.sum(Y > 0) + 1) / (len(Y) + 1):.3f}")
    lab.press("undo")
    expect(e_in).to_have_text(from_start)


def test_damaged_settings_fall_back_and_a_refused_pin_says_why(lab):
    pins = [None, {"learner": {"model": "nonsense"}}, {"learner": DESCENT | {"init": [1]}}]
    show(lab, view="compare", pins=pins + [{"learner": DESCENT}] * 5, x=3, logX="yes")
    rows = table(lab)
    assert len(rows) == 4
    assert "3" in rows[0][1]  # the number of terms that a start needs
    assert rows[1][1] == f"{zero_one(descend()[-1]):.3f}"
    expect(lab["pin"]).to_be_disabled()
    lab.allow_console_errors("422")
    show(lab, view="surface", axes=[9, 9], row=-1)
    expect(lab["training-across"]).to_have_value("1")
    expect(lab.press("clear")["training-empty"]).to_be_visible()
