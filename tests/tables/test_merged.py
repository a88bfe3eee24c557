"""A sheet with merged cells gives the points that it shows."""

import io

import pytest
import xlwt
from openpyxl.utils.cell import range_boundaries
from python_calamine import CalamineWorkbook

from app.tables import sheets
from tests.tables.test_formats import cells_of, ods, ods_cell, ods_row
from tests.tables.test_workbook import SHEET, TABLE, parts_of, workbook, zipped

POINTS = [[1.5, 2.2, "cat"], [2.5, 1.1, "cat"], [3.1, 4.4, "dog"], [4.2, 3.9, "dog"]]
NAMES = ["height", "mass", "kind"]


def merged_xlsx(rows: list, *ranges: str) -> bytes:
    parts = parts_of(workbook(data=rows))
    listed = "".join(f'<mergeCell ref="{cells}"/>' for cells in ranges)
    end = f"</sheetData><mergeCells>{listed}</mergeCells>".encode()
    return zipped(parts | {SHEET: parts[SHEET].replace(b"</sheetData>", end)})


def merged_xls(rows: list, *ranges: str) -> bytes:
    book, file = xlwt.Workbook(), io.BytesIO()
    sheet = book.add_sheet("data", cell_overwrite_ok=True)
    for left, top, right, bottom in map(range_boundaries, ranges):
        sheet.merge(top - 1, bottom - 1, left - 1, right - 1)
    for (row, column), value in cells_of(rows).items():
        sheet.write(row, column, value)
    book.save(file)
    return file.getvalue()


GROUPED = [[1.5, 2.2, "cat"], [2.5, 1.1], [3.1, 4.4, "dog"], [4.2, 3.9]]
SHEETS = {
    "classes": ([NAMES, *GROUPED], "C2:C3 C4:C5"),
    "away from A1": ([[], *([None, *row] for row in [NAMES, *GROUPED])], "D3:D4 D5:D9 A1:A4 H3:H4"),
    "two rows of names": ([["size", None, "kind"], NAMES[:2], *POINTS], "A1:B1 C1:C2"),
    "units": ([NAMES, [None, "kg"], *POINTS], "A1:A2 C1:C2"),
    "title": ([["Lab 3"], [], NAMES, *POINTS], "A1:C2"),
    "tall rows": ([NAMES, POINTS[0], [], *POINTS[1:]], "A2:A3 B2:B3 C2:C3"),
    "remark": ([NAMES, [*POINTS[0], None, "Weighed in May"], *POINTS[1:]], "E2:G5"),
}


@pytest.mark.parametrize("save", [merged_xlsx, merged_xls])
@pytest.mark.parametrize("case", SHEETS)
def test_merged_cells_give_the_same_points_as_plain_ones(read, save, case):
    rows, ranges = SHEETS[case]
    table = read(save(rows, *ranges.split()))
    assert [*table.inputs, table.target] == NAMES
    assert [[*x, y] for x, y in zip(table.X, table.y, strict=True)] == POINTS
    assert [row["line"] for row in table.skipped] == ([2] if case == "units" else [])


def test_a_merged_title_is_no_header(read):
    table = read(merged_xlsx([["Lab 3"], *POINTS], "A1:C1"))
    assert (table.header, len(table.y)) == (False, 4)


def test_huge_and_overlapping_ranges_cost_no_more_than_the_sheets_cells(monkeypatch):
    rows, merged, visits = [NAMES, *POINTS * 1000], sheets._merged, []

    def counted(sheet):
        for cell in merged(sheet):
            visits.append(cell)
            assert len(visits) <= len(rows) * len(NAMES)
            yield cell

    monkeypatch.setattr(sheets, "_merged", counted)
    body = merged_xlsx(rows, *["C5:XFD1048576"] * 50_000)
    sheet = CalamineWorkbook.from_filelike(io.BytesIO(body)).get_sheet_by_index(0)
    assert [row[2] for row in sheets._cells(sheet, sheet.to_python())[4:]] == ["dog"] * 3997
    assert visits


@pytest.mark.parametrize(
    ("rows", "codes"), [(1, []), (2, ["merged_cells"]), (12, ["merged_cells"])]
)
def test_an_ods_says_that_cells_merged_down_are_not_filled(rest, rows, codes):
    label = ods_cell("a").replace(" ", f' table:number-rows-spanned="{rows}" ', 1)
    assert rest(ods(TABLE, ods_row(ods_cell(5) + ods_cell(6) + label))).codes == codes
