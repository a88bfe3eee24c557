"""Links, QR codes and the embedded page."""

import io
import zlib

import numpy as np
import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from tests.browser.lab import WIDE, Lab
from tests.browser.links import follow, seal, seal_bytes, unseal

MOONS = seal({"data": {"sample": ["moons", 30, 0, 1]}})
ROUND_TRIP = """async (link, workspace) => {
  const fragment = await link.toFragment(workspace);
  return [fragment, (await link.fromFragment(fragment)).workspace];
}"""
REFUSALS = """(link, fragments) => Promise.all(
  fragments.map(text => link.fromFragment(text).then(() => "opened", error => error.message)))"""


def shared_address(lab):
    address = lab.press("share")["share-link"].input_value()
    lab.page.keyboard.press("Escape")
    return address


def scan(png):
    return [code.text for code in zxingcpp.read_barcodes(Image.open(io.BytesIO(png)))]


def scattered(n):
    random = np.random.default_rng(0)
    return random.uniform(-1, 1, (n, 2)), random.integers(0, 2, n)


@pytest.mark.main_job
def test_a_link_gives_a_fresh_browser_the_same_weights_and_view(lab, open_lab):
    lab.press("preset-circle", "model-pocket", "show-target", "tab-errors")
    lab.click((0.31, -0.47), slot=0).drag(lab.workspace["data"]["X"][5], (0.2, 0.9))
    lab.call(
        "state/store.js",
        """store => store.edit({
          seed: 5, evaluation: "holdout", view: {x1: [-2, 1.5], x2: [-1, 3]},
          transform: {...store.transform.value, degree: 2},
          views: {training: {view: "compare"}}})""",
    )
    lab.settle().call("state/frames.js", "frames => frames.showFrame(3)")
    address = shared_address(lab)
    assert len(address) < 450, "the preset's untouched points should travel as their seed"

    visitor = open_lab(address.removeprefix(lab.url))
    assert visitor.workspace == lab.workspace
    assert visitor.answer["hypothesis"] == lab.answer["hypothesis"]
    expect(visitor["tab-errors"]).to_have_attribute("aria-selected", "true")
    assert visitor.call("state/frames.js", "frames => frames.frame.value") == 3
    assert visitor["formula"].inner_text() == lab["formula"].inner_text()
    expect(visitor["announcement"]).to_have_count(0)

    edited = visitor.click((-0.8, 2.5)).workspace
    assert edited["data"]["y"] == [*lab.workspace["data"]["y"], 1]
    assert visitor.reload().workspace == edited


def test_every_kind_of_data_travels_exactly(lab):
    start, random = lab.workspace, np.random.default_rng(0)
    sample, preset = start["data"], start["data"]["preset"]
    fragment, back = lab.call("share/link.js", ROUND_TRIP, start)
    recipe = [preset[name] for name in ("name", "n", "noise", "seed")]
    assert (back, unseal(fragment)["data"]) == (start, {"sample": recipe})
    assert len(fragment) < 100

    rows = random.integers(0, len(sample["y"]), 25)
    own = {"preset": None, "generated": None}
    awkward = [[1e-300, 0.1 + 0.2], [-1.5e21, 2**53], [1 / 3, 1234.567]]
    for changes in [
        {"X": [sample["X"][row] for row in rows], "y": [sample["y"][row] for row in rows]},
        {"X": [], "y": []},
        {"y": [1 - y for y in sample["y"]], "test": {"X": [[0.25, 1]], "y": [1]}},
        {"preset": {**preset, "seed": 999}},
        {"preset": {**preset, "edited": True}, "generated": None},
        {"preset": None, "generated": {"test": {"X": [[0, 1]], "y": [0]}, "target": None}},
        {**own, "X": [], "y": []},
        {**own, "X": awkward, "y": [5, 0, 2], "labels": ["<b>猫</b>", "=1+1", "😀"]},
        {**own, "inputs": 1, "X": [[3]], "y": [1], "columns": {"inputs": ["é"], "target": "#"}},
    ]:
        workspace = start | {"data": sample | changes, "weights": [1 / 3, 2, 3]}
        assert lab.call("share/link.js", ROUND_TRIP, workspace)[1] == workspace

    for mode in ("curve", "surface"):
        workspace = lab.press(f"mode-{mode}").workspace
        assert lab.call("share/link.js", ROUND_TRIP, workspace)[1] == workspace | {"shelf": {}}


def test_the_code_of_100_clicked_points_can_be_scanned(open_lab):
    lab = open_lab(color_scheme="dark").press("clear")
    box, random = lab["plot"].bounding_box(), np.random.default_rng(1)
    # One click in each cell of a grid, so that none lands on an earlier point.
    cells = random.permutation([(i, j) for i in range(10) for j in range(10)])
    for count, (across, down) in enumerate((cells + random.uniform(0.3, 0.7, (100, 2))) / 10):
        if count == 50:
            lab.press("class-0")
        lab.page.mouse.click(box["x"] + across * box["width"], box["y"] + down * box["height"])
    assert lab.settle().number("point-count") == 100

    address = lab.press("share")["share-link"].input_value()
    assert len(address) < 800
    expect(lab["share-localhost"]).to_contain_text("only on this computer")
    lab.press("share-embedding").assert_well_made()
    expect(lab["share-framing"]).to_contain_text("LINEAR_LAB_FRAME_ANCESTORS")

    assert lab.press("qr-enlarge")["qr-large"].bounding_box()["height"] >= 700
    assert scan(lab.page.screenshot()) == [address]
    lab.page.keyboard.press("Escape")
    expect(lab["qr-large"]).to_have_count(0)
    expect(lab["share-link"]).to_be_visible()
    assert lab.call("share/link.js", ROUND_TRIP, lab.workspace)[1] == lab.workspace


def test_a_phone_is_told_when_data_outgrows_the_code_and_then_the_link(open_lab):
    lab = open_lab(phone=True, locale="zh-CN")
    address = lab.press("share")["share-link"].input_value()
    assert scan(lab["qr"].screenshot()) == [address]
    lab.assert_well_made()

    lab.load(*scattered(300))
    expect(lab["share-no-code"]).to_contain_text("二维码放不下")
    expect(lab["qr"]).to_have_count(0)
    lab.load(*scattered(1600))
    expect(lab["share-too-large"]).to_be_visible()
    expect(lab["share-link"]).to_have_count(0)
    with lab.page.expect_download() as download:
        lab.press("share-save")
    assert download.value.suggested_filename == "linear-lab-workspace.json"


def test_the_visitors_work_outlasts_many_links(lab):
    own = lab.click((0.31, -0.47)).workspace
    lab.page.goto("about:blank")
    assert lab.open(f"/#{MOONS}").number("point-count") == 30
    lab["announcement"].get_by_text("Back to my work").click()
    assert lab.settle().workspace == own

    for n in range(10, 24):
        link = seal({"data": {"sample": ["xor", n, 0, 1]}})
        assert follow(lab, link).number("point-count") == n
    lab.reload()["earlier-work"].locator("summary").click()
    lab["earlier-work"].get_by_role("button").first.click()
    assert lab.settle().workspace == own


def test_a_damaged_link_says_so_and_leaves_a_page_to_work_with(open_lab):
    lab = open_lab(f"/#{MOONS[:-15]}")
    expect(lab["announcement"]).to_contain_text("This link is damaged")
    assert lab.answer["hypothesis"]["weights"]
    own = lab.click((0.31, -0.47)).workspace
    assert follow(lab, "nonsense").workspace == own

    cut = [MOONS[:end] for end in range(1, len(MOONS))]
    mistyped = [MOONS[:at] + "23"[MOONS[at] == "2"] + MOONS[at + 1 :] for at in range(len(MOONS))]
    noise = [seal_bytes(np.random.default_rng(seed).bytes(40)) for seed in range(20)]
    unsound = [
        seal(contents)
        for contents in (
            None,
            {"data": {"points": {"columns": 3}}},
            {"data": {"points": {"runs": [[5, 2]]}}},
            {"data": {"points": {"columns": [[0, 1], [0, 1], [0, 9]]}}},
            {"learner": {"model": "svm"}},
        )
    ]
    for message in lab.call("share/link.js", REFUSALS, cut + mistyped + noise + unsound):
        assert "is damaged" in message

    bomb = seal_bytes(zlib.compress(b" " * 20_000_000 + b"{}"))
    repeats = seal({"data": {"points": {"runs": [[0, 10**9]]}}})
    others = lab.call("share/link.js", REFUSALS, [bomb, repeats, seal({}, 3), f"{MOONS})."])
    assert ["more data than" in message for message in others[:2]] == [True, True]
    assert "newer version" in others[2]
    assert others[3] == "opened"


def test_links_work_on_plain_http_behind_a_prefix(browser, server_url):
    site = "http://lab.test/ml"
    with browser.new_context(locale="en-GB", **WIDE) as context:
        # The test stands in for a proxy that strips the prefix.
        context.route(
            "**/*",
            lambda route: route.fulfill(
                response=route.fetch(url=server_url + route.request.url.removeprefix(site))
            ),
        )
        lab = Lab(context.new_page(), site).open(f"/#{MOONS}")
        assert lab.page.evaluate("[crypto.subtle, navigator.clipboard]") == [None, None]
        assert (lab.number("point-count"), lab.page.url) == (30, f"{site}/")

        address = lab.press("share")["share-link"].input_value()
        assert address.startswith(f"{site}/#")
        assert unseal(address.partition("#")[2]) == unseal(MOONS)
        expect(lab["share-localhost"]).to_have_count(0)
        expect(lab.press("copy-link")["copy-link"]).to_have_text("Copied")
        lab.page.keyboard.press("Escape")
        field = lab.page.get_by_label("A term of your own")
        field.evaluate("field => field.removeAttribute('maxlength')")
        field.press("ControlOrMeta+v")
        expect(field).to_have_value(address)

        assert f"'{site}/api/v1/train/" in lab.press("export", "code-curl")["code"].input_value()
        assert lab.console_errors == []


def test_the_page_stops_claiming_to_be_ready_as_soon_as_a_link_comes(lab):
    script = "(state, link) => { state.route.value = link; return document.body.dataset.state }"
    assert lab.call("state/interface.js", script, MOONS) == "working"
    assert len(lab.settle().workspace["data"]["y"]) == 30


def test_the_snippet_embeds_a_live_page_that_saves_nothing(lab):
    own = follow(lab, MOONS).workspace
    snippet = lab.press("share", "share-embedding")["share-embed"].input_value()
    untouched = lab["share-link"].input_value()
    course = f"{lab.url}/course"
    lab.page.route(course, lambda route: route.fulfill(content_type="text/html", body=snippet))
    lab.page.goto(course)
    frame = lab.page.frame_locator("iframe")
    expect(frame.get_by_test_id("point-count")).to_have_text("30")
    full_page = frame.get_by_test_id("embed-open")
    expect(full_page).to_have_attribute("href", untouched)
    frame.get_by_test_id("plot").click(position={"x": 20, "y": 20})
    expect(frame.get_by_test_id("point-count")).to_have_text("31")
    expect(full_page).not_to_have_attribute("href", untouched)
    address = full_page.get_attribute("href")
    assert "embed" not in address

    lab.page.reload()
    expect(frame.get_by_test_id("point-count")).to_have_text("30")
    assert lab.open().workspace == own
    assert follow(lab, address.partition("#")[2]).number("point-count") == 31


@pytest.mark.parametrize("width", [900, 360])
def test_an_embedded_page_fits_its_frame(open_lab, width):
    lab = open_lab(f"/?embed#{MOONS}", viewport={"width": width, "height": 600})
    for testid in ("plot", "class-0", "e-in", "embed-open"):
        expect(lab[testid]).to_be_in_viewport(ratio=0.99)
    assert lab["plot"].bounding_box()["width"] > min(width * 0.7, 380)
    expect(lab["model-pla"]).to_be_hidden()
    assert lab.press("embed-controls", "model-pla").workspace["learner"]["model"] == "pla"
    expect(lab["plot"]).to_be_in_viewport(ratio=0.8)
    lab.assert_well_made()
