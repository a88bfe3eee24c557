"""Whatever replaces a student's work keeps it."""

import json
import random

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.lab import Lab
from tests.browser.links import follow, seal

MOONS = seal({"data": {"sample": ["moons", 30, 0, 1]}})
TEACHERS = seal({"data": {"points": {"columns": [[2, 95, -95], [2, 95, -95], [0, 0, 1]]}}})
STORED = """() => [
    JSON.parse(localStorage["linear-lab.workspace"] ?? "null"),
    ...JSON.parse(localStorage["linear-lab.earlier"] ?? "[]").map(entry => entry.workspace),
]"""


def new_tab(lab, path="/"):
    tab = Lab(lab.page.context.new_page(), lab.url)
    tab.page.on("pageerror", lambda error: lab.console_errors.append(str(error)))
    return tab.open(path)


def leave(tab):
    """Headless tabs never hide, so this tells the page what a browser would."""
    tab.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


def close(tab):
    leave(tab)
    tab.page.close()


def entries(lab):
    if lab["earlier-work"].get_attribute("open") is None:
        lab["earlier-work"].locator("summary").click()
    found = lab["earlier-work"].get_by_role("button", name="N =")
    expect(found.first).to_be_visible()
    return found


def bring_back(lab, index=0):
    entries(lab).nth(index).click()
    return lab.settle().workspace


def points_in(workspace):
    modes = [work["data"] for work in (workspace, *workspace["shelf"].values())]
    return {tuple(x) for data in modes for x in data["X"] + data["test"]["X"]}


def test_points_drawn_in_one_tab_outlast_a_preset_in_another(lab):
    drawn = lab.press("clear").click((0.1, 0.1), (0.4, 0.4)).workspace["data"]
    leave(lab)
    close(new_tab(lab).press("preset-moons"))
    close(lab)
    assert bring_back(new_tab(lab))["data"] == drawn


def test_a_closed_tabs_drawing_outlasts_erasing_in_the_next_tab(lab):
    drawn = lab.press("clear").click((0.1, 0.1), (0.4, 0.4)).workspace["data"]
    close(lab)
    close(new_tab(lab).press("tool-erase").click((0.4, 0.4)))
    assert bring_back(new_tab(lab))["data"] == drawn


def test_edits_of_an_embed_outlast_the_full_page_and_the_next_link(open_lab):
    lab = open_lab(f"/?embed#{MOONS}")
    lab.page.mouse.click(*lab.pixel_of(0.03, 0.93))
    with lab.page.context.expect_page() as opened:
        lab["embed-open"].click()
    full = Lab(opened.value, lab.url).settle()
    edited = full.workspace["data"]
    assert len(edited["y"]) == 31
    close(full)
    assert bring_back(new_tab(lab, f"/#{TEACHERS}"))["data"] == edited


@pytest.mark.parametrize("as_test", [False, True], ids=["points", "test points"])
def test_points_added_to_a_preset_are_kept_and_announced_when_noise_moves(lab, as_test):
    lab.enter("noise", 0.05)
    expect(lab["announcement"]).to_have_count(0)
    expect(lab["earlier-work"]).to_have_count(0)
    lab["ink-test"].set_checked(as_test)
    own = lab.click((0.31, -0.47)).workspace
    for _ in range(2):
        lab["noise-slider"].press("ArrowRight")
    assert lab.settle().workspace["data"]["preset"]["noise"] == 0.07
    expect(lab["announcement"]).to_contain_text("Earlier work")
    expect(entries(lab)).to_have_count(1)
    lab["announcement"].get_by_text("Back to my work").click()
    assert lab.settle().workspace == own


def test_each_model_keeps_its_settings_while_another_is_tried(lab):
    lab.press("preset-blobs", "model-ova", "more-options").choose("decision", "hard")
    chosen = lab.choose("base", "pla").enter("eta", 4).workspace["learner"]
    assert (chosen["decision"], chosen["base"]["eta"]) == ("hard", 4)
    assert lab.press("model-multinomial", "model-ova").workspace["learner"] == chosen
    assert lab.press("model-pla", "model-ova").workspace["learner"] == chosen
    assert lab.choose("base", "pocket").choose("base", "pla").workspace["learner"] == chosen


def test_earlier_work_shows_each_mode_with_its_n_and_picture_and_can_be_deleted(lab):
    lab.press("clear").click((-0.5, 0.5), (0.5, 0.5), slot=0).press("clear")
    lab.click((0.5, -0.5), (0.1, 0.1), (0.2, -0.7), slot=1).press("ink-test").click((0, 0.8))
    follow(lab.press("mode-curve"), MOONS)
    newer, older = entries(lab).all()
    expect(newer).to_contain_text("N = 20")
    expect(newer).to_contain_text("N = 3, and 1 test point")
    expect(older).to_contain_text("N = 2")

    redness = """canvas => {
        const {data} = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
        return data.reduce((sum, value, at) => sum + value * [1, 0, -1, 0][at % 4], 0);
    }"""
    lab.settle().assert_well_made()
    crosses, circles = (entry.locator("canvas").last.evaluate(redness) for entry in (older, newer))
    assert crosses > 0 > circles

    other = new_tab(lab)
    expect(entries(other)).to_have_count(2)
    lab["earlier-delete"].first.click()
    expect(entries(other)).to_have_count(1)
    lab["announcement"].get_by_text("Put it back").click()
    expect(entries(lab)).to_have_count(2)
    lab["earlier-delete"].last.click()
    expect(entries(lab.reload())).to_contain_text(["N = 20"])
    expect(entries(lab)).to_have_count(1)


def test_a_full_list_drops_a_mere_sample_before_anything_drawn(lab):
    sample = lab.workspace
    drawn = [{"version": 1, "data": {"X": [[n, 0]], "y": [0]}} for n in range(29)]
    listed = [{"time": n, "workspace": work} for n, work in enumerate([sample, *drawn])]
    lab.page.evaluate("text => localStorage['linear-lab.earlier'] = text", json.dumps(listed))
    own = lab.click((0.31, -0.47)).workspace
    assert lab.press("clear").page.evaluate(STORED)[1:] == [own, *drawn]


class Student:
    """Acts at random in two tabs, and notes each drawing that must stay recoverable as a whole."""

    def __init__(self, lab, seed):
        self.random = random.Random(seed)
        self.lab, self.tabs = lab, [lab, new_tab(lab)]
        grid = np.arange(-0.8, 0.9, 0.2)
        self.places = self.random.sample([(a, b) for a in grid for b in grid], 60)
        self.drawn, self.owed, self.log = set(), [], []

    def drawing(self, tab):
        return points_in(tab.workspace) & self.drawn

    def draw(self, tab):
        before = points_in(tab.workspace)
        tab["ink-test"].set_checked(self.random.random() < 0.25)
        tab.click(self.places.pop(), slot=self.random.randrange(2))
        self.drawn |= points_in(tab.workspace) - before

    def erase(self, tab):
        if drawing := self.drawing(tab):
            tab.press("tool-erase").click(self.random.choice(sorted(drawing)))

    def replace(self, tab):
        table = {"name": "own.json", "mimeType": "application/json"}
        saved = {
            "format": "linear-lab-workspace",
            "version": 1,
            "data": {"X": [[0.9, 0.95]], "y": [0]},
        }

        def open_file():
            chosen = table | {"buffer": json.dumps(saved).encode()}
            tab.press("import").page.locator("dialog [type=file]").set_input_files(chosen)
            expect(tab.page.locator("dialog")).to_have_count(0)

        ways = {
            "preset": lambda: tab.press("preset-line"),
            "clear": lambda: tab.press("clear"),
            "link": lambda: follow(tab, self.random.choice([MOONS, TEACHERS])),
            "file": open_file,
            "earlier": lambda: tab["earlier-work"].count() and bring_back(tab, -1),
        }
        self.owed.append(self.drawing(tab))
        self.log.append(self.random.choice(list(ways)))
        ways[self.log[-1]]()
        tab.settle()

    def reload(self, tab):
        self.owed.append(self.drawing(tab))
        tab.reload()

    def reopen(self, tab):
        self.owed.append(self.drawing(tab))
        close(tab)
        path = self.random.choice(["/", "/", f"/#{TEACHERS}"])
        self.tabs[self.tabs.index(tab)] = new_tab(self.lab, path)

    def act(self):
        side = self.random.randrange(2)
        actions = [self.draw, self.erase, self.replace, self.reload, self.reopen]
        (action,) = self.random.choices(actions, [8, 3, 5, 1, 2])
        self.log.append(f"tab {side}: {action.__name__}")
        action(self.tabs[side])
        leave(self.tabs[side])
        stored = [points_in(work) for work in self.tabs[side].page.evaluate(STORED) if work]
        # The other tab counts too: it may be closed now, with no chance to save again.
        for drawing in [*self.owed, *map(self.drawing, self.tabs)]:
            assert not drawing or any(drawing <= points for points in stored), self.log


@pytest.mark.parametrize("seed", range(2))
def test_no_sequence_of_actions_in_two_tabs_loses_a_drawing(lab, seed):
    student = Student(lab, seed)
    for _ in range(24):
        student.act()
    assert any(student.owed)


def test_a_models_options_outlast_a_reload_under_another_model(open_lab):
    lab = open_lab(first_visit=True)
    before = lab.press("model-logistic", "open-model").enter("eta", 4).workspace["learner"]
    assert (before["eta"], before["max_steps"]) == (4, 500)
    assert lab.press("model-pocket").reload().press("model-logistic").workspace["learner"] == before
