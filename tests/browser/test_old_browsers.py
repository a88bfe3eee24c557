"""Chromium, made to look older than it is."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.pixels import tint_at
from tests.servers import ROOT

WITHOUT_CSS = "{{ const has = CSS.supports; CSS.supports = (...q) => !/{}/.test(q) && has(...q) }}"
TOO_OLD = {
    "Safari 15": "delete HTMLScriptElement.supports",
    "Safari 16.3": "HTMLScriptElement.supports = (type) => type !== 'importmap'",
    "Chrome 110": WITHOUT_CSS.format("color-mix"),
    "Firefox 120": WITHOUT_CSS.format(":has"),
}


@pytest.mark.parametrize("age", TOO_OLD)
def test_an_older_browser_is_told_why_not_in_three_languages(browser, server_url, age):
    with browser.new_context() as context:
        page = context.new_page()
        page.add_init_script(TOO_OLD[age])
        if age == "Safari 15":
            unparsable = {"body": "not ) a script", "content_type": "text/javascript"}
            page.route("**/js/main.js", lambda route: route.fulfill(**unparsable))
        with page.expect_event("pageerror"):
            page.goto(server_url)
        for language in ("en", "zh-Hans", "zh-Hant"):
            strings = json.loads(
                (ROOT / f"static/locales/{language}/old-browser.json").read_bytes()
            )
            paragraph = page.locator(f"#old-browser [lang={language}]")
            expect(paragraph).to_have_text(strings["browser.too-old"])
            expect(paragraph).to_be_in_viewport()
        assert page.get_by_test_id("plot").count() == 0


def test_the_oldest_supported_browsers_get_a_whole_plot(lab):
    width = lab["plot"].bounding_box()["width"]

    def without_round(route):
        route.fulfill(
            body=route.fetch().text().replace("round(", "unknown("), content_type="text/css"
        )

    lab.page.route("**/css/*.css", without_round)
    lab.page.add_init_script(
        "delete CanvasRenderingContext2D.prototype.reset; delete AbortSignal.any"
    )
    lab.reload().load([[-0.5, 0], [0.5, 0]], [1, 0]).load([[-0.5, 0], [0.5, 0]], [0, 1])
    assert lab.page.locator("#old-browser").count() == 0
    assert lab["plot"].bounding_box()["width"] == pytest.approx(width, abs=2)
    assert [tint_at(lab.photo(), x1, 0.5) for x1 in (-0.8, 0.8)] == [0, 1]
