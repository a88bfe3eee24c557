"""Work travels between the page and the Python library, in both directions."""

import json

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from playwright.sync_api import expect

import linear_lab as ll
from tests.browser.links import follow
from tests.rest import noisy_points
from tests.servers import ROOT


def assert_is_the_pages(work, lab):
    data, answer = lab.workspace["data"], lab.answer
    X, y, held = np.array(data["X"]), np.array(data["y"]), answer["held_out"] or []
    if data["task"] == "classification" and len(set(y)) == 2:
        y = np.where(y == y.max(), 1, -1)
    assert_array_equal(work.X, np.delete(X, held, axis=0))
    assert_array_equal(work.y, np.delete(y, held))
    if held:
        assert_array_equal(work.X_test, X[held])
    assert_allclose(work.model.weights_, answer["hypothesis"]["weights"], 1e-7, 1e-9)


def test_every_stored_link_loads_to_the_pages_points(lab):
    links = json.loads((ROOT / "tests/stored/version-1/links.json").read_text(encoding="utf-8"))
    for stored in links.values():
        assert_is_the_pages(ll.load(stored["link"]), follow(lab, stored["link"]))


def test_the_page_opens_a_link_from_python(open_lab, server_url):
    X, y = noisy_points(0, n=30, classes=3)
    frame, names = pd.DataFrame(50 * X + 100, columns=["高", "<b>"]), np.array(["a", "b", "c"])[y]
    pocket = ll.Pocket(max_steps=30, random_state=4)
    model = ll.WithPhi(ll.Phi(terms=["x1", "abs(x1-x2)"], scale=True), ll.OneVersusOne(pocket))
    lab = open_lab(ll.link(frame, names, model, server=server_url).removeprefix(server_url))
    data = lab.workspace["data"]
    assert (data["X"], data["y"]) == (frame.to_numpy().tolist(), y.tolist())
    assert (data["labels"], data["columns"]["inputs"]) == (["a", "b", "c"], ["高", "<b>"])
    assert_allclose(lab.answer["hypothesis"]["weights"], model.fit(frame, names).weights_)

    curve = ll.WithPhi(ll.Phi(3), ll.LinearRegression(weight_decay=0.1)).fit(X[:, :1], y)
    follow(lab, ll.link(X[:, 0], y, curve).partition("#")[2])
    assert_allclose(lab.answer["hypothesis"]["weights"], curve.weights_)


@pytest.mark.parametrize("fits_a_link", [True, False])
def test_export_offers_a_cell_that_loads_the_work(lab, fits_a_link, tmp_path, monkeypatch):
    if fits_a_link:
        lab.click((0.31, -0.77))
    else:
        X, y = noisy_points(0, n=2500)
        lab.load(X, (y + 1) // 2)
    lab.press("export", "code-notebook")
    code = lab.page.locator("textarea[data-testid=code]")
    expect(code).to_have_attribute("aria-busy", "false")
    if not fits_a_link:
        with lab.page.expect_download() as saved:
            lab["export-save"].click()
        saved.value.save_as(tmp_path / saved.value.suggested_filename)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MPLBACKEND", "agg")
    exec(code.input_value(), cell := {})
    assert ("#v1." in code.input_value()) == fits_a_link
    assert_is_the_pages(cell["work"], lab)
