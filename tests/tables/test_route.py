import pytest

from app.settings import Settings
from app.tables.read import read_cells, read_points, seconds_to_read
from app.tables.spec import ImportQuery
from app.work.budget import Budget
from linear_lab.messages import Refusal
from tests.tables.test_workbook import workbook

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


def test_the_work_is_charged_once_and_grows_with_the_file():
    charges = []
    for rows in (10, 10_000):
        read_points(b"1,2\n" * rows, ImportQuery(), charges.append)
    small, large = charges
    assert small < Settings().light_work_seconds < large


def test_a_small_file_that_fills_out_to_a_large_table_is_no_light_work():
    assert seconds_to_read(b"1 999:1\n" * 400) > Settings().light_work_seconds


def test_a_list_of_people_gives_its_cells_as_text():
    canvas = 'Student,ID,SIS User ID\n    Points Possible,,\n"Lee, Ann",17,007\n'
    assert read_cells(canvas.encode("utf-8-sig")) == (
        ["Student", "ID", "SIS User ID"],
        [["Points Possible", "", ""], ["Lee, Ann", "17", "007"]],
    )
    assert read_cells(b"b01\tAnn Lee\nb02\tBo") == (["b01", "Ann Lee"], [["b02", "Bo"]])
    assert read_cells(b'1 Ann Lee\n"2 Bo\n3 Cy') == (["1 Ann Lee"], [['"2 Bo'], ["3 Cy"]])
    assert read_cells(workbook(data=[["id", "name"], [17, "Ann"]]))[1] == [["17", "Ann"]]


def test_a_list_of_inputs_may_come_as_a_repeated_option(client):
    table = client.post(ROUTE, content="a,b,c\n1,2,3\n", params={"inputs": ["b", "a"]}).json()
    assert table["X"] == [[2, 1]]
    assert client.post(ROUTE, content="a,b\n1,2\n", params={"target": ["a", "b"]}).is_client_error
