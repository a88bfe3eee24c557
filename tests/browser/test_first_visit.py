"""The first minute: few controls, an example that learns, and the rest when it is wanted."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.lab import FOLDS

STORED = Path(__file__).parents[1] / "stored" / "version-1"
FIXED_NAMES = ("plot", "clear", "class-0", "class-1", "point-count", "e-in", "share")
CONTROLS = "a[href], button, input, select, textarea, summary, [tabindex='0']"
# One control behind each fold.
BEHIND = {
    "menu": "export",
    "data": "mode-curve",
    "model": "max_steps",
    "features": "term-box",
    "tools": "tool-erase",
    "views": "training-chart",
}
WATCH_E_IN = """window.seen = [];
new MutationObserver(() => {
  const text = document.querySelector("[data-testid=e-in]")?.textContent;
  if (text && text !== "—" && text !== seen.at(-1)) seen.push(text);
}).observe(document, { subtree: true, childList: true, characterData: true })"""


def type_sizes(lab, selector):
    return lab.page.locator(selector).evaluate_all(
        "all => all.filter(each => each.checkVisibility())"
        ".map(each => parseFloat(getComputedStyle(each).fontSize))"
    )


@pytest.mark.main_job
def test_a_first_visit_is_simple_and_unfolds_for_good(open_lab):
    lab = open_lab(first_visit=True)
    assert 25 < len(type_sizes(lab, CONTROLS)) <= 40
    for testid in (*FIXED_NAMES, "invitation", "to-lessons", "open-features"):
        expect(lab[testid]).to_be_in_viewport(ratio=1)
    text = lab.page.locator("body").inner_text()
    for spelt_out in ("in-sample error", "out-of-sample error", "Perceptron (PLA)"):
        assert spelt_out in text
    # With reduced motion the example is finished at once.
    assert (lab.workspace["data"]["preset"]["noise"], lab.number("e-in")) == (0, 0)
    assert text.count("Ein") == 1
    assert min(type_sizes(lab, "p, li, summary")) >= 15
    lab.assert_well_made()
    lab.page.emulate_media(color_scheme="dark")
    assert lab.accessibility_faults() == []

    assert list(BEHIND) == FOLDS
    lab.reload()
    for fold, control in BEHIND.items():
        expect(lab[control]).to_be_hidden()
        expect(lab.press(f"open-{fold}")[control]).to_be_visible()
    assert min(type_sizes(lab, "p, li, summary")) >= 15
    lab.press("fold-model").reload()
    assert [fold for fold, control in BEHIND.items() if not lab[control].is_visible()] == ["model"]

    expect(lab["model-ovo"]).to_be_hidden()
    expect(lab.press("preset-blobs")["model-ovo"]).to_have_text("One-versus-one (OVO)")
    expect(lab.press("fold-tools")["class-3"]).to_be_visible()
    expect(lab["class-4"]).to_be_hidden()


def test_the_example_learns_before_ones_eyes_until_it_is_touched(open_lab):
    lab = open_lab(first_visit=True, motion=True)
    lab.page.add_init_script(f"localStorage.clear(); sessionStorage.clear(); {WATCH_E_IN}")
    lab.reload()
    expect(lab["update"]).to_have_count(0)
    lab.page.wait_for_function("() => seen.at(-1) === '0.000'")
    errors = [float(text) for text in lab.page.evaluate("seen")]
    assert len(errors) >= 5
    assert errors == sorted(errors, reverse=True)

    lab.page.clock.install(time=0)
    lab.page.clock.pause_at(3600)
    lab.page.reload()
    expect(lab["e-in"]).to_have_text(f"{errors[0]:.3f}")
    lab.page.keyboard.press("Shift")
    expect(lab["e-in"]).to_have_text("0.000")
    lab.page.clock.run_for(1000)
    assert lab.call("state/frames.js", "frames => frames.frame.value") is None


def test_an_old_link_and_old_storage_show_all_that_they_did(open_lab, server_url):
    def read(name):
        return json.loads((STORED / f"{name}.json").read_text(encoding="utf-8"))

    entries = [{"name": key, "value": json.dumps(value)} for key, value in read("storage").items()]
    storage = {"origins": [{"origin": server_url, "localStorage": entries}]}
    link = f"/#{read('links')['every field']['link']}"
    for lab in (
        open_lab(link, first_visit=True),
        open_lab(first_visit=True, storage_state=storage),
    ):
        expect(lab[f"tab-{read('workspace')['tab']}"]).to_have_attribute("aria-selected", "true")
        for fold in FOLDS[1:]:
            expect(lab[f"open-{fold}"]).to_have_count(0)
