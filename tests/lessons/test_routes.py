import pytest


@pytest.fixture(scope="module")
def listed(client):
    return {lesson["id"]: lesson for lesson in client.get("/api/v1/lessons").json()}


def measure(client, **body):
    return client.post("/api/v1/lessons/measure", json=body)


def test_each_language_has_its_own_words_and_the_same_requests(client, listed):
    titles = {}
    for language in ("en", "zh-Hans", "zh-Hant"):
        lessons = client.get("/api/v1/lessons", params={"lang": language}).json()
        assert [each["requests"] for each in lessons] == [
            each["requests"] for each in listed.values()
        ]
        titles[language] = lessons[5]["title"]
    assert titles == {"en": "Learning a probability", "zh-Hans": "学习概率", "zh-Hant": "學習機率"}


def test_an_unknown_language_is_refused(client):
    response = client.get("/api/v1/lessons", params={"lang": "fr"})
    assert (response.status_code, response.json()["detail"][0]["loc"]) == (422, ["query", "lang"])


def test_every_request_runs(client, listed):
    assert len(listed) == 24
    for lesson in listed.values():
        assert lesson["requests"]
        for call in lesson["requests"]:
            response = client.post(f"/api/v1/{call['route']}", json=call["body"])
            assert response.status_code == 200, (lesson["id"], response.text)


def test_the_requests_give_the_numbers_in_the_words(client, listed):
    truth, fit, *_ = (
        client.post(f"/api/v1/{call['route']}", json=call["body"]).json()
        for call in listed["fit-or-truth"]["requests"]
    )
    values = measure(client, lesson="fit-or-truth").json()["values"]
    assert values["fit_in"] == fit["e_in"]["squared"]
    assert values["fit_out"] == fit["e_out"]["squared"]
    assert values["truth_in"] == truth["errors"]["squared"]


def test_a_screen_of_ones_own_is_measured(client):
    screen = {"X": [[0], [1], [2]], "y": [0, 1, 5], "learner": {"model": "linear-regression"}}
    values = measure(client, lesson="leverage", screen=screen).json()["values"]
    assert values == pytest.approx({"far": 5 / 6, "least": 1 / 3})


def test_held_out_rows_are_not_trained_on(client):
    screen = {"X": [[0], [9], [1], [2]], "y": [0, 3, 1, 5], "held_out": [1]}
    screen["learner"] = {"model": "linear-regression"}
    assert measure(client, lesson="leverage", screen=screen).json()["values"]["far"] == (
        pytest.approx(5 / 6)
    )


def test_validation_rows_are_not_trained_on(client):
    screen = {"X": [[0], [1], [2], [9]], "y": [0, 1, 5, 3], "validation": {"first": 3}}
    screen["learner"] = {"model": "linear-regression"}
    values = measure(client, lesson="leverage", screen=screen).json()["values"]
    assert values == pytest.approx({"far": 5 / 6, "least": 1 / 3})


def test_a_held_out_point_does_not_spoil_separability(client):
    screen = {"X": [[0, 0], [1, 1], [2, 2]], "y": [0, 1, 0], "learner": {"model": "logistic"}}
    for held_out, holds in ((None, False), ([2], True)):
        found = measure(client, lesson="separable", step=0, screen=screen | {"held_out": held_out})
        assert found.json()["holds"] == [holds]


def test_what_the_points_lack_is_null(client):
    screen = {"X": [[0], [1], [2]], "y": [0, 1, 5], "learner": {"model": "linear-regression"}}
    assert measure(client, lesson="fit-or-truth", screen=screen).json()["holds"] == [True, None]


@pytest.mark.parametrize(
    ("body", "error"),
    [({"lesson": "nope"}, "lesson_unknown"), ({"lesson": "pocket", "step": 9}, "lesson_step")],
)
def test_a_wrong_lesson_or_step_is_refused(client, body, error):
    response = measure(client, **body)
    assert (response.status_code, response.json()["detail"][0]["type"]) == (422, error)
