"""Every step of every lesson, on a projector and on a phone: its numbers, and its figure."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from app.lessons.measure import MeasureRequest, measure
from app.work.budget import Budget
from tests.browser.lab import number
from tests.browser.lessons import LESSONS, at_step, figure_faults, open_lesson, put_on, read


def assert_says_what_is_measured(lab, name, step):
    said = read(lab, "stage.said()")
    expected = measure(MeasureRequest(lesson=name, step=step), Budget())
    assert (said["holds"], said["faults"]) == (expected.holds, []), (name, step)
    assert {key for key, _ in said["numbers"]} == set(expected.values)
    for key, text in said["numbers"]:
        scale = 0.01 if text.endswith("%") else 1
        written = [scale * number(part) for part in text.strip("()%").split(", ")]
        assert written == pytest.approx(np.atleast_1d(expected.values[key]), rel=0.006, abs=6e-4)
    assert not re.search(r"\*\*|\$|\{\w+[:}]|\{\.|\\[a-z]", said["text"])
    if step == 1:
        assert said["outcome"] == ("right" if expected.right[0] else "wrong")


@pytest.mark.parametrize(
    ("lecture", "locale"), [(9, "en"), (10, "zh-CN"), (11, "zh-TW"), (12, "en")]
)
def test_a_clicker_walks_every_lesson_to_its_end(open_lab, lecture, locale):
    names = [name for name, lesson in LESSONS.items() if lesson.lecture == lecture]
    lab, faults = open_lab(f"/#/lessons/{names[0]}", locale=locale, first_visit=True), {}
    screens = ["projector", "phone"]
    put_on(lab, screens[0])
    for name in names:
        for step in range(len(LESSONS[name].steps) + 1):
            for screen in screens:
                if screen != screens[0]:
                    put_on(lab, screen)
                faults[name, step, screen] = figure_faults(lab, screen, name, step)
                if screen == "projector":
                    faults[name, step, "colours"] = read(lab, "stage.strayColors()")
                    faults[name, step, "playing"] = read(lab, "stage.playingFaults()")
            screens.reverse()  # The next step begins where this one ended, which saves a resize.
            assert_says_what_is_measured(lab, name, step)
            if step == 0:
                assert (lab.answer is not None) == LESSONS[name].setup.show_model
                lab.page.keyboard.press("1")
            lab.page.keyboard.press("PageDown")
    assert {place: found for place, found in faults.items() if found} == {}
    lab.page.evaluate("location.hash = '/lessons'")
    expect(lab.page.locator("[data-progress=done]")).to_have_count(len(names))


# A screen, what is done to an element, and what the walk must then say.
DAMAGE = [
    ("projector", ".chart", "display: none", "the figure is hidden"),
    ("projector", ".chart", "max-height: 150px", "too small"),
    ("projector", ".chart .keys", "translate: 0 300px", "keys is cut off"),
    ("projector", ".lesson-body", "position: fixed; inset: 0; z-index: 9", "is covered"),
    ("projector", ".lesson-words", "min-height: 50rem", "lesson-body is cut off"),
    ("phone", ".tabs", "position: static", "after scrolling"),
    ("phone", ".chart", "min-width: 500px", "is cut off"),
    ("phone", ".lesson-stepper", "height: 300px", "the end of the words"),
]


def test_the_walk_notices_a_figure_that_is_clipped_hidden_or_small(open_lab):
    lab = open_lesson(open_lab, "pocket", 2, first_visit=True)
    for screen, selector, style, fault in DAMAGE:
        put_on(lab, screen)
        assert figure_faults(lab, screen, "pocket", 2) == []
        element = lab.page.locator(selector)
        element.evaluate("(element, style) => { element.style.cssText = style }", style)
        assert fault in " ".join(figure_faults(lab, screen, "pocket", 2)), style
        element.evaluate("element => { element.style.cssText = '' }")
    lab.page.locator(".lesson .tint").evaluate("word => { word.dataset.color = 'series-3' }")
    assert read(at_step(lab, "pocket", 2), "stage.strayColors()") == ["series-3"]
