"""Opening lessons, and looking at their steps on a phone and on a projector."""

from functools import partial
from pathlib import Path

import pytest

from app.lessons.library import COURSE, read_folder
from tests.browser.lab import IMPORT, WIDE, Lab, number

LESSONS = read_folder(COURSE).lessons
FIXTURES = Path(__file__).parents[1] / "lessons" / "fixtures" / "version-1"
READER = Path(__file__).with_name("lesson-stage.js").read_text("utf-8").rstrip(";\n")
# Each window, and the shortest side that a step's figure may have in it.
SCREENS = {
    "projector": ({"width": 1280, "height": 720}, 260),
    "phone": ({"width": 390, "height": 664}, 150),
}


def read(lab, expression, *arguments):
    """Evaluates `expression` with the functions of lesson-stage.js as `stage`, and `given`."""
    if not hasattr(lab, "has_reader"):
        lab.page.add_init_script(f"({READER})()")
        lab.page.evaluate(READER)
        lab.has_reader = True
    return lab.page.evaluate(
        f"async given => {{ const stage = lessonStage; return {expression} }}", arguments
    )


def at_step(lab, name, step):
    read(lab, "stage.settled(...given)", name, step)
    return lab


def go_to(lab, name, step=0):
    """Opens a step afresh, in a page that is already there."""
    lab.page.evaluate("hash => { location.hash = hash }", f"/lessons/{name}/{step}")
    return at_step(lab, name, step)


def open_lesson(open_lab, name, step=0, **options):
    return at_step(open_lab(f"/#/lessons/{name}/{step}", **options), name, step)


def shown(lab, name):
    return number(lab.page.locator(f"[data-value={name}]").first.inner_text())


def put_on(lab, screen):
    """Turns the page into a phone's, touch and all, or into a projector's."""
    if not hasattr(lab, "devtools"):
        lab.devtools = lab.page.context.new_cdp_session(lab.page)
    lab.devtools.send("Emulation.setTouchEmulationEnabled", {"enabled": screen == "phone"})
    lab.page.set_viewport_size(SCREENS[screen][0])
    project = (
        f"async on => {{ (await ({IMPORT})('./state/interface.js')).isProjecting.value = on }}"
    )
    lab.page.evaluate(project, screen == "projector")


def figure_faults(lab, screen, name, step):
    figure = (LESSONS[name].setup, *LESSONS[name].steps)[step].figure
    look = "stage.settled(given[0], given[1]).then(() => stage.figureFaults(given[2], given[3]))"
    return read(lab, look, name, step, figure, SCREENS[screen][1])


@pytest.fixture(scope="module")
def lessons_page(browser, server_url):
    """One page for all of a module's tests that need nothing of a fresh profile."""
    context = browser.new_context(locale="en-GB", **WIDE)
    yield Lab(context.new_page(), server_url).open("/#/lessons")
    context.close()


@pytest.fixture
def visit(lessons_page):
    """Opens a step in that page, as a newcomer would find it. A console error fails the test."""
    lab = lessons_page
    lab.page.evaluate("location.hash = '/lessons'")
    lab["lesson-list"].wait_for()
    lab.call("lessons/progress.js", "progress => progress.forgetProgress()")
    lab.call("lessons/step-layout.js", "module => { module.showsAllTools.value = false }")
    lab.call(
        "state/interface.js", "state => { state.tool.value = 'add'; state.inkClass.value = 1 }"
    )
    lab.console_errors.clear()
    yield partial(go_to, lab)
    assert lab.console_errors == []
    assert [request.url for request in lab.requests if not request.url.startswith(lab.url)] == []
