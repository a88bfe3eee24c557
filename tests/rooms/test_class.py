"""A lecture and a homework by REST, on both databases."""

import time
from datetime import UTC, datetime, timedelta

import numpy as np
import pytest
from sklearn.linear_model import LinearRegression

from tests.rest import problem
from tests.rooms.people import CIRCLE, LINE, POLL, QUADRATIC, Person, new_room, ok
from tests.servers import wait_for


def test_a_poll_is_voted_on_twice_and_revealed(teacher):
    first, second, absent = (teacher.student() for _ in range(3))
    teacher.open("p", POLL)
    for student, choice in ((first, 2), (first, 0), (first, 0), (second, 1)):
        ok(student.answer("p", choice=choice))
    assert (teacher.activity("p")["answered"], len(teacher.snapshot()["members"])) == (2, 3)
    assert teacher.results("p")["counts"] == [1, 1, 0]

    ok(teacher.put("p", round=2))
    assert "answer" not in first.activity("p")
    assert problem(second.answer("p", choice=0, round=1), 409)["type"] == "activity_not_open"
    ok(first.answer("p", choice=1, round=2))
    ok(teacher.put("p", state="closed"))
    problem(absent.answer("p", choice=1), 409)

    ok(teacher.put("p", POLL, state="revealed"))
    assert absent.results("p") == {
        "counts": [0, 1, 0],
        "rounds": [[1, 1, 0], [0, 1, 0]],
        "right": 1,
    }
    assert second.activity("p")["answer"] == {"choice": 1, "mark": 1, "sequence": 0}
    assert [row[5:] for row in teacher.grades()[1:]] == [["1", "1"], ["1", "1"], ["0", "0"]]


def test_students_follow_a_lesson_and_a_poll_costs_nothing_until_something_changes(teacher):
    student, other = teacher.student(), teacher.student()
    teacher.open("l", {"kind": "lesson", "lesson": "circle", "step": 0})
    known = {"if-none-match": "W/" + student.send("GET").headers["etag"]}  # as nginx passes it on
    teachers = {"if-none-match": teacher.send("GET").headers["etag"]}
    ok(other.answer("l", choice=2))
    ok(teacher.put("later", POLL))
    assert student.send("GET", headers=known).status_code == 304
    assert other.send("GET", headers=known).status_code == 200
    assert teacher.send("GET", headers=teachers).status_code == 200
    assert problem(student.answer("l", choice=3))["type"] == "choice_unknown"
    assert problem(teacher.put("l", step=9))["type"] == "lesson_step"

    ok(teacher.put("l", step=2, state="revealed"))
    seen = ok(student.send("GET", headers=known))
    assert (seen["current"], [each["step"] for each in seen["activities"]]) == ("l", [2])
    assert student.results("l")["counts"] == [0, 0, 1]
    ok(teacher.send("DELETE", "activities/l"))
    assert (student.snapshot()["current"], student.snapshot()["activities"]) == (None, [])


def test_closing_an_earlier_activity_leaves_the_class_where_it_is(teacher):
    student = teacher.student()
    teacher.open("earlier", POLL)
    teacher.open("live", POLL)
    ok(teacher.put("earlier", state="closed"))
    assert (student.snapshot()["current"], student.activity("earlier")["state"]) == (
        "live",
        "closed",
    )


def test_a_challenge_is_scored_as_scikit_learn_scores_it(teacher):
    X = np.random.default_rng(1).uniform(-1, 1, (40, 1))
    y = np.sin(3 * X[:, 0])
    points = {"X": X[:10].tolist(), "y": y[:10].tolist()}
    test = {"X": X[10:].tolist(), "y": y[10:].tolist()}
    teacher.open("c", {"kind": "challenge", "question": "Fit.", **points, "test": test})
    trained, by_hand = teacher.student(), teacher.student()
    ok(trained.answer("c", learner={"model": "linear-regression"}, transform={"degree": 3}))
    ok(by_hand.answer("c", hypothesis={"kind": "regression", "terms": ["x1"], "weights": [2]}))
    assert problem(trained.answer("c", LINE))["type"] == "answer_task"

    Z = X ** [1, 2, 3]
    fits = [LinearRegression().fit(Z[:10], y[:10]).predict(Z), 2 * X[:, 0]]
    for entry, fit in zip(teacher.results("c")["entries"], fits, strict=True):
        assert entry["e_in"]["squared"] == pytest.approx(np.mean((fit - y)[:10] ** 2))
        assert entry["e_out"]["squared"] == pytest.approx(np.mean((fit - y)[10:] ** 2))


def test_a_long_training_goes_through_the_lane(teacher):
    teacher.open("c", CIRCLE)
    slow = {"learner": {"model": "pla", "max_steps": 1_000_000}}
    assert ok(teacher.student().answer("c", slow))["terms"] == 3


def test_own_samples_differ_but_share_their_target_and_never_change(teacher):
    own = CIRCLE | {"dataset": {"name": "line", "n": 60}, "own_sample": True}
    teacher.open("c", own)
    students = [teacher.student() for _ in range(3)]
    samples = [student.activity("c") for student in students]
    assert len({str(sample["X"]) for sample in samples}) == 3
    for student in students:
        ok(student.answer("c", learner={"model": "pla"}))
    ok(teacher.put("c", own, state="revealed", question="Reworded."))
    assert students[0].activity("c")["X"] == samples[0]["X"]

    w = np.array(students[0].results("c")["target"]["hypothesis"]["weights"])
    for member, sample in enumerate(samples, 1):
        assert np.sign(w[0] + np.array(sample["X"]) @ w[1:]).tolist() == sample["y"]
        work = ok(teacher.send("GET", f"activities/c/answers/{member}"))
        g, test = np.array(work["answer"]["hypothesis"]["weights"]), work["test"]
        wrong = np.sign(g[0] + np.array(test["X"]) @ g[1:]) != test["y"]
        assert (work["X"], work["answer"]["e_out"]["zero_one"]) == (sample["X"], wrong.mean())


def test_homework_marks_itself_and_closes_when_it_is_due(http):
    teacher = new_room(http, "HW 3", self_paced=True)
    teacher.open("c", CIRCLE)
    teacher.open("p", POLL)
    ok(teacher.put("unused", POLL))
    answers = {"007": QUADRATIC, "008": LINE, "009": QUADRATIC | {"transform": {"degree": 3}}}
    for id, answer in answers.items():
        student = teacher.student(name=f"Student {id}", student_id=id)
        ok(student.answer("c", answer))
    ok(student.answer("p", choice=1))
    assert problem(teacher.student().answer("p", choice=1), 409)["type"] == "student_id_needed"

    ok(teacher.put("c", due=(datetime.now(UTC) + timedelta(seconds=0.5)).isoformat()))
    known = {"if-none-match": student.send("GET").headers["etag"]}
    was_open = student.activity("c")["state"] == "open"
    wait_for(lambda: student.activity("c")["state"] == "closed")
    assert student.send("GET", headers=known).status_code == 200 or not was_open
    problem(student.answer("c", QUADRATIC), 409)
    identity = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section"]
    assert teacher.grades() == [
        [*identity, "HW 3: c", "HW 3: p", "HW 3: total"],
        ["Student 007", "", "007", "007", "", "1", "", "1"],
        ["Student 008", "", "008", "008", "", "0", "", "0"],
        ["Student 009", "", "009", "009", "", "0", "1", "1"],
        ["", "", "", "", "", "0", "", "0"],
    ]  # fmt: skip
    ok(teacher.put("c", due=None))
    ok(student.answer("c", QUADRATIC))


def test_an_id_has_one_holder_until_the_teacher_frees_it(teacher):
    mistaken, owner = teacher.student(student_id="b01"), teacher.student(name="Student 2")
    teacher.open("p", POLL)
    ok(mistaken.answer("p", choice=1))
    for written in ("b01", " B01 ", "Ｂ０１", "b01\u200b"):
        taken = owner.send("PUT", "me", {"student_id": written})
        assert problem(taken, 409)["type"] == "student_id_taken"
    ok(teacher.send("PUT", "members/1", {"free": "b01"}))
    assert ok(owner.send("PUT", "me", {"student_id": "B01"}))["name"] == "Student 2"
    ok(mistaken.send("PUT", "me", {"student_id": "b02"}))
    ok(teacher.send("PUT", "members/1", {"free": "b01"}))  # A late repeat takes nobody's id.
    assert [(row[2], row[5]) for row in teacher.grades()[1:]] == [("B01", ""), ("b02", "1")]


def test_a_repeated_or_overtaken_write_changes_nothing(teacher):
    again = Person(teacher.http, secret=teacher.secret)
    assert ok(again.send("POST", body={"title": "Lecture 12"}))["code"] == teacher.code
    assert ok(again.send("POST", body={"title": "Lecture 13"}))["code"] != teacher.code
    student = Person(teacher.http, teacher.code.lower())
    opening = ("PUT", "activities/p", POLL | {"state": "open"})
    for _ in range(2):
        ok(teacher.send(*opening, params={"sequence": 1}))
        ok(student.answer("p", choice=2, sequence=8))
    assert problem(student.answer("p", choice=0, sequence=7), 409)["type"] == "superseded"
    ok(teacher.send("PUT", "activities/p", {"state": "closed"}, params={"sequence": 2}))
    assert problem(teacher.send(*opening, params={"sequence": 1}), 409)["type"] == "superseded"
    assert (teacher.results("p")["counts"], student.activity("p")["state"]) == ([0, 0, 1], "closed")
    assert problem(teacher.put("p", POLL, choices=["B", "A"]), 409)["type"] == "activity_answered"


def test_activities_are_used_again_with_new_points(teacher):
    teacher.open("c", CIRCLE, due="2020-01-01T00:00:00Z")
    teacher.open("p", POLL)
    teacher.open("l", {"kind": "lesson", "lesson": "circle", "step": 2})
    saved, later = ok(teacher.send("GET", "activities")), new_room(teacher.http)
    for activity in saved["activities"]:
        ok(later.put(activity.pop("id"), activity))
    assert [(each["state"], each["due"]) for each in later.snapshot()["activities"]] == [
        ("draft", None)
    ] * 3
    assert (later.activity("c")["goal"], later.activity("p")["right"]) == (CIRCLE["goal"], 1)
    assert later.activity("c")["X"] != teacher.activity("c")["X"]


def test_limits_the_teacher_key_and_expiry(serve, new_database, monkeypatch):
    limits = {"max_rooms": 1, "max_members": 1, "max_activities": 1, "teacher_key": "钥匙"}
    http = serve(database_url=new_database(), **limits)
    for key in (None, "guess"):
        refused = Person(http).send("POST", body={"title": "T", "teacher_key": key})
        assert problem(refused, 403)["type"] == "teacher_key"
    teacher, second = new_room(http, teacher_key="钥匙"), {"title": "T", "teacher_key": "钥匙"}
    student = teacher.student(name="Student 1")
    assert problem(Person(http).send("POST", body=second), 409)["type"] == "too_many_rooms"
    assert problem(Person(http, teacher.code).send("PUT", "me", {}), 409)["type"] == "room_full"
    teacher.open("p", POLL)
    assert problem(teacher.put("q", POLL), 409)["type"] == "too_many_activities"
    assert problem(student.send("PUT", "me", {"name": "n" * 101}))["type"] == "string_too_long"
    assert problem(student.send("PUT", "me", {"name": "a\x00b"}))["type"] == "one_line"
    problem(student.send("PUT", "me", {"name": "n" * 70_000}), 413)
    large = CIRCLE | {"dataset": {"name": "line", "n": 10_001}}
    assert problem(teacher.put("p", large))["type"] == "room_points"

    now = time.time()
    monkeypatch.setattr(time, "time", lambda: now + 199 * 86_400)
    assert student.snapshot()["title"] == "Lecture 12"
    monkeypatch.setattr(time, "time", lambda: now + 201 * 86_400)
    assert problem(teacher.send("GET"), 404)["type"] == "room_unknown"
    ok(Person(http).send("POST", body=second))
