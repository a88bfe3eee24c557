"""Dates, columns that say nothing, and values that stand for something else."""

import datetime

import pytest

from tests.tables.test_workbook import workbook

MARCH_14 = 2024 + (31 + 29 + 13) / 366


def named(count, last):
    return "u,v,last / " + " / ".join(f"{n}.5,{n * n}.25,{last(n)}" for n in range(count))


def test_dates_serve_as_x(rest):
    days = [datetime.date(2024, 1, 1), datetime.date(2024, 2, 1)]
    sheet = workbook(data=[["month", "sales"], [days[0], 10.5], [days[1], 12.5]])
    for body in ("month,sales / 2024-01-01,10.5 / 2024-02-01,12.5", sheet):
        table = rest(body)
        assert (table.X, table.y) == ([[2024], [2024 + 31 / 366]], [10.5, 12.5])
        assert (table.kinds, table.codes) == (["date", "number"], ["dates_as_years"])


@pytest.mark.parametrize(
    ("date", "x"),
    [
        *[(day, MARCH_14) for day in ("2024/3/14", "14.03.2024", "3/14/24", "2024年3月14日")],
        *[(day, MARCH_14) for day in ("14 Mar 2024", '"March 14, 2024"', "14-Mar-24")],
        *[(month, 2024 + 60 / 366) for month in ("2024-03", "03/2024", "Mar 2024", "Mar-24")],
        *[(month, 3) for month in ("March", "mar", "3月")],
        ("2024-03-14 12:00", MARCH_14 + 0.5 / 366),
        ("3/14/2024 6:00:00 PM", MARCH_14 + 0.75 / 366),
        ("2024-03-14T17:30:00+05:30", MARCH_14 + 0.5 / 366),
    ],
)
def test_dates_as_people_write_them(read, date, x):
    table = read(f"when,y\n{date},1.5\nsoon,2\n{date},2.5\n")
    assert [[pytest.approx(x, abs=1e-9)]] * 2 == table.X
    assert [(row["line"], row["reason"]) for row in table.skipped] == [(3, "not_number")]


def test_day_and_month_that_could_be_swapped_are_pointed_out(rest):
    text = "day,y / 01/01/2024,1.5 / 02/01/2024,2.5"
    table = rest(text)
    assert (table.X[1], table.codes[-1]) == ([2024 + 1 / 366], "ambiguous_dates")
    table = rest(text, day_first=False)
    assert (table.X[1], table.codes) == ([2024 + 31 / 366], ["dates_as_years"])
    table = rest(text + " / 02/01/2024,2.5" * 99 + " / 02/13/2024,3.5")
    assert (table.day_first, table.skipped, table.codes) == (False, [], ["dates_as_years"])


def test_dates_are_a_default_only_where_no_numbers_are(rest):
    text = "day,u,y / 2024-01-01,7,1.5 / 2025-01-01,9,2.5"
    assert (rest(text).X, rest(text, inputs="day,u").X) == ([[7], [9]], [[2024, 7], [2025, 9]])
    table = rest("day,sky / 2024-01-01,sun / 2025-01-01,rain")
    assert (table.X, table.y) == ([[2024], [2025]], ["sun", "rain"])
    assert rest("u,month / 1,May / 2,June").y == ["May", "June"]


def test_a_spreadsheets_day_numbers_are_pointed_out(rest):
    table = rest("date,y / 45292,1.5 / 45323,2.5")
    assert (table.X, table.codes) == ([[45292], [45323]], ["serial_dates"])


@pytest.mark.parametrize(
    ("cells", "codes"),
    [
        ("11.2023 12.2023 01.2024", ["serial_dates"]),
        ("20240131 20240201", ["serial_dates"]),
        ("202312 202401", ["serial_dates"]),
        ("10.2001 10.2013 10.1998", []),
        ("20240131 20240261", []),
        ("1.2 2.2 3.2", []),
    ],
)
def test_dates_written_as_numbers_are_pointed_out(rest, cells, codes):
    table = rest("Monat;Umsatz" + "".join(f" / {c};{n},5" for n, c in enumerate(cells.split())))
    assert (table.X, table.codes) == ([[float(cell)] for cell in cells.split()], codes)


@pytest.mark.parametrize(
    ("first", "second", "value", "year"),
    [
        ("12/31/65", "12/31/71", "12/31/65", "2065"),
        ("24/01/05", "24/01/06", "24/01/06", "2006"),
        ("Jan 10", "Jan 11", "Jan 11", "2011"),
    ],
)
def test_a_year_guessed_from_two_digits_is_pointed_out(rest, first, second, value, year):
    note = rest(f"d,y / {first},1.5 / {second},2.5").notes[-1]
    assert note["code"] == "short_years"
    assert note["params"] == {"column": "d", "value": value, "year": year}


@pytest.mark.parametrize("cells", [("2023Q3", "2023Q4"), ("09:30", "10:00")])
def test_quarters_and_times_are_refused_as_text(rest, cells):
    refusal = rest("when,y / {},1.5 / {},2.5".format(*cells), 422)
    assert refusal["type"] == "no_inputs"
    assert "quarters and times of day count as text" in refusal["msg"]


@pytest.mark.parametrize(
    "text",
    [named(30, "p{}".format), named(5, "p{}".format), named(5, "ok".format), named(5, "7".format)],
)
def test_a_last_column_that_cannot_train_is_passed_over(rest, text):
    table = rest(text)
    assert (table.inputs, table.target, table.codes) == (["u"], "v", ["passed_over"])
    assert rest(text, target="last").target == "last"


@pytest.mark.parametrize(
    ("text", "inputs", "target"),
    [
        (named(5, "9.81".format), ["u"], "v"),
        ("g,u,v,y / 9.8,1,5,a / 9.8,4,3,b / 9.8,2,2,a", ["u", "v"], "y"),
    ],
)
def test_a_default_that_can_train_stays_unless_asked(rest, text, inputs, target):
    *columns, last = text.partition(" ")[0].split(",")
    table = rest(text)
    assert (table.inputs, table.target, table.codes) == (columns[:2], last, ["idle_column"])
    table = rest(text, pass_over=True)
    assert (table.inputs, table.target, table.codes) == (inputs, target, ["passed_over"])


def test_a_calculation_beside_the_table_costs_a_csv_no_row(rest):
    table = rest("x,y,,, / 1,2.1,,slope,2.05 / 2,3.9,,icpt,0.1 / 3,6.2,,, / 4,8.1,,,")
    assert (table.X, table.y, table.codes) == ([[1], [2], [3], [4]], [2.1, 3.9, 6.2, 8.1], [])


def test_a_target_chosen_by_position_is_named_if_another_column_holds_classes(rest):
    table = rest("kind,u,v / " + " / ".join(f"{'ab'[n % 2]},{n}.5,{n * n}.5" for n in range(6)))
    assert [note["params"] for note in table.notes] == [{"target": "v", "other": "kind"}]


def test_inputs_may_be_all_or_a_range(rest):
    text = "a,b,name,c,y / 7,2,p,3,4 / 5,6,q,7,8"
    assert rest(text, inputs="all").inputs == ["a", "b", "c"]
    assert rest(text, inputs="4,1-2").inputs == ["c", "a", "b"]
    assert rest("all,1-2,y / 7,2,3 / 5,6,7", inputs="all").inputs == ["all"]
    assert rest("all,1-2,y / 7,2,3 / 5,6,7", inputs="1-2").inputs == ["1-2"]
    assert rest(text, 422, inputs="2-9")["type"] == "unknown_column"


def test_a_code_for_a_gap_is_pointed_out_and_can_be_skipped(rest):
    text = "x,y / 1,2.1 / 2,3.9 / 3,-9999 / 4,8.1 / 5,9.9"
    (note,) = rest(text).notes
    assert (note["code"], note["params"]) == ("missing_code", {"column": "y", "value": "-9999"})
    table = rest(text, missing=-9999)
    assert (table.y, table.codes) == ([2.1, 3.9, 8.1, 9.9], [])
    assert [(row["line"], row["reason"]) for row in table.skipped] == [(4, "missing")]
    assert rest("x,y / 1,80 / 2,99 / 4,60").codes == []


def test_units_that_turn_a_column_into_text_are_pointed_out(rest):
    (note,) = rest("u,v,kind / 5.1 cm,3,1st / 4.9cm,2,2nd").notes
    assert (note["code"], note["params"]) == ("units_in_cells", {"column": "u", "value": "5.1 cm"})


def test_a_class_named_na_can_be_kept(rest):
    text = "u,region / 1,EU / 2,NA / 4,EU / 8,NA / 9,"
    assert rest(text, keep_na=True).y == ["EU", "NA", "EU", "NA"]
    assert rest(text).y == ["EU", "EU"]


def test_several_libsvm_labels_are_refused(rest):
    refusal = rest("1 1:0.5 2:1 / 1,2 1:0.25 2:3", 422)
    assert (refusal["type"], refusal["ctx"]) == ("several_labels", {"line": 2, "value": "1,2"})


@pytest.mark.parametrize(
    ("name", "count", "last"),
    [
        ("run_id", 12, lambda n: n + 1),
        ("run", 12, lambda n: n + 1),
        ("Run-ID", 12, lambda n: 7 * n),
        ("remark", 12, lambda n: {3: "odd smell", 8: "redo"}.get(n, "")),
        ("PatientID", 12, lambda n: 100 + n // 2),
        ("ticket", 12, "T-{}".format),
        ("who", 400, lambda n: f"name {n % 300}x"),
        ("town", 400, lambda n: f"t{n % 50}"),
    ],
)
def test_ids_and_names_are_never_the_default_target(rest, name, count, last):
    table = rest(named(count, last).replace("last", name))
    assert (table.inputs, table.target, table.codes) == (["u"], "v", ["passed_over"])


def test_classes_stay_the_target_though_they_are_many_or_called_ids(rest):
    assert rest(named(2000, lambda n: chr(65 + n % 26))).target == "last"
    assert rest(named(12, lambda n: n % 3).replace("last", "class_id")).target == "class_id"


@pytest.mark.parametrize("word", ["5more", "NA", ""])
@pytest.mark.parametrize("count", [10, 1000])
@pytest.mark.parametrize("share", [2, 4])
def test_a_default_keeps_the_rows_if_other_columns_would(rest, word, count, share):
    rows = (f" / {n * 7 if n % share else word},{n}.5,{n * n}.25,{n % 2}" for n in range(count))
    table = rest("doors,u,v,y" + "".join(rows))
    assert (table.inputs, len(table.y), table.codes) == (["u", "v"], count, ["many_gaps"])


@pytest.mark.parametrize(("spelling", "day_first"), [("{}/1/{}", False), ("1/{}/{}", True)])
@pytest.mark.parametrize("step", [1, 3])
def test_even_spacing_settles_whether_days_or_months_count(rest, spelling, day_first, step):
    months = [(month, year) for year in range(1960, 1969) for month in range(1, 13, step)]
    table = rest("d,y" + "".join(f" / {spelling.format(*m)},{n}.5" for n, m in enumerate(months)))
    assert (table.day_first, table.codes) == (day_first, ["dates_as_years"])
    assert [x for (x,) in table.X] == pytest.approx([y + (m - 1) / 12 for m, y in months], abs=0.01)
