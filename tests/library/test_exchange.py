"""`load` and `link` without a browser. tests/browser/test_python.py holds them to the page."""

import json

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.linear_model import LinearRegression
from sklearn.pipeline import make_pipeline
from sklearn.svm import SVC

import linear_lab as ll
from tests.browser.links import seal
from tests.rest import noisy_points, train, weights
from tests.servers import ROOT

STORED = ROOT / "tests/stored/version-1"
LINKS = json.loads((STORED / "links.json").read_text(encoding="utf-8"))
EVERY_VERSION = {
    f"{path.parent.name}: {name}": stored
    for path in sorted(STORED.parent.glob("version-*/links.json"))
    for name, stored in json.loads(path.read_text(encoding="utf-8")).items()
}
PLA_LINK = LINKS["pla"]["link"]


@pytest.mark.parametrize("name", EVERY_VERSION)
def test_a_stored_link_gives_its_recorded_weights_and_e_out(name):
    stored = EVERY_VERSION[name]
    work = ll.load(f"https://lab.example.edu/?embed#{stored['link']}).")
    assert_allclose(work.model.weights_, stored["weights"], 1e-7, 1e-9)
    guesses = work.model.predict(work.X_test)
    errors = (guesses - work.y_test) ** 2 if "regression" in name else guesses != work.y_test
    assert np.mean(errors) == pytest.approx(stored["e_out"])


def test_a_saved_workspace_loads_as_its_link_does():
    for path in (STORED / "workspace.json", str(STORED / "workspace.json")):
        work = ll.load(path)
        assert_allclose(work.model.weights_, LINKS["every field"]["weights"], 1e-7)
        assert work.class_names == {0: "轻", 1: "=mid", 2: "<b>heavy</b>"}


def test_a_saved_workspace_of_version_2_loads_and_imports_with_every_input(client):
    path = STORED.parent / "version-2/workspace.json"
    work = ll.load(path)
    assert_allclose(work.model.weights_, EVERY_VERSION["version-2: every field"]["weights"], 1e-7)
    table = client.post("/api/v1/datasets/import", content=path.read_bytes()).json()
    assert (table["inputs"], table["X"]) == (["length", "width", "=mass", "年龄"], work.X.tolist())


def workspace_file(folder, X, y, **fields):
    data = {"X": X.tolist(), "y": y.tolist(), **fields.pop("data", {})}
    stored = {"format": "linear-lab-workspace", "version": 1, "data": data, **fields}
    (folder / "work.json").write_text(json.dumps(stored), encoding="utf-8-sig")
    return folder / "work.json"


@pytest.mark.parametrize(
    "transform", [{"degree": 0}, {"terms": ["x1", "x2^2"]}, {"terms": ["x1", "1"], "scale": True}]
)
def test_a_hold_out_and_any_terms_give_the_servers_weights(client, tmp_path, transform):
    X, y = noisy_points(0)
    slots = np.where(y > 0, 4, 2)
    shared = {"transform": transform, "holdout": 0.3, "seed": 4}
    learner = {"model": "logistic"}
    work = ll.load(
        workspace_file(tmp_path, X, slots, evaluation="holdout", learner=learner, **shared)
    )
    answer = train(client, "logistic", X, slots, **shared)
    assert_array_equal(work.X_test, X[answer["held_out"]])
    assert_array_equal(work.y_test, y[answer["held_out"]])
    assert_allclose(work.model.weights_, weights(answer), atol=1e-9)


def test_held_out_rows_are_the_test_points(tmp_path):
    X, y = noisy_points(0, classes=3)
    work = ll.load(workspace_file(tmp_path, X, y, evaluation="holdout", data={"heldOut": [3, 8]}))
    assert_array_equal(work.X_test, X[[3, 8]])
    assert len(work.X) == len(X) - 2


def test_points_that_cannot_be_trained_on_still_load():
    with pytest.warns(UserWarning, match="one class"):
        assert ll.load(ll.link([[0.25, 1 / 3]], [1])).X.tolist() == [[0.25, 1 / 3]]
    with pytest.warns(UserWarning, match="0 sample"):
        assert ll.load(seal({})).X.shape == (0, 2)


def test_a_link_comes_back_as_it_went():
    X, y = noisy_points(0)
    model = make_pipeline(
        ll.Phi(2, scale=True), ll.Pocket(init=np.ones(6), random_state=np.int64(3))
    )
    names = np.where(y > 0, "yes", "no")
    work = ll.load(ll.link(pd.DataFrame(1e5 * X, columns=["a", "b"]), names, model))
    assert_array_equal(work.X, 1e5 * X)
    assert_array_equal(work.y, y)
    assert work.class_names == {-1: "no", 1: "yes"}
    assert_array_equal(work.model.weights_, model.fit(1e5 * X, y)[-1].weights_)


def test_many_inputs_travel_in_a_link_of_version_2():
    random = np.random.default_rng(0)
    X, y = random.normal(size=(40, 20)).round(3), random.normal(size=40).round(3)
    link = ll.link(X, y, ll.LinearRegression())
    assert "#v2." in link
    assert "#v1." in ll.link(X[:, :2], y, ll.LinearRegression())
    work = ll.load(link)
    assert_array_equal(work.X, X)
    assert_allclose(work.model.coef_, LinearRegression().fit(X, y).coef_)


@pytest.mark.parametrize(
    ("link", "words"),
    [
        (PLA_LINK[:-12], "cut short"),
        (PLA_LINK.replace("e", "f", 1), "damaged"),
        ("http://127.0.0.1:8000/", "holds no work"),
        (seal({}, version=3), "newer version"),
        (seal([]), "damaged"),
        (seal({"pad": " " * 2_000_000}), "more than 2,000,000 bytes"),
        (seal({"data": {"sample": ["line", 10**9, 0, 0]}}), "damaged"),
        (seal({"data": {"points": {"runs": [[0, 10**9]]}}}), "damaged"),
        (seal({"data": {"points": {"runs": [2], "columns": [[0, 1]] * 3}}}), "damaged"),
        (seal({"learner": {"model": "svm"}}), "no estimator .* learner.model, 'svm'"),
        (seal({"learner": {"model": 3}}), "damaged: learner.model"),
        (seal({"learner": {"model": "pla", "speed": 1}}), "learner.speed"),
    ],
    ids=range(12),
)
def test_a_bad_link_says_why(link, words):
    with pytest.raises(ValueError, match=words):
        ll.load(link)


def test_what_the_page_cannot_open_gets_no_link():
    X, y = noisy_points(0)
    with pytest.raises(TypeError, match="only Linear Lab's estimators"):
        ll.link(X, y, SVC())
    with pytest.raises(ValueError, match="1 to 1,000 inputs"):
        ll.link(np.zeros((len(y), 1001)), y)
    with pytest.raises(ValueError, match="marks for 6"):
        ll.link(X, np.arange(len(X)))
    with pytest.raises(ValueError, match="are for regression"):
        ll.link(X, X[:, 0], ll.PLA())
    with pytest.raises(ValueError, match="too much for a link"):
        ll.link(*noisy_points(0, n=3000))
