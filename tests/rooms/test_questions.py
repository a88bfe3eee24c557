"""The plan, exercises, numbers, a fixed method, and the report."""

import csv
import io
from itertools import pairwise

import numpy as np
import pytest
from sklearn.linear_model import LinearRegression

from app.rooms.samples import own_question
from tests.rooms.people import (
    CIRCLE,
    COMPUTED,
    GRADIENT,
    LINE,
    POLL,
    TYPED,
    Person,
    gradient,
    new_room,
    ok,
    refusal,
)

SETUP = {"kind": "setup", "workspace": {"version": 1, "data": {"X": [[0, 1]], "y": [1]}}}
SGD = {"model": "logistic", "optimizer": "sgd"}


def fitted(student, degree=1):
    """From the files that they download: the line, and its E_out."""
    train, test = (
        np.array(
            [
                *csv.reader(
                    io.StringIO(
                        student.send("GET", "activities/n/points.csv", params={"part": part}).text
                    )
                )
            ][1:],
            float,
        )
        for part in ("train", "test")
    )
    powers = np.arange(1, degree + 1)
    line = LinearRegression().fit(train[:, :1] ** powers, train[:, 1])
    return line, np.mean((line.predict(test[:, :1] ** powers) - test[:, 1]) ** 2)


def test_the_plan_is_reordered_edited_and_previewed_without_moving_the_class(teacher):
    student = teacher.student()
    for id, activity in {"a": POLL, "b": SETUP, "c": GRADIENT, "screen": SETUP}.items():
        teacher.open(id, activity, title=id.upper())
    ok(teacher.send("PUT", body={"order": ["c", "a"]}))
    refusal(teacher.send("PUT", body={"order": ["gone"]}), 404, "activity_unknown")
    ok(teacher.put("a", ok(teacher.send("GET", "activities/a")), explanation="So.", points=2))
    assert [each["id"] for each in student.snapshot()["activities"]] == ["c", "a", "b", "screen"]
    assert [teacher.snapshot()[name] for name in ("current", "place")] == ["screen", "c"]

    known = {"if-none-match": student.send("GET").headers["etag"]}
    ok(teacher.put("a", bars=True))
    assert (teacher.activity("a")["bars"], student.send("GET", headers=known).status_code) == (
        True,
        304,
    )
    assert ok(teacher.send("GET", "activities/a/preview")) == student.activity("a")
    revealed = ok(teacher.send("GET", "activities/c/preview", params={"state": "revealed"}))
    assert revealed.keys() >= {"given", "solution"}
    ok(teacher.put("a", round=2))
    assert "bars" not in teacher.activity("a")

    for id, activity in {"t": TYPED, "n": COMPUTED, "m": CIRCLE | {"learner": SGD}}.items():
        ok(teacher.put(id, activity))
    saved, later = ok(teacher.send("GET", "activities")), new_room(teacher.http)
    assert (saved["version"], "".join(each["id"] for each in saved["activities"])) == (2, "cabtnm")
    for activity in saved["activities"]:
        ok(later.put(activity["id"], {name: activity[name] for name in activity.keys() - {"id"}}))
    assert ok(later.send("GET", "activities")) == saved


def test_homework_tells_at_once_and_goes_on_with_new_numbers(http):
    teacher = new_room(http, self_paced=True)
    teacher.open("e", GRADIENT, tries=2, points=3)
    learner, stuck = teacher.student(student_id="a"), teacher.student(student_id="b")
    first = learner.activity("e")["given"]
    assert first != stuck.activity("e")["given"]
    refusal(
        learner.answer("e", {"answer": {"gradient": ["1", "x", "2"]}}), 422, "unreadable_answer"
    )
    refusal(learner.answer("e", gradient(learner) | {"try": 2}), 409, "try_unknown")

    right_for_the_first = gradient(learner)
    told = ok(learner.answer("e", gradient(learner, "sum")))
    assert (told["right"], told["slip"], bool(told["hint"]), "solution" in told) == (
        False,
        "sum",
        True,
        False,
    )
    assert ok(learner.answer("e", right_for_the_first)) == told
    ok(teacher.put("e", GRADIENT, tries=2, question="Reworded."))
    assert (learner.activity("e")["try"], learner.activity("e")["given"] != first) == (2, True)
    second = gradient(learner)
    assert ok(learner.answer("e", second))["right"]
    assert [learner.activity("e")[name] for name in ("done", "mark", "reason")] == [
        True,
        3,
        "right",
    ]

    for _ in range(2):
        ok(stuck.answer("e", gradient(stuck, "sign") | {"try": None}))
    refusal(stuck.answer("e", {"answer": second["answer"]}), 409, "no_tries_left")
    ok(teacher.put("e", state="revealed"))
    assert ok(learner.answer("e", second))["right"]
    assert stuck.activity("e")["solution"]["gradient"] == pytest.approx(
        gradient(stuck)["answer"]["gradient"]
    )
    assert teacher.marks("e") == [3, 0]
    (row,) = ok(teacher.send("GET", "report"))["activities"]
    assert (row["share_right"], row["first_try"], row["slips"]) == (0.5, 0, {"sum": 1, "sign": 1})
    assert teacher.results("e")["slips"] == {"sign": 1}


def test_a_new_try_never_has_the_last_ones_numbers():
    for owner in "abcdefghij":  # It has about 60 sets of numbers.
        tries = [own_question("term-count", "seed", owner, n).given for n in range(1, 21)]
        assert all(last != new for last, new in pairwise(tries))


def test_in_a_lecture_an_exercise_tells_nothing_and_its_slips_are_counted(teacher):
    teacher.open("e", GRADIENT)
    students = [teacher.student() for _ in range(3)]
    for student, slip in zip(students, (None, "sum", "sum"), strict=True):
        ok(student.answer("e", gradient(student, "sign")))
        assert ok(student.answer("e", gradient(student, slip))).keys() == {"answer", "try", "given"}
    refusal(Person(teacher.http, teacher.code).answer("e", gradient(student)), 409, "try_unknown")
    ok(teacher.put("e", state="revealed"))
    assert student.results("e") == {"answered": 3, "correct": 1, "slips": {"sum": 2}}
    assert student.activity("e")["answer"]["slip"] == "sum"
    ok(teacher.put("e", state="open"))
    ok(student.answer("e", gradient(student)))
    assert teacher.marks("e") == [1, 0, 0]


def test_a_student_who_votes_again_on_an_exercise_is_counted_once(teacher):
    teacher.open("e", GRADIENT)
    students = [teacher.student() for _ in range(3)]
    for student, slip in zip(students, (None, "sign", "sign"), strict=True):
        ok(student.answer("e", gradient(student, slip)))
    ok(teacher.put("e", round=2))
    assert "answer" not in students[0].activity("e")
    ok(students[1].answer("e", gradient(students[1])))
    assert [teacher.results("e")[name] for name in ("correct", "slips")] == [2, {"sign": 1}]
    (row,) = ok(teacher.send("GET", "report"))["activities"]
    assert (row["slips"], row["rounds"], row["voters"]) == ({"sign": 1}, [1 / 3, 1], [3, 1])


def test_a_typed_number_includes_its_edge_and_is_marked_again_when_mended(teacher):
    teacher.open("n", TYPED)
    for value in ("0.4", "1/5", 0.2, "0.4001", "−0.3", "1,250"):
        assert ok(teacher.student().answer("n", value=value)) == {"value": value}
    for value in ("", "abc", "1/0", None, True):
        refusal(teacher.student().answer("n", value=value), 422, "unreadable_answer")
    assert teacher.marks("n")[:6] == [1, 1, 1, 0, 0, 0]
    assert teacher.results("n")["values"][0] == {"value": 0.2, "count": 2}
    ok(teacher.put("n", TYPED, right=1250, tolerance=0))
    assert teacher.marks("n")[:6] == [0, 0, 0, 0, 0, 1]


def test_each_student_works_their_own_sample_and_a_mend_marks_them_again(teacher):
    teacher.open("n", COMPUTED)
    refusal(Person(teacher.http, teacher.code).answer("n", value=0), 409, "try_unknown")
    students = [teacher.student() for _ in range(4)]
    values = [fitted(students[0])[1]] * 2 + [
        fitted(students[2], 3)[1],
        fitted(students[3])[0].coef_[0],
    ]
    for student, value in zip(students, values, strict=True):
        ok(student.answer("n", value=f"{value:.8f}"))
    assert teacher.marks("n") == [1, 0, 0, 0]
    cubic = COMPUTED | {"transform": {"degree": 3}}
    assert teacher.carefully("PUT", "activities/n", cubic)["count"] == 2
    assert teacher.marks("n") == [1, 0, 0, 0]
    ok(teacher.put("n", cubic))
    assert teacher.marks("n") == [0, 0, 1, 0]
    ok(teacher.put("n", COMPUTED, ask="hypothesis.weights.1", state="revealed"))
    assert teacher.marks("n") == [0, 0, 0, 1]
    assert students[3].activity("n")["right"] == pytest.approx(values[3])
    assert "right" not in teacher.student().activity("n")
    refusal(teacher.put("n", COMPUTED, dataset={"name": "sine"}), 409, "activity_answered")


def test_a_number_is_computed_from_given_points(teacher):
    given = {"X": [[0], [1], [2]], "y": [0, 2, 1], "dataset": None, "own_sample": False}
    teacher.open("n", COMPUTED | given, ask="e_in.squared")
    ok(teacher.student().answer("n", value="1/2"))
    assert teacher.marks("n") == [1]
    for ask in ("e_in", "e_in.zero_one", "hypothesis.weights.2", "stopped", "steps.0"):
        refusal(teacher.put("n", COMPUTED | given, ask=ask), 422, "ask_unknown")
    refusal(teacher.put("n", COMPUTED | given), 422, "challenge_points")
    refusal(teacher.put("n", COMPUTED, right=1), 422, "number_source")


def test_a_common_sample_stays_once_a_number_is_answered(teacher):
    drawn = COMPUTED | {"own_sample": False}
    given = drawn | {"X": [[-0.0], [1], [2]], "y": [0.0, 2.0, 1.5], "dataset": None}
    given["test"] = {"X": [[3]], "y": [1]}
    student = teacher.student()
    for id, number, others in (
        ("d", drawn, [{"dataset": {"name": "sine", "n": 30}}]),
        ("g", given, [{"y": [0, 2, 3]}, {"test": {"X": [[3]], "y": [2]}}]),
    ):
        teacher.open(id, number)
        ok(student.answer(id, value=teacher.activity(id)["right"]))
        for other in others:
            refusal(teacher.put(id, number | other), 409, "activity_answered")
        assert teacher.marks(id) == [1]
        ok(teacher.put(id, number, ask="e_in.squared", transform={"degree": 2}))
        assert teacher.marks(id) == [0]
    ok(teacher.put("g", given, X=[[0], [1], [2]], y=[0, 2, 1.5]))  # as a browser writes them
    assert teacher.marks("g") == [1]


def test_given_points_take_their_task_from_the_learner(teacher):
    points = {"X": [[0, 1], [1, 0], [2, 2]], "y": [1, -1, 1]}
    asked = {"learner": {"model": "pla"}, "ask": "e_in.zero_one"}
    teacher.open("n", TYPED | points | asked, right=None)
    assert (teacher.activity("n")["task"], teacher.activity("n")["right"]) == ("classification", 0)
    challenge = CIRCLE | points | {"dataset": None, "test": points, "learner": SGD}
    teacher.open("c", challenge)
    assert ok(teacher.student().answer("c", {}))["learner"] == SGD
    refusal(teacher.put("three", challenge, y=[1, -1, 0]), 422, "binary_model")


def test_outliers_are_in_each_training_sample_and_in_no_test_set(teacher):
    outliers = {"n": 3, "mean": [0, 50], "variance": [0.1, 0.1], "label": 1}
    dataset = {"name": "gaussians", "n": 20, "n_test": 30, "params": {"outliers": outliers}}
    teacher.open("n", COMPUTED | LINE, dataset=dataset, ask="e_out.zero_one")
    student = teacher.student()
    seen = student.activity("n")
    (X, y), (X_test, y_test) = ((np.array(p["X"]), p["y"]) for p in (seen, seen["test"]))
    assert (len(X), sum(X[:, 1] > 40), len(X_test), sum(X_test[:, 1] > 40)) == (23, 3, 30, 0)
    error = np.mean(np.sign(LinearRegression().fit(X, y).predict(X_test)) != y_test)
    ok(student.answer("n", value=error))
    assert teacher.marks("n") == [1]


def test_an_explanation_that_is_copied_from_a_pdf_is_stored(teacher):
    teacher.open("p", POLL, explanation="One\0 line,\nand another.")
    assert teacher.activity("p")["explanation"] == "One line,\nand another."


def test_a_challenge_fixes_the_method_and_a_mend_marks_it_again(teacher):
    teacher.open("c", CIRCLE, goal=None)
    for learner in (SGD, {"model": "logistic"}, LINE["learner"]):
        ok(teacher.student().answer("c", learner=learner))
    for method, marks in ((SGD, [1, 0, 0]), (SGD | {"optimizer": "gd"}, [0, 1, 0])):
        ok(teacher.put("c", CIRCLE, goal=None, learner=method))
        assert teacher.marks("c") == marks
    ok(teacher.put("c", CIRCLE, goal=None, learner=SGD))
    student, by_hand = teacher.student(), {"kind": "sign", "terms": ["x1"], "weights": [1]}
    for answer in (LINE, {"hypothesis": by_hand}, {"learner": SGD | {"optimizer": "newton"}}):
        refusal(student.answer("c", answer), 422, "answer_method")
    stored = ok(student.answer("c", learner={"model": "logistic", "eta": 0.5}))
    assert stored["learner"] == SGD | {"eta": 0.5}
    assert teacher.marks("c", "reason") == [
        "took_part",
        "wrong_method",
        "wrong_method",
        "took_part",
    ]


@pytest.mark.parametrize("wrap", [dict, lambda base: {"model": "ova", "base": base}])
def test_a_fixed_method_starts_at_zero_unless_it_names_a_start(teacher, wrap):
    student, free = teacher.student(), CIRCLE | {"goal": None}
    teacher.open("c", free)
    ok(student.answer("c", learner=wrap(SGD | {"init": "regression"})))
    ok(teacher.put("c", free, learner=wrap(SGD)))
    assert teacher.marks("c", "reason") == ["wrong_method"]
    for init in ("regression", [0, 0, 1]):
        refusal(student.answer("c", learner=wrap(SGD | {"init": init})), 422, "answer_method")
    ok(student.answer("c", learner=wrap(SGD | {"init": "zero"})))
    assert teacher.marks("c") == [1]
    ok(teacher.put("c", free, learner=wrap(SGD | {"init": "regression"})))
    assert teacher.marks("c") == [0]
    ok(student.answer("c", {}))
    assert teacher.marks("c") == [1]


def test_the_report_puts_the_hardest_first_and_names_nobody_unasked(teacher):
    students = [teacher.student(name=f"Student {n}") for n in range(4)]
    lesson = {"kind": "lesson", "lesson": "sgd"}  # Its first choice is right.
    votes = {
        "open": (POLL | {"right": None}, "0000"),
        "easy": (POLL, "1110"),
        "l": (lesson, "0011"),
        "hard": (POLL, "2220"),
    }
    for id, (activity, choices) in votes.items():
        teacher.open(id, activity, points=int(id != "open"))
        for student, choice in zip(students, choices, strict=True):
            ok(student.answer(id, choice=int(choice)))
    ok(teacher.put("hard", round=2))
    ok(students[0].answer("hard", choice=1))
    report = ok(teacher.send("GET", "report"))
    assert [(row["id"], row["answered"], row["share_right"]) for row in report["activities"]] == [
        ("hard", 4, 0.25), ("l", 4, 0.5), ("easy", 4, 0.75), ("open", 4, None),
    ]  # fmt: skip
    hard = report["activities"][0]
    assert (hard["wrong"], hard["rounds"]) == ({"choice": 2, "count": 2, "member": 2}, [0, 1])
    assert ("Student" in str(report), report["behind_count"]) == (False, 1)
    (behind,) = ok(teacher.send("GET", "report", params={"names": "true"}))["behind"]
    assert (behind["name"], behind["total"], behind["possible"]) == ("Student 3", 1, 3)
