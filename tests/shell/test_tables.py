"""The command reads a table as REST does, and says what it left unused or could not match."""

import numpy as np
import pytest

from tests.tables.test_formats import ARFF, cells_of, ods, xls

LINE = ("--model", "linear-regression")
FLOWERS = "u,kind / 1,setosa / 2,setosa / 5,virginica / 7,virginica"
SHOPS = "shop,staff,sales / A,2,21.5 / B,3,24.5 / C,5,33.5 / D,6,35.5"
DOUBLES = [["u", "v"], [1, 2], [2, 4], [4, 8]]


@pytest.fixture
def file(tmp_path):
    def write(body, name="table"):
        body = body.replace(" / ", "\n").encode() if isinstance(body, str) else body
        (tmp_path / name).write_bytes(body)
        return tmp_path / name

    return write


def codes(entry):
    return [note["code"] for note in entry["notes"]]


@pytest.mark.parametrize(
    ("body", "options", "weights", "notes"),
    [
        (f"{SHOPS} / Total,16,115", "", [13.95, 3.7], []),
        (f"{SHOPS} / Yhteensä,16,115", "--skip-summaries", [13.95, 3.7], []),
        ("Land,2019,2020 / A,1.5,3 / B,2.5,5", "", [0, 2], ["year_header"]),
        ("x,y / 1,2 / 2,-9999 / 4,8", "--missing=-9999", [0, 2], []),
        ("month,y / Jan,2 / Feb,4 / Apr,8", "", [0, 2], ["months_as_numbers"]),
        ("u,v,who / 1,2,a / 2,4,b / 4,8,c / 5,10,d", "", [0, 2], ["passed_over"]),
        (xls(data=cells_of(DOUBLES)), "", [0, 2], []),
        (ods(DOUBLES), "", [0, 2], []),
    ],
    ids=["total", "sum", "years", "gap", "months", "names", "xls", "ods"],
)
def test_a_line_is_fitted_to_the_right_points(train, file, body, options, weights, notes):
    (entry,) = train(file(body), *LINE, *options.split())
    assert (entry["hypothesis"]["weights"], codes(entry)) == (pytest.approx(weights), notes)


@pytest.mark.parametrize(
    ("body", "options", "target", "classes"),
    [
        (ARFF, "", "colour", ["blue", "red"]),
        (
            "u,kind [classes: the rest | Gentoo] / 1,Gentoo / 2,the rest",
            "",
            "kind",
            ["the rest", "Gentoo"],
        ),
        ("u,region / 1,EU / 2,NA", "--keep-na", "region", ["EU", "NA"]),
        ("u,ok,who / 1,0,a / 2,0,b / 4,1,c / 5,1,d", "", "ok", [0, 1]),
    ],
    ids=["arff", "export", "na", "names"],
)
def test_the_classes_are_the_files_own(train, file, body, options, target, classes):
    (entry,) = train(file(body), "--model", "pla", *options.split())
    assert entry["target"] == target
    assert entry["hypothesis"]["classes"] == classes


def test_columns_that_the_default_leaves_out_are_named(train, file):
    rows = [[f"c{n}" for n in range(21)], *np.random.default_rng(0).random((30, 21))]
    table = file(" / ".join(",".join(map(str, row)) for row in rows))
    (entry,) = train(table, *LINE)
    unused = [note["params"] for note in entry["notes"] if note["code"] == "unused_columns"]
    assert unused == [{"count": 18, "columns": rows[0][2:20]}]
    for inputs, count in (("all", 20), ("1-3", 3)):
        (entry,) = train(table, *LINE, "--inputs", inputs)
        assert (len(entry["inputs"]), "unused_columns" in codes(entry)) == (count, False)


@pytest.mark.parametrize(
    ("training", "test", "choice", "label"),
    [
        (FLOWERS, "u,kind / 1,Setosa / 6,virginica", "--positive=setosa", "Setosa"),
        ("1,0 / 2,0 / 5,1", "1,-1 / 6,1", "--classes=0,1", "-1"),
    ],
)
def test_test_labels_that_training_lacks_are_named(train, file, training, test, choice, label):
    files = [file(training), "--test", file(test, "test"), "--model", "pla"]
    (note,) = train(*files, choice)[0]["notes"]
    assert (note["code"], note["params"]["labels"]) == ("unknown_test_labels", [label])
    assert label in train(*files, status=1)[0]["error"]["msg"]


def test_a_test_files_labels_and_columns_can_be_matched(train, file):
    files = [file(FLOWERS), "--test", file("sort,size / Setosa,1 / virginica,6", "test")]
    assert "--test-inputs" in train(*files, "--model", "pla", status=1)[0]["error"]["msg"]
    matching = ["--test-inputs", "size", "--test-target", "sort", "--merge-labels"]
    (entry,) = train(*files, "--model", "pla", *matching)
    assert (entry["n_test"], entry["e_out"]["zero_one"], codes(entry)) == (2, 0, [])


def test_a_test_files_dates_are_read_in_the_training_files_order(train, file):
    training, test = "d,y / 1/1/2024,0 / 1/31/2024,30", "d,y / 2/1/2024,31"
    (entry,) = train(file(training), "--test", file(test, "test"), *LINE)
    assert entry["e_out"]["squared"] == pytest.approx(0, abs=1e-6)


def test_files_of_different_widths_are_not_matched_by_position_unremarked(train, file):
    files = [file("1 2 / 2 4 / 4 8"), "--test", file("101 1.5 3 / 102 2.5 5", "test"), *LINE]
    assert codes(train(*files)[0]) == ["test_width"]
    (entry,) = train(*files, "--test-inputs", "2", "--test-target", "3")
    assert (entry["e_out"]["squared"], codes(entry)) == (pytest.approx(0, abs=1e-9), [])


@pytest.mark.parametrize("other", [0, 2])
def test_an_index_that_a_libsvm_test_file_lacks_is_zero(train, file, other):
    rows = [(1, 2), (2, 1), (3, 5), (4, 2)]
    training = " / ".join(f"{u + 3 * v + 0.5} 1:{u} {other}:{v}" for u, v in rows)
    (entry,) = train(file(training), "--test", file("1.5 1:1 / 2.5 1:2", "test"), *LINE)
    assert (entry["e_out"]["squared"], codes(entry)) == (pytest.approx(0, abs=1e-9), [])


def test_text_inputs_and_thousands_carry_over_to_the_test_file(train, file):
    training = (
        "price;area;y / 120.000;east;12 / 1.250.000;west;128 / 200.000;north;21 / 90.000;east;9"
    )
    test = "price;area;y / 130.000;west;16 / 140.000;moon;0"
    files = file(training), "--test", file(test, "test")
    (entry,) = train(*files, *LINE, "--inputs", "price,area")
    assert entry["inputs"] == ["price", "area=north", "area=west"]
    assert entry["hypothesis"]["weights"] == pytest.approx([0, 1e-4, 1, 3], abs=1e-9)
    assert entry["e_out"]["squared"] == pytest.approx(0, abs=1e-9)
    assert [(row["line"], row["reason"]) for row in entry["test_skipped"]] == [(3, "unknown_value")]
    assert train(*files, *LINE)[0]["notes"][-1]["params"]["columns"] == ["area"]
