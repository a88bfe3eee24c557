"""The course's recent experiments, set up by clicking."""

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.lab import number, with_bias
from tests.browser.test_experiments import ASKED, column, finished, open_experiment, saved

NTU = {"mean-0": (5, 0), "variance-0": (0.6, 0.6), "mean-1": (3, 2), "variance-1": (0.4, 0.4)}
OUTLIERS = {"mean-outliers": (0, 6), "variance-outliers": (0.1, 0.3)}
TRIALS = 128


def type_clouds(lab, clouds):
    for name, values in clouds.items():
        for axis, value in enumerate(values, 1):
            lab.enter(f"{name}-{axis}", value)


def assert_near(values, published):
    """The published figure has three decimals, and is itself a mean of 600 trials."""
    stderr = np.std(values) * np.sqrt(1 / len(values) + 1 / 600)
    assert abs(np.mean(values) - published) < 3 * stderr + 0.0005


def reopened(lab, open_lab):
    link = lab.press("share")["share-link"].input_value()
    lab.page.keyboard.press("Escape")
    return open_lab(link.removeprefix(lab.url))


def test_ntus_figures_of_2023(lab, open_lab):
    lab.press("preset-gaussians", "model-regression-classifier").enter("size", 256)
    type_clouds(lab, NTU)
    lab.press("tab-experiments").enter("trials", TRIALS)
    own = saved(lab)
    assert_near(column(own, "e_in_squared"), 0.198)
    assert_near(column(own, "e_in_zero_one"), 0.023)

    lab.choose("repeat-view", "pins").press("pin", "model-logistic")
    expect(lab["needs-pins"]).to_be_visible()
    lab.enter("eta", 0.1).enter("max_steps", 500).press("pin")
    pairs = saved(lab)
    assert column(pairs, "a_e_out_zero_one") == column(own, "e_out_zero_one")
    assert_near(column(pairs, "a_e_out_zero_one"), 0.024)
    assert_near(column(pairs, "b_e_out_zero_one"), 0.035)

    lab.enter("gaussian-outliers", 16)
    type_clouds(lab, OUTLIERS)
    pairs = saved(lab)
    a, b = (np.array(column(pairs, f"{run}_e_out_zero_one")) for run in "ab")
    assert_near(a, 0.030)
    assert_near(b, 0.035)
    assert lab.number("point-count") == 272
    assert column(pairs, "b_minus_a_e_out_zero_one") == pytest.approx(b - a)
    assert lab.number("mean-first") == pytest.approx(a.mean(), abs=6e-4)
    assert lab.number("mean-difference") == pytest.approx(np.mean(b - a), rel=6e-3)
    median = number(lab["median-second"].inner_text().split()[-1])
    assert median == pytest.approx(np.median(b), abs=6e-4)
    across, up, diagonal = lab.chart("scatter")
    assert sorted(zip(across[1:-1], up[1:-1], strict=True)) == sorted(zip(a, b, strict=True))
    assert [diagonal[0], diagonal[-1]] == [across[0], across[-1]]
    assert sum(lab.chart("histogram-difference")[1]) == TRIALS
    lab.assert_well_made()
    assert saved(reopened(lab, open_lab)) == pairs


@pytest.mark.slow
@pytest.mark.parametrize("phone", [False, True])
def test_a_cloud_is_dragged_in_one_undo_step(open_lab, phone):
    lab = open_lab(phone=phone).press("preset-gaussians").enter("size", 400)
    before = lab.workspace
    lab.drag((0.35, 0.3), (0.1, -0.5))
    moved = lab.workspace
    X, y = np.array(moved["data"]["X"]), np.array(moved["data"]["y"])
    assert X[y == 1].mean(axis=0) == pytest.approx([0.1, -0.5], abs=0.05)
    assert (moved["view"], len(y)) == (before["view"], 400)

    # The spread's handle lies on the outline of two deviations, √2 of them along each axis.
    lab.drag(
        np.add([0.1, -0.5], 0.2 * 2**0.5), np.add([0.1, -0.5], np.multiply([0.4, 0.1], 2**0.5))
    )
    assert np.array(lab.workspace["data"]["X"])[y == 1].std(axis=0) == pytest.approx(
        [0.4, 0.1], rel=0.2
    )
    assert lab.press("undo").workspace == moved
    assert lab.press("undo").workspace == before


@pytest.mark.slow
def test_the_outliers_keep_their_class_when_classes_come_and_go(lab):
    lab.press("preset-gaussians").enter("gaussian-outliers", 5).choose("outliers-class", "0")
    assert lab.enter("gaussian-classes", 3).workspace["data"]["y"][-5:] == [0] * 5
    assert set(lab.choose("outliers-class", "2").workspace["data"]["y"][-5:]) == {2}
    assert set(lab.enter("gaussian-classes", 2).workspace["data"]["y"]) == {0, 1}
    assert len(lab.enter("gaussian-outliers", 0).workspace["data"]["y"]) == 100


def test_the_first_screen_has_no_gaussian_preset(open_lab):
    lab = open_lab(first_visit=True)
    expect(lab["preset-gaussians"]).to_have_count(0)
    expect(lab.press("open-data")["preset-gaussians"]).to_be_visible()


@pytest.mark.slow
def test_trials_on_a_table_agree_with_numpy_on_the_same_rows(lab, open_lab, client):
    rng = np.random.default_rng(3)
    X = rng.uniform(-1, 1, (90, 4)).round(3)
    y = (X @ [1, -2, 0.5, 0] + X[:, 0] ** 2 + rng.normal(0, 0.2, 90)).round(3)
    lab.load(X, y, task="regression")
    open_experiment(lab, "repeat", trials=30).enter("experiment-trainingRows", 40)
    lab.choose("repeat-view", "pins").press("pin").enter("degree", 3).press("powers-only", "pin")
    asked, pairs = lab.call(*ASKED), saved(lab)
    answer = client.post("/api/v1/experiments/repeat", json=asked["body"] | {"per_trial": True})
    for run, Z in {"a": with_bias(X), "b": with_bias(np.hstack([X, X**2, X**3]))}.items():
        errors = [
            np.delete(Z @ np.linalg.lstsq(Z[rows], y[rows])[0] - y, rows) ** 2
            for rows in answer.json()["per_trial"]["rows"]
        ]
        assert np.shape(errors) == (30, 50)
        assert column(pairs, f"{run}_e_out_squared") == pytest.approx(np.mean(errors, axis=1))
    assert pairs[0]["b_run"].endswith("no products")

    lab = reopened(lab, open_lab)
    assert saved(lab) == pairs
    assert lab.answer["hypothesis"]["terms"][5:9] == ["x1^2", "x2^2", "x3^2", "x4^2"]
    lab.choose("repeat-view", "errors")
    gaps = np.subtract(column(pairs, "b_e_out_squared"), column(pairs, "b_e_in_squared"))
    assert lab.number("mean-difference") == pytest.approx(gaps.mean(), rel=6e-3)

    lab.press("experiment-learning-curve").enter("experiment-sizes", "20 40 90")
    curve = finished(lab)
    assert curve["sizes"] == [20, 40]
    assert curve["e_out"]["squared"]["mean"][1] == pytest.approx(np.mean(errors))
