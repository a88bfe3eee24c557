"""The algorithm's code during playback. tests/training/test_replay.py has every learner."""

import inspect
from itertools import islice

import numpy as np
import pytest
from playwright.sync_api import expect

from linear_lab import course
from tests.browser.lab import weights_shown
from tests.browser.lessons import go_to, put_on
from tests.browser.test_playback import LABELS, X, Y, Z, numbers_in

UPDATE = "w = w + eta * y[n] * Z[n]"


def lit(lab):
    return lab["code"].locator("[aria-current]")


def assigned(lab):
    return numbers_in(lit(lab).locator("b"))


def test_the_lit_line_and_its_values_follow_playback(lab):
    lab.load(X, LABELS, learner={"model": "pla"}).press("open-code")
    written = [line.strip() for line in inspect.getsource(course.pla).splitlines()]
    assert lab["code"].locator("code:visible").all_inner_texts()[2:] == written[-5:]
    asked = len(lab.requests)
    path = list(islice(course.pla(Z, Y, np.zeros(3)), 4))
    for w in path[:3]:
        expect(lit(lab).locator("code")).to_have_text(UPDATE)
        assert assigned(lab) == pytest.approx(w) == weights_shown(lab)
        lab.press("next")

    lab.press("previous", "code-next")
    expect(lit(lab).locator("code")).to_have_text("yield w")
    lab.press("code-next")
    expect(lit(lab)).to_contain_text("while len(mistakes")
    expect(lab["step"]).to_contain_text("step 4 /")
    expect(lab["code"].locator("[data-name='Z[n]']")).to_be_hidden()
    (row,) = assigned(lab.press("code-next"))
    assert path[3] - path[2] == pytest.approx(Y[int(row)] * Z[int(row)])
    lab.press("code-calls").assert_well_made()
    expect(lab["code"]).to_contain_text("def next_mistake(mistakes, last):")

    lab.press("first")["play"].click()
    expect(lit(lab)).to_contain_text("n = pick(")
    assert not any("/api/" in request.url for request in lab.requests[asked:])

    lab.load(X, [1, 0, 2, 0, 1, 0], learner={"model": "ovo"}).press("first", "next")
    assert assigned(lab.choose("code-problem", "2")) == pytest.approx(weights_shown(lab)[6:], 0.01)
    expect(lab.press("open-code")["update"]).to_be_visible()


def test_the_lit_line_the_bar_and_the_plot_fit_a_phone_and_a_projector(open_lab):
    lab = open_lab("/#/lessons", first_visit=True)
    for screen, name, step in (("phone", "sgd", 3), ("projector", "pocket", 2)):
        put_on(lab, screen)
        go_to(lab, name, step).press("open-code")
        for _ in range(4):
            for part in (lit(lab), lab["plot"], lab["play"], lab["code-next"]):
                expect(part).to_be_in_viewport(ratio=0.97)
            lit(lab).click(trial=True, timeout=5000)
            lab.press("code-previous")
        assert lab.page.locator(".code-text").evaluate("box => box.scrollWidth <= box.clientWidth")
    lab.press("open-code")
    expect(lab.page.locator(".view-on-stage .chart")).to_be_visible()
