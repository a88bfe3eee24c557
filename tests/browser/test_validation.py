"""The course's homework on validation and SGD, by clicking."""

import numpy as np
import pytest
from playwright.sync_api import expect
from sklearn.linear_model import Ridge
from sklearn.model_selection import KFold, cross_val_predict
from sklearn.preprocessing import PolynomialFeatures

import linear_lab as ll
from tests.browser.lab import weights_shown
from tests.browser.test_experiments import column, finished, in_one_request, open_experiment, saved
from tests.browser.test_import import give


def errors_shown(lab):
    return [lab.number(f"e-{side}") for side in ("in", "val", "out")]


def test_the_caltech_homework_on_the_first_4_to_8_terms(open_lab, reference_data):
    lab = open_lab().press("model-regression-classifier")
    give(lab, {"in.dta": (reference_data / "in.dta").read_bytes()})
    give(lab, {"out.dta": (reference_data / "out.dta").read_bytes()}, "import-test-file")
    lab.press("import-apply").enter("degree", 2)
    for term in ("abs(x1-x2)", "abs(x1+x2)"):
        lab.enter("term-box", term)
        expect(lab[f"term-{term}"]).to_be_checked()
    lab.choose("validation", "first").enter("validation-number", 25)
    assert errors_shown(lab)[1:] == [0.1, 0.072]
    expect(lab["validation-rows"]).to_contain_text("the fit to 25 rows")

    open_experiment(lab, "hat-matrix").press("experiment-degree-sweep").choose(
        "sweep-over", "terms"
    )
    lab.enter("experiment-fewestTerms", 4).press("earlier-x2^2")
    counts, _, e_val, e_out = lab.chart("degree-sweep")
    assert counts == [4, 5, 6, 7, 8]
    assert (e_val, e_out) == ([0.3, 0.5, 0.2, 0, 0.1], [0.42, 0.416, 0.188, 0.084, 0.072])
    expect(lab["validation-degree"]).to_have_text("k = 7")
    lab.assert_well_made()

    lab.press("load-terms-5", "tab-training")
    assert errors_shown(lab)[1:] == [0.5, 0.416]
    link = lab.call("share/use-fragment.js", "module => module.makeFragment()")
    assert errors_shown(open_lab(f"/#{link}")) == errors_shown(lab)
    work = ll.load(link)
    assert (len(work.y), work.model.score(work.X_val, work.y_val)) == (25, 0.5)
    assert lab.reload().press("tab-experiments").chart("degree-sweep")[2] == e_val


@pytest.mark.main_job
def test_a_decay_sweep_agrees_with_scikit_learns_ridge_on_the_same_folds(lab):
    lab.press("mode-curve", "preset-sine").enter("noise", 0.3).enter("degree", 8)
    open_experiment(lab, "hat-matrix").press("experiment-decay-sweep")
    lab.choose("sweep-validation", "blocks").enter("sweep-validation-number", 4)
    data = lab.workspace["data"]
    Z, y = PolynomialFeatures(8).fit_transform(data["X"]), np.array(data["y"])
    powers, _, e_val, _ = lab.chart("decay-sweep")
    models = [Ridge(10.0**power, fit_intercept=False) for power in powers]
    expected = [np.mean((cross_val_predict(m, Z, y, cv=KFold(4)) - y) ** 2) for m in models]
    assert powers == [-4, -3, -2, -1, 0, 1]
    assert column(saved(lab), "e_val_squared") == e_val == pytest.approx(expected)
    best = np.argmin(expected)
    expect(lab["best-decay"]).to_have_text(f"λ = {10.0 ** powers[best]:g}")
    refit = finished(lab)["refit"]["hypothesis"]["weights"]
    assert refit == pytest.approx(models[best].fit(Z, y).coef_)
    lab.assert_well_made()

    lab.press(f"load-decay-{powers[best]}", "tab-training")
    assert lab.answer["hypothesis"]["weights"] == pytest.approx(refit)
    assert lab.number("e-val") == pytest.approx(expected[best], abs=6e-4)


def test_a_drag_during_a_sweep_ends_with_the_new_points(open_lab, client):
    lab = open_experiment(open_lab(phone=True).choose("validation", "share"), "decay-sweep")
    before, point = finished(lab), lab.workspace["data"]["X"][0]
    after = finished(lab.drag(point, -np.array(point)))
    whole = in_one_request(lab, client)
    assert after["refit"] == whole["refit"] != before["refit"]
    assert after["validation_rows"] == before["validation_rows"] == lab.answer["validation_rows"]
    lab.assert_well_made()


def test_a_split_that_stops_fitting_and_a_model_without_decay_say_why(lab):
    X = [[-0.6, 0.5], [0.6, 0.5], [-0.6, -0.5], [0.6, -0.5]]
    lab.load(X, [0, 1, 0, 1], learner={"model": "pla"}, validation={"first": 3})
    lab.press("tool-erase").click(X[0])
    expect(lab["refusal"]).to_contain_text("first 3 of 3 rows")
    lab.allow_console_errors("422")
    lab.enter("validation-number", 2)
    assert (lab.answer["validation_rows"], lab.number("e-val")) == ([2], 0)

    lab.press("tab-experiments", "experiment-decay-sweep")
    expect(lab["experiment-obstacle"]).to_contain_text("no weight decay")
    assert finished(lab.press("setup-ridge"))["validation_rows"] == [2]
    lab.load(np.eye(30), np.arange(30) % 3, tab="experiments")
    for name in ("decay-sweep", "degree-sweep"):
        assert finished(lab.press(f"experiment-{name}"))["refit"]
        expect(lab["experiment-view"]).to_contain_text("score axis")


def test_sgd_stops_by_epochs_and_playback_goes_to_an_exact_step(lab):
    lab.choose("optimizer", "sgd").enter("eta", 0.01).enter("max_steps", 100_000)
    lab.press("more-options").choose("order", "shuffle").enter("epoch_tolerance", 0.01)
    data, options = lab.workspace["data"], lab.workspace["learner"]
    del options["model"]
    model = ll.LogisticRegression(**options).fit(data["X"], data["y"])
    expect(lab["epochs"]).to_have_text(f"That is {model.epochs_:g} epochs.")
    expect(lab["stopped"]).to_contain_text("an epoch hardly moved w")
    assert lab["max_steps"].evaluate("box => box.scrollWidth <= box.clientWidth")

    assert 1235 not in lab.answer["trace"]["step"]
    lab.enter("exact-step", 1234)
    expect(lab["step"]).to_contain_text("1,234")
    assert weights_shown(lab.press("next")) == pytest.approx(model.path_[1235])
    lab.assert_well_made()
    assert weights_shown(lab.press("last")) == pytest.approx(model.weights_)

    open_experiment(lab, "repeat", trials=20).choose("experiment-weight", "2")
    rows = saved(lab)
    assert lab.number("mean-epochs") == pytest.approx(np.mean(column(rows, "epochs")), abs=0.5)
    centres, counts = lab.chart("histogram-w")
    assert sum(counts) == 20
    middle = np.average(centres, weights=counts)
    assert middle == pytest.approx(np.mean(column(rows, "w_2")), abs=centres[1] - centres[0])


def test_settings_made_for_one_table_do_not_outlive_it(lab):
    rows = "".join(f"{2000 + n},{n * 7 % 10},{n * 3 % 11},{n % 2}\n" for n in range(30))
    give(lab, {"wide.csv": f"a,b,c,y\n{rows}".encode()})
    lab.press("import-all-inputs", "import-apply")
    lab.choose("validation", "first").enter("validation-number", 25)
    open_experiment(lab, "hat-matrix").press("experiment-decay-sweep")
    expect(lab["scaled"].filter(visible=True)).to_have_count(1)
    lab.call("inputs/projection.js", "projection => projection.holdAt({c: 9})")
    made = lab.settle().workspace

    work = lab.press("tab-training", "preset-moons").workspace
    assert (work["validation"], work["transform"]["scale"]) == (None, False)
    assert work["views"]["inputs"]["at"] is None
    expect(lab["scaled"]).to_have_count(0)
    assert [lab.press("undo").workspace[part] for part in ("validation", "transform")] == [
        made["validation"],
        made["transform"],
    ]


def test_a_term_that_is_unticked_leaves_the_sweep(lab):
    lab.press("model-regression-classifier").enter("degree", 2)
    open_experiment(lab, "hat-matrix").press("experiment-degree-sweep")
    lab.choose("sweep-over", "terms").press("load-terms-5")
    assert lab.chart("degree-sweep")[0] == [1, 2, 3, 4, 5, 6]
    assert lab.press("term-x1*x2").chart("degree-sweep")[0] == [1, 2, 3, 4]
