"""No mark is lost, and none is had for nothing."""

import time

import numpy as np
import pytest

from tests.rooms.people import (
    CIRCLE,
    LINE,
    POLL,
    QUADRATIC,
    Person,
    hours_from_now,
    new_room,
    ok,
    refusal,
)

LESSON = {"kind": "lesson", "lesson": "circle"}
WORKSPACE = {
    "version": 1,
    "data": {"X": [[0.5, 0.5]], "y": [1], "test": {"X": [[0.7, 0]], "y": [1]}},
}


def voted(teacher, *choices, **poll):
    teacher.open("p", POLL, **poll)
    students = [teacher.student(student_id=f"s{n}") for n in range(len(choices))]
    for student, choice in zip(students, choices, strict=True):
        if choice is not None:
            ok(student.answer("p", choice=choice))
    return students


def test_an_answer_after_a_reveal_is_kept_and_counts_only_if_the_teacher_says_so(teacher):
    students = voted(teacher, 0, 1, None)
    ok(teacher.put("p", state="revealed", explanation="Because."))
    ok(teacher.put("p", state="open"))
    for student, choice in zip(students, (1, 0, 1), strict=True):
        assert ok(student.answer("p", choice=choice)) == {"choice": choice, "late": True}
    assert students[0].activity("p").keys() & {"late", "mark", "right", "explanation"} == {"late"}
    assert (teacher.marks("p"), teacher.marks("p", "reason")) == (
        [0, 1, 0],
        ["wrong", "right", "late"],
    )
    assert (teacher.activity("p")["answered"], teacher.results("p")["late"]) == (3, 3)

    ok(teacher.put("p", state="revealed"))
    seen = students[0].activity("p")
    assert (seen["answer"]["choice"], seen["mark"], seen["explanation"]) == (0, 0, "Because.")
    assert teacher.carefully("PUT", "activities/p", {"count_late": True})["count"] == 3
    ok(teacher.put("p", count_late=True))
    assert teacher.marks("p") == [1, 0, 1]
    # The second reveal was no mistake.
    ok(teacher.put("p", state="open", round=2))
    ok(students[1].answer("p", choice=1))
    assert teacher.marks("p") == [1, 0, 1]
    ok(teacher.put("p", count_late=False))
    assert teacher.marks("p") == [0, 1, 0]


def test_a_new_question_under_an_unanswered_id_has_not_been_revealed(teacher):
    teacher.open("p", POLL, state="revealed")
    voted(teacher, 1, choices=["D", "E"])
    assert teacher.marks("p") == [1]


def test_an_id_cannot_be_moved_to_the_right_vote(teacher):
    real, spare = voted(teacher, 0, 1)
    nameless, early, idle = teacher.student(), teacher.student(), teacher.student(student_id="x")
    for student in (nameless, early):
        ok(student.answer("p", choice=1))
    ok(early.send("PUT", "me", {"student_id": "early"}))
    for state in ("closed", "revealed", "open"):
        ok(teacher.put("p", state=state))
        for student, id in ((real, None), (real, "other"), (spare, "real"), (nameless, "real")):
            refusal(student.send("PUT", "me", {"student_id": id}), 409, "student_id_fixed")
            assert student.snapshot()["me"]["id_fixed"]
    ok(idle.send("PUT", "me", {"student_id": "y"}))
    assert ok(real.send("PUT", "me", {"student_id": "S0", "name": "A"}))["student_id"] == "S0"


@pytest.mark.parametrize(
    ("method", "path", "body", "count"),
    [
        ("DELETE", "activities/p", None, 3),
        ("DELETE", "", None, 3),
        ("DELETE", "members/1", None, 1),
        ("PUT", "members/2", {"free": "s1"}, 1),
        ("PUT", "", {"roster": [{"student_id": "S0"}]}, 2),
        ("PUT", "activities/p", POLL | {"right": 2}, 2),
        ("PUT", "activities/p", {"state": "draft"}, 3),
        ("PUT", "activities/p", {"points": 2}, 2),
        ("PUT", "activities/p", {"round": 1}, 1),
    ],
)
def test_a_careful_press_says_how_many_marks_it_would_change(teacher, method, path, body, count):
    first, *_ = voted(teacher, 0, 1, 0, None)
    ok(teacher.put("p", round=2))
    ok(first.answer("p", choice=1))
    ok(teacher.put("p", round=3))
    before = teacher.snapshot(), teacher.grades()
    assert teacher.carefully(method, path, body) == {"count": count, "reasons": ["marks"]}
    assert (teacher.snapshot(), teacher.grades()) == before
    for harmless in ({"round": 4}, POLL | {"question": "Reworded?"}, {"state": "revealed"}):
        assert teacher.carefully("PUT", "activities/p", harmless) is None


def test_due_times_and_goals_that_make_no_sense(teacher):
    for due in ("0001-01-01T00:00:00+12:00", "9999-12-31T23:59:59-12:00", hours_from_now(24 * 201)):
        refusal(teacher.put("p", POLL, due=due), 422, "due_range")
    past = POLL | {"state": "open", "due": hours_from_now(-1)}
    assert teacher.carefully("PUT", "activities/p", past)["reasons"] == ["due_past"]
    teacher.open("p", POLL, due=hours_from_now(72))
    assert teacher.carefully("PUT", "activities/p", {"state": "revealed"})["reasons"] == [
        "before_due"
    ]
    refusal(teacher.put("c", CIRCLE, goal={"e_out": 15}, state="open"), 422, "goal_range")
    ok(teacher.put("c", CIRCLE, goal={"e_out": 15}))
    refusal(teacher.put("c", state="open"), 422, "goal_range")
    teacher.open("c", CIRCLE, goal={"e_out": 15}, dataset={"name": "sine"})


def test_a_reveal_asks_first_if_nobody_has_answered(teacher):
    reveal = ("PUT", "activities/p", {"state": "revealed"})
    teacher.open("alone", POLL)
    assert teacher.carefully("PUT", "activities/alone", {"state": "revealed"}) is None
    student, _ = voted(teacher, None, None)
    assert teacher.carefully(*reveal) == {"count": 0, "reasons": ["unanswered"]}
    ok(student.answer("p", choice=0))
    assert teacher.carefully(*reveal) is None


def test_the_teacher_sets_and_excuses_a_mark(teacher):
    students = voted(teacher, 0, 1, None, points=4)
    known = {"if-none-match": students[0].send("GET").headers["etag"]}
    ok(teacher.rule("p", 1, mark=2.5))
    ok(teacher.rule("p", 3, excused=True))
    assert ok(students[0].send("GET", headers=known))["activities"][0]["reason"] == "set"
    ok(teacher.put("p", state="revealed"))
    assert [row[5:] for row in teacher.grades()[1:]] == [["2.5", "2.5"], ["4", "4"], ["", "0"]]
    assert [each.activity("p")["reason"] for each in students] == ["set", "right", "excused"]
    assert teacher.carefully("PUT", "activities/p", {"points": 3})["reasons"] == ["marks"]
    assert "above_points" in teacher.carefully("PUT", "activities/p", {"points": 2})["reasons"]
    ok(teacher.rule("p", 1, mark=None))
    assert teacher.marks("p") == [0, 4, None]
    refusal(teacher.rule("p", 9, mark=1), 404, "member_unknown")


def test_one_student_is_given_more_time(teacher, monkeypatch):
    ill, other, slow = voted(teacher, None, None, None, due=hours_from_now(-1))
    ok(teacher.rule("p", 3, due=hours_from_now(1)))
    assert [each.activity("p")["state"] for each in (other, slow)] == ["closed", "open"]
    asked = teacher.carefully("PUT", "activities/p", {"state": "revealed"})
    assert asked["reasons"] == ["more_time"]
    ok(teacher.put("p", state="revealed"))
    refusal(other.answer("p", choice=1), 409, "activity_not_open")

    more_time = {"due": hours_from_now(1.5)}
    assert teacher.carefully("PUT", "activities/p/marks/3", more_time) is None
    assert teacher.carefully("PUT", "activities/p/marks/1", more_time)["reasons"] == ["seen_answer"]
    ok(teacher.rule("p", 1, **more_time))
    for student in (ill, slow):
        assert "right" not in student.activity("p")
        refusal(student.send("GET", "activities/p/results"), 403, "not_revealed")
    ok(ill.answer("p", choice=1))
    ok(slow.answer("p", choice=0))
    assert teacher.marks("p") == [1, 0, 0]
    assert [row[5] for row in teacher.grades(**{"for": "canvas"})[2:]] == ["1", "0", ""]
    known, later = {"if-none-match": ill.send("GET").headers["etag"]}, time.time() + 7200
    monkeypatch.setattr(time, "time", lambda: later)
    assert ok(ill.send("GET", headers=known))["activities"][0]["state"] == "revealed"

    # Their time is over and they have seen the answer, so they are late like anyone else.
    assert teacher.carefully("PUT", "activities/p/marks/3", {"due": hours_from_now(5)})
    ok(teacher.put("p", state="open", due=None))
    assert ok(slow.answer("p", choice=1))["late"]
    assert [row[2] for row in teacher.grades(**{"for": "moodle"})[1:]] == ["1", "0", "0"]


def test_more_time_asks_first_if_it_makes_a_late_answer_count(teacher):
    (student,) = voted(teacher, 0)
    for state in ("revealed", "open"):
        ok(teacher.put("p", state=state))
    ok(student.answer("p", choice=1))
    path = "activities/p/marks/1"
    assert teacher.carefully("PUT", path, {"due": hours_from_now(1)})["count"] == 1
    assert (teacher.carefully("PUT", path, {"mark": 0.5}), teacher.marks("p")) == (None, [0.5])
    assert teacher.carefully("PUT", path, {"mark": 5}) == {"count": 0, "reasons": ["above_points"]}
    assert teacher.marks("p") == [0.5]


@pytest.mark.parametrize("is_cleared", [True, False])
def test_only_answers_before_the_end_of_more_time_count(teacher, monkeypatch, is_cleared):
    within, _, before = students = voted(teacher, 0, 0, 0)
    for state in ("revealed", "open"):
        ok(teacher.put("p", state=state))
    ok(before.answer("p", choice=1))
    for member in (1, 2, 3):
        ok(teacher.rule("p", member, due=hours_from_now(1)))
    ok(within.answer("p", choice=1))
    assert teacher.marks("p") == [1, 0, 1]
    if is_cleared:
        for member in (1, 2, 3):
            ok(teacher.rule("p", member, due=None))
    else:
        later = time.time() + 7200
        monkeypatch.setattr(time, "time", lambda: later)
    for student, choice in zip(students, (0, 1, 0), strict=True):
        assert student.activity("p")["late"]
        assert ok(student.answer("p", choice=choice))["late"]
    ok(teacher.rule("p", 2, due=hours_from_now(-1)))
    assert teacher.marks("p") == [1, 0, 0 if is_cleared else 1]
    ok(teacher.put("p", count_late=True))
    assert teacher.marks("p") == [0, 1, 0]


@pytest.mark.parametrize(("state", "step"), [("draft", 2), ("open", 2), ("closed", 2), ("open", 0)])
def test_a_lesson_that_is_set_back_hides_its_answer(teacher, state, step):
    student = teacher.student()
    teacher.open("l", LESSON, state="revealed", step=step)
    ok(teacher.put("l", workspace=WORKSPACE))
    assert student.activity("l")["workspace"]["data"] == {"X": [[0.5, 0.5]], "y": [1]}
    ok(teacher.put("l", state=state))
    ok(teacher.put("l", state="open"))
    assert (student.activity("l")["step"], "workspace" in student.activity("l")) == (0, False)


@pytest.mark.parametrize(
    ("name", "goal", "work"),
    [
        ("circle", {"e_out": 0.15, "max_terms": 3}, ["1", "x1^2", "x2^2"]),
        ("xor", {"e_out": 0.15}, ["1", "x1", "x2", "x1*x2"]),
        ("xor", {"e_out": 0.15, "max_terms": 1}, ["x1*x2"]),
        ("sine", {"e_out": 0.05}, ["1", "x1", "x1^2", "x1^3", "x1^4"]),
        ("polynomial", {"e_out": 0.05}, ["1", "x1"]),
    ],
)
def test_the_public_target_meets_no_goal_but_the_work_does(teacher, name, goal, work):
    dataset = {"name": name, "n": 400}
    public = ok(teacher.http.post("api/v1/datasets/generate", json=dataset))["target"]["hypothesis"]
    learner = (
        {"model": "linear-regression"} if public["kind"] == "regression" else QUADRATIC["learner"]
    )
    copier, worker, targets = teacher.student(), teacher.student(), set()
    for id in "abc":
        teacher.open(id, CIRCLE, dataset=dataset, goal=goal, own_sample=True)
        ok(copier.answer(id, hypothesis=public))
        ok(worker.answer(id, learner=learner, transform={"terms": work}))
        assert teacher.marks(id, "reason") == ["error_too_high", "goal_met"]
        targets.add(str(teacher.results(id)["target"]))
    assert len(targets) == 3


def test_a_goal_that_is_added_later_is_within_reach(teacher):
    xor = CIRCLE | {"dataset": {"name": "xor", "n": 400}, "goal": None}
    student, goal = teacher.student(), {"e_out": 0.1, "max_terms": 1}
    for id in "ab":
        teacher.open(id, xor)
    points = student.activity("a")["X"]
    ok(teacher.put("a", xor, goal=goal | {"max_terms": 4}))
    assert student.activity("a")["X"] == points
    ok(teacher.put("a", xor, goal=goal))
    for id in "ab":
        ok(student.answer(id, QUADRATIC, transform={"terms": ["x1*x2"]}))
    ok(teacher.put("a", xor, goal=goal, question="Reworded."))
    assert teacher.marks("a", "reason") == ["goal_met"]
    refusal(teacher.put("b", xor, goal=goal), 409, "activity_answered")


def test_the_teachers_own_weights_are_the_target(teacher):
    teacher.open("c", CIRCLE, dataset={"name": "circle", "params": {"weights": [0.5, -1, -1]}})
    X, y = (np.array(teacher.activity("c")[name]) for name in "Xy")
    assert (np.sign(0.5 - (X**2).sum(axis=1)) == y).all()


@pytest.mark.parametrize(
    ("term", "count"),
    [("0.6-x1^2-x2^2", 3), ("2*(0.6-x1^2-x2^2)", 3), ("sin(0.6-x1^2-x2^2)", 3), ("-x1*x2*1e-3", 1)],
)
def test_each_summand_counts_as_a_term(teacher, term, count):
    teacher.open("c", CIRCLE, goal={"max_terms": 1})
    by_hand = {"kind": "sign", "terms": [term], "weights": [1]}
    assert ok(teacher.student().answer("c", hypothesis=by_hand))["terms"] == count
    assert ok(teacher.student().answer("c", LINE, transform={"terms": [term]}))["terms"] == count
    assert teacher.marks("c") == [count == 1] * 2


@pytest.mark.parametrize("is_homework", [False, True])
def test_new_secrets_get_no_samples_of_their_own(http, is_homework):
    teacher = new_room(http, self_paced=is_homework)
    teacher.open("c", CIRCLE, own_sample=True)
    strangers = [Person(http, teacher.code) for _ in range(3)]
    strangers += [teacher.student() for _ in range(3 * is_homework)]
    assert all(each.activity("c")["X"] == teacher.activity("c")["X"] for each in strangers)
