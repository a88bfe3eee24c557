"""What a server's own page sends for each thing that a student does, recorded in Chromium."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from playwright.sync_api import sync_playwright

from tests.browser.conftest import QUIET_FLAGS, chromium_path
from tests.browser.lab import WIDE, Lab

LESSONS = ("learning-rate", "pocket", "overfitting")


class Sent(NamedTuple):
    route: str
    body: dict[str, Any]
    size: int


@dataclass(frozen=True)
class Recording:
    """All but the lessons are on the opening example."""

    click: list[Sent]
    moving: Sent  # the fit for one frame of a drag
    moving_with_surface: Sent
    coarse_surface: Sent  # what the error surface asks after that fit
    at_rest: Sent
    surface: Sent
    curve: list[Sent]  # a learning curve's batches
    lessons: list[list[Sent]]  # for each, revealing its answer


def record(url: str) -> Recording:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium_path(), args=QUIET_FLAGS)
        recording = _act(Lab(browser.new_context(**WIDE, locale="en-GB").new_page(), url).open())
        browser.close()
    return recording


def _act(lab: Any) -> Recording:
    def during(action: Callable[..., object], *arguments: Any) -> list[Sent]:
        lab.settle().requests.clear()
        action(*arguments)
        return [
            Sent(
                urlsplit(sent.url).path.removeprefix("/api/v1/"),
                sent.post_data_json,
                len(sent.post_data_buffer),
            )
            for sent in lab.settle().requests
            if sent.method == "POST"
        ]

    def run_curve() -> None:
        lab.press("experiment-learning-curve").page.wait_for_selector(
            "[data-testid=learning-curve]"
        )

    def reveal(lesson: str) -> list[Sent]:
        lab.open(f"/#/lessons/{lesson}").reload().page.wait_for_selector('[data-step="0"]')
        return during(next_step)

    def next_step() -> None:
        lab.page.keyboard.press("PageDown")
        lab.page.wait_for_selector('[data-step="1"]')

    first, second = lab.workspace["data"]["X"][:2]
    # Stored test points are sent whole until an edit has had them compared with the generator's.
    lab.click((0.1, 0.1)).press("undo")
    click = during(lab.click, (0.1, 0.1))
    drag = during(lab.drag, first, (0, 0))
    lab.press("training-view-surface")
    on_surface = during(lab.drag, second, (-0.2, 0.1))
    surfaces = [sent for sent in on_surface if sent.route == "error-surface"]
    assert drag[0].body["diagnose"] is on_surface[0].body["diagnose"] is False
    lab.press("tab-experiments")
    curve = during(run_curve)
    assert sum(sent.body["trials"] for sent in curve) == 200
    lessons = [reveal(lesson) for lesson in LESSONS]
    return Recording(
        click, drag[0], on_surface[0], surfaces[0], drag[-1], surfaces[-1], curve, lessons
    )
