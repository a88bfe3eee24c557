"""The lessons, as a student and a teacher meet them."""

import json
from itertools import combinations

import numpy as np
import pytest
from playwright.sync_api import expect
from sklearn.datasets import load_digits
from sklearn.linear_model import LinearRegression

from tests.browser.lessons import FIXTURES, LESSONS, at_step, open_lesson, read, shown
from tests.browser.lessons import lessons_page as lessons_page
from tests.browser.lessons import visit as visit
from tests.servers import running_server

PAINTED_CARDS = """count => [...document.querySelectorAll('li canvas')].filter(card => new Set(
    new Uint32Array(card.getContext('2d').getImageData(0, 0, card.width, card.height).data.buffer)
).size > 5).length === count"""


@pytest.mark.main_job
def test_the_numbers_follow_an_edit_and_a_new_sample(visit):
    lab = visit("fit-or-truth", 1)
    seen = set()
    for change in (lab.settle, lambda: lab.click((-0.9, 0.6)), lambda: lab.press("new-sample")):
        change()
        X, y = (np.array(lab.workspace["data"][key]) for key in "Xy")
        error = np.mean((LinearRegression().fit(X, y).predict(X) - y) ** 2)
        assert shown(lab, "fit_in") == lab.number("e-in") == pytest.approx(error, abs=5e-4)
        seen.add(error)
    assert len(seen) == 3


def test_a_claim_goes_with_its_effect_and_reset_brings_it_back(visit):
    lab = visit("separable", 1).press("lesson-tools", "swap-stage")
    expect(lab["lesson-words"]).to_contain_text("No point is wrong")
    lab.click((0.55, 0.62), slot=0)
    expect(lab["lesson-words"]).not_to_contain_text("No point is wrong")
    expect(lab["verdict"]).to_have_count(0)
    expect(lab["lesson-withdrawn"]).to_contain_text("You changed the points")
    lab.press("lesson-next")
    assert lab.number("point-count") == 41
    expect(lab["lesson-words"]).to_contain_text("does not happen with these points")
    lab.press("clear")
    expect(lab["lesson-unmeasured"]).to_be_visible()
    assert read(lab.press("lesson-reset"), "stage.said()")["holds"] == [True, True]


def test_a_third_class_takes_the_words_of_earlier_steps_with_it(visit):
    lab = visit("error-bounds", 3).click((0.1, 0.1), slot=2).press("lesson-back", "lesson-back")
    expect(lab["lesson-withdrawn"]).to_be_visible()
    expect(lab.page.locator("[data-holds], [data-testid=verdict]")).to_have_count(0)
    expect(lab.press("lesson-reset")["verdict"]).to_contain_text("The squared error only")


def test_the_cards_of_lessons_on_like_points_differ(lessons_page):
    lessons_page.page.evaluate("location.hash = '/lessons'")
    lessons_page.page.wait_for_function(PAINTED_CARDS, arg=len(LESSONS) - 7)
    cards = [lessons_page.photo(f"lesson-{name}")[10:118, 10:118] for name in list(LESSONS)[4:12]]
    # Seven of these were mostly the same wash of red and blue.
    assert sum(np.mean(card.min(axis=2) < 245) > 0.5 for card in cards) == 1
    assert all(np.mean(a != b) > 0.05 for a, b in combinations(cards, 2))


def test_added_points_come_with_their_step_and_with_each_new_sample(visit):
    lab = visit("too-correct", 1)
    before = lab.workspace["data"]["X"]
    after = lab.press("new-sample").workspace["data"]["X"]
    assert (len(after), after[40:]) == (50, before[40:])
    assert after[:40] != before[:40]
    lab.page.keyboard.press("PageUp")
    assert at_step(lab, "too-correct", 0).workspace["data"]["X"] == after[:40]


def test_the_students_own_work_survives_a_lesson_and_carrying_it_over(lab):
    own = lab.click((0.1, 0.2)).workspace
    lab.press("nav-lessons", "lesson-circle", "lesson-next")
    lab.click((0.3, 0.3))
    lab.page.get_by_role("link", name="Playground", exact=True).click()
    expect(lab["import"]).to_be_visible()
    assert lab.settle().workspace == own

    lessons = lab.press("nav-lessons", "lesson-circle", "lesson-next").workspace
    lab.press("lesson-carry")
    expect(lab["earlier-work"]).to_be_visible()
    assert lab.workspace == lessons
    assert lab.answer["hypothesis"]["terms"] == ["1", "x1^2", "x2^2"]
    assert lab.press("undo").workspace["data"] == own["data"]


def test_a_reload_and_a_change_of_language_keep_the_place(open_lab):
    lab = open_lesson(open_lab, "digits").press("choice-1", "lesson-next").reload()
    expect(lab["verdict"]).to_have_attribute("data-outcome", "right")
    lab.click((6.2, -5.5)).choose("language", "zh-Hant")
    expect(lab["lesson-words"]).to_contain_text("這條直線在 361 個中")
    assert lab.workspace["data"]["columns"]["inputs"] == ["密度", "對稱性"]
    stored = json.loads(lab.page.evaluate("localStorage['linear-lab.lessons']"))
    assert stored == {"version": 1, "lessons": {"digits": {"step": 1, "choice": 1, "done": False}}}


STORED = [
    ('{"version": 1, "lessons": {"sgd": {"step": 3, "choice": 0, "done": true}}}', 1),
    ('{"version": 1, "lessons": {"pocket": {"step": -4, "choice": "x"}, "sgd": null}}', 0),
    ('{"version": 2, "lessons": {"sgd": {"done": true}}}', 0),
]


def test_stored_progress_is_read_with_care(open_lab):
    lab = open_lab("/#/lessons")
    for stored, done in STORED:
        lab.page.evaluate("text => localStorage.setItem('linear-lab.lessons', text)", stored)
        expect(lab.reload()["lessons-done"]).to_have_text(f"{done} of 24 finished")
        at_step(lab.press("lesson-pocket"), "pocket", 0).press("lesson-all")
        kept = json.loads(lab.page.evaluate("localStorage['linear-lab.lessons']"))
        assert kept["version"] == json.loads(stored)["version"]


@pytest.mark.parametrize("phone", [False, True])
def test_pointing_at_a_point_shows_its_digit(open_lab, phone):
    fives = load_digits().images[load_digits().target == 5]
    image = fives[fives.sum(axis=(1, 2)).argmin()]
    lab = open_lesson(open_lab, "digits", phone=phone)
    place = (image.mean(), -np.abs(image - image[::-1]).mean())
    lab.click(place) if phone else lab.point_at(*place)
    pixels = (
        lab["digit"].locator("rect").evaluate_all("all => all.map(r => r.getAttribute('opacity'))")
    )
    assert [16 * float(pixel) for pixel in pixels] == image.ravel().tolist()
    expect(lab["lesson-credit"]).to_contain_text("Alpaydin")


def test_a_teachers_lessons_play_and_a_faulty_one_is_named(open_lab, tmp_path):
    for path in FIXTURES.iterdir():
        (tmp_path / path.name).write_bytes(path.read_bytes())
    faulty = (FIXTURES / "xor.toml").read_text("utf-8").replace('"run.n"', '"ran.n"')
    (tmp_path / "typo.toml").write_text(faulty, "utf-8")
    with running_server(lessons_dir=tmp_path) as server:
        lab = open_lab("/#/lessons/typo", url=server.url, locale="zh-CN")
        expect(lab["lesson-missing"]).to_contain_text("typo")
        expect(lab["lesson-fault"]).to_contain_text(
            "typo.toml 未能载入，问题在 values.n。这里不认识“ran”"
        )
        lab.page.wait_for_function(
            PAINTED_CARDS, arg=len(LESSONS) + 2 - lab.page.locator("svg.card-picture").count()
        )
        assert sum("/api/v1/lessons" in request.url for request in lab.requests) == 2
        lab.press("lesson-xor", "choice-0").click((0.5, 0.5), slot=0)
        expect(lab["lesson-unsure"]).to_contain_text("These 41 points")
        lab.press("undo", "lesson-next")
        expect(lab["lesson-words"]).to_contain_text("All 40 are right")
        expect(lab.page.locator(".view-on-stage .zspace-figure")).to_be_in_viewport(ratio=1)
        lab.press("lesson-next", "lesson-next")
        expect(lab["lesson-words"]).to_contain_text("1、4、2、(1, 3, 6)、0.600")
        assert "typo.toml is left out. values.n" in server.log
        lab.page.close()


@pytest.mark.parametrize(
    "options", [{}, {"phone": True, "color_scheme": "dark", "locale": "zh-CN"}]
)
def test_the_list_and_the_player_are_well_made(open_lab, options):
    lab = open_lab("/#/lessons", **options)
    lab.assert_well_made()
    lab.press("lesson-overfitting", "choice-1").assert_well_made()
    lab.press("lesson-next").assert_well_made()
    lab.press("lesson-next").assert_well_made()
