"""Links, files and browser storage that earlier releases wrote must keep opening.

tests/stored/ stands for what users hold. Add a folder for a new version, and never edit an old one.
"""

import json
from pathlib import Path

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.links import follow

FOLDERS = sorted((Path(__file__).parent.parent / "stored").glob("version-*"))

pytestmark = pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)


def read(folder, name):
    return json.loads((folder / f"{name}.json").read_text(encoding="utf-8"))


def assert_holds(opened, stored):
    """A later release may add fields, but must keep the stored ones."""
    for name, value in stored.items():
        if isinstance(value, dict):
            assert_holds(opened[name], value)
        elif name not in ("format", "version"):
            assert opened[name] == value


def assert_gives(lab, result):
    answer = lab.answer
    np.testing.assert_allclose(answer["hypothesis"]["weights"], result["weights"], 1e-7, 1e-9)
    e_out = answer["e_out"].get("zero_one", answer["e_out"].get("squared"))
    assert e_out == pytest.approx(result["e_out"])


def test_stored_links_give_the_same_results(lab, folder):
    links = read(folder, "links")
    for stored in links.values():
        assert_gives(follow(lab, stored["link"]), stored)
    follow(lab, links["every field"]["link"])
    assert_holds(lab.workspace, read(folder, "workspace") | {"shelf": {}})


def test_a_stored_file_opens(lab, folder):
    lab.press("export").page.locator("dialog [type=file]").set_input_files(
        folder / "workspace.json"
    )
    expect(lab["announcement"]).to_contain_text("workspace.json")
    assert_holds(lab.settle().workspace, read(folder, "workspace"))
    assert_gives(lab, read(folder, "links")["every field"])


def test_stored_browser_keys_are_restored(open_lab, server_url, folder):
    keys = read(folder, "storage")
    entries = [{"name": key, "value": json.dumps(value)} for key, value in keys.items()]
    lab = open_lab(storage_state={"origins": [{"origin": server_url, "localStorage": entries}]})
    assert_holds(lab.workspace, keys["linear-lab.workspace"])
    assert_gives(lab, read(folder, "links")["every field"])
    expect(lab["language"]).to_have_value(keys["linear-lab.language"])

    lab["earlier-work"].locator("summary").click()
    lab["earlier-open"].click()
    assert_holds(lab.settle().workspace, keys["linear-lab.earlier"][0]["workspace"])

    for lesson, progress in keys["linear-lab.lessons"]["lessons"].items():
        kept = lab.call("lessons/progress.js", "(module, id) => module.progressOf(id)", lesson)
        assert_holds(kept, progress)
