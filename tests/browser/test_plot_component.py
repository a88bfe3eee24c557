"""The plot without the playground: several in one document, each with a scene of its own."""

import io
import json
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.lab import PAINTED, WIDE
from tests.browser.pixels import CLASS_COLORS, has_color, has_ink, patch

ROOT = Path(__file__).parents[2]
SITE = "http://localhost"  # Playwright answers every request, from the checkout.
NAMES = ("classes", "curve", "overlay")


def document():
    vendored = json.loads((ROOT / "static/vendor/importmap.json").read_text())
    imports = {name: f"/static/{file}" for name, file in vendored.items()}
    hosts = "".join(f'<div id="{name}" style="float: left; width: 400px"></div>' for name in NAMES)
    return f"""<!doctype html><meta charset="utf-8">
        <script type="importmap">{json.dumps({"imports": imports})}</script>
        <script type="module" src="/tests/browser/plots.js"></script>{hosts}"""


@pytest.fixture
def page(browser):
    page, errors, files = browser.new_page(**WIDE), [], []

    def serve(route):
        if name := route.request.url.removeprefix(f"{SITE}/"):
            files.append(name)
            route.fulfill(path=ROOT / name)
        else:
            route.fulfill(body=document(), content_type="text/html")

    page.on("pageerror", lambda error: errors.append(error))
    page.route("**", serve)
    page.goto(SITE)
    expect(page.get_by_test_id("plot")).to_have_count(3)
    yield page
    page.close()
    assert errors == []
    assert [name for name in files if not name.endswith((".js", ".css"))] == []


def plot(page, name):
    return page.get_by_role("application", name=f"{name} plot.name")


def pixel(page, name, across, up):
    """`across` and `up` run from −1 to 1, whatever the view."""
    box = plot(page, name).bounding_box()
    return box["x"] + box["width"] * (1 + across) / 2, box["y"] + box["height"] * (1 - up) / 2


def drag(page, name, start, end):
    page.mouse.move(*pixel(page, name, *start))
    page.mouse.down()
    page.mouse.move(*pixel(page, name, *end), steps=4)
    page.mouse.up()


def shown(page):
    page.evaluate(PAINTED)
    return page.evaluate("shown")


def photo(page, name):
    page.evaluate(PAINTED)
    return np.asarray(Image.open(io.BytesIO(plot(page, name).screenshot())).convert("RGB"), int)


def test_each_plot_paints_its_own_scene_in_its_own_colours(page):
    classes, curve, overlay = (photo(page, name) for name in NAMES)
    assert [has_ink(classes, x1, 0.8) for x1 in (-0.7, 0.2, 0.7)] == [False, True, False]
    assert [has_ink(overlay, x1, 0.8) for x1 in (-0.7, 0.2, 0.7)] == [True, False, True]
    assert (patch(classes, 0.7, 0.7) == 255).all()
    assert (patch(curve, 0.7, 0.7) == [16, 32, 48]).all()
    expect(page.locator("#curve .axis.up")).to_contain_text("100")
    described = [plot(page, name).get_attribute("aria-describedby") for name in NAMES]
    assert len(set(described)) == 3


def test_an_edit_changes_only_the_plot_that_it_was_made_in(page):
    before, untouched = shown(page), photo(page, "curve")
    page.mouse.click(*pixel(page, "classes", 0.7, 0.7))
    drag(page, "classes", (-0.5, 0.5), (-0.7, -0.7))
    page.mouse.move(0, 0)
    edited = shown(page)
    expected = np.array([[-0.7, -0.7], [0.5, -0.5], [0.7, 0.7]])
    assert edited["classes"]["data"]["X"] == pytest.approx(expected, abs=0.01)
    assert edited["classes"]["data"]["y"] == [0, 1, 0]
    assert page.evaluate("gestures") == [["classes", True], ["classes", False]] * 2
    assert edited | {"classes": None} == before | {"classes": None}
    assert has_color(photo(page, "classes"), -0.7, -0.7, CLASS_COLORS[0])
    assert not has_color(photo(page, "classes"), -0.5, 0.5, CLASS_COLORS[0])
    assert (photo(page, "curve") == untouched).all()

    drag(page, "curve", (0, 0), (0.6, 0.6))
    plot(page, "curve").press("+")
    curve = shown(page)["curve"]
    assert [*curve["data"]["X"][0], *curve["data"]["y"]] == pytest.approx([8, 80], rel=0.01)
    assert curve["view"]["x1"] == pytest.approx([1, 9])
    assert shown(page)["classes"] == edited["classes"]


def test_a_plot_that_takes_no_edits_only_reads_out(page):
    before = photo(page, "overlay")
    page.mouse.click(*pixel(page, "overlay", 0, 0))
    page.mouse.move(*pixel(page, "overlay", -0.5, 0.5))
    expect(page.get_by_test_id("readout")).to_have_text("x = (−0.5, 0.5)")
    page.mouse.down()
    page.mouse.move(*pixel(page, "overlay", 0.3, 0.3), steps=4)
    assert (photo(page, "overlay") == before).all()


def test_a_mark_at_the_edge_is_whole(page):
    def spills_over():
        page.mouse.move(0, 0)
        page.evaluate(PAINTED)
        right, middle = pixel(page, "classes", 1, 0)
        clip = {"x": right + 1, "y": middle - 8, "width": 6, "height": 16}
        beside = np.asarray(Image.open(io.BytesIO(page.screenshot(clip=clip))).convert("RGB"), int)
        return has_color(beside, 0, 0, CLASS_COLORS[0], reach=8)

    assert not spills_over()
    page.mouse.click(*pixel(page, "classes", 0.995, 0))
    assert spills_over()
