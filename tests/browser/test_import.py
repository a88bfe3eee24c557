"""The import dialog."""

import io
import json

import numpy as np
import openpyxl
import pytest
from playwright.sync_api import expect

from app.shell import main

PETS = (
    "name,height,mass,kind\n"
    "a,20,4000,cat\nb,25,5000,cat\nc,NA,1,cat\nd,60,30000,dog\ne,55,25000,dog\nf,10,300,rat\n"
)

SEND = """([type, text, times]) => {
  const data = new DataTransfer();
  if (type === "paste") data.setData("text/plain", text);
  else data.items.add(new File([text.repeat(times)], "dropped.csv"));
  const init = {bubbles: true, cancelable: true, clipboardData: data, dataTransfer: data};
  document.body.dispatchEvent(new (type === "paste" ? ClipboardEvent : DragEvent)(type, init));
}"""


def give(lab, files, testid="import-file"):
    if not lab[testid].count():
        lab.press("import")
    bodies = {
        name: body.encode() if isinstance(body, str) else body for name, body in files.items()
    }
    lab[testid].set_input_files(
        [{"name": name, "mimeType": "text/plain", "buffer": body} for name, body in bodies.items()]
    )
    return lab.settle()


def test_the_offer_to_undo_an_import_ends_with_the_next_edit(lab):
    give(lab, {"pets.csv": PETS}).press("import-apply", "tab-classes")
    expect(lab["announcement"]).to_contain_text("Undo")
    assert lab.press("model-pla")["announcement"].count() == 0


@pytest.mark.main_job
def test_a_table_is_previewed_imported_and_undone(lab):
    before = lab.workspace
    lab.press("import").assert_well_made()
    give(lab, {"pets.csv": PETS})
    expect(lab["import-summary"]).to_have_text("5 points, 1 row skipped")
    expect(lab["import-skipped"]).to_contain_text("Line 4: height has no value.")
    lab.press("import-guesses").assert_well_made()
    assert lab.workspace == before

    lab.press("import-apply")
    data, view = lab.workspace["data"], lab.workspace["view"]
    assert (data["y"], data["labels"]) == ([0, 0, 1, 1, 2], ["cat", "dog", "rat"])
    assert view["x2"][0] < 300 < 30000 < view["x2"][1]
    expect(lab.page.locator(".axis-name")).to_contain_text(["mass"])
    expect(lab["announcement"]).to_contain_text("“Scale inputs” is now on")
    assert lab.answer["hypothesis"]["scaling"]["center"] == [35, 15150]
    lab["announcement"].get_by_text("Undo").click()
    assert lab.settle().workspace == before


def test_two_classes_or_one_against_the_rest_with_a_test_file(lab):
    give(lab, {"test.csv": "kind,mass,height\ndog,2,1\nrat,4,3\ncat,6,5\n", "pets.csv": PETS})
    lab.press("import-keep-two").choose("import-positive", "cat")
    expect(lab["import-summary"]).to_contain_text("2 test points, 1 of other classes left out")
    data = lab.press("import-apply").workspace["data"]
    assert (data["y"], data["labels"]) == ([1, 1, 0, 0], ["dog", "cat"])
    assert data["test"] == {"X": [[1, 2], [5, 6]], "y": [0, 1]}
    assert lab.answer["e_out"] is not None

    give(lab, {"pets.csv": PETS}).press("import-keep-rest").choose("import-positive", "rat")
    give(lab, {"bad.csv": "a,b\n1,2\n"}, "import-test-file")
    expect(lab["import-test-problem"]).to_contain_text("no column “height”")
    expect(lab["import-apply"]).to_be_disabled()
    give(
        lab.press("import-test-remove"), {"more.txt": "z 7 8 rat\nz 9 1 cow\n"}, "import-test-file"
    )
    data = lab.press("import-apply").workspace["data"]
    assert (data["y"], data["labels"]) == ([0, 0, 0, 0, 1], ["the rest", "rat"])
    assert data["test"] == {"X": [[7, 8], [9, 1]], "y": [1, 0]}

    give(lab, {"many.csv": "".join(f"{n}.5,1,k{min(n, 7)}\n" for n in range(10))})
    expect(lab["import-keep-all"]).to_have_count(0)
    assert lab.press("import-apply").workspace["data"]["labels"] == ["k0", "k7"]


def test_a_drop_becomes_a_regression_and_the_classes_are_shelved(lab):
    before = lab.workspace["data"]
    lab.page.evaluate(SEND, ["drop", PETS, 1])
    lab.choose("import-target", "mass").press("import-apply")
    slope, intercept = np.polyfit([20, 25, 60, 55, 10], [4000, 5000, 30000, 25000, 300], 1)
    assert lab.answer["hypothesis"]["weights"] == pytest.approx([intercept, slope])
    assert lab.press("mode-classify").workspace["data"] == before


def test_a_pasted_doubt_is_settled_in_the_dialog(lab):
    lab.page.evaluate(SEND, ["paste", "1,234\t2\t-1\n5,678\t3\t1\n", 1])
    expect(lab["import-problem"]).to_contain_text("The comma in 1,234, on line 1")
    expect(lab["import-apply"]).to_be_disabled()
    lab.choose("import-decimal", ",").choose("import-x1", "2")
    data = lab.press("import-apply").workspace["data"]
    assert (data["X"], data["labels"], data["columns"]) == ([[2, 1.234], [3, 5.678]], None, None)


def test_a_bad_file_leaves_the_points_alone(lab):
    before = lab.workspace
    for body, words in [
        (b"", "is empty"),
        (bytes(range(256)), "no readable text"),
        (b"PK\x03\x04 cut short", "workbook is damaged"),
        (
            b'{"format": "linear-lab-workspace", "version": 1, "data": {"y": [1]}}',
            "workspace is damaged",
        ),
    ]:
        give(lab, {"bad": body})
        expect(lab["import-problem"]).to_contain_text(words)
        expect(lab.page.locator("[data-testid=import-apply]:enabled")).to_have_count(0)
    lab.page.evaluate(SEND, ["drop", "1,2\n", 10**7])
    expect(lab["import-problem"]).to_contain_text("larger than 16 MB")
    assert lab.workspace == before
    lab.allow_console_errors("413")


def test_users_text_stays_text_and_survives_an_export(lab):
    names = ["<img src=x onerror=alert(1)>", "=1+1"]
    lab.press("import")
    lab["import-text"].fill(f"<b>u</b>,@v,label\n0.5,0.25,{names[0]}\n-0.5,0.125,{names[1]}\n")
    lab.press("import-read")
    expect(lab["import-classes"].locator("li")).to_have_text(names)
    expect(lab["import-sample"]).to_contain_text("<b>u</b>")
    data = lab.press("import-apply").workspace["data"]
    expect(lab.page.locator(".axis.across .axis-name")).to_have_text("<b>u</b>")
    expect(lab.page.locator("img[src=x]")).to_have_count(0)

    exported = lab.call("export/files.js", "(m, data) => m.pointsCsv(data, data).text()", data)
    assert "'=1+1" in exported
    assert give(lab, {"points.csv": exported}).press("import-apply").workspace["data"] == data

    clicked = lab.load([[0.5, 0.5], [0, 0.25], [-0.5, 1]], [3, 0, 5]).workspace["data"]
    exported = lab.call("export/files.js", "(m, data) => m.pointsCsv(data, data).text()", clicked)
    data = give(lab, {"points.csv": exported}).press("import-apply").workspace["data"]
    assert (data["X"], data["y"]) == (clicked["X"], clicked["y"])


def test_a_workbook_on_a_phone_in_chinese(open_lab):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for sheet, shift in ((book.active, 0), (book.create_sheet("第二批"), 10)):
        for row in (
            ["身高", "体重", "类别"],
            [1 + shift, 2, "甲"],
            [3, 4, "乙"],
            ["不详", 5, "甲"],
        ):
            sheet.append(row)
    book.save(file)
    lab = open_lab(phone=True, locale="zh-CN", color_scheme="dark")
    give(lab, {"数据.xlsx": file.getvalue()}).press("import-guesses").choose(
        "import-sheet", "第二批"
    )
    expect(lab["import-skipped"]).to_contain_text("第 4 行：身高 中的“不详”不是数字。")
    lab.assert_well_made()
    assert lab.page.locator("dialog").evaluate("box => box.scrollWidth <= box.clientWidth")
    assert lab.press("import-apply").workspace["data"]["X"] == [[11, 2], [3, 4]]


def test_a_saved_workspace_opens_and_the_shell_recomputes_it(lab, tmp_path, capsys):
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(30, 2)).tolist(), rng.choice([0, 2, 3], 30).tolist()
    test = {"X": X[:3], "y": [0, 5, 3]}
    setups = [
        lab.workspace,
        {"data": {"X": X, "y": y, "test": test}, "learner": {"model": "pocket"}, "seed": 4},
        {
            "data": {"X": X, "y": y},
            "evaluation": "holdout",
            "transform": {"degree": 2, "scale": True},
        },
        {
            "data": {"task": "regression", "X": X, "y": y, "test": test},
            "transform": {"terms": ["x1*x2"]},
        },
    ]
    for setup in reversed(setups):
        text = json.dumps({"format": "linear-lab-workspace", "version": 1, **setup})
        give(lab, {"homework.json": text})
        expect(lab.page.locator("dialog")).to_have_count(0)
        answer = lab.settle().answer
        assert "format" not in lab.workspace
        (tmp_path / "homework.json").write_text(text)
        assert main([str(tmp_path / "homework.json"), "--json"]) == 0
        (entry,) = json.loads(capsys.readouterr().out)
        assert entry["e_out"] is not None
        for field in ("hypothesis", "e_in", "e_out", "steps"):
            assert entry[field] == answer[field]
