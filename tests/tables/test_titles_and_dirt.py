"""A title, or a dirty cell in any one row, changes no name and no other row."""

import random

import pytest

NAMES = [["Student ID", "Hours studied", "Exam score"], ["dose", "mass", "response"]]
TITLES = ["Class 3 results", "Experiment 1", "Results, week 2", "2024", "Table 1: growth of cress"]
TITLES += ["Name: Ann Lee", "Class results", "Lab 2; group 4"]
DIRT = ["<0.1", "oops", "approx 3", "5more", "n/a", "", "?", "#DIV/0!", "12 kg", "1..5", '"7']


def some_table(rng):
    """Rows of cells, where the numbers stand, and whether the first row holds the names."""
    names, count = rng.choice(NAMES)[rng.randrange(2) :], rng.randint(6, 14)
    makers = [lambda: str(rng.randint(2, 400)), lambda: f"{rng.uniform(-50, 50):.2f}"]
    columns = [[make() for _ in range(count)] for make in rng.choices(makers, k=len(names))]
    if len(names) == 3 and rng.random() < 0.4:
        columns[2] = [["pass", "fail"][row % 2] for row in range(count)]
    elif len(names) == 3 and rng.random() < 0.4:
        columns[0] = [f"plot{chr(65 + row)}" for row in range(count)]
    numeric = [at for at, cells in enumerate(columns) if not cells[0].startswith("p")]
    has_header = rng.random() < 0.7
    return [[*names]] * has_header + [*map(list, zip(*columns, strict=True))], numeric, has_header


def names_of(table):
    return table.columns, table.inputs, table.target


@pytest.mark.parametrize("batch", range(4))
def test_a_title_or_a_dirty_cell_changes_no_name_and_no_other_row(read, batch):
    for seed in range(100 * batch, 100 * batch + 100):
        rng = random.Random(seed)
        (rows, numeric, has_header), delimiter = some_table(rng), rng.choice(",;\t|")
        clean = read("\n".join(map(delimiter.join, rows)))
        points = list(zip(clean.X, clean.y, strict=True))
        assert (clean.header, len(points)) == (has_header, len(rows) - has_header), seed

        # As a spreadsheet saves it: quoted if need be, and perhaps padded to the table's width.
        title = rng.choice(TITLES)
        title = f'"{title}"' if delimiter in title else title
        top = [[title, *[""] * rng.choice([0, len(rows[0]) - 1])], *[[]] * rng.randrange(2)]
        titled = read("\n".join(map(delimiter.join, top + rows)))
        assert (names_of(titled), titled.X, titled.y) == (names_of(clean), clean.X, clean.y), seed

        row, column = rng.choice([0, rng.randrange(len(points))]), rng.choice(numeric)
        rows[row + has_header][column] = rng.choice(DIRT)
        dirty = read("\n".join(map(delimiter.join, rows)))
        assert names_of(dirty) == names_of(clean), seed
        lost = [skipped["line"] - 1 - has_header for skipped in dirty.skipped]
        assert lost == [row] or (not lost and clean.kinds[column] == "index"), seed
        kept = [point for at, point in enumerate(points) if at not in lost]
        assert list(zip(dirty.X, dirty.y, strict=True)) == kept, seed


@pytest.mark.parametrize(
    ("text", "columns", "y"),
    [
        (
            "Class 3 results\t\t / Student ID\tHours studied\tExam score / 1\t2\t55 / 2\t4\t61",
            NAMES[0],
            [55, 61],
        ),
        ("Experiment 1 / Hours studied\tExam score / 2\t55 / 4\t61", NAMES[0][1:], [55, 61]),
        (
            "Class 3 results / Student ID  Hours studied  Exam score / 1  2  5 / 2  4  6 / 3  5  7",
            NAMES[0],
            [5, 6, 7],
        ),
        (
            "town  u  v / New York  1.5  3 / Rome  2.5  7 / Oslo  1  2",
            ["town", "u", "v"],
            [3, 7, 2],
        ),
        ("2024, / mass,kind / 1.5,a / 2.5,b / 4,a", ["mass", "kind"], ["a", "b", "a"]),
        ("dose,size / <1,<0.1 / 1,12 / 2,15", ["dose", "size"], [12, 15]),
        ("dose,kind / oops,a / 1,a / 2,b / 4,a", ["dose", "kind"], ["a", "b", "a"]),
        ("Lab work,Group B /  / h,m / 0.5,3 / 1.5,7", ["h", "m"], [3, 7]),
        ("Name,Ann / Time,Height / 0.5,3 / 1.5,7", ["Time", "Height"], [3, 7]),
        ("Experiment 1 / dose response / 2 55 / 4 61", ["dose", "response"], [55, 61]),
        ("Experiment 1 / site yield / n 55 / s 61 / n 58", ["site", "yield"], [55, 61, 58]),
        ("x,0,1 / 1,2.5,3 / 2,4.5,7", ["x", "0", "1"], [3, 7]),
        ("item,True,False / a,10,3 / b,12,7", ["item", "True", "False"], [3, 7]),
        ("who u v / Lee,Ann 1.5 3 / Wu,Bo 2.5 7", ["who", "u", "v"], [3, 7]),
        ("at\tu\tv / 12, Main St\t1.5\t3 / 9, Low Rd\t2.5\t7", ["at", "u", "v"], [3, 7]),
        ("Country,2019,Total / A,1.5,3 / B,2.5,7", ["Country", "2019", "Total"], [3, 7]),
    ],
)
def test_the_header_is_found_below_a_title(rest, text, columns, y):
    table = rest(text)
    assert (table.columns, table.y) == (columns, y)


@pytest.mark.parametrize(("top", "first"), [("dose,response / ", "dose"), ("", "1")])
def test_a_dirty_first_row_is_skipped_like_any_other(rest, top, first):
    table = rest(top + "0,<0.1 / 1,12 / 2,15.5 / 3,19")
    assert (table.inputs, table.y) == ([first], [12, 15.5, 19])
    assert [(row["reason"], row["value"]) for row in table.skipped] == [("not_number", "<0.1")]


def test_a_word_that_repeats_among_measurements_makes_no_classes(rest):
    table = rest("dose,response / 0,ND / 1,ND / 2,12 / 3,15 / 4,19 / 5,25")
    assert (table.task, table.y, len(table.skipped)) == ("regression", [12, 15, 19, 25], 2)


def test_a_table_written_across_the_page_is_turned_upright(rest):
    text = "Time,0,1,2,3 / Height,2.5,4.1,6.2,8"
    table = rest(text)
    assert (table.inputs, table.target) == (["Time"], "Height")
    assert (table.X, table.y) == ([[0], [1], [2], [3]], [2.5, 4.1, 6.2, 8])
    assert rest(text, header=False).y == [3, 8]
