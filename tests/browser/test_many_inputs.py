"""Tables and samples with more than two inputs, by clicking."""

import contextlib
import io
import os
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from playwright.sync_api import expect
from sklearn.linear_model import LinearRegression, LogisticRegression

import linear_lab as ll
from tests.browser.lab import PAINTED, weights_shown, with_bias
from tests.browser.links import follow
from tests.browser.test_export import saved
from tests.browser.test_import import give
from tests.servers import wait_for

PENGUINS = Path(os.environ.get("LINEAR_LAB_REFERENCE_DATA", "nowhere")) / "penguins.csv"
SCENE = "({scene: {data, picture, view}}) => ({data, picture, view})"


def table(rows, seed, inputs=20):
    random = np.random.default_rng(seed)
    X = pd.DataFrame(random.random((rows, inputs)).round(2)).add_prefix("gene ")
    score = (X - 0.5) @ np.linspace(-2, 2, inputs) + random.logistic(size=rows)
    return X, np.where(score > 0, 1, -1)


def as_csv(X, y):
    return X.assign(label=y).to_csv(index=False)


def exact_logistic(X, y):
    return LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-12).fit(X, y)


def scene(lab):
    return lab.call("panels/playground-plot.js", SCENE)


def link_of(lab):
    link = lab.press("share")["share-link"].input_value()
    lab.page.keyboard.press("Escape")
    return link


def test_twenty_inputs_train_to_scikit_learns_weights_and_travel_whole(lab, tmp_path):
    (X, y), (X_test, y_test) = table(200, 0), table(60, 1)
    oracle = exact_logistic(X, y)
    w = np.r_[oracle.intercept_, oracle.coef_[0]]
    lab.choose("optimizer", "newton").enter("degree", 4)
    give(lab, {"train.csv": as_csv(X, y), "test.csv": as_csv(X_test, y_test)})
    expect(lab["import-input-count"]).to_contain_text("2 of 20")
    lab.press("import-all-inputs", "import-apply")

    def assert_trained():
        assert_allclose(weights_shown(lab), w, atol=1e-6)
        assert lab.number("e-out") == pytest.approx(1 - oracle.score(X_test, y_test), abs=5e-4)
        assert_allclose(np.array(scene(lab)["data"]["X"])[:, 0], with_bias(X) @ w, atol=1e-5)

    assert_trained()
    expect(lab["weight-bars"].get_by_role("rowheader").last).to_contain_text("gene 19")
    assert lab["weight-bars"].locator(".minus").count() == (w[1:] < 0).sum()
    lab.assert_well_made()
    lab.reload()
    assert_trained()

    link = link_of(lab)
    assert "#v2." in link
    assert_allclose(ll.load(link).model.weights_, w, atol=1e-6)
    assert lab.press("preset-moons").workspace["version"] == 1
    follow(lab, link.partition("#")[2])
    assert_trained()

    lab.press("export")
    assert_array_equal(ll.load(saved(lab, "export-save", tmp_path)).X_test, X_test)
    assert saved(lab, "export-png", tmp_path).read_bytes().startswith(b"\x89PNG")
    for kind in ("numpy", "notebook", "httpx"):
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            exec(lab.press(f"code-{kind}")["code"].input_value(), {})
        assert f"{w[-1]:.8f}"[:6] in printed.getvalue()
    points = saved(lab, "export-csv", tmp_path).read_bytes()
    lab.page.keyboard.press("Escape")
    give(lab, {"points.csv": points}).press("import-apply")
    assert lab.workspace["data"]["X"] == X.to_numpy().tolist()

    assert len(weights_shown(lab.press("model-regression-classifier").enter("degree", 2))) < 231
    lab["formula"].evaluate("list => list.scrollTo(0, 100)")
    expect(lab["formula"].get_by_role("spinbutton")).to_have_count(231)
    lab.enter("degree", 9)
    expect(lab["refusal"]).to_contain_text("10015005 terms")
    lab.allow_console_errors("422")
    give(lab, {"one.csv": "x,y\n0,0.5\n1,2.5\n2,4.5\n"}).press("import-apply")
    assert_allclose(weights_shown(lab), [0.5, 2])


def test_a_slice_says_where_it_is_and_edits_keep_the_hidden_inputs(lab):
    X, y = table(60, 2, inputs=4)
    X = X.to_numpy() * [1, 1, 10, 1]
    lab.load(X, np.maximum(y, 0), transform={"terms": ["1", "x1", "x3", "x2*x4"], "scale": True})
    before = lab.workspace["data"]
    lab.click((0, 0.5))
    expect(lab["announcement"]).to_contain_text("can only be erased")
    assert lab.workspace["data"] == before

    lab.press("show-slice").choose("axis-up", "2").press("move-slice").enter("held-3", 0.9)
    expect(lab["projection"]).to_contain_text(f"x₂ = {X[:, 1].mean():.3g}, x₄ = 0.9")
    lab.press("move-slice")
    shown, hypothesis = scene(lab), lab.answer["hypothesis"]
    assert shown["data"]["X"] == X[:, [0, 2]].tolist()
    line = np.concatenate(shown["picture"]["boundary"])
    line = line[(line >= X[:, [0, 2]].min(0)).all(1) & (line <= X[:, [0, 2]].max(0)).all(1)]
    held = np.column_stack(
        [line[:, 0], [X[:, 1].mean()] * len(line), line[:, 1], [0.9] * len(line)]
    )
    u = (held - hypothesis["scaling"]["center"]) / hypothesis["scaling"]["half_range"]
    assert len(line) > 5
    assert_allclose(
        with_bias(np.c_[u[:, [0, 2]], u[:, 1] * u[:, 3]]) @ hypothesis["weights"], 0, atol=1e-6
    )

    lab.point_at(*X[7, [0, 2]])
    chance = lab.answer["probabilities"][7]
    expect(lab["readout"]).to_contain_text(f"{chance:.3f}")
    moved = lab.drag(X[7, [0, 2]], (0.5, 5)).workspace["data"]["X"][7]
    assert_allclose(moved, [0.5, X[7, 1], 5, X[7, 3]], atol=0.05)
    added = lab.click((1.05, -0.5)).workspace["data"]["X"][60]
    assert_allclose(added, [1.05, X[:, 1].mean(), -0.5, 0.9], atol=0.05)

    lab.press("first", "next", "last", "training-view-compare", "compare-methods")
    expect(lab["pinned"]).to_have_count(3)
    expect(lab.press("show-score", "first", "next")["needs-slice"]).to_be_visible()
    lab.press("training-view-surface", "tab-errors", "errors-best")
    expect(lab["needs-plane"]).to_be_visible()
    expect(lab.press("tab-zspace")["needs-plane"]).to_contain_text("have 4")


def test_the_lead_of_its_own_class_is_negative_just_for_a_mistake(lab):
    random = np.random.default_rng(3)
    y = np.arange(120) % 4
    X = random.normal(size=(120, 5)) + 1.2 * np.eye(5)[y]
    for learner in (
        {"model": "multinomial"},
        {"model": "ova", "decision": "hard"},
        {"model": "ovo"},
    ):
        lab.load(X, y, learner=learner, tab="classes")
        is_right = np.array(lab.answer["predictions"]) == y
        assert 0.2 < is_right.mean() < 0.9
        assert_array_equal(np.array(scene(lab)["data"]["X"])[:, 0] > 0, is_right)
    expect(lab.press("to-slice")["problem-5"]).to_be_visible()
    lab.press("model-multinomial", "classes-outcome", "classes-sum").point_at(0, 0)
    expect(lab["sum-multinomial"]).to_have_text("1.000")


@pytest.mark.skipif(not PENGUINS.exists(), reason="LINEAR_LAB_REFERENCE_DATA names no folder")
def test_penguins_train_on_all_four_measurements(lab):
    penguins = pd.read_csv(PENGUINS).dropna(subset="body_mass_g")
    X, species = penguins.iloc[:, 2:6], penguins.species
    lab.press("model-regression-classifier")
    give(lab, {"penguins.csv": PENGUINS.read_bytes()}).choose("import-target", "species")
    lab.press("import-input-flipper_length_mm", "import-input-body_mass_g", "import-apply")
    oracle = LinearRegression().fit(X, 2 * pd.get_dummies(species) - 1)
    w = np.column_stack([oracle.intercept_, oracle.coef_])
    link = link_of(lab)
    assert_allclose(weights_shown(lab.reload()), w.T.ravel(), 1e-6)
    follow(lab.press("clear"), link.partition("#")[2])
    assert_allclose(weights_shown(lab), w.T.ravel(), 1e-6)

    assert_allclose(weights_shown(lab.choose("against-rest", "1")), w[1], 1e-6)
    assert_allclose(weights_shown(lab.choose("positive-class", "0")), -w[1], 1e-6)
    assert_allclose(weights_shown(lab.reload().choose("against-rest", "2")), w[2], 1e-6)


def test_another_of_ten_classes_can_be_set_against_the_rest_after_edits(lab):
    rows = "".join(f"{row},{row % 7},{row % 10}\n" for row in range(30))
    give(lab, {"digits.csv": f"a,b,label\n{rows}"}).press(
        "import-task-classification", "import-keep-rest"
    )
    lab.choose("import-positive", "0").press("import-apply")
    lab.click((5, 1), slot=1).press("tool-erase").click((3, 3)).choose("against-rest", "4")
    data = lab.workspace["data"]
    assert data["labels"] == ["the rest", "4"]
    assert [x[0] for x, slot in zip(data["X"], data["y"], strict=True) if slot] == [4, 14, 24]
    assert lab.choose("against-rest", "0").workspace["data"]["y"][-1] == 1
    started = lab.workspace["learner"] | {"init": [1, 2, 3]}
    lab.call("state/store.js", "(store, learner) => store.edit({learner})", started)
    assert "init" not in lab.choose("against-rest", "4").workspace["learner"]
    expect(lab.click((20, 5), slot=2)["against-rest"]).to_have_count(0)
    lab.press("undo")

    give(lab, {"two.csv": "a,b,kind\n0,0,cat\n1,1,dog\n"}).choose("import-positive", "cat")
    data = lab.press("import-apply").workspace["data"]
    assert (data["labels"], data["y"]) == (["dog", "cat"], [1, 0])


def test_the_experiments_run_on_a_plane_of_eight_inputs(lab):
    lab.press("mode-surface").enter("input-count", 8).enter("noise", 0.1)
    shown, data = scene(lab)["data"], lab.workspace["data"]
    fitted = LinearRegression().fit(data["X"], data["y"]).predict(data["X"])
    assert_allclose(np.ravel(shown["X"]), fitted)
    assert shown["y"] == data["y"]

    lab.press("tab-experiments", "experiment-learning-curve")
    sizes, e_in = map(np.array, lab.chart("learning-curve")[:2])
    assert_allclose(e_in, 0.01 * np.maximum(1 - 9 / sizes, 0), atol=5e-4)
    for name in ("repeat", "hat-matrix", "degree-sweep", "decay-sweep"):
        lab.press(f"experiment-{name}")
        expect(lab["experiment-csv"]).to_be_enabled()
        expect(lab["experiment-error"]).to_have_count(0)


def test_pinned_runs_of_many_inputs_wait_for_the_code_that_projects_them(lab):
    lab.press("preset-line", "training-view-compare", "compare-methods")
    held = []
    lab.page.route("**/js/inputs/projection.js", lambda route: held.append(route))
    lab["input-count"].fill("5")
    with lab.page.expect_response("**/train/pla"):
        lab["input-count"].press("Enter")
    expect(lab["pinned"]).to_have_count(3)
    lab.page.evaluate(PAINTED)
    assert lab.console_errors == []

    # The request may come after the answers, and Playwright tells of it only during a call.
    wait_for(lambda: lab.page.evaluate("0") or held, 30)[0].continue_()
    expect(lab["needs-slice"]).to_be_visible()
