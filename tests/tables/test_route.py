import pytest

from app.tables.read import read_points
from app.tables.spec import ImportQuery
from app.work.budget import Budget
from linear_lab.messages import Refusal

ROUTE = "/api/v1/datasets/import"


def test_the_answer_gives_each_choice_and_trains_as_it_is(client):
    body = "größe;b;label\n1,5;2;x\n3;NA;y\n4;5,5;y\n".encode("latin-1")
    table = client.post(ROUTE, content=body, headers={"content-type": "application/json"}).json()
    expected = {
        "X": [[1.5, 2], [4, 5.5]],
        "y": ["x", "y"],
        "columns": ["größe", "b", "label"],
        "inputs": ["größe", "b"],
        "target": "label",
        "encoding": "cp1252",
        "delimiter": ";",
        "decimal": ",",
        "header": True,
        "sheet": None,
        "skipped": [{"line": 3, "reason": "missing", "column": "b", "value": "NA"}],
    }
    assert {name: table[name] for name in expected} == expected
    trained = client.post("/api/v1/train/pla", json={"X": table["X"], "y": table["y"]})
    assert trained.json()["predictions"] == ["x", "y"]
    choices = {name: table[name] for name in ("encoding", "delimiter", "decimal", "header")}
    assert client.post(ROUTE, content=body, params=choices).json()["X"] == table["X"]


def test_a_preview_keeps_what_was_read_before_the_problem(client):
    refused = client.post(ROUTE, content="a,b\n1,2\n", params={"target": "c"})
    assert (refused.status_code, refused.json()["detail"][0]["loc"]) == (422, ["query", "target"])
    table = client.post(ROUTE, content="a,b\n1,2\n", params={"target": "c", "preview": True}).json()
    assert (table["problem"]["type"], table["columns"], table["X"]) == (
        "unknown_column",
        ["a", "b"],
        [],
    )


@pytest.mark.parametrize("query", ["seperator=;", "delimiter=ab", "decimal=x", "header=maybe"])
def test_a_wrong_option_is_a_422(client, query):
    response = client.post(f"{ROUTE}?{query}", content="1,2\n3,4\n")
    assert response.status_code == 422
    assert response.json()["detail"][0]["loc"] == ["query", query.partition("=")[0]]


def test_an_oversized_file_is_a_413(client):
    assert client.post(ROUTE, content=bytes(16 * 2**20 + 1)).status_code == 413


def test_reading_is_charged_as_work():
    with pytest.raises(Refusal, match="work allowed"):
        read_points(b"1,2\n" * 10_000, ImportQuery(), Budget(0.01).charge)


def test_numbers_that_are_slow_to_read_cost_more():
    plain, spelt = Budget(), Budget()
    read_points(b"1200.5;1\n" * 10_000, ImportQuery(), plain.charge)
    read_points(b"1,200.5;1\n" * 10_000, ImportQuery(), spelt.charge)
    assert spelt.spent > 1.3 * plain.spent


def test_a_list_of_inputs_may_come_as_a_repeated_option(client):
    table = client.post(ROUTE, content="a,b,c\n1,2,3\n", params={"inputs": ["b", "a"]}).json()
    assert table["X"] == [[2, 1]]
    assert client.post(ROUTE, content="a,b\n1,2\n", params={"target": ["a", "b"]}).is_client_error
