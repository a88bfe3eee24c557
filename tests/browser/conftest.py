import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.lab import PHONE, WIDE, Lab

QUIET_FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
PATIENCE_MS = 30_000

expect.set_options(timeout=PATIENCE_MS)


def chromium_path():
    """None leaves the choice to Playwright's own download."""
    # The headless shell is the quickest: it draws no window of its own for each test.
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    found = map(shutil.which, names)
    return os.environ.get("LINEAR_LAB_CHROMIUM") or next(filter(None, found), None)


# Playwright's event loop is in the way of async tests, so it lives no longer than a module.
@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=chromium_path(), args=QUIET_FLAGS)
        yield launched
        launched.close()


@pytest.fixture
def open_lab(browser, server_url):
    """Opens the page in a fresh profile. A console error or foreign request fails the test."""
    labs = []

    def opener(
        path="/", *, phone=False, url=server_url, first_visit=False, motion=False, **options
    ):
        context = browser.new_context(
            **{"locale": "en-GB", **(PHONE if phone else WIDE), **options}
        )
        context.set_default_timeout(PATIENCE_MS)
        page = context.new_page()
        labs.append(Lab(page, url, touch=phone, first_visit=first_visit, motion=motion))
        return labs[-1].open(path)

    yield opener
    for opened in labs:
        opened.page.context.close()
    for opened in labs:
        assert opened.console_errors == []
        own = (opened.url, f"blob:{opened.url}", "data:")
        assert [request.url for request in opened.requests if not request.url.startswith(own)] == []


@pytest.fixture
def lab(open_lab):
    return open_lab()
