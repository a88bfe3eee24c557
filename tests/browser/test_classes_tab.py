import re

import numpy as np
import pytest
from playwright.sync_api import expect
from scipy.special import expit, softmax

from tests.browser.figures import BLUE, RED, hover, paint_near, set_weights, show_frame, shows
from tests.browser.lab import number

X = np.array([[0.5, 0.8], [0.8, 0.3], [-0.6, 0.4], [-0.8, -0.1], [-0.4, 0.7], [0.3, -0.7]])
Y = np.array([1, 1, 0, 0, 0, 2])
GREY = (86, 99, 115)
LOGISTIC = {"model": "logistic", "max_steps": 50}


def spot(lab, testid, x1, x2):
    side = lab[testid].bounding_box()["width"]
    return (x1 + 1) / 2 * side, (1 - x2) / 2 * side


def said(lab, index):
    return number(re.search(r"= (\S+)", lab[f"say-{index}"].inner_text())[1])


def percent(lab, testid):
    return number(lab[testid].inner_text().rstrip("%"))


def scores(weights, *place):
    return np.array(weights) @ [1, *place]


def test_ova_shows_each_class_against_the_rest_and_the_area_in_doubt(lab):
    lab.load(X, Y, tab="classes", learner={"model": "ova", "base": LOGISTIC, "decision": "hard"})
    assert [lab[f"balance-{k}"].inner_text() for k in range(3)] == ["3 : 3", "2 : 4", "1 : 5"]
    for k, colour in enumerate((GREY, BLUE, GREY)):
        assert shows(lab, f"problem-{k}", spot(lab, f"problem-{k}", 0.5, 0.8), colour, reach=4)
    assert not shows(lab, "problem-1", spot(lab, "problem-1", 0.5, -0.8), BLUE)
    show_frame(lab, 5)
    lab.point_at(0.2, 0.1)
    early = [trace["weights"][5] for trace in lab.answer["trace"]["classifiers"]]
    assert [said(lab, k) for k in range(3)] == pytest.approx(scores(early, 0.2, 0.1), abs=0.02)
    lab.assert_well_made()

    # The classes claim x1 < −0.5, x2 > 0.5 and x2 < −0.8: rectangles, of known area.
    show_frame(lab, None)
    set_weights(lab, [[-0.5, -1, 0], [-0.5, 0, 1], [-0.8, 0, -1]])
    tints = [
        paint_near(lab, "problem-1", spot(lab, "problem-1", 0, x2), 0)[0, 3] for x2 in (0.9, -0.9)
    ]
    assert tints[0] > tints[1] == 0
    hover(lab, "problem-0", spot(lab, "problem-0", -0.8, 0.8))
    expect(lab["classes-winner"]).to_have_text("contested")
    expect(lab["readout"]).to_contain_text("contested")
    lab.press("classes-outcome")
    shown = [
        percent(lab, name) for name in ("share-none", "share-several", "area-0", "area-1", "area-2")
    ]
    assert shown == pytest.approx([75 * 0.65, 25 * 0.35, 25 * 0.65, 75 * 0.25, 75 * 0.1], abs=0.06)
    assert [lab.number(f"recall-{k}") for k in range(3)] == [0.67, 0.5, 0]
    lab.assert_well_made()
    lab.drag(X[5], (0.3, -0.9), release=False)
    expect(lab["recall-2"]).to_have_text("1.00")


def test_ovo_shows_each_duel_and_a_tied_vote(lab):
    points = [[0, 0.6], [0.8, 0.6], [-0.5, -0.3], [-0.9, 0.4], [0.5, -0.3], [0.1, -0.9]]
    learner = {"model": "ovo", "base": {"model": "regression-classifier"}}
    y = np.repeat([0, 1, 2], 2)
    lab.load(points, y, tab="classes", learner=learner)
    Z = np.column_stack((np.ones(6), points))
    pairs = lab.answer["hypothesis"]["pairs"]
    duels = [np.isin(y, pair) for pair in pairs]
    weights = np.array(
        [
            np.linalg.lstsq(Z[rows], np.where(y[rows] == pair[0], 1, -1))[0]
            for pair, rows in zip(pairs, duels, strict=True)
        ]
    )
    lab.point_at(-0.1, 0)
    assert [said(lab, k) for k in range(3)] == pytest.approx(scores(weights, -0.1, 0), abs=0.01)
    assert [lab[f"votes-{k}"].inner_text()[-1] for k in range(3)] == ["1"] * 3
    expect(lab["classes-winner"]).to_contain_text("tied vote, won on Σs by ○")
    for k, pair in enumerate(pairs):
        expect(lab[f"balance-{k}"]).to_have_text("2 : 2")
        assert shows(lab, f"problem-{k}", spot(lab, f"problem-{k}", 0.8, 0.6), RED) == (0 in pair)

    lab.press("classes-outcome")
    places = np.random.default_rng(0).uniform(-1, 1, (400_000, 2))
    winners = np.where(weights[:, 0] + places @ weights[:, 1:].T > 0, *np.transpose(pairs))
    tied = (np.sort(winners, axis=1) == [0, 1, 2]).all(axis=1).mean()
    assert tied > 0.003
    assert percent(lab, "share-tie") == pytest.approx(100 * tied, abs=0.12)

    lab.load(X, Y, tab="classes", learner=learner)
    for k in (pairs.index([1, 0]), pairs.index([2, 1])):
        assert shows(lab, f"problem-{k}", spot(lab, f"problem-{k}", 0.5, 0.8), BLUE, reach=4)


def test_multinomial_sums_to_one_and_ova_does_not(open_lab, client):
    lab = open_lab(locale="zh-CN")
    lab.load(X, Y, tab="classes", learner=LOGISTIC | {"model": "multinomial"})
    weights = lab.answer["hypothesis"]["weights"]
    for place in ((0.1, 0.9), (0.6, -0.4)):
        shade = paint_near(lab, "problem-1", spot(lab, "problem-1", *place), 0)[0, 3] / 255
        assert 2 * shade == pytest.approx(softmax(scores(weights, *place))[1], abs=0.05)
    assert shows(lab, "problem-1", spot(lab, "problem-1", 0.5, 0.8), BLUE, reach=4)
    lab.point_at(0.1, 0.1)
    expected = softmax(scores(weights, 0.1, 0.1))
    assert [said(lab, k) for k in range(3)] == pytest.approx(expected, abs=0.01)

    lab.press("classes-sum")
    body = {"X": X.tolist(), "y": Y.tolist(), "base": LOGISTIC}
    ova = client.post("/api/v1/train/ova", json=body).json()["hypothesis"]["weights"]
    expect(lab["sum-ova"]).to_have_text(f"{expit(scores(ova, 0, 0)).sum():.3f}")
    lab.point_at(-0.7, -0.9)
    assert lab.number("sum-ova") == pytest.approx(expit(scores(ova, -0.7, -0.9)).sum(), abs=0.01)
    assert lab.number("sum-multinomial") == 1
    centres = np.linspace(-0.975, 0.975, 40)
    sums = [expit(scores(ova, x1, x2)).sum() for x1 in centres for x2 in centres]
    expect(lab["range-ova"]).to_have_text(f"{min(sums):.2f} – {max(sums):.2f}")
    for name in ("map-ova", "map-multinomial"):
        assert shows(lab, name, spot(lab, name, 0.5, 0.8), BLUE, reach=4)
    lab.assert_well_made()
