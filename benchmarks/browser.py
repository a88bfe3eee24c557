"""A server and a blank page in headless Chromium, shared by the benchmarks."""

from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Page, sync_playwright

from benchmarks.traffic import ours
from tests.browser.conftest import QUIET_FLAGS, chromium_path


@contextmanager
def chromium_page() -> Iterator[tuple[Page, str]]:
    """The page, at 1280×720, and the server's address."""
    with ours() as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium_path(), args=QUIET_FLAGS)
        yield browser.new_page(viewport={"width": 1280, "height": 720}, locale="en-GB"), server.url
        browser.close()
