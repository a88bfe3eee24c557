"""The workspace, the points and the plot as files."""

import csv
import json

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.pixels import CLASS_COLORS, has_color, has_ink, tint_at

LABELS = ["=1+1", "<b>x</b>", '猫, "cat"', "'quoted", "-1", "@home"]
CSV_OF = (
    "async (files, data) => [...new Uint8Array(await files.pointsCsv(data, data).arrayBuffer())]"
)


def saved(lab, testid, folder):
    with lab.page.expect_download() as download:
        lab.press(testid)
    download.value.save_as(path := folder / download.value.suggested_filename)
    return path


def rows_of(path):
    assert path.read_bytes().startswith(b"\xef\xbb\xbf")
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


@pytest.mark.main_job
def test_a_saved_workspace_opens_as_it_was(lab, tmp_path):
    work = lab.press("mode-curve", "mode-classify", "model-pocket").click((0.3, 0.3)).workspace
    weights = lab.answer["hypothesis"]["weights"]
    path = saved(lab.press("export"), "export-save", tmp_path)
    assert json.loads(path.read_text()) == {"format": "linear-lab-workspace", **work}
    lab.assert_well_made()

    lab.page.keyboard.press("Escape")
    lab.press("model-pla", "clear", "export")
    expect(lab["export-csv"]).to_be_disabled()
    expect(lab["no-code"]).to_contain_text("add a point")
    with lab.page.expect_file_chooser() as chooser:
        lab.press("export-open-button")
    chooser.value.set_files(path)
    expect(lab["announcement"]).to_contain_text(path.name)
    assert lab.settle().workspace == work
    assert lab.answer["hypothesis"]["weights"] == weights


def test_csv_shows_text_as_text_and_reads_back_unchanged(open_lab, client, tmp_path):
    lab = open_lab(phone=True, locale="zh-CN", color_scheme="dark")
    X = (np.random.default_rng(0).normal(size=(12, 2)) * [1e-9, 1e6]).tolist()
    y, test = [0, 1, 2, 3, 4, 5] * 2, {"X": X[:2], "y": [2, 0]}
    columns = {"inputs": ["+height; cm", "<i>重量</i>"], "target": "kind"}
    lab.load(X, y, data={"labels": LABELS, "columns": columns, "test": test}).press("export")
    lab.assert_well_made()

    path = saved(lab, "export-csv", tmp_path)
    header, *rows = rows_of(path)
    assert header == ["'+height; cm", "<i>重量</i>", f"kind [classes: {' | '.join(LABELS)}]"]
    as_text = ["'=1+1", "<b>x</b>", '猫, "cat"', "''quoted", "'-1", "'@home"]
    assert [row[2] for row in rows] == as_text * 2
    read = client.post("/api/v1/datasets/import", content=path.read_bytes()).json()
    assert (read["X"], read["y"], read["inputs"]) == (X, LABELS * 2, columns["inputs"])
    assert (read["target"], read["classes"]) == ("kind", LABELS)

    path = saved(lab, "export-test-csv", tmp_path)
    read = client.post("/api/v1/datasets/import", content=path.read_bytes()).json()
    assert (read["X"], read["y"]) == (test["X"], [LABELS[2], LABELS[0]])


def test_csv_labels_unnamed_classes_and_values(lab, client, tmp_path):
    assert len(rows_of(saved(lab.press("export"), "export-test-csv", tmp_path))) == 1 + 1000
    X = [[0.5, 0.8], [-0.25, 0.1], [0.125, -0.3]]
    price = {"task": "regression", "columns": {"inputs": ["area", "age"], "target": "price"}}
    for changes, target, y in [
        ({"y": [1, 0, 1]}, "label", [1, -1, 1]),
        ({"y": [4, 2, 2]}, "label", [1, -1, -1]),
        ({"y": [0, 0, 0]}, "label", [-1, -1, -1]),
        ({"y": [0, 2, 5]}, "label", [0, 2, 5]),
        ({"y": [0, 1, 0], "labels": ["-3", "7"]}, "label", [-3, 7, -3]),
        ({"y": [0, 1, 2], "labels": ["no", "yes"]}, "label", ["no", "yes", "□"]),
        ({"y": [0.1, -2.5, 1 / 3], "task": "regression"}, "y", [0.1, -2.5, 1 / 3]),
        ({"y": [0.1, -2.5, 1 / 3], **price}, "price", [0.1, -2.5, 1 / 3]),
    ]:
        data = lab.workspace["data"] | {"X": X, "generated": None} | changes
        content = bytes(lab.call("export/files.js", CSV_OF, data))
        read = client.post("/api/v1/datasets/import", content=content).json()
        assert (read["X"], read["target"], read["y"]) == (X, target, y)


def test_the_png_is_sharp_upright_and_has_its_legend(lab, tmp_path):
    lab.load([[0.5, 0.8], [-0.5, -0.8]], [1, 0], learner={"model": "regression-classifier"})
    image = Image.open(saved(lab.press("export"), "export-png", tmp_path))
    pixels = np.asarray(image.convert("RGB")).astype(np.int16)

    # The data area is found by its frame: the only dark lines that long.
    is_dark = pixels.max(axis=2) < 130
    top, bottom = np.flatnonzero(is_dark.mean(axis=1) > 0.7)[[0, -1]]
    left, right = np.flatnonzero(is_dark.mean(axis=0) > 0.7)[[0, -1]]
    assert bottom - top == right - left > 2000
    plot = pixels[top:bottom, left:right]
    red, blue = CLASS_COLORS[:2]
    assert has_color(plot, 0.5, 0.8, blue, reach=25)
    assert has_color(plot, -0.5, -0.8, red)
    assert not has_color(plot, 0.5, -0.8, blue, reach=25)
    assert (tint_at(plot, 0.8, 0.8), tint_at(plot, -0.8, -0.8)) == (1, 0)
    assert has_ink(plot, 0.8, -0.5, reach=6)

    assert is_dark[top:bottom, : left - 30].any(), "the vertical axis has no labels"
    legend = pixels[bottom + 200 :]
    assert all((legend == color).all(axis=2).any() for color in (red, blue))
