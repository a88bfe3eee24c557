"""No header or summary becomes a point unremarked, and no point is taken for one."""

import random

import numpy as np
import pytest

SHOPS = "shop,staff,sales / A,2,21.5 / B,3,24.5 / C,5,33.5 / D,6,35.5"
FRACTIONS = " / A,1.5,1.7,1.9 / B,2.5,2.4,2.8 / C,3.1,3.3,3.6"
COUNTS = " / A,15,17,19 / B,25,24,28 / C,31,33,36"


@pytest.mark.parametrize("rows", [FRACTIONS, COUNTS])
@pytest.mark.parametrize(
    ("header", "code"),
    [
        ("Country,2019,2020,2021", "year_header"),
        ("Country,2021,2020,2019", "year_header"),
        ("N,1990,2005,2020", "year_header"),
        (",2019,2020,2021", "year_header"),
        ("site,0,1,2", "numbered_header"),
        ("nm,400,500,600", "numbered_header"),
    ],
)
def test_numbers_that_name_the_columns_are_no_point(rest, header, code, rows):
    table = rest(header + rows)
    assert (len(table.y), table.target, table.codes) == (3, header.split(",")[-1], [code])
    assert len(rest(header + rows, header=False).y) == 4


@pytest.mark.parametrize("first", ["dose,10,20,50", "Z,1,2,3"])
def test_a_row_that_only_might_be_a_header_stays_with_a_note(rest, first):
    table = rest(first + FRACTIONS)
    assert (len(table.y), table.codes) == (4, ["possible_header"])
    assert len(rest(first + FRACTIONS, header=True).y) == 3


@pytest.mark.parametrize(
    "text",
    [
        "Country,1990,2005,2021 / A,15000,17000,19000 / B,2500,2400,2800 / C,310,330,360",
        "site,0.5,1.0,1.5 / A,115,217,319 / B,125,224,328 / C,131,233,336",
        "site;0,1;0,25;0,5 / A;11,5;21,7;31,9 / B;12,5;22,4;32,8 / C;13,1;23,3;33,6",
    ],
)
def test_uneven_years_and_fractions_might_be_a_header(rest, text):
    assert rest(text).codes == ["possible_header"]
    assert len(rest(text, header=True).y) == 3


@pytest.mark.parametrize(
    "text",
    [
        "Ann,1.0,2.0,3.0 / Robert,1.5,2.2,2.9 / Eve,0.7,2.4,3.3",
        "Ann,1950,1972,2001 / Robert,1948,1975,2010 / Eve,1961,1980,1999",
        "A,1,2,3 / B,2,4,7 / C,3,1,9",
        "Ann,1950,2000 / Robert,1500,1800 / Eve,2300,2600",
        "0,1,a / 1,0,b / 2,3,a",
        "1,2 / 2.5,4.5 / 3.5,6.5 / 4.5,7.5",
    ],
)
def test_an_ordinary_first_row_stays_a_point(rest, text):
    table = rest(text)
    assert not table.header
    assert "possible_header" not in table.codes


@pytest.mark.parametrize("top", ["Lab 3,Group B / Time,Height", "Time,Height / s,m"])
@pytest.mark.parametrize("more", ["", " / (s),[cm]", " / seconds,metres"])
def test_the_row_nearest_the_numbers_names_them_unless_it_gives_units(rest, top, more):
    table = rest(f"{top}{more} / 0.5,1.2 / 1.0,4.9 / 1.5,11.0")
    assert (table.columns, len(table.y)) == (["Time", "Height"], 3)


def test_assumed_row_names_are_pointed_out(rest):
    table = rest("date,year,level / 2020-01,2020.04,413.5,30 / 2020-02,2020.12,414.1,28")
    assert (table.columns, table.codes) == (["1", "date", "year", "level"], ["row_names"])


@pytest.mark.parametrize(
    "foot",
    ["Total,16,115", "合计,16,115", "Mean,4,28.8", "Grand total,16,115 / Average,4,28.75"],
)
def test_a_named_summary_is_left_out(rest, foot):
    table = rest(f"{SHOPS} / {foot}")
    assert np.polyfit(np.ravel(table.X), table.y, 1) == pytest.approx([3.7, 13.95])
    assert {row["reason"] for row in table.skipped} == {"summary"}
    assert table.codes == []
    assert "summary_row" in rest(f"{SHOPS} / {foot}", skip_summaries=False).codes


@pytest.mark.parametrize("foot", ["Yhteensä,16,115", "Keskiarvo,4,28.8", ",16,115", "E,16,115"])
def test_any_other_sum_or_mean_is_kept_with_a_note(rest, foot):
    table = rest(f"{SHOPS} / {foot}")
    assert (len(table.y), table.codes, table.notes[0]["params"]) == (
        5,
        ["summary_row"],
        {"line": 6},
    )
    assert len(rest(f"{SHOPS} / {foot}", skip_summaries=True).y) == 4


def test_subtotals_a_total_on_top_and_a_total_among_classes_are_left_out(rest):
    groups = "A,2,21.5 / B,3,24.5 / Subtotal,5,46 / C,5,33.5 / D,6,35.5 / Subtotal,11,69"
    assert rest(f"shop,n,sales / {groups} / Total,16,115").X == [[2], [3], [5], [6]]
    assert len(rest(SHOPS.replace("sales", "sales / Total,16,115")).y) == 4
    table = rest("u,v,kind / 1.5,2,a / 2.5,NA,b / 4,3,a / 5,1,b / 13,6,Total")
    assert table.classes == ["a", "b"]


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        (SHOPS.replace("sales", "sales / World,16,115"), [2]),
        (SHOPS.replace("sales", "sales / World,16,28.75"), [2]),
        (f"{SHOPS} / Mean,4,28.75 / Std Dev,1.83,6.8", [7]),
        (f"{SHOPS} / Mean,4,28.75 / Max,6,35.5 / Range,4,14 / n,4,4", [7, 8, 9]),
        (f"{SHOPS} / Ka,4,28.75 / Hajonta,1.8,6.8 / Pienin,2,21.5 / Suurin,6,35.5", [6, 7, 8, 9]),
        (f"{SHOPS} / ,16,115 / ,4,28.75 / ,2,21.5 / ,6,35.5", [6, 7, 8, 9]),
    ],
)
def test_a_total_on_top_and_the_rest_of_a_foot_are_pointed_out(rest, text, lines):
    notes = [(note["code"], note["params"]["line"]) for note in rest(text).notes]
    assert notes == [("summary_row", line) for line in lines]
    assert rest(text, skip_summaries=True).X == [[2], [3], [5], [6]]


def test_a_named_foot_does_not_hide_a_total_on_top(rest):
    table = rest(SHOPS.replace("sales", "sales / World,16,115") + " / Mean,4,28.75")
    assert table.codes == ["summary_row", "summary_name"]


@pytest.mark.parametrize("foot", ["", " / Total,16,115"])
def test_the_rows_below_a_subtotal_are_no_foot(rest, foot):
    table = rest(SHOPS.replace(" / C", " / Subtotal,5,46 / C") + foot)
    assert (len(table.y), table.codes) == (4, [])


def test_a_name_alone_leaves_no_row_out(rest):
    table = rest(f"{SHOPS} / Total,4,31")
    assert (len(table.y), table.codes) == (5, ["summary_name"])
    assert len(rest("mark,grade / 1,poor / 3,good / 2,average").y) == 3


def test_ordinary_tables_are_seldom_taken_to_end_in_a_summary(read):
    rng, noted = random.Random(0), 0
    for _ in range(200):
        size, digits = rng.choice([10, 200]), rng.choice([None, 1])
        numbers = [[round(rng.uniform(1, size), digits) for _ in "xy"] for _ in range(12)]
        table = read("".join(f"{x},{y}\n" for x, y in numbers))
        assert len(table.y) == 12
        noted += any(note.code == "summary_row" for note in table.notes)
    assert noted <= 2


@pytest.mark.parametrize("name", ["Total (all 50)", "Grand total", "Class average", "全国合计"])
def test_a_last_row_that_is_called_a_total_of_more_rows_is_pointed_out(rest, name):
    assert rest(f"{SHOPS} / {name},430,240").codes == ["summary_name"]


def test_a_row_that_repeats_one_value_among_zeros_is_no_sum(rest):
    days = "sunny,FALSE,no / sunny,TRUE,no / dull,FALSE,yes / rainy,FALSE,yes / rainy,TRUE,no"
    assert "summary_row" not in rest(f"outlook,windy,play / {days} / dull,TRUE,yes").codes
