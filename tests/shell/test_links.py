"""The command trains from a shared link as the page does."""

import json

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.model_selection import KFold, cross_val_score

import linear_lab as ll
from app.shell import main
from tests.browser.links import seal, unseal
from tests.servers import ROOT

LINKS = [
    stored
    for path in sorted(ROOT.glob("tests/stored/version-*/links.json"))
    for stored in json.loads(path.read_text(encoding="utf-8")).values()
]
ADDRESS = "https://lab.example.edu/?embed#"


def test_stored_links_give_their_recorded_results(train):
    entries = train(*(ADDRESS + stored["link"] for stored in LINKS))
    for entry, stored in zip(entries, LINKS, strict=True):
        assert entry["format"] == "link"
        assert_allclose(entry["hypothesis"]["weights"], stored["weights"], 1e-7, 1e-9)
        e_out = entry["e_out"].get("zero_one", entry["e_out"].get("squared"))
        assert e_out == pytest.approx(stored["e_out"])


def test_a_link_of_twenty_inputs_trains_by_itself_and_from_a_file(train, tmp_path, capsys):
    random = np.random.default_rng(1)
    X = pd.DataFrame(random.random((200, 20)).round(2)).add_prefix("gene")
    y = np.where(X.gene0 - X.gene19 + random.normal(size=200) > 0, 1, -1)
    link = ll.link(X, y, ll.LogisticRegression(optimizer="newton"))
    (tmp_path / "handed-in.txt").write_text(f"{link}\r\n", encoding="utf-8-sig")
    oracle = LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-10).fit(X, y)
    for entry in train(link, link.partition("#")[2], tmp_path):
        assert entry["inputs"] == list(X.columns)
        assert_allclose(entry["hypothesis"]["weights"][1:], oracle.coef_[0], atol=1e-6)
    assert main([link]) == 0
    assert capsys.readouterr().out.splitlines()[1].startswith(f"link ...{link[-8:]}  logistic  200")


@pytest.mark.parametrize(
    ("validation", "parts", "n"),
    [({"folds": 4}, KFold(4), 20), ({"first": 15}, [(np.arange(15), np.arange(15, 20))], 15)],
    ids=["folds", "first"],
)
def test_a_link_is_validated_as_in_the_page(train, capsys, validation, parts, n):
    random = np.random.default_rng(2)
    X, y = random.random((20, 1)), random.normal(size=20)
    plain = unseal(ll.link(X, y, ll.LinearRegression()).partition("#")[2])
    link = seal(plain | {"validation": validation})
    scores = cross_val_score(LinearRegression(), X, y, cv=parts, scoring="neg_mean_squared_error")
    (entry,) = train(link)
    assert (entry["n"], entry["e_val"]["squared"]) == (n, pytest.approx(-scores.mean()))
    assert main([link]) == 0
    assert f"E_val: {-scores.mean():.6g}" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("link", "words"),
    [
        (ADDRESS + LINKS[0]["link"][:-12], "cut short"),
        (ADDRESS + "/lessons", "holds no work"),
        (seal({}, version=99), "newer version"),
        (seal({}), "no points"),
        ("v1.data.csv", "cannot be read"),
    ],
    ids=range(5),
)
def test_a_bad_link_says_why(train, link, words):
    (entry,) = train(link, status=1)
    assert words in entry["error"]["msg"]
