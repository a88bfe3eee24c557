import json

import pytest

POINTS = ([[1.5, 2.5], [3.5, -4.5], [5.5, 6.5]], ["a", "b", "a"])
ROWS = "1.5,2.5,a\n3.5,-4.5,b\n5.5,6.5,a\n"


def codes(table):
    return [note.code for note in table.notes]


def reasons(table):
    return [(row["line"], row["reason"]) for row in table.skipped]


@pytest.mark.parametrize(
    ("header", "inputs", "target"),
    [
        ("a,b,c,d", ["a", "b"], "d"),
        ("Label,b,c,d", ["b", "c"], "Label"),
        ("a,class,y,d", ["a", "y"], "class"),
        ("a,y,c,d", ["a", "c"], "y"),
        ("x,y,c,d", ["x", "y"], "d"),
        ("a,b,x,y", ["a", "b"], "y"),
        ("id,x,y,d", ["x", "y"], "d"),
        ("PassengerId,b,c,d", ["b", "c"], "d"),
        (",b,c,d", ["b", "c"], "d"),
        ("a,a,,a", ["a", "a (2)"], "a (4)"),
    ],
)
def test_the_default_columns(read, header, inputs, target):
    table = read(f"{header}\n7,2,3,4\n5,6,7,8\n9,1,2,3\n")
    assert (table.inputs, table.target) == (inputs, target)


def test_a_column_is_a_name_before_it_is_a_position(read):
    text = 'Petal.Length,"mass, kg",1,label\n1,2,3,a\n4,5,6,b\n'
    assert read(text, inputs="1,2").X == [[3, 2], [6, 5]]
    assert read(text, inputs="mass, kg,petal_length,3").X == [[2, 1, 3], [5, 4, 6]]


def test_a_counting_column_is_kept_if_it_may_be_an_input(read):
    assert read("x,y\n1,2.5\n2,3.5\n3,4.5\n").X == [[1], [2], [3]]
    table = read("1,2.5,1\n2,3.5,0\n3,4.5,1\n")
    assert (table.inputs, codes(table)) == (["1", "2"], ["counting_input"])


@pytest.mark.parametrize(
    "text",
    [
        "# u,v,label\n" + ROWS,
        "sep=,\nu,v,label\n" + ROWS,
        "```csv\nu,v,label\n" + ROWS + "```\n",
        "Exported,2024-01-02\nRows,3\n\nu,v,label\n" + ROWS,
        "Size,,Kind\nu,v,label\n" + ROWS,
        '"u" "v" "label"\n"1" 1.5 2.5 "a"\n"2" 3.5 -4.5 "b"\n"3" 5.5 6.5 "a"\n',
        "Data:  u  v  label\n" + ROWS.replace(",", " ").replace("b\n", "b  # checked\n"),
        "u，v，label\n" + ROWS.replace(",", "，"),
        "u\tv\tlabel\n1.5\t\t2.5\ta\n3.5\t-4.5\tb\n5.5\t6.5\t\ta\n",
        "name,u,v,label\n#1,1.5,2.5,a\n#2,3.5,-4.5,b\n#3,5.5,6.5,a\n",
        'note,u,v,label\n"two\nlines, 1",1.5,2.5,a\n,3.5,-4.5,b\n#N/A,5.5,6.5,a\n',
        "u,v,label\r\r\n" + ROWS.replace("\n", "\r\r\n") + "\x1a",
    ],
)
def test_layouts(read, text):
    table = read(text)
    assert (table.X, table.y) == POINTS
    assert (table.inputs, table.target, table.skipped) == (["u", "v"], "label", [])


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        ("−1.5", -1.5),
        ("(1.5)", -1.5),
        ("1.5-", -1.5),
        ("１２．５", 12.5),
        ("1,234.5", 1234.5),
        ("1.234,5", 1234.5),
        ("1\xa0234,5", 1234.5),
        ("1.5D+02", 150),
        ("12.5%", 0.125),
        ("$3.50", 3.5),
        ("NT$1,250.5", 1250.5),
        ("1.5×10^-3", 0.0015),
    ],
)
def test_numbers_as_people_write_them(read, cell, value):
    assert [[value], [2]] == read(f"x\ty\n{cell}\t1\n2\t0\n").X


def test_every_row_that_is_left_out_is_reported(read):
    lines = ["u,v,label", "cm,kg,", "1.5,2.5,a", "NA,1,a", "1_0,1,a", "inf,1,a", "1,1,", '1,1,"a']
    lines += ["3.5,-4.5,b", "1,2,a,4", "u,v,label", "#1,2,a", "1,1," + "x" * 201, '5.5,6.5,"a"']
    table = read("\n".join(lines))
    assert (table.X, table.y) == POINTS
    assert reasons(table) == [
        (2, "not_number"),
        (4, "missing"),
        (5, "not_number"),
        (6, "not_finite"),
        (7, "missing"),
        (8, "open_quote"),
        (10, "too_many_cells"),
        (11, "repeated_header"),
        (12, "comment"),
        (13, "label_too_long"),
    ]
    assert reasons(read("1 2 1\n3 0\n4 5 0\n")) == [(2, "too_few_cells")]
    assert reasons(read("1 1:2\n0 1:3\n1 oops\n0 1:x\n")) == [(3, "not_libsvm"), (4, "not_number")]
    assert reasons(read("1,2,3\n\nu,v,w\n4,5,6\n7,8,9\n")) == [(1, "above_header")]


def test_many_stray_quotes_cost_only_their_own_rows(read):
    table = read("1,2\n" + 'a","b\n' * 20_000 + "3,4\n", delimiter=",")
    assert (table.y, len(table.skipped)) == ([2, 4], 20_000)


def test_a_spoilt_first_row_is_no_header(read):
    table = read("oops,1,a\n" + ROWS)
    assert (table.header, reasons(table)) == (False, [(1, "not_number")])


def test_a_header_of_numbers(read):
    assert read("2019,2020,label\n" + ROWS).inputs == ["2019", "2020"]
    assert read("2019,2020,kind\n" + ROWS, header=True).y == POINTS[1]
    pandas = "0,1,2\n" + "1.5,2.5,1\n" * 5
    assert (len(read(pandas).y), codes(read(pandas))) == (5, ["numbered_header"])
    assert len(read(pandas, header=False).y) == 6


def test_a_run_of_years_is_a_header_unless_the_data_are_years(read):
    years = "2019,2020,2021\n"
    table = read(years + "3,4,5\n6,7,9\n")
    assert (table.inputs, table.y, codes(table)) == (["2019", "2020"], [5, 9], ["year_header"])
    assert read(years + "3,4,5\n6,7,9\n", header=False).y == [2021, 5, 9]
    assert read(years + "1998,2003,2004\n").y == [2021, 2004]


def test_skip_keeps_the_line_numbers(read):
    table = read("9,9,a\n9,9,a\n" + ROWS + "?,1,a\n", skip=2)
    assert ((table.X, table.y), reasons(table)) == (POINTS, [(6, "missing")])


def test_thousands_or_decimals_is_for_the_user_to_settle(read, refusal):
    text = "x\ty\n1,234\t1\n5,678\t0\n"
    assert refusal(text).ctx == {"line": 2, "value": "1,234"}
    assert read(text, decimal="comma").X == [[1.234], [5.678]]
    assert read(text, decimal=".").X == [[1234], [5678]]


def test_the_rest_of_the_file_can_settle_it_with_a_note(read):
    table = read("x;z;y\n1.234;0,5;1\n5.678;1,5;0\n")
    assert (table.X, codes(table)) == ([[1234, 0.5], [5678, 1.5]], ["guessed_decimal"])
    assert read("x;z;y\n1.234;0,5;1\n5.6;1,5;0\n").X == [[1.234, 0.5], [5.6, 1.5]]


def test_hundreds_beside_what_may_be_thousands_get_a_note(read):
    text = "year\tpeople\n2019\t983\n2020\t995\n2021\t1.007\n2022\t1.019\n"
    assert codes(read(text)) == ["guessed_decimal"]
    assert read(text, decimal=",").y == [983, 995, 1007, 1019]
    assert codes(read("x\ty\n983\t1\n995\t1.007\n999\t1.019\n")) == []


def test_decimal_commas_between_commas_are_refused(refusal):
    assert refusal("u,v,label\n1,5,2,5,a\n3,5,4,5,b\n").type == "header_mismatch"


@pytest.mark.parametrize(
    ("targets", "options", "task", "y"),
    [
        ("1.0000000e+00 -1.0000000e+00 +1", {}, "classification", [1, -1, 1]),
        ("10 20 35", {}, "regression", [10, 20, 35]),
        ("10 20 35", {"task": "classification"}, "classification", [10, 20, 35]),
        ("0.5 1 0.5", {}, "regression", [0.5, 1.0, 0.5]),
        ("0.5 1 0.5", {"task": "classification"}, "classification", ["0.5", "1", "0.5"]),
        ("1 0 1 oops", {}, "classification", [1, 0, 1]),
        ("1 0 1 other other", {}, "classification", ["1", "0", "1", "other", "other"]),
        ("+ - None NA", {}, "classification", ["+", "-", "None"]),
        ("'=1+1 ''a 'b", {}, "classification", ["=1+1", "'a", "'b"]),
        ("e\u0301 é", {}, "classification", ["é", "é"]),
        ("cat cat Cat. ｃａｔ", {"merge_labels": True}, "classification", ["cat"] * 4),
    ],
)
def test_targets(read, targets, options, task, y):
    table = read("x,t\n" + "".join(f"0.5,{target}\n" for target in targets.split()), **options)
    assert (table.task, repr(table.y)) == (task, repr(y))


def test_labels_that_look_alike_are_pointed_out(read):
    (note,) = read("1,cat\n2,cat\n3,Cat\n").notes
    assert (note.code, note.params) == ("similar_labels", {"first": "cat", "second": "Cat"})


@pytest.mark.parametrize(
    ("encoding", "labels"),
    [
        ("big5", "貓 狗"),
        ("big5", "是 否"),
        ("cp1252", "Zürich Genève"),
        ("cp1251", "кошка собака"),
        ("shift_jis", "りんご みかん"),
    ],
)
def test_two_short_labels_are_enough_to_tell_the_encoding(read, encoding, labels):
    first, second = labels.split()
    table = read(f"1,2,{first}\n3,4,{second}\n".encode(encoding))
    assert (table.y, codes(table)) == ([first, second], ["guessed_encoding"])


@pytest.mark.parametrize(
    ("encoding", "labels"),
    [
        ("gbk", "猫 狗"),
        ("gbk", "A类 B类"),
        ("cp1252", "low°C high°C"),
    ],
)
def test_a_wrong_guess_of_the_encoding_is_named_and_can_be_overruled(read, encoding, labels):
    y = labels.split()
    body = "1,2,{}\n3,4,{}\n".format(*y).encode(encoding)
    guessed = read(body, preview=True)
    notes = [(note.code, note.params) for note in guessed.notes]
    assert guessed.y == y or ("guessed_encoding", {"encoding": guessed.encoding}) in notes
    table = read(body, encoding=encoding)
    assert (table.y, table.notes) == (y, [])


@pytest.mark.parametrize("encoding", ["ascii", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("rows", ["+6\t+5\tb\r\n+5\t+6\ta\r\n", "$6;$5;b\n$5;$6;a\n"])
def test_plain_ascii_needs_no_guess(read, rows, encoding):
    table = read(rows.encode(encoding))
    assert (table.X, table.y, table.notes) == ([[6, 5], [5, 6]], ["b", "a"], [])


@pytest.mark.parametrize("labels", ["○ ×", "é è", "−a +a", "猫 狗"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
def test_unicode_is_never_misread(read, encoding, labels):
    table = read("1,2,{}\n3,4,{}\n".format(*labels.split()).encode(encoding))
    assert (table.y, table.notes) == (labels.split(), [])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_labels_of_a_workspace_never_depend_on_a_guess(read, encoding):
    data = {"X": [[1, 2], [3, 4]] * 20, "y": [0, 1] * 20, "labels": ["○", "é"]}
    saved = {"format": "linear-lab-workspace", "version": 1, "data": data}
    assert read(json.dumps(saved, ensure_ascii=False).encode(encoding)).classes == ["○", "é"]


@pytest.mark.parametrize(
    ("data", "field"),
    [
        ({"X": [[1, 2]] * 100_001, "y": [0] * 100_001}, "data.X"),
        ({"test": {"X": [[1, 2]] * 100_001, "y": [0] * 100_001}}, "data.test"),
        ({"labels": ["a"] * 501}, "data.labels"),
    ],
    ids=["points", "test", "labels"],
)
def test_a_workspace_is_held_to_the_servers_limits(refusal, data, field):
    saved = {"format": "linear-lab-workspace", "version": 1, "data": data}
    assert refusal(json.dumps(saved)).ctx == {"field": field}


def test_a_guess_can_be_overruled(read):
    assert read("1,고양이\n2,개\n".encode("euc-kr"), encoding="euc-kr").y == ["고양이", "개"]
    assert read("1:2:a\n3:4:b\n", delimiter=":").X == [[1, 2], [3, 4]]


def test_a_saved_workspace_gives_its_points_in_its_order_of_classes(read, refusal):
    data = {"X": [[1, 2], [3, 4], [5, 6]], "y": [0, 2, 2], "labels": ["z", "", "a"]}
    saved = {"format": "linear-lab-workspace", "version": 1, "data": data}
    table = read(json.dumps(saved))
    assert (table.X, table.y, table.classes) == (data["X"], ["z", "a", "a"], ["z", "a"])
    assert refusal(json.dumps({**saved, "version": 3})).type == "newer_workspace"
    assert refusal(json.dumps({**saved, "data": {**data, "y": [0]}})).ctx == {"field": "data"}
    assert refusal(json.dumps(saved)[:-5]).type == "damaged_workspace"


@pytest.mark.parametrize(
    ("body", "options", "cause"),
    [
        (b"", {}, "empty_file"),
        (b"\xef\xbb\xbf \r\n", {}, "empty_file"),
        (b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR\x00\x00\x01\x00\x08\x06", {}, "binary_file"),
        ("x,y,label\n", {}, "no_numbers"),
        ("1\n2\n3\n", {}, "one_column"),
        ("name,label\nann,1\nbob,0\n", {}, "no_inputs"),
        ('[{"x": 1}]', {}, "not_a_workspace"),
        (ROWS, {"target": "4"}, "unknown_column"),
        (ROWS, {"inputs": "1,2", "target": "2"}, "target_is_input"),
        (ROWS, {"task": "regression"}, "no_usable_rows"),
        (ROWS, {"inputs": "1," * 100 + "1"}, "too_many_inputs"),
        (ROWS, {"encoding": "zlib"}, "unknown_encoding"),
        (b"1,a\n2,\xe9\n", {"encoding": "utf-8"}, "wrong_encoding"),
        pytest.param("1," * 1001, {}, "too_many_columns", id="wide"),
        pytest.param("1 1:1 5000:1\n", {}, "too_many_columns", id="sparse"),
        pytest.param("1," * 60_000, {}, "line_too_long", id="one line"),
        pytest.param("1,0\n" * 100_001, {}, "too_many_rows", id="long"),
        pytest.param("\n" * 10**6, {}, "too_many_rows", id="blank"),
        pytest.param(("1," * 999 + "1\n") * 4001, {}, "too_many_cells", id="large"),
    ],
)
def test_refusals_name_their_cause(refusal, body, options, cause):
    assert refusal(body, **options).type == cause


@pytest.mark.parametrize("row", ["({}, {}, {})", "[{}, {}, {}],", " [ {}  {}  {} ]"])
def test_rows_in_brackets_read_like_plain_ones(read, row):
    table = read("\n".join(row.format(*x, y) for x, y in zip(*POINTS, strict=True)))
    assert (table.X, table.y) == POINTS


def test_brackets_around_single_numbers_stay_minus_signs(read):
    table = read("(1.5),2,(3.5)\n(4.5),5,(6.5)\n")
    assert (table.X, table.y) == ([[-1.5, 2], [-4.5, 5]], [-3.5, -6.5])
