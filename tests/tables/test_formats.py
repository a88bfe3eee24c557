"""Files that declare their columns, and the older and open workbooks."""

import io
import random
import sys

import arff
import pytest
import xlwt

from app.children import start_module
from app.tables.read import read_points
from app.tables.spec import ImportQuery
from app.work.budget import Budget
from linear_lab.messages import Refusal
from tests.tables.test_workbook import TABLE, parts_of, with_rows, workbook, zipped

ARFF = """% Fruit
@RELATION fruit in a bowl
@attribute 'size, cm'\tREAL
@attribute picked date "yyyy-MM-dd"
@attribute mass integer [0, 500]
@attribute colour {red, green, blue}
@data
1.5,2024-01-01,20,red
% weighed twice
?,2024-01-01,30,green
2.5, '2025-01-01', 40, blue
"""


def xls(**sheets):
    book, file = xlwt.Workbook(), io.BytesIO()
    for name, cells in sheets.items():
        sheet = book.add_sheet(name)
        for (row, column), value in cells.items():
            sheet.write(row, column, value)
    book.save(file)
    return file.getvalue()


def cells_of(rows):
    return {(r, c): value for r, row in enumerate(rows) for c, value in enumerate(row)}


def ods_cell(value, repeated=1):
    kind = f'"float" office:value="{value}"' if not isinstance(value, str) else '"string"'
    attributes = f'table:number-columns-repeated="{repeated}" office:value-type={kind}'
    return f"<table:table-cell {attributes}><text:p>{value}</text:p></table:table-cell>"


def ods_row(cells, repeated=1):
    return f'<table:table-row table:number-rows-repeated="{repeated}">{cells}</table:table-row>'


def ods(rows, more="", kind="spreadsheet"):
    xml = "".join(ods_row("".join(map(ods_cell, row))) for row in rows) + more
    table = f'<table:table table:name="data">{xml}</table:table>'
    body = f"<office:body><office:spreadsheet>{table}</office:spreadsheet></office:body>"
    parts = {
        "mimetype": f"application/vnd.oasis.opendocument.{kind}",
        "META-INF/manifest.xml": "<manifest:manifest/>",
        "content.xml": f"<office:document-content>{body}</office:document-content>",
    }
    return zipped(parts)


def test_arff_gives_its_declared_names_and_class(rest):
    table = rest(ARFF)
    assert (table.format, table.columns) == ("arff", ["size, cm", "picked", "mass", "colour"])
    assert (table.X, table.y) == ([[1.5, 20], [2.5, 40]], ["red", "blue"])
    assert [(row["line"], row["reason"]) for row in table.skipped] == [(10, "missing")]
    assert rest(ARFF, inputs="picked").X == [[2024], [2024], [2025]]


def test_arff_as_its_library_writes_it(rest):
    classes = ["NA", "it's, here", "猫"]
    rows = [[label, 0.5 * at, f"note {at}"] for at, label in enumerate(classes)]
    attributes = [("class", classes), ("a b", "NUMERIC"), ("remark", "STRING")]
    table = rest(arff.dumps({"relation": "r", "attributes": attributes, "data": rows}))
    assert (table.X, table.y, table.inputs) == ([[0], [0.5], [1]], classes, ["a b"])


def test_a_sparse_arff_row_leaves_out_zeros_and_the_first_class(rest):
    head = "@relation r / @attribute u real / @attribute k {3,0,5} / @data"
    table = rest(head + " / {0 2} / {1 0} / {0 1,1 5}")
    assert (table.X, table.y, table.task) == ([[2], [0], [1]], [3, 0, 5], "classification")


def test_faulty_arff_is_refused_at_its_line_or_by_its_size(read, refusal):
    assert refusal(ARFF + "1,2\n").ctx == {"line": 12}
    assert refusal(ARFF.partition("@data")[0]).type == "damaged_arff"
    # The library alone would never finish with this list.
    assert read(ARFF.replace("red, green, blue}", "a," * 200 + "b c")).y == ["red", "blue"]
    wide = "@relation r\n" + "".join(f"@attribute a{n} real\n" for n in range(900)) + "@data\n"
    assert refusal(wide + "{}\n" * 5000).type == "too_many_cells"
    with pytest.raises(Refusal, match="work allowed"):
        read_points((wide + "{}\n" * 1000).encode(), ImportQuery(), Budget(0.05).charge)


def test_damaged_arff_is_read_or_refused(read):
    outcomes = set()
    for seed in range(300):
        rng, text = random.Random(seed), list(ARFF)
        for _ in range(3):
            text[rng.randrange(len(text))] = rng.choice(["", *"{}'\"\\,@\n ?"])
        table = read("".join(text), preview=True)
        outcomes.add(table.problem["type"] if table.problem else "read")
    assert {"read", "damaged_arff"} <= outcomes


@pytest.mark.parametrize(
    "header",
    [
        "row,kind,u,v / continuous,discrete,continuous,continuous / meta,class,,",
        "row,kind,u,v / c,1 2 3,c,c / i,c,unit=cm,",
        "row,kind,u,v / ,d,, / weight,class",
        "mC#row,cD#kind,C#u,v",
    ],
)
def test_orange_declares_its_class_and_what_to_leave_out(rest, header):
    table = rest(f"{header} / 7,1,1.5,2 / 4,2,2.5,7 / 9,3,0.5,1".replace(",", "\t"))
    assert (table.inputs, table.target, table.classes) == (["u", "v"], "kind", [1, 2, 3])
    assert (table.X, table.skipped, table.codes) == ([[1.5, 2], [2.5, 7], [0.5, 1]], [], [])


def test_our_own_heading_declares_the_target_the_task_and_the_classes(rest):
    table = rest(r"id,kind [classes: the rest | NA | a\|b] / 1,a|b / 2,NA / 3,the rest")
    assert (table.inputs, table.target) == (["id"], "kind")
    assert (table.y, table.classes) == (["a|b", "NA", "the rest"], ["the rest", "NA", "a|b"])
    table = rest("y,x [regression] / 0.5,1 / 0.7,0 / 0.1,1")
    assert (table.inputs, table.target, table.task) == (["y"], "x", "regression")
    table = rest('2019,"k [classes: 1,5 | 01]" / 1.234,"1,5"')
    assert (table.X, table.y) == ([[1.234]], ["1,5"])


def test_xls_and_ods_are_read(rest):
    # LibreOffice pads a sheet out to its last row and column.
    padding = ods_row('<table:table-cell table:number-columns-repeated="1024"/>', 1048570)
    old = xls(notes=cells_of([["Read me"]]), data=cells_of(TABLE))
    for body, kind in ((old, "xls"), (ods(TABLE, padding), "ods")):
        table = rest(body)
        assert (table.format, table.sheet, table.inputs) == (kind, "data", ["u", "v"])
        assert (table.X, table.y) == ([[1.234, 2], [3, 4.5]], ["a", "b"])


def test_xls_and_ods_are_held_to_the_limits(refusal):
    assert refusal(ods(TABLE, ods_row(ods_cell(1, 1001)))).type == "too_many_columns"
    assert refusal(ods(TABLE, " " * 65 * 2**20)).type == "workbook_too_large"
    assert refusal(ods(TABLE, kind="text")).type == "unsupported_file"
    assert refusal(ods(TABLE, "<table:table-row><oops")).type == "damaged_workbook"
    assert refusal(xls(data=cells_of(TABLE))[:-1500] + b"W\0o\0r\0k\0b\0o\0o\0k\0\0\0").type in (
        "damaged_workbook",
        "workbook_too_heavy",
    )
    with pytest.raises(Refusal, match="work allowed"):
        read_points(xls(data={(0, 0): 1, (2000, 200): 1}), ImportQuery(), Budget(0.1).charge)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits a process's memory")
def test_a_workbook_that_would_exhaust_memory_ends_only_its_reader(refusal):
    assert refusal(xls(data={(0, 0): 1, (65535, 255): 1})).type == "workbook_too_heavy"
    assert refusal(ods(TABLE, ods_row(ods_cell(1, 900), 50_000))).type == "workbook_too_heavy"
    far = '<row><c><v>1</v></c></row><row r="99999">' + "<c/>" * 900 + "<c><v>1</v></c></row>"
    assert refusal(with_rows(far)).type == "workbook_too_heavy"


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits a process's memory")
def test_a_reader_out_of_memory_ends_itself_whatever_rust_is_told(refusal, monkeypatch):
    children = []

    def start(*arguments, **options):
        children.append(child := start_module(*arguments, **options))
        child.kill = lambda: None
        return child

    monkeypatch.setenv("RUST_BACKTRACE", "1")
    monkeypatch.setattr("app.tables.workbook.start_module", start)
    body = ods(TABLE, ods_row(ods_cell("x" * 1000, 900), 200))
    assert refusal(body).type in ("workbook_too_heavy", "workbook_too_large")
    # The watchdog, which ends a child that hangs, exits with 1.
    assert children[0].returncode != 1


def test_a_link_to_a_far_row_of_another_workbook_does_no_harm(rest):
    cached = '<sheetData><row r="900000"><cell r="A900000"><v>1</v></cell></row></sheetData>'
    link = {"xl/externalLinks/externalLink1.xml": f"<externalLink>{cached}</externalLink>"}
    rows = [["x", "y"], *[[n, n * n + 0.5] for n in range(8)]]
    assert len(rest(zipped(parts_of(workbook(data=rows)) | link)).y) == 8


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        "\n<!DOCTYPE html>\n<html><TABLE>\n<tr><td> 1 </td><td> 2 </td></tr>\n</TABLE></html>",
        "<table>\n<tr><td>1.5</td><td>2</td></tr>\n</table>",
        '<?xml version="1.0"?>\n<office:document><table:table>\n</table:table></office:document>',
        '<?xml version="1.0"?>\n<Workbook><Worksheet><Table>\n</Table></Worksheet></Workbook>',
    ],
    ids=["page", "fragment", "fods", "excel-2003"],
)
def test_a_table_in_html_or_xml_is_told_what_it_is(refusal, text, encoding):
    assert refusal(text.encode(encoding)).type == "markup_file"


def test_tags_in_a_tables_cells_are_only_text(rest):
    assert rest("<OPEN>,<CLOSE> / 1,2.5 / 2,3.5").y == [2.5, 3.5]
    assert rest("text,u,v / <table></table>,1,2.5 / none,2,3.5").y == [2.5, 3.5]
