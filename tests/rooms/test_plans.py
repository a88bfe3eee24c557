"""The shipped plans load, and a student who does what their words say gets full marks."""

import re
from itertools import cycle

import numpy as np
import pytest
from scipy.special import expit
from sklearn.linear_model import LinearRegression, LogisticRegression

from tests.rooms.people import application, new_room, ok, refusal

NAMES = [f"{kind}-{number}" for number in range(9, 13) for kind in ("lecture", "homework")]


@pytest.fixture(scope="module")
def http(tmp_path_factory):
    with application(database_url=f"sqlite:///{tmp_path_factory.mktemp('plans')}/db") as client:
        yield client


def with_ones(X):
    return np.column_stack([np.ones(len(X)), X])


def descend(X, y, steps):
    Z, w = with_ones(X), np.zeros(3)
    for _ in range(steps):
        w += 0.5 * (expit(-y * (Z @ w)) * y) @ Z / len(Z)
    return w


def pla_updates(X, y):
    Z, w, updates = with_ones(X), np.zeros(3), 0
    for n in cycle(range(len(y))):
        wrong = np.where(Z @ w > 0, 1, -1) != y
        if not wrong.any():
            return updates
        w, updates = w + wrong[n] * y[n] * Z[n], updates + int(wrong[n])
    return None


def ova_error(X, y, X_test, y_test):
    W = np.array([descend(X, np.where(y == k, 1, -1), 50) for k in range(4)])
    return np.mean((with_ones(X_test) @ W.T).argmax(axis=1) != y_test)


def cubic_error(X, y, X_test, y_test):
    return np.mean((np.polyval(np.polyfit(X[:, 0], y, 3), X_test[:, 0]) - y_test) ** 2)


# Each with the decimals that its question asks for.
PROGRAMS = {
    "code-least-squares": (
        lambda X, y: np.mean((LinearRegression().fit(X, y).predict(X) - y) ** 2),
        4,
    ),
    "code-regression-classifier": (lambda X, y: LinearRegression().fit(X, y).coef_[0], 3),
    "code-descent": (
        lambda X, y: -np.log(expit(y * (with_ones(X) @ descend(X, y, 100)))).mean(),
        4,
    ),
    "code-minimum": (lambda X, y: LogisticRegression(C=1e12, tol=1e-10).fit(X, y).coef_[0, 1], 2),
    "code-pla": (pla_updates, 0),
    "code-ova": (ova_error, 3),
    "code-transform": (cubic_error, 4),
}
ANSWERS = {
    "best-constant": {"value": "(1+2+9)/3"},
    "other-label": {"value": "1-0.8"},
    "count-duels": {"value": "10*9/2"},
    "your-own-line": {"learner": {"model": "linear-regression"}},
    "tune-sgd": {"learner": {"model": "logistic", "eta": 1}},
    "find-the-shape": {"learner": {"model": "logistic"}, "transform": {"degree": 2}},
    "three-terms": {
        "learner": {"model": "logistic", "optimizer": "newton"},
        "transform": {"terms": ["1", "x1^2", "x2^2"]},
    },
}


def answer_to(seen):
    """`seen` is revealed, so it has an exercise's solution and a poll's choice."""
    if seen["id"] in PROGRAMS:
        program, decimals = PROGRAMS[seen["id"]]
        parts = [part[name] for part in (seen, seen.get("test")) if part for name in "Xy"]
        return {"value": f"{program(*map(np.array, parts)):.{decimals}f}"}
    if seen["kind"] == "exercise":
        return {"answer": seen["solution"]}
    return ANSWERS.get(seen["id"]) or {"choice": seen.get("right", 0)}


def test_each_lecture_has_a_plan_and_a_homework(http):
    listed = ok(http.get("api/v1/plans"))
    assert [(each["name"], each["self_paced"]) for each in listed] == [
        (name, "homework" in name) for name in NAMES
    ]
    refusal(http.get("api/v1/plans/lecture-13"), 404, "plan_unknown")


@pytest.mark.parametrize("name", NAMES)
def test_a_plan_loads_and_can_be_answered_for_full_marks(http, name, monkeypatch):
    # A rare sample makes a good answer miss its goal.
    monkeypatch.setattr("secrets.token_hex", lambda size: "0" * 2 * size)
    teacher = new_room(http, self_paced="homework" in name)
    student = teacher.student(student_id="b01")
    plan = ok(http.get(f"api/v1/plans/{name}"))["activities"]
    for activity in plan:
        teacher.open(id := activity.pop("id"), activity, state="revealed")
        answer = answer_to(student.activity(id))
        ok(teacher.put(id, state="open", count_late=True))
        ok(student.answer(id, answer))
    assert teacher.grades()[1][5:-1] == [str(each.get("points", 1)) for each in plan]


def test_the_sgd_challenge_is_met_by_a_good_rate_or_by_scaling(http, monkeypatch):
    plan = ok(http.get("api/v1/plans/lecture-11"))["activities"]
    challenge, teacher = next(each for each in plan if each.pop("id") == "tune-sgd"), new_room(http)
    idle, tuner, scaler = (teacher.student() for _ in range(3))
    assert "scale" in challenge["question"]
    for seed in "0123456789":
        monkeypatch.setattr("secrets.token_hex", lambda size, seed=seed: seed * 2 * size)
        teacher.open(seed, challenge)
        ok(idle.answer(seed, learner={"eta": 0.1}))
        ok(tuner.answer(seed, ANSWERS["tune-sgd"]))
        ok(scaler.answer(seed, learner={"eta": 0.1}, transform={"scale": True}))
        assert teacher.marks(seed) == [0, 1, 1]


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("lang", ["zh-Hans", "zh-Hant"])
def test_a_translation_has_the_same_activities_and_formulas(http, name, lang):
    english, chinese = (ok(http.get(f"api/v1/plans/{name}?lang={each}")) for each in ("en", lang))
    teacher = new_room(http, chinese["title"])
    for original, translated in zip(english["activities"], chinese["activities"], strict=True):
        for field, value in original.items():
            if field in ("title", "question", "explanation", "choices"):
                formulas = [
                    set(re.findall(r"\$.+?\$", str(each))) for each in (value, translated[field])
                ]
                assert re.search("[一-鿿]", str(translated[field]))
                assert formulas[0] == formulas[1]
            else:
                assert translated[field] == value
        ok(teacher.put(translated.pop("id"), translated))
