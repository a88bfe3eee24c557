"""The import dialog says what is doubtful about a file, lets it be settled, and loses no text."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_import import give
from tests.tables.test_formats import ARFF, cells_of, ods, xls
from tests.tables.test_text_inputs import PEOPLE
from tests.tables.test_workbook import TABLE

SHOPS = "shop,staff,sales / A,2,21.5 / B,3,24.5 / C,5,33.5 / D,6,35.5"


def preview(lab, body, testid="import-file"):
    return give(
        lab, {"table": body.replace(" / ", "\n") if isinstance(body, str) else body}, testid
    )


def test_each_kind_of_file_is_previewed_with_its_points_and_columns(lab):
    for body, summary, x1, target in [
        ("Country,2019,2020 / A,1.5,1.7 / B,2.5,2.4 / C,3.1,3.3", "3 points", "2019", "2020"),
        (f"{SHOPS} / Total,16,115", "4 points, 1 row skipped", "staff", "sales"),
        ("Lab 3,Group B / Time,Height / 1,2.5 / 2,3.5", "2 points", "Time", "Height"),
        ("g,u,v,who / 9.8,1,2,a / 9.8,2,5,b / 9.8,4,8,c / 9.8,5,9,d", "4 points", "u", "v"),
        (ARFF, "2 points, 1 row skipped", "size, cm", "colour"),
        ("k\tu / d\tc / class\t / 1\t1.5 / 2\t2.5 / 3\t0.5", "3 points", "u", "k"),
        (xls(data=cells_of(TABLE)), "2 points", "u", "label"),
        (ods([*TABLE, [5, 6, "a"]]), "3 points", "u", "label"),
    ]:
        preview(lab, body)
        expect(lab["import-summary"]).to_have_text(summary)
        expect(lab["import-x1"]).to_have_value(x1)
        expect(lab["import-target"]).to_have_value(target)


def test_a_doubt_is_worded_and_settled_in_the_dialog(lab):
    preview(lab, f"{SHOPS} / Yhteensä,16,115")
    expect(lab["import-note"]).to_contain_text("Line 6 looks like a summary of other rows")
    lab.choose("import-skip_summaries", "true")
    expect(lab["import-skipped"]).to_contain_text("Line 6: it sums up other rows.")

    preview(lab, "x,y / 1,2.1 / 2,3.9 / 3,-9999 / 4,8.1 / 5,9.9")
    expect(lab["import-note"]).to_contain_text("-9999 is far from every other value")
    expect(lab.press("import-missing")["import-summary"]).to_have_text("4 points, 1 row skipped")

    preview(lab, "u,region / 1,EU / 2,NA / 4,EU").press("import-keep-na")
    expect(lab["import-classes"].locator("li")).to_have_text(["EU", "NA"])

    preview(lab, "day,y / 01/01/2024,1.5 / 02/01/2024,2.5")
    expect(lab["import-note"].last).to_contain_text("day and month could be swapped")
    lab.assert_well_made()
    lab.choose("import-day_first", "false").press("import-apply")
    assert lab.workspace["data"]["X"] == [[2024], [2024 + 31 / 366]]


def test_a_test_files_columns_and_labels_can_be_matched(lab):
    preview(lab, "u,kind / 1,setosa / 2,setosa / 5,virginica")
    preview(lab, "sort,size / Setosa,1.5 / virginica,6", "import-test-file")
    lab.choose("import-test-column-0", "size").choose("import-test-column-1", "sort")
    expect(lab["import-test-labels"]).to_contain_text(
        "lacks: Setosa. If they stand for any of setosa"
    )
    lab.assert_well_made()
    expect(lab.choose("import-test-label-0", "setosa")["import-test-labels"]).to_have_count(0)
    assert lab.press("import-apply").workspace["data"]["test"] == {"X": [[1.5], [6]], "y": [0, 1]}


def test_our_own_export_comes_back_unchanged(lab):
    blank = lab.workspace["data"] | {"generated": None, "preset": None, "test": {"X": [], "y": []}}
    plane = {"X": [[1, 0.5], [2, 0.5], [3, 0.5], [6, 0.5]], "y": [1, 0, 1, 0]}
    line = {"task": "regression", "inputs": 1, "X": [[0.5], [1], [2], [3]], "y": [1, 0, 1, 0]}
    for points, inputs, target, labels in [
        (plane, ["id", "class"], "species", ["the rest", "Gentoo"]),
        (plane, ["% fat", "2020"], "=kind", ["NA", "a | b\\"]),
        (plane, ["u", "v"], "label", ["7", "-3"]),
        (line, ["x1"], "y", None),
        (line | {"y": [1.5, 0, 1, 0]}, ["y"], "x", None),
    ]:
        data = blank | points | {"columns": {"inputs": inputs, "target": target}, "labels": labels}
        drawn = data | {"columns": None} if inputs == ["x1"] else data
        text = lab.call("export/files.js", "(m, data) => m.pointsCsv(data, data).text()", drawn)
        assert give(lab, {"points.csv": text}).press("import-apply").workspace["data"] == data


def test_typed_text_outlives_the_dialog_and_the_preview(lab):
    text = "u,v\n1,2.5\n2,3.5"
    lab.press("import")["import-text"].fill(text)
    lab.page.mouse.click(2, 2)
    expect(lab.page.locator("dialog")).to_have_count(0)
    expect(lab.press("import")["import-text"]).to_have_value(text)
    expect(lab.press("import-read", "import-edit")["import-text"]).to_have_value(text)
    lab.press("import-read").page.keyboard.press("Escape")
    expect(lab.press("import")["import-text"]).to_have_value(text)
    expect(lab.press("import-read", "import-apply", "import")["import-text"]).to_have_value("")


def test_a_test_file_of_another_width_is_not_matched_by_position_in_silence(lab):
    preview(lab, "u,v / 1,2.5 / 2,3.5 / 5,4.5")
    preview(lab, "3,1.5 / 4,6.5", "import-test-file")
    expect(lab["import-summary"]).to_contain_text("2 test points")
    expect(lab["import-test-note"]).to_have_count(0)

    preview(lab.press("import-test-remove"), "70,3,1.5 / 90,4,6.5", "import-test-file")
    expect(lab["import-test-note"]).to_contain_text("has 3 columns and the training file has 2")
    lab.choose("import-test-column-1", "3").choose("import-test-column-0", "2")
    expect(lab["import-test-note"]).to_have_count(0)
    assert lab.press("import-apply").workspace["data"]["test"] == {"X": [[3], [4]], "y": [1.5, 6.5]}


def test_an_index_that_a_libsvm_test_file_lacks_is_zero(lab):
    preview(lab, "1 1:1 2:2 3:1 / -1 1:2 2:1 3:4 / 1 1:4 3:2")
    preview(lab, "1 1:5 / -1 1:6", "import-test-file")
    expect(lab["import-summary"]).to_contain_text("2 test points")
    test = lab.press("import-apply").workspace["data"]["test"]
    assert test == {"X": [[5, 0, 0], [6, 0, 0]], "y": [1, 0]}


def test_a_central_european_encoding_can_be_chosen(lab):
    preview(lab, "masa,zwierzę\n1.5,żółw\n2.5,łoś\n3.5,żółw".encode("cp1250"))
    lab.press("import-guesses").choose("import-encoding", "cp1250")
    expect(lab["import-target"]).to_have_value("zwierzę")


def test_text_columns_become_inputs_and_a_test_file_follows(lab):
    preview(lab, PEOPLE).press("import-all-inputs")
    expect(lab["import-encoded"]).to_contain_text("smoker=yes, region=north, region=south")
    expect(lab["import-sample"].locator("thead b")).to_have_text(["x₁", "x₂", "x₃–x₅", "y"])
    preview(lab, "age,smoker,region,cost / 20,yes,west,1.5 / 30,no,moon,2.5", "import-test-file")
    expect(lab["import-test-skipped"]).to_contain_text("“moon” in region is not in the training")
    lab.assert_well_made()
    data = lab.press("import-apply").workspace["data"]
    assert data["test"] == {"X": [[20, 1, 0, 0, 1]], "y": [1.5]}
    script = lab.press("export")["code"]
    expect(script).to_have_value(re.compile("smoker=yes"))
    exec(script.input_value(), run := {})
    assert run["w"] == pytest.approx(lab.answer["hypothesis"]["weights"])
    lab.page.keyboard.press("Escape")
    text = lab.call("export/files.js", "(m, data) => m.pointsCsv(data, data).text()", data)
    assert "age,smoker=yes,region=north,region=south,region=west,cost" in text
    again = give(lab, {"points.csv": text}).press("import-apply").workspace["data"]
    assert (again["X"], again["columns"]) == (data["X"], data["columns"])


def test_a_code_for_a_gap_carries_over_to_the_test_file(lab):
    preview(lab, "x,y / 1,2.1 / 2,3.9 / 3,-9999 / 4,8.1 / 5,9.9").press("import-missing")
    preview(lab, "x,y / 6,-9999 / 7,14.2", "import-test-file")
    assert lab.press("import-apply").workspace["data"]["test"] == {"X": [[7]], "y": [14.2]}
