"""Every byte, headers included, that Chromium receives until the opening example is drawn."""

from collections.abc import Iterator

from playwright.sync_api import Page

from benchmarks.browser import chromium_page
from benchmarks.report import Row

# Notes when the page first says that it shows a full answer.
WATCH = """new MutationObserver(() => {
  if (document.body?.dataset.state === "ready") window.readyAt ??= Date.now() / 1000;
}).observe(document, { subtree: true, attributes: true })"""


def received(page: Page, url: str) -> list[int]:
    started: dict[str, float] = {}
    sizes: dict[str, int] = {}
    network = page.context.new_cdp_session(page)
    network.on(
        "Network.requestWillBeSent", lambda e: started.update({e["requestId"]: e["wallTime"]})
    )
    network.on(
        "Network.loadingFinished", lambda e: sizes.update({e["requestId"]: e["encodedDataLength"]})
    )
    network.send("Network.enable")
    page.goto(url, wait_until="networkidle")
    page.wait_for_selector("body[data-state=ready]")
    ready = page.evaluate("window.readyAt")
    network.detach()
    return [size for key, size in sizes.items() if size and started[key] <= ready]


def rows() -> Iterator[Row]:
    with chromium_page() as (page, url):
        page.add_init_script(WATCH)
        first = received(page, url)
        page.goto("about:blank")
        again = received(page, url)
    measured = f"{sum(first) / 1000:.0f} KB in {len(first)} requests"
    yield Row("the first page load", measured, "at most 150 KB", sum(first) <= 150_000)
    yield Row("a second visit", f"{sum(again) / 1000:.0f} KB in {len(again)} requests")
