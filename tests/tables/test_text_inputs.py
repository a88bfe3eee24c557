"""Columns of text as inputs, and a test file that is read as its training file was."""

import io

import pandas as pd
import pytest

PEOPLE = (
    "age,smoker,region,cost / 19,yes,west,168.5 / 28,no,east,17.5 / 33,no,north,44.5"
    " / 32,yes,north,219.5 / 46,no,south,38.5 / 37,no,west,72.5"
)
WEATHER = "sky,wind,play / sun,weak,no / sun,strong,no / rain,weak,yes / cloud,strong,yes"


def reasons(table):
    return [(row["line"], row["reason"], row["value"]) for row in table.skipped]


def test_text_becomes_the_inputs_that_pandas_makes(rest):
    table = rest(PEOPLE, inputs="age,smoker,region")
    frame = pd.read_csv(io.StringIO(PEOPLE.replace(" / ", "\n"))).drop(columns="cost")
    expected = pd.get_dummies(frame, prefix_sep="=", drop_first=True, dtype=float)
    assert (table.inputs, table.X) == (list(expected), expected.to_numpy().tolist())
    assert table.input_columns == ["age", *table.categories] == ["age", "smoker", "region"]


def test_only_the_rows_that_are_kept_give_values(rest):
    table = rest(f"{PEOPLE} / 50,,west,1.5 / 51,NA,west,2.5 / 52,maybe,west,?", inputs="smoker")
    assert (table.inputs, len(table.y)) == (["smoker=yes"], 6)
    assert [row["reason"] for row in table.skipped] == ["missing"] * 3


def test_values_that_look_alike_are_pointed_out_and_can_be_joined(rest):
    text = PEOPLE + " / 50,Yes,west,1.5"
    assert "similar_labels" in rest(text, inputs="smoker").codes
    assert rest(text, inputs="smoker", merge_labels=True).inputs == ["smoker=yes"]


def test_the_values_and_the_inputs_that_they_make_are_limited(rest):
    def table(values):
        return "kind,y" + "".join(f" / k{n % values},{n}.5" for n in range(60))

    assert len(rest(table(20), inputs="kind").inputs) == 19
    assert rest(table(21), 422, inputs="kind")["type"] == "too_many_categories"
    assert rest(table(20), 422, inputs="kind," * 5 + "kind")["type"] == "too_many_inputs"
    assert rest(table(1), 422, inputs="kind")["type"] == "no_inputs"


def test_text_is_a_default_only_where_no_numbers_keep_the_rows(rest):
    assert rest(PEOPLE).inputs == ["age"]
    table = rest(PEOPLE.replace("19,", ",").replace("28,", "?,").replace("33,", "NA,"))
    assert (table.input_columns, table.skipped) == (["smoker", "region"], [])


@pytest.mark.parametrize("title", ["", "Survey 2 / ", "Year,2024 /  / "])
@pytest.mark.parametrize("delimiter", ",;\t ")
def test_a_table_of_words_alone_is_read(rest, title, delimiter):
    table = rest((title + WEATHER).replace(",", delimiter))
    assert (table.inputs, table.y) == (
        ["sky=rain", "sky=sun", "wind=weak"],
        ["no", "no", "yes", "yes"],
    )
    assert rest(WEATHER.partition(" / ")[2]).X == table.X


def test_a_column_may_be_named_after_one_of_its_values(rest):
    assert rest("length,spam / 12,spam / 30,ham / 7,spam").columns == ["length", "spam"]
    table = rest("smoker,sex,ill / smoker,f,yes / never,f,no / smoker,m,yes / never,m,no")
    assert (table.inputs, table.target) == (["smoker=smoker", "sex=m"], "ill")


def test_counts_that_end_in_a_word_are_values(rest):
    rows = "".join(f" / {doors},{n}.5" for n, doors in enumerate(["2", "3", "4", "5more"] * 4))
    table = rest("doors,y" + rows)
    assert (table.inputs, table.skipped) == (["doors=3", "doors=4", "doors=5more"], [])


def test_true_and_false_are_numbers_but_keep_their_spelling_as_classes(rest):
    text = "x,member,y / 1,False,2.5 / 2,True,6.1 / 3,FALSE,4.2 / 4,true,8.3"
    table = rest(text, inputs="all")
    assert (table.inputs, table.X) == (["x", "member"], [[1, 0], [2, 1], [3, 0], [4, 1]])
    assert rest(text, target="member", task="regression").y == [0, 1, 0, 1]
    assert rest("u,ok / 1.5,True / 2.5,False / 4,True").classes == ["False", "True"]


def test_true_is_one_class_however_a_file_spells_it(rest):
    training = rest("u,ok / 1.5,True / 2.5,False / 4,True / 5,true")
    test = rest("u,ok / 1,TRUE / 2,FALSE", like=training.reading)
    assert (training.classes, test.y) == (["False", "True"], ["True", "False"])


def test_all_means_the_numbers_and_names_what_it_leaves_out(rest):
    table = rest(PEOPLE, inputs="all")
    (unused,) = (note["params"] for note in table.notes if note["code"] == "unused_columns")
    assert (table.inputs, unused["columns"]) == (["age"], ["smoker", "region"])


def test_a_test_file_gets_its_training_files_inputs(rest):
    training = rest(PEOPLE, inputs="smoker,region")
    test = rest(
        "cost,region,smoker / 1.5,west,yes / 2.5,moon,no / 3.5,east,yes", like=training.reading
    )
    assert (test.inputs, test.X) == (training.inputs, [[1, 0, 0, 1], [1, 0, 0, 0]])
    assert (test.y, reasons(test)) == ([1.5, 3.5], [(3, "unknown_value", "moon")])
    test = rest("sky,wind,play / sun,weak,no", like=rest(WEATHER).reading)
    assert (test.X, test.y) == ([[0, 1, 1]], ["no"])


@pytest.mark.parametrize(
    ("training", "options", "test", "X"),
    [
        ("p\ty / 120.000\t1 / 1.250.000\t2", {}, "p\ty / 130.000\t3", [130_000]),
        ("p\ty / 1,234\t1", {"decimal": ","}, "p\ty / 1,500\t3", [1.5]),
        ("p;y / 1,5;1 / 2,25;2", {}, "p,y / 1.125,3 / 2.5,4", [1.125, 2.5]),
        ("p,y / 4,1 / -99,2", {"missing": -99}, "p,y / -99,3 / 5,4", [5]),
        ("d,y / 1/31/2023,1.5", {}, "d,y / 2/1/2023,3", [2023 + 31 / 365]),
        ("k,y / 2,1 / few,2 / many,3", {"inputs": "k"}, "k,y / 2,3", [0]),
        ("k,y / a,1 / b,2 / b,3", {"merge_labels": True}, "k,y / B,3", [1]),
    ],
    ids=["thousands", "set mark", "own mark", "gap", "month first", "values", "spelling"],
)
def test_a_test_file_is_not_guessed_afresh(rest, training, options, test, X):
    assert [x[0] for x in rest(test, like=rest(training, **options).reading).X] == X


def test_a_wrong_reading_or_number_of_inputs_is_refused(rest):
    assert rest(PEOPLE, 422, like="{}")["loc"][:2] == ["query", "like"]
    refusal = rest(PEOPLE, 422, like=rest(PEOPLE).reading, inputs="age,smoker")
    assert refusal["type"] == "other_input_count"
