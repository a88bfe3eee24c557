import datetime
import io
import random
import zipfile

import openpyxl
import pytest

SHEET, STRINGS = "xl/worksheets/sheet1.xml", "xl/sharedStrings.xml"
TABLE = [["u", "v", "label"], [1.234, 2, "a"], [3, 4.5, "b"]]


def workbook(**sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def parts_of(body):
    with zipfile.ZipFile(io.BytesIO(body)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def with_rows(xml, **others):
    sheet = f"<worksheet><sheetData>{xml}</sheetData></worksheet>"
    return zipped({**parts_of(workbook(data=TABLE)), SHEET: sheet, **others})


def test_the_first_sheet_with_a_table_is_read_unless_another_is_named(read, refusal):
    body = workbook(notes=[["Read me"], ["Year", 2024]], data=TABLE, more=[[7, 8], [9, 10]])
    table = read(body)
    assert (table.sheet, table.sheets) == ("data", ["notes", "data", "more"])
    assert read(body, sheet="more").X == read(body, sheet="3").X == [[7], [9]]
    assert refusal(body, sheet="4").type == "unknown_sheet"


def test_numbers_come_before_dates_and_lines_are_the_sheets_rows(read):
    day = datetime.date(2024, 1, 2)
    rows = [
        [],
        [],
        ["day", "u", "ok"],
        [day, 1.234, True],
        [day, "#DIV/0!", True],
        [day, "2,5", False],
    ]
    table = read(workbook(data=rows))
    assert (table.X, table.y) == ([[1.234], [2.5]], ["TRUE", "FALSE"])
    assert [(row["line"], row["reason"]) for row in table.skipped] == [(5, "missing")]


def test_a_remark_beside_the_table_is_not_the_target(read):
    rows = [["u", "kind"], [1, "a", None, "check this"], [2, "b"], [4, "a"]]
    assert read(workbook(data=rows)).y == ["a", "b", "a"]


@pytest.mark.parametrize(
    ("far", "cause"),
    [
        ('<row><c r="XFD1048576"><v>1</v></c></row>', "too_many_rows"),
        ("<row><c r = 'ZZ99999'><v>1</v></c></row>", "too_many_cells"),
        ('<row><c r="XFD2"><v>1</v></c></row>', "too_many_columns"),
    ],
    ids=["corner", "spaced", "wide"],
)
def test_a_far_cell_is_refused(refusal, far, cause):
    assert refusal(with_rows('<row><c r="A1"><v>1</v></c></row>' + far)).type == cause


def test_a_far_cell_that_is_only_formatted_does_no_harm(read):
    rows = "<row><c><v>1</v></c><c><v>2</v></c></row>" * 2 + '<row><c r="XFD1048576" s="0"/></row>'
    assert read(with_rows(rows)).X == [[1], [1]]


def test_the_unpacked_size_is_limited(refusal):
    assert refusal(with_rows(" " * 65 * 2**20)).type == "workbook_too_large"


def test_a_shared_string_counts_once_for_each_use(refusal):
    strings = f"<sst><si><t>{'x' * 30_000}</t></si></sst>"
    rows = '<row><c t="s"><v>0</v></c></row>' * 3000
    assert refusal(with_rows(rows, **{STRINGS: strings})).type == "workbook_too_large"


def test_other_archives_and_broken_ones_are_told_apart(refusal):
    assert refusal(zipped({"data.csv": "1,2"})).type == "unsupported_file"
    assert refusal(b"\xd0\xcf\x11\xe0" + bytes(600)).type == "unsupported_file"
    assert refusal(workbook(data=TABLE)[:-100]).type == "damaged_workbook"
    assert refusal(with_rows("<row" + " " * 2**21 + "/>")).type == "empty_file"
    entities = '<!DOCTYPE a [<!ENTITY b "c">]><worksheet/>'
    assert refusal(with_rows("", **{SHEET: entities})).type == "empty_file"


@pytest.mark.slow
def test_a_damaged_workbook_is_read_or_refused(read):
    whole = workbook(data=TABLE)
    parts, outcomes = parts_of(whole), set()
    for seed in range(100):
        rng = random.Random(seed)
        name = rng.choice([None, SHEET, SHEET, "xl/workbook.xml", "xl/styles.xml"])
        content = bytearray(parts[name] if name else whole)
        content[rng.randrange(len(content))] = rng.choice(b'09As"<-\xff')
        table = read(
            zipped({**parts, name: bytes(content)}) if name else bytes(content), preview=True
        )
        outcomes.add(table.problem["type"] if table.problem else "read")
    assert {"read", "damaged_workbook"} <= outcomes


@pytest.mark.parametrize("top", [[["x", "y"]], []])
def test_a_calculation_beside_the_table_is_no_default(read, top):
    rows = [[1, 2.1, None, "slope", 2.05], [2, 3.9, None, "icpt", 0.1], [3, 6.2], [4, 8.1]]
    body = workbook(data=top + rows)
    table = read(body)
    assert (table.X, table.y, table.skipped) == ([[1], [2], [3], [4]], [2.1, 3.9, 6.2, 8.1], [])
    assert read(body, inputs="5", target="2").X == [[2.05], [0.1]]
