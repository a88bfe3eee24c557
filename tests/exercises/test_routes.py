"""Exercises by REST, and the page's words for them."""

import json

import pytest

from linear_lab.exercises import EXERCISES, draw
from linear_lab.exercises.slips import HINTS
from tests.exercises.by_hand import work
from tests.servers import ROOT

API = "/api/v1/exercises"


def test_each_listed_exercise_can_be_asked_and_answered(client):
    listed = client.get(API).json()
    assert [each["name"] for each in listed] == list(EXERCISES)
    for each in listed:
        assert each["title"]
        assert 9 <= each["lecture"] <= 12
        question = client.get(f"{API}/{each['name']}?seed=7").json()
        assert not {"solution", "seed", "weights", "working"} & question.keys()
        answer = work(each["name"], question["given"])
        reply = client.post(f"{API}/{each['name']}/check", json={"seed": 7, "answer": answer})
        verdict = reply.json()
        assert (verdict["right"], verdict["slip"], verdict["hint"]) == (True, None, None)
        assert verdict["solution"].keys() == answer.keys()


def test_a_slip_comes_with_its_hint_and_both_lines(client):
    given = client.get(f"{API}/pla-step?seed=2").json()["given"]
    wrong, right = work("pla-step", given, slip="sign"), work("pla-step", given)
    verdict = client.post(f"{API}/pla-step/check", json={"seed": 2, "answer": wrong}).json()
    assert (verdict["right"], verdict["slip"], verdict["solution"]) == (False, "sign", right)
    assert "PLA adds" in verdict["hint"]
    assert verdict["weights"] == {"yours": wrong["w"], "right": right["w"]}


@pytest.mark.parametrize("value", ["one", "", None, True, [1], {"a": 1}, "1/0", "9" * 400])
def test_an_unreadable_value_is_refused(client, value):
    reply = client.post(f"{API}/least-squares/check", json={"seed": 1, "answer": {"w": [1, value]}})
    (problem,) = reply.json()["detail"]
    assert (reply.status_code, problem["type"]) == (422, "unreadable_answer")
    assert problem["loc"] == ["body", "answer", "w", 1]


def test_an_unknown_name_or_a_bad_seed_says_so(client):
    for reply in client.get(f"{API}/nope"), client.post(f"{API}/nope/check", json={}):
        assert (reply.status_code, reply.json()["detail"][0]["type"]) == (404, "exercise_unknown")
    assert client.get(f"{API}/gradient?seed=-3").status_code == 422


def test_every_lesson_offers_an_exercise(client):
    lessons = {lesson["id"] for lesson in client.get("/api/v1/lessons").json()}
    assert {lesson for each in EXERCISES.values() for lesson in each.lessons} == lessons


@pytest.mark.parametrize("name", EXERCISES)
def test_the_page_has_the_librarys_words(name):
    words = json.loads((ROOT / "static/locales/en/practice.json").read_bytes())
    assert words[f"exercise.{name}"] == EXERCISES[name].title
    assert all(f"exercise.{name}.{part}" in words for part in ("about", "ask", "how"))
    for slip in {slip for seed in range(50) for slip, _ in draw(name, seed)._slips}:
        assert f"slip.{slip}" in words
        for key in slip, f"{slip}.{name}":
            assert words.get(f"hint.{key}") == HINTS.get(key)


def test_every_slip_on_the_page_has_the_librarys_hint():
    words = json.loads((ROOT / "static/locales/en/practice.json").read_bytes())
    slips = [key.removeprefix("slip.") for key in words if key.startswith("slip.")]
    assert {"skipped", "sum"} < set(slips)
    assert [words[f"hint.{slip}"] for slip in slips] == [HINTS[slip] for slip in slips]
