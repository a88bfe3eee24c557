"""The exported code is run, and must give what the server gave."""

import ast
import contextlib
import io
import json
import re
import shutil
import subprocess
import sys

import numpy as np
import pytest
from playwright.sync_api import expect
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import cross_val_score

from tests.browser.lab import IMPORT, WIDE, Lab

# Trains without drawing, which keeps a case to a few hundredths of a second.
TRAIN_AND_WRITE = f"""async ({{numpyScript, sourceRequest}}, stored) => {{
  const paths = ["./api.js", "./state/request.js", "./state/read-workspace.js"];
  const [api, request, reader] = await Promise.all(paths.map({IMPORT}));
  const setup = reader.readWorkspace(stored);
  const {{route, body}} = request.trainRequest(setup, true);
  const learner = request.effectiveLearner(setup);
  const answer = await api.post(route, {{...body, view: null, trace: "base" in learner}});
  const run = {{setup, learner, answer}};
  const asked = sourceRequest(run, true);
  return [numpyScript(run, true, await api.post(asked.route, asked.body)), answer];
}}"""

TYPED = [
    "1",
    "-x1^2",
    "(-x2)^2",
    "abs(x1-x2)",
    "x1-(x2-x1*x2)",
    "x1/(2/(3+x2))",
    "2^-x1^3",
    "(2^x2)^x1",
    "sin(pi*x1)*cos(x2)",
    "sqrt(exp(x1))+log(2+x2)",
    "x2^3+1/9^9^9+x1/(1/0)",
]
HOSTILE = [
    "'; touch hacked; echo '\"\\",
    "\nJSON\n$(touch hacked)`touch hacked`\u202e",
    "<b>猫</b>",
]


def sample(classes, n=45, seed=0):
    """Overlapping classes, at places as coarse as clicks; no classes means a regression."""
    random = np.random.default_rng(seed)
    X = random.uniform(-1, 1, (n, 2)).round(2)
    value = X @ [1, 0.5] + X[:, 0] ** 2 + random.normal(0, 0.6, n)
    y = value.argsort().argsort() * classes // n if classes else value
    return {"X": X.tolist(), "y": y.tolist()}


def printed(output):
    pairs = (line.split(" = ") for line in output.splitlines())
    return {name: ast.literal_eval(value) for name, value in pairs}


def run(command, folder):
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


@pytest.fixture(scope="module")
def check_script(browser, server_url):
    lab = Lab(browser.new_page(locale="en-GB", **WIDE), server_url).open().press("export")
    expect(lab["code"]).to_be_visible()

    def check(data, learner, **fields):
        is_regression = learner["model"] == "linear-regression"
        data = {"task": "regression" if is_regression else "classification", **data}
        stored = {"version": 1, "data": data, "learner": learner, "seed": 7, **fields}
        script, answer = lab.call("export/numpy.js", TRAIN_AND_WRITE, stored)
        with contextlib.redirect_stdout(io.StringIO()) as output, np.errstate(all="ignore"):
            exec(script, {})
        result, weights = printed(output.getvalue()), np.array(answer["hypothesis"]["weights"])
        assert np.abs(weights).max() > 0
        np.testing.assert_allclose(result["w"], weights, 1e-7, 1e-9 * np.abs(weights).max())
        measure = "squared" if is_regression else "zero_one"
        assert result["E_in"] == pytest.approx(answer["e_in"][measure])
        assert result.get("E_out") == pytest.approx((answer["e_out"] or {}).get(measure))
        assert result.get("E_val") == pytest.approx((answer["e_val"] or {}).get(measure))
        return script, answer

    yield check
    lab.page.close()
    assert lab.console_errors == []


DESCENTS = [
    {"optimizer": "gd"},
    {"optimizer": "gd", "tolerance": 0.05},
    {"optimizer": "normalized-gd", "max_steps": 15},
    {"optimizer": "newton"},
    {"optimizer": "newton", "eta": 8, "max_steps": 3},
    *({"optimizer": "sgd", "order": order} for order in ("random", "cycle", "shuffle")),
]
BINARY = [
    {"model": "regression-classifier"},
    *(
        {"model": model, "order": order, "max_steps": 150}
        for model in ("pla", "pocket")
        for order in ("cycle", "random")
    ),
    *({"model": "logistic", "max_steps": 150, **descent} for descent in DESCENTS),
]
MULTICLASS = [
    *({"model": "multinomial", "max_steps": 150, **descent} for descent in DESCENTS),
    *({"model": model, "base": base} for model in ("ova", "ovo") for base in BINARY[::4]),
    {"model": "ova", "decision": "hard"},
]


@pytest.mark.parametrize("model", ["linear-regression", "regression-classifier"])
@pytest.mark.parametrize("optimizer", ["gd", "sgd"])
@pytest.mark.parametrize("unit", [1, 300])
def test_the_script_takes_the_steps_whose_rate_nobody_chose(check_script, model, optimizer, unit):
    data = sample(0 if model == "linear-regression" else 2)
    data["X"] = (np.array(data["X"]) * unit).tolist()
    learner = {"model": model, "optimizer": optimizer, "max_steps": 12}
    _, answer = check_script(data, learner, transform={"degree": 2, "mixed": False})
    assert (answer["scaled_steps"], len(answer["hypothesis"]["terms"])) == (unit > 1, 5)


def name_of(value):
    return "-".join(map(name_of, value.values())) if isinstance(value, dict) else str(value)


def with_options(learner):
    """Every option that the learner has, away from its default."""
    if learner["model"] in ("ova", "ovo"):
        return {**learner, "base": with_options(learner.get("base", {"model": "logistic"}))}
    own = {"eta": 0.3} if learner["model"] in ("pla", "pocket") else {"weight_decay": 0.5}
    return learner | own | ({} if "regression" in learner["model"] else {"init": "regression"})


@pytest.mark.parametrize(
    "learner", [{"model": "linear-regression"}, *BINARY, *MULTICLASS], ids=name_of
)
def test_numpy_gives_the_servers_weights_and_errors(check_script, learner):
    classes = 2 if learner in BINARY else 4 if learner in MULTICLASS else 0
    check_script(sample(classes) | {"test": sample(classes, 30, seed=1)}, learner)

    in_units = sample(classes)
    in_units["X"] = (np.array(in_units["X"]) * [300, 0.01] + [2000, 0]).tolist()
    transform = {"degree": 3, "scale": True}
    check_script(in_units, with_options(learner), transform=transform, evaluation="holdout")


@pytest.mark.parametrize(
    ("classes", "learner"),
    [
        (2, {"model": "pla", "init": [1, -2, 0.5]}),
        (3, {"model": "pocket", "init": [1, -2, 0.5], "max_steps": 50}),
        (3, {"model": "multinomial", "init": [1, -2, 0.5], "max_steps": 5}),
        (2, {"model": "multinomial", "init": [[1, 0, 2], [0, 3, 1]], "max_steps": 5}),
    ],
    ids=name_of,
)
def test_numpy_starts_from_given_weights(check_script, classes, learner):
    check_script(sample(classes), learner)


@pytest.mark.parametrize("terms", [TYPED, ["2*pi"], ["x1", "2*x1", "1"], ["x1", "1e6*x1", "1"]])
def test_numpy_reads_typed_terms_as_the_server_does(check_script, terms):
    check_script(sample(0), {"model": "linear-regression"}, transform={"terms": terms})


def test_numpy_validates_and_counts_epochs_as_the_server_does(check_script):
    learner = {"model": "logistic", "optimizer": "sgd", "epoch_tolerance": 0.3}
    setup = {"transform": {"scale": True}, "evaluation": "holdout", "validation": {"share": 0.3}}
    _, answer = check_script(sample(2), learner, **setup)
    assert (len(answer["validation_rows"]), answer["stopped"]) == (10, "converged")


@pytest.mark.parametrize("shuffle", [False, True])
@pytest.mark.parametrize(
    ("classes", "learner", "folds"),
    [
        (0, {"model": "linear-regression", "weight_decay": 0.5}, 4),
        (0, {"model": "linear-regression"}, 1000),
        (2, {"model": "pocket", "order": "random", "max_steps": 40}, 4),
        (3, {"model": "ovo", "base": {"model": "logistic", "max_steps": 40}}, 7),
        (3, {"model": "multinomial", "init": "regression", "max_steps": 40}, 4),
    ],
    ids=name_of,
)
def test_numpy_cross_validates_as_the_server_does(check_script, classes, learner, folds, shuffle):
    setup = {"transform": {"degree": 2, "scale": True}, "evaluation": "holdout"}
    setup["validation"] = {"folds": folds, "shuffle": shuffle}
    _, answer = check_script(sample(classes), learner, **setup)
    assert answer["e_val"] not in (None, answer["e_in"])


def test_numpy_cross_validates_a_table_that_is_sorted_by_class(check_script):
    data = sample(3)
    data["y"] = sorted(data["y"])
    for model in ("ova", "ovo", "multinomial"):
        _, answer = check_script(data, {"model": model}, validation={"folds": 3})
        assert "validation_takes_class" in [note["code"] for note in answer["notes"]]


def test_numpy_fits_a_curve_in_unscaled_years(check_script):
    years = np.arange(1990, 2020)
    data = {"inputs": 1, "X": years[:, None].tolist()}
    data["y"] = np.cos(years / 9).tolist()
    check_script(data, {"model": "linear-regression"}, transform={"degree": 2})


def test_numpy_breaks_ties_on_a_grid_as_the_server_does(check_script):
    data = sample(2, 60)
    data["X"] = np.round(data["X"], 1).tolist()
    for degree in (1, 4):
        check_script(data, {"model": "pla", "max_steps": 2000}, transform={"degree": degree})


def test_numpy_follows_newton_where_there_is_no_minimum(check_script):
    data = sample(2)
    data["y"] = [int(x1 > x2 + 0.005) for x1, x2 in data["X"]]
    _, answer = check_script(data, {"model": "logistic", "optimizer": "newton"})
    assert answer["stopped"] == "separable"


def test_numpy_numbers_classes_that_skip_a_slot(check_script):
    data = sample(3)
    check_script(data | {"y": [[0, 2, 5][y] for y in data["y"]]}, {"model": "ovo"})
    check_script(data | {"y": [[2, 4, 4][y] for y in data["y"]]}, {"model": "pla"})


@pytest.mark.parametrize("classes", [2, 3])
def test_numpy_stops_where_a_diverging_run_was_stopped(check_script, classes):
    _, answer = check_script(sample(classes), {"model": "logistic", "eta": 50, "weight_decay": 90})
    assert answer["stopped"] == "diverged"


def test_a_run_that_was_cut_short_gets_no_folds(client):
    asked = {"learner": {"model": "pla"}, "validation": {"folds": 3}}
    for steps, has_folds in ((None, True), ([7], False)):
        source = client.post("/api/v1/learners/source", json=asked | {"steps": steps}).json()
        assert ("E_val" in source["run"]) == has_folds


def test_a_script_holds_only_what_its_run_uses(check_script):
    script, _ = check_script(sample(2, 6), {"model": "pla"})
    assert len(script.splitlines()) < 50
    assert not any(word in script for word in ("pocket", "random", "decay", "center", "least"))


@pytest.mark.skipif(not shutil.which("curl"), reason="curl is not installed")
def test_the_saved_snippets_run_and_keep_class_names_as_text(open_lab, tmp_path):
    lab, points = open_lab(locale="zh-TW"), sample(3)
    data = {"labels": HOSTILE, "test": sample(3, 9, seed=1)}
    learner = {"model": "ovo", "base": {"model": "pocket", "max_steps": 40}}
    lab.load(points["X"], points["y"], data=data, learner=learner, seed=3)
    answer = lab.answer
    lab.press("export")

    def save(kind):
        lab.press(f"code-{kind}")
        with lab.page.expect_download() as download:
            lab.press("save-code")
        download.value.save_as(tmp_path / download.value.suggested_filename)
        return download.value.suggested_filename

    by_curl = json.loads(run(["sh", save("curl")], tmp_path))
    assert by_curl["hypothesis"]["weights"] == answer["hypothesis"]["weights"]
    assert by_curl["hypothesis"]["classes"] == HOSTILE
    assert by_curl["e_out"] == answer["e_out"]

    by_httpx = printed(run([sys.executable, save("httpx")], tmp_path))
    assert by_httpx["w"] == answer["hypothesis"]["weights"]
    assert (by_httpx["E_in"], by_httpx["E_out"]) == (answer["e_in"], answer["e_out"])

    by_numpy = printed(run([sys.executable, save("numpy")], tmp_path))
    assert by_numpy["w"] == answer["hypothesis"]["weights"]
    with contextlib.redirect_stdout(io.StringIO()):
        exec(lab["code"].input_value(), names := {})
    assert names["classes"] == HOSTILE
    assert not (tmp_path / "hacked").exists()
    expect(lab["formula"]).to_contain_text("<b>猫</b>")
    expect(lab.page.locator("b", has_text="猫")).to_have_count(0)


@pytest.mark.skipif(not shutil.which("curl"), reason="curl is not installed")
def test_the_snippets_carry_many_inputs_and_folds(lab, tmp_path):
    random = np.random.default_rng(2)
    X = random.uniform(-1, 1, (40, 6)).round(2)
    y = X @ np.arange(6) + random.normal(size=40)
    lab.load(X.tolist(), y.tolist(), task="regression", validation={"folds": 5}).press("export")
    scores = cross_val_score(LinearRegression(), X, y, scoring="neg_mean_squared_error")

    def output(kind, program):
        expect(lab.press(f"code-{kind}")["code"]).to_have_value(re.compile(f"(^|import ){kind}"))
        return run([program, "-c", lab["code"].input_value()], tmp_path)

    by_curl = json.loads(output("curl", "sh"))["e_val"]["squared"]
    by_httpx = printed(output("httpx", sys.executable))["E_val"]["squared"]
    by_numpy = printed(output("numpy", sys.executable))["E_val"]
    assert [by_curl, by_httpx, by_numpy] == pytest.approx([-scores.mean()] * 3)
