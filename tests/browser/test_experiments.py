import csv
import re

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.lab import with_bias

ASKED = ("state/interface.js", "state => state.askedExperiment.value")


def finished(lab):
    """The result on screen, once it is complete and current."""
    lab.settle()
    shown = lab["experiment-view"].evaluate("view => view.shown")
    assert shown["isFinished"]
    return shown["result"]


def open_experiment(lab, name, **settings):
    """Opens the tab on this experiment, without first running the one that it usually opens on."""
    views = {"experiments": {"name": name, **settings}}
    lab.call("state/store.js", "(store, views) => store.adjust({views})", views)
    return lab.press("tab-experiments")


def set_up(lab, name):
    """Presses a set-up's button, and waits for its points."""
    lab.call("state/interface.js", "state => { state.announcement.value = null }")
    lab.press(f"setup-{name}")
    expect(lab.page.get_by_text("The example is in place.")).to_be_visible()
    return finished(lab)


def in_one_request(lab, client):
    """What REST gives for the experiment on screen, without batches."""
    asked = lab.call(*ASKED)
    return client.post(f"/api/v1/{asked['route']}", json=asked["body"]).json()


def saved(lab, testid="experiment-csv"):
    with lab.page.expect_download() as download:
        lab[testid].click()
    return list(csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines()))


def column(rows, name):
    return [float(row[name]) for row in rows]


def drag_on_own_plot(lab, start, end):
    box = lab["experiment-plot"].get_by_test_id("plot").bounding_box()
    first, last = (
        (box["x"] + box["width"] * (x1 + 1) / 2, box["y"] + box["height"] * (1 - x2) / 2)
        for x1, x2 in (start, end)
    )
    lab.page.mouse.move(*first)
    lab.page.mouse.down()
    lab.page.mouse.move(*last, steps=5)


def test_repeat_runs_at_once_and_its_batches_add_up_to_one_request(lab, client):
    lab.press("tab-experiments")
    whole, shown = in_one_request(lab, client), finished(lab)
    assert shown["e_out"]["zero_one"] == pytest.approx(whole["e_out"]["zero_one"])
    assert lab.number("mean-in") == pytest.approx(whole["e_in"]["zero_one"]["mean"], abs=6e-4)
    assert sum(lab.chart("histogram-in")[1]) == 200
    assert np.mean(column(saved(lab), "steps")) == pytest.approx(whole["steps"]["mean"])
    lab.assert_well_made()

    many_fits = lab.photo("experiment-plot")
    lab.enter("trials", 1)
    assert (lab.photo("experiment-plot") != many_fits).any(axis=2).mean() > 0.03

    lab.press("mode-curve", "preset-sine")
    whole, shown = in_one_request(lab, client), finished(lab)
    assert [shown["bias"], shown["variance"]] == pytest.approx([whole["bias"], whole["variance"]])
    assert lab.number("bias") == pytest.approx(0.2, abs=0.02)


def test_students_ask_for_the_same_batches_however_long_they_wait(open_lab):
    def batches(latency_ms):
        lab = open_lab()
        lab.page.clock.install()
        lab.page.route(
            "**/experiments/repeat",
            lambda route: (lab.page.clock.fast_forward(latency_ms), route.continue_()),
        )
        finished(lab.press("tab-experiments"))
        return [sent.post_data for sent in lab.requests if sent.url.endswith("experiments/repeat")]

    quick = batches(0)
    assert len(quick) > 1
    assert batches(400) == quick


def test_a_long_run_shows_progress_and_can_be_cancelled_and_continued(lab, client):
    open_experiment(lab, "repeat", trials=1)
    held = []

    def hold_later_batches(route):
        held.append(route) if route.request.post_data_json["first_trial"] else route.continue_()

    lab.page.route("**/experiments/repeat", hold_later_batches)
    lab["trials"].fill("300")
    lab["trials"].press("Enter")
    expect(lab["experiment-progress"]).to_have_attribute("value", re.compile("^[1-9]"))
    lab.press("experiment-cancel")
    shown = lab["experiment-view"].evaluate("view => view.shown")
    assert not shown["isFinished"]
    expect(lab["experiment-cancelled"]).to_have_text(
        f"Cancelled at {shown['result']['trials_done']} of 300"
    )

    lab.page.unroute("**/experiments/repeat")
    lab.press("experiment-resume")
    assert finished(lab)["steps"] == pytest.approx(in_one_request(lab, client)["steps"])


@pytest.mark.main_job
def test_the_learning_curve_draws_the_theory_and_says_when_it_fails(lab, client):
    open_experiment(lab.press("mode-surface"), "learning-curve", sizes=[5])
    lab.enter("experiment-sizes", "40, 3 10 nonsense")
    sizes, e_in, fresh, _, same, lower, upper, noise, *_ = map(
        np.array, lab.chart("learning-curve")
    )
    assert list(sizes) == [3, 10, 40]
    assert lower == pytest.approx(noise * (1 - 3 / sizes))
    assert e_in == pytest.approx(lower, abs=0.15 * noise[0])
    assert same == pytest.approx(upper, rel=0.1)
    assert fresh == pytest.approx(in_one_request(lab, client)["e_out"]["squared"]["mean"])
    assert lab["learning-curve"].evaluate("box => box.uPlot.scales.y.max") < fresh[0]
    expect(lab["curve-summary"]).to_contain_text("At N = 3 the mean Eout is above the chart")
    assert column(saved(lab), "e_out_squared_mean") == list(fresh)
    lab.assert_well_made()

    lab.enter("degree", 0)
    expect(lab["experiment-note"]).to_contain_text("The formulas do not apply")


def test_leverage_follows_a_drag_and_the_example_can_be_undone(lab):
    open_experiment(lab, "hat-matrix")
    own = lab.workspace["data"]
    expect(lab["experiment-obstacle"]).to_contain_text("belongs to linear regression")
    set_up(lab, "outlier")
    lab.press("undo")
    assert lab.workspace["data"] == own
    lab.press("redo")
    assert [lab.number("hat-trace"), lab.number("hat-residual-trace")] == [2, 10]
    lab.assert_well_made()

    drag_on_own_plot(lab, (0.85, 0.4), (0.1, 0.6))
    Z = with_bias(lab.workspace["data"]["X"])
    leverages = np.diag(Z @ np.linalg.pinv(Z))
    assert leverages.max() < 0.4
    expect(lab["hat-largest"]).to_have_text(f"{leverages.max():.2f}")
    lab.page.mouse.up()
    lab.settle()
    assert column(saved(lab), "leverage") == pytest.approx(leverages)

    set_up(lab, "three")
    lab["projection-turn"].fill("0")
    before = lab.photo("projection")
    lab["projection-turn"].fill("120")
    assert (lab.photo("projection") != before).any()
    lab.assert_well_made()


def test_the_sweep_marks_its_picks_and_a_thumbnail_loads_its_degree(lab, client):
    open_experiment(lab.press("preset-circle", "model-pocket"), "degree-sweep")
    whole = in_one_request(lab, client)
    errors = [whole[name]["zero_one"] for name in ("e_in", "e_cv", "e_out")]
    assert lab.chart("degree-sweep") == [whole["degrees"], *errors]
    expect(lab["linear-first"]).to_have_text("Q = 2")
    expect(lab["validation-degree"]).to_have_text(f"Q = {whole['validation_degree']}")
    assert column(saved(lab), "terms") == [1, 3, 6, 10, 15, 21, 28, 36, 45]
    lab.assert_well_made()

    lab.press("warm-start", "load-degree-4")
    assert lab.answer["hypothesis"] == finished(lab)["hypotheses"][4]


def test_shattering_counts_and_shows_a_labelling_that_fails(lab):
    open_experiment(lab, "shattering")
    expect(lab["experiment-obstacle"]).to_contain_text("at most 10 points")
    for name, count in [("six", "64 / 64"), ("circle", "62 / 64"), ("seven", "126 / 128")]:
        set_up(lab, name)
        expect(lab["realised"]).to_have_text(count)
    assert [row["realised"] for row in saved(lab)].count("no") == 2
    lab["impossible"].first.click()
    lab.settle()
    expect(lab["shatter-verdict"]).to_contain_text("No w realises")
    assert "not_separable" in [note["code"] for note in lab.answer["notes"]]
    lab.assert_well_made()


def test_snooping_on_coin_flips_lowers_only_e_in(lab):
    open_experiment(lab.press("model-regression-classifier"), "snooping", trials=1)
    set_up(lab, "coin")
    lab.enter("trials", 100)
    assert lab.number("snooped-e-in") == min(lab.chart("subsets")[1]) < lab.number("fixed-e-in")
    assert lab.number("snooped-e-out") == pytest.approx(0.5, abs=0.06)
    assert len(saved(lab)) == 91
    trials = saved(lab, "trials-csv")
    assert np.mean(column(trials, "snooped_e_in_zero_one")) < 0.25
    assert np.mean(column(trials, "snooped_e_out_zero_one")) == pytest.approx(0.5, abs=0.01)
    lab.assert_well_made()

    lab.enter("experiment-poolDegree", 1).enter("experiment-subsetSize", 3)
    expect(lab["experiment-error"]).to_contain_text("3 terms cannot be picked from 2")
    lab.allow_console_errors("422")


def test_every_experiment_fits_a_phone_whatever_a_link_sets(open_lab):
    lab = open_lab(phone=True, locale="zh-TW", color_scheme="dark")
    settings = {"name": "constructor", "trials": -1, "sizes": "x", "measure": 3, "maxDegree": 99}
    settings |= {"view": [], "pair": [0, 0], "trainingRows": 99}
    X = [[0, 0.5], [0.5, 0], [-0.5, 0.2], [0.1, -0.6]]
    lab.load(X, [0, 1, 2, 1], tab="experiments", views={"experiments": settings})
    expect(lab["repeat-summary"]).to_contain_text("200")
    for name in ("learning-curve", "degree-sweep", "decay-sweep", "shattering", "snooping"):
        lab.press(f"experiment-{name}")
        assert finished(lab)
        assert lab.page.evaluate("document.documentElement.scrollWidth") == 360
    open_experiment(lab.press("tab-training", "mode-curve"), "repeat", trials=5)
    for name in ("repeat", "learning-curve", "hat-matrix"):
        lab.press(f"experiment-{name}")
        assert finished(lab)
        assert lab.page.evaluate("document.documentElement.scrollWidth") == 360
    expect(lab["plot"]).to_have_count(1)
    lab.assert_well_made()


def test_thumbnails_survive_an_undo_into_another_kind_of_data(lab):
    # A change of view repaints the thumbnails before they leave the page.
    lab.page.get_by_label("Zoom out").click()
    open_experiment(lab, "degree-sweep", maxDegree=2).press("mode-surface")
    finished(lab)
    finished(lab.press("undo"))
    assert lab.console_errors == []
