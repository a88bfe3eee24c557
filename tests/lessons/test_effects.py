"""Each lesson shows its effect, judged by the very conditions that guard its words."""

import json

import numpy as np
import pytest
from sklearn.datasets import load_digits
from sklearn.linear_model import LinearRegression, LogisticRegression, RidgeClassifier
from sklearn.metrics import log_loss
from sklearn.multiclass import OneVsOneClassifier, OneVsRestClassifier

from app.lessons.library import COURSE, read_folder, uses_test_points
from app.lessons.measure import MeasureRequest, measure
from app.lessons.runs import call_for
from app.lessons.scenes import Experiment, scenes_of, screen_of
from app.work.budget import Budget

LESSONS = read_folder(COURSE).lessons
RANDOM = [name for name, lesson in LESSONS.items() if lesson.setup.dataset]


def screen_at(name, step, sample=0):
    lesson = LESSONS[name]
    return screen_of(scenes_of(lesson)[step], sample=sample, with_test=uses_test_points(lesson))


def measured(name, step=1, screen=None, sample=0):
    return measure(MeasureRequest(lesson=name, step=step, screen=screen, sample=sample), Budget())


def quick(name, screen):
    """The learning curve's words speak of its two ends, and fewer trials only make it harder."""
    if name != "learning-curve":
        return screen
    call = call_for(LESSONS[name].runs["curve"], screen, None)
    body = call.body | {"sizes": [5, 100], "trials": 100}
    return screen.model_copy(update={"experiment": Experiment(route=call.route, body=body)})


def shows_effect(name, sample, answer):
    for step, said in enumerate(LESSONS[name].steps, 1):
        claims = [at for at, each in enumerate(said.say) if each.when and not each.varies]
        if claims or step == 1:
            # Given a screen, the server would draw its sample again, to see what was changed.
            own = quick(name, screen_at(name, step, sample)) if name == "learning-curve" else None
            found = measured(name, step, own, sample)
            is_answered = step != 1 or (found.right == answer and "question" not in found.withdrawn)
            if not (all(found.holds[at] for at in claims) and is_answered):
                return False
    return True


@pytest.mark.parametrize("name", LESSONS)
def test_on_its_own_seed_every_claim_holds_and_one_answer_is_right(name):
    lesson = LESSONS[name]
    assert any(each.when and not each.varies for said in lesson.steps for each in said.say)
    assert measured(name, 0).holds == [True]
    for step, said in enumerate(lesson.steps, 1):
        found = measured(name, step)
        for paragraph, holds in zip(said.say, found.holds, strict=True):
            assert holds or (paragraph.varies and holds is False), (step, paragraph.when)
    assert sorted(measured(name).right) == [False] * (len(lesson.choices) - 1) + [True]


@pytest.mark.parametrize("name", RANDOM)
@pytest.mark.slow
def test_the_effect_shows_on_85_of_100_other_seeds(name, record_property):
    answer = measured(name).right
    shown = sum(shows_effect(name, sample, answer) for sample in range(1, 101))
    record_property("seeds", shown)
    assert shown >= 85


def points_at(name, step=1):
    screen = screen_at(name, step)
    return np.array(screen.X), np.array(screen.y)


def test_the_fit_and_the_truth_agree_with_scikit_learn():
    X, y = points_at("fit-or-truth")
    values = measured("fit-or-truth").values
    assert values["fit_in"] == pytest.approx(
        np.mean((LinearRegression().fit(X, y).predict(X) - y) ** 2)
    )
    assert values["truth_in"] == pytest.approx(np.mean((0.1 + X @ [0.5] - y) ** 2))


def test_leverage_is_how_far_the_line_follows_the_lifted_point():
    heights = [
        LinearRegression().fit(*points_at("leverage", step)).predict([[2.8]])[0] for step in (0, 1)
    ]
    assert measured("leverage").values["far"] == pytest.approx(heights[1] - heights[0])


def test_the_learning_curve_meets_theory():
    assert measured("learning-curve", 1).values["first_in"] == pytest.approx(
        0.04 * 2 / 5, abs=0.004
    )
    assert measured("learning-curve", 2).values["same_out"] == pytest.approx(
        0.04 * 8 / 5, abs=0.004
    )


def test_the_lowest_cross_entropy_agrees_with_scikit_learn():
    X, y = points_at("learning-rate")
    lowest = log_loss(y, LogisticRegression(C=1e12, tol=1e-10).fit(X, y).predict_proba(X))
    assert measured("learning-rate").values["lowest"] == pytest.approx(lowest)


def test_the_vanishing_class_agrees_with_scikit_learn():
    X, y = points_at("vanishing-class")
    for step, name, wrapper in ((1, "ova", OneVsRestClassifier), (2, "ovo", OneVsOneClassifier)):
        found = np.sum(wrapper(RidgeClassifier(alpha=1e-9)).fit(X, y).predict(X[y == 1]) == 1)
        assert measured("vanishing-class", step).values[f"{name}_found"] == found


def test_published_numbers_come_out():
    assert measured("error-bounds", 2).values["omega"] == pytest.approx(1.27, abs=0.005)
    assert [measured("shattering", step).values["realised"] for step in (1, 2, 3)] == [64, 126, 62]
    assert measured("snooping").values["tried"] == 91


def test_the_shipped_digits_are_scikit_learns():
    shipped, digits = json.loads((COURSE / "digits.json").read_text("utf-8")), load_digits()
    rows = [
        (image, digit)
        for image, digit in zip(digits.images, digits.target, strict=True)
        if digit in (0, 5)
    ]
    for (image, digit), x, y, pixels in zip(
        rows, shipped["X"], shipped["y"], shipped["images"], strict=True
    ):
        assert x == pytest.approx([image.sum() / 64, -np.abs(image - np.flipud(image)).sum() / 64])
        assert shipped["labels"][y] == str(digit)
        assert [int(pixel, 17) for pixel in pixels] == image.ravel().tolist()


def test_a_claim_gives_way_when_an_edit_removes_the_effect():
    screen = screen_at("too-correct", 1)
    edited = screen.model_copy(update={"X": screen.X[:40], "y": screen.y[:40]})
    assert measured("too-correct").holds == [True]
    assert measured("too-correct", 1, edited).holds == [False]
    assert measured("too-correct", 1, edited).right == [None] * 3


@pytest.mark.parametrize("name", LESSONS)
def test_odd_points_are_measured_or_declined_but_never_crash(name):
    for step in range(len(LESSONS[name].steps) + 1):
        screen = quick(name, screen_at(name, step))
        X = screen.X[:3]
        for changes in (
            {"X": X[:1], "y": screen.y[:1]},
            {"X": [X[0]] * 3, "y": [0, 1, 1], "test": None},
            {"X": X, "y": [0, 1, 2], "test": None, "dataset": None},
            {"holdout": 0.5, "test": None},
        ):
            found = measured(name, step, screen.model_copy(update=changes))
            assert len(found.holds) == (len(LESSONS[name].steps[step - 1].say) if step else 1)
