"""A student does each step's Try, moves its controls and strays. The words must fit the screen."""

from operator import methodcaller as do

import numpy as np
import pytest

from app.lessons.checks import texts
from tests.lessons.facts import Facts
from tests.lessons.meanings import ANSWERS, EVERYWHERE, NUMBERS, PHRASES
from tests.lessons.student import FRESH, LESSONS, Student


def look(student):
    """Pointing, turning a figure and playing back leave the set-up as it is."""


def nudge_a_weight(student):
    weights = Facts(student.screen).w
    weights[..., -1] -= 0.75
    student.set_weights(weights.tolist())


def drag_far_points(*rows):
    return lambda student: [student.drag(40 + row, [-0.5 + row / 100, -0.55]) for row in rows]


def click_an_impossible_labelling(student):
    student.relabel([max(label, 0) for label in Facts(student.screen).experiment["impossible"]])


# Each Try as a list of actions, one after the other. The words are read after each.
TRIES = {
    ("fit-or-truth", 2): [nudge_a_weight],
    ("fit-or-truth", 3): [do("drag", 0, [0.8, -0.8])],
    ("leverage", 1): [do("drag", 11, [2.8, -0.5]), do("drag", 0, [0, 1])],
    ("leverage", 3): [look],
    ("learning-curve", 3): [do("phi", degree=2), do("phi", degree=3)],
    ("too-correct", 1): [drag_far_points(0), drag_far_points(1, 2, 3), drag_far_points(*range(10))],
    ("too-correct", 3): [do("model", "pla")],
    ("warm-start", 1): [look],
    ("warm-start", 3): [do("new_sample")] * 3,
    ("probabilities", 1): [look],
    ("probabilities", 3): [lambda student: student.drag(student.first(0), [0.95, 0.95])],
    ("learning-rate", 3): [do("option", eta=eta) for eta in (40, 20, 10, 6)],
    ("step-length", 1): [look],
    ("step-length", 2): [do("option", optimizer="normalized-gd"), do("option", eta=0.01)],
    ("bowl", 1): [look],
    ("bowl", 3): [do("option", eta=eta) for eta in (0.9, 0.7, 0.4)],
    ("outliers", 2): [do("drag", -1, [-0.95, -0.95])],
    ("outliers", 3): [do("model", "regression-classifier")],
    ("separable", 1): [look],
    ("separable", 3): [do("erase", 40), do("option", weight_decay=0.1)],
    ("error-bounds", 3): [do("add", [0.98, 0.98], 0)],
    ("pocket", 1): [look],
    ("pocket", 3): [do("new_sample")] * 3,
    ("sgd", 3): [look, do("option", eta=2)],
    ("one-versus-all", 2): [look],
    ("one-versus-all", 4): [do("add", [0, 0], 4), do("add", [0.05, 0], 4)],
    ("vanishing-class", 2): [do("model", "ova"), do("option", base=FRESH["logistic"])],
    ("tournament", 1): [look],
    ("tournament", 2): [do("option", base=FRESH["pla"])],
    ("circle", 2): [look],
    ("circle", 3): [do("model", "regression-classifier"), do("model", "logistic")],
    ("conics", 2): [do("set_weights", [0.6, -1, last]) for last in (-3, -1, 0.5)],
    ("conics", 4): [do("set_weights", [0.12, 0.6, 0.4, -1, tilt, -1]) for tilt in (1, 2)],
    ("digits", 1): [look],
    ("digits", 2): [do("phi", terms=["1", "x2"]), do("phi", degree=1)],
    ("overfitting", 2): [do("phi", degree=4), do("add", [0.5, 0.5], 1), do("sample", n=200)],
    ("overfitting", 3): [look],
    ("choosing-degree", 3): [do("new_sample")] * 3,
    ("shattering", 2): [click_an_impossible_labelling],
    ("shattering", 3): [do("phi", degree=1)],
    ("snooping", 2): [do("new_sample")] * 2,
}
CONTROLS = {
    "sample": [do("sample", n=10), do("sample", n=300), do("sample", noise=0.4)],
    "model": [do("model", name) for name in (*FRESH, "ova", "ovo")],
    "degree": [do("phi", degree=degree) for degree in (0, 1, 2, 5)],
    "terms": [do("phi", terms=terms) for terms in (["1"], ["x2"], ["x1", "x2"])],
    "base": [do("option", base=FRESH[name]) for name in FRESH if name != "multinomial"],
    "decision": [do("option", decision=name) for name in ("hard", "soft")],
    "optimizer": [do("option", optimizer=name) for name in ("normalized-gd", "sgd", "newton")],
    "eta": [do("option", eta=eta) for eta in (0.01, 1, 100)],
    "max_steps": [do("option", max_steps=steps) for steps in (1, 3, 5000)],
    "init": [do("option", init=start) for start in ("zero", "regression", [0, 0, 0])],
    "weight_decay": [do("option", weight_decay=decay) for decay in (0.1, 100)],
}
EXPERIMENTS = {
    "learning-curve": [do("adjust", sizes=[2, 4]), do("adjust", sizes=[20])],
    "degree-sweep": [do("adjust", maxDegree=1), do("adjust", maxDegree=3), do("phi", degree=3)],
    "snooping": [do("adjust", subsetSize=4, poolDegree=3), do("adjust", subsetSize=1)],
}


def straying(student):
    """What the plot and the formula allow at any step."""
    if student.learner["model"] == "linear-regression":
        inputs = len(student.points[0][0])
        return [do("drag", -1, [0.1, 0.9]), do("add", [-3.0] * inputs, 2), nudge_a_weight]
    return [
        do("drag", student.first(0), student.points[student.first(1)][0]),
        do("add", [0.55, 0.62], 0),
        do("add", [0.1, 0.1], 5),
        *([] if student.learner["model"] == "ovo" else [nudge_a_weight]),
    ]


def arrive(name, step):
    fewer_trials = {"trials": 20, "sizes": [5, 100]} if name == "learning-curve" else {}
    return Student(name, step, **fewer_trials)


def untruths(student, read):
    facts, name = Facts(student.screen), student.name
    for value, said in read["numbers"].items():
        meanings = EVERYWHERE | NUMBERS[name]
        truth = (meanings.get(f"{value}@{student.step}") or meanings[value])(facts)
        if said != pytest.approx(np.asarray(truth).tolist(), rel=1e-5, abs=1e-7):
            yield f"{value} is said to be {said}, and is {truth}"
    for phrase, is_true in PHRASES.items():
        if any(phrase in words for words in read["words"].values()) and not is_true(facts):
            yield f"'{phrase}' is false"
    if True in read["right"] and read["right"].index(True) != ANSWERS[name](facts):
        yield f"the verdict {read['right']} is wrong"


@pytest.mark.parametrize("name", LESSONS)
def test_the_words_fit_the_screen_whatever_the_student_does(name):
    found = []
    for step, said in enumerate([None, *LESSONS[name].steps]):
        opening = arrive(name, step)
        moves = [move for control in (said.controls if said else []) for move in CONTROLS[control]]
        invited = [[look], TRIES.get((name, step), []), *([move] for move in moves)]
        others = [*straying(opening), *EXPERIMENTS.get(opening.settings.get("name"), [])]
        for actions in (*invited, *([move] for move in others)):
            student = arrive(name, step)
            for action in actions:
                action(student)
                read = student.reads()
                found += [(step, action, untruth) for untruth in untruths(student, read)]
                if actions in invited and not any(key.startswith("say") for key in read["words"]):
                    found.append((step, action, "nothing is left to read"))
    assert found == []


@pytest.mark.parametrize("name", LESSONS)
def test_nothing_is_withdrawn_from_a_student_who_changes_nothing(name):
    lesson = LESSONS[name]
    for step in range(len(lesson.steps) + 1):
        read = arrive(name, step).reads()
        count = len(lesson.said_at(step)) + (step <= 1) + ((name, step) in TRIES)
        assert (len(read["words"]), read["changed"]) == (count, []), step


@pytest.mark.parametrize("name", LESSONS)
def test_a_stray_point_never_gives_the_question_another_answer(name):
    own = arrive(name, 1).reads()["right"]
    for stray in straying(arrive(name, 1)):
        student = arrive(name, 1)
        stray(student)
        assert student.reads()["right"] in (own, [])


@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_on_two_classes_has_no_words_for_three(name):
    for step in range(len(LESSONS[name].steps) + 1):
        student = arrive(name, step)
        if len(Facts(student.screen).classes) == 2:
            read = student.add([0.1, 0.1], 2).reads()
            assert (read["words"], read["right"]) == ({}, []), step


def test_a_question_about_separable_points_goes_with_them():
    for name in ("separable", "warm-start"):
        for step in (0, 1):
            read = Student(name, step).add([-0.6, -0.6], 1).reads()
            assert ("question" in read["words"], read["right"]) == (False, [])
    assert "has not halted" in read["words"]["say.0"]
    assert "say.0" not in Student("warm-start", 2).add([-0.6, -0.6], 1).reads()["words"]


def test_a_verdict_outlasts_a_change_that_leaves_its_answer():
    assert Student("separable", 1).add([0.9, 0.9], 1).reads()["right"] == [False, True]


def test_every_try_is_performed_and_every_phrase_is_in_a_lesson():
    steps = [(name, *at) for name in LESSONS for at in enumerate(LESSONS[name].steps, 1)]
    assert TRIES.keys() == {(name, step) for name, step, said in steps if said.try_next}
    said = (text for lesson in LESSONS.values() for _, text, _ in texts(lesson))
    written = " ".join(" ".join(text.in_language("en") for text in said).split())
    assert [phrase for phrase in PHRASES if phrase not in written] == []


def test_a_false_number_phrase_or_verdict_is_noticed():
    read = Student("separable", 1).reads()
    found = list(untruths(Student("separable", 1).add([0.55, 0.62], 0), read))
    assert {"'No point is wrong' is false", "the verdict [False, True] is wrong"} < set(found)
    assert any(untruth.startswith("third is said to be") for untruth in found)
