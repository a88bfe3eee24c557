"""Languages, explanations and the projector."""

import pytest
from playwright.sync_api import expect


@pytest.mark.parametrize(
    ("locale", "logistic"),
    [("zh-CN", "逻辑回归"), ("zh-TW", "邏輯迴歸"), ("zh-HK", "邏輯迴歸"), ("fr-FR", "Logistic")],
)
def test_the_page_follows_the_browsers_language(open_lab, locale, logistic):
    expect(open_lab(locale=locale)["model-logistic"]).to_have_text(logistic)


@pytest.mark.main_job
def test_switching_language_keeps_the_state_translates_server_messages_and_is_remembered(lab):
    lab.load([(0.5, 0.5), (-0.2, 0.1)], [0, 1], transform={"terms": ["1", "sqrt(x1)"]})
    before, english = lab.workspace, lab["refusal"].inner_text()
    lab.choose("language", "zh-Hant")
    expect(lab.page.locator("html")).to_have_attribute("lang", "zh-Hant")
    expect(lab["refusal"]).not_to_have_text(english)
    expect(lab["refusal"]).to_contain_text("sqrt(x1)")
    assert lab.workspace == before
    expect(lab.reload()["model-logistic"]).to_have_text("邏輯迴歸")
    lab.allow_console_errors("422")


def test_a_control_is_explained_by_touch_and_by_keyboard(open_lab):
    lab = open_lab(phone=True).press("help", "model-pocket")
    expect(lab["explanation"]).to_contain_text("keeps the best line")
    lab["degree"].focus()
    expect(lab["explanation"]).to_contain_text("up to this degree")


def test_the_projector_enlarges_type_and_thickens_lines(lab):
    def measure():
        photo = lab.photo()
        size = lab["e-in"].evaluate("value => parseFloat(getComputedStyle(value).fontSize)")
        return size, (photo.max(axis=2) < 135).sum() / len(photo)

    lab.press("show-mistakes", "show-target")
    size, thickness = measure()
    lab.press("projector")
    large, thick = measure()
    assert large > 1.15 * size
    assert thick > 1.3 * thickness
    lab.assert_well_made()
