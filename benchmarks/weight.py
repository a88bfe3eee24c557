"""Every byte, headers included, that Chromium receives until the opening example is drawn."""

from collections.abc import Iterator

from playwright.sync_api import Page, sync_playwright

from benchmarks.report import Row
from benchmarks.traffic import ours
from tests.browser.conftest import QUIET_FLAGS, chromium_path

RECEIVED = """() => [
  ...performance.getEntriesByType("navigation"), ...performance.getEntriesByType("resource"),
].map((entry) => entry.transferSize)"""


def received(page: Page, url: str) -> list[int]:
    page.goto(url)
    page.wait_for_selector("body[data-state=ready]")
    return [size for size in page.evaluate(RECEIVED) if size]


def rows() -> Iterator[Row]:
    with ours() as lab, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium_path(), args=QUIET_FLAGS)
        page = browser.new_page(viewport={"width": 1280, "height": 720}, locale="en-GB")
        first = received(page, lab.url)
        page.goto("about:blank")
        again = received(page, lab.url)
        browser.close()
    measured = f"{sum(first) / 1000:.0f} KB in {len(first)} requests"
    yield Row("the first page load", measured, "at most 150 KB", sum(first) <= 150_000)
    yield Row("a second visit", f"{sum(again) / 1000:.0f} KB in {len(again)} requests")
