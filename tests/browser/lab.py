"""Drives the page as a student would, and reads back what it shows."""

import io
import json
import re
from functools import cache

import httpx
import numpy as np
from axe_playwright_python.sync_playwright import Axe
from PIL import Image

WIDE = {"viewport": {"width": 1280, "height": 720}}
PHONE = {
    "viewport": {"width": 360, "height": 740},
    "has_touch": True,
    "is_mobile": True,
    "device_scale_factor": 2,
}

# The page's own modules, as the page loaded them.
IMPORT = "path => import(new URL(path, document.querySelector('script[type=module]').src))"
SETTLED = """() =>
  document.body?.dataset.state === "ready" && !document.querySelector("[aria-busy=true]")"""
PAINTED = "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"

# Stores what the browser of a returning student would hold, unless the test has stored its own.
REMEMBER = """(entries => {
  try {
    for (const [key, value] of Object.entries(entries))
      localStorage[`linear-lab.${key}`] ??= JSON.stringify(value);
  } catch {}
})(%s)"""
FOLDS = ["menu", "data", "model", "features", "tools", "views"]


@cache
def usual_work(url):
    """Logistic regression on 40 points that no line separates, which gives every view work."""
    preset = {"name": "soft", "n": 40, "noise": 0, "seed": 66, "params": {}}
    drawn = httpx.post(f"{url}/api/v1/datasets/generate", json=preset | {"n_test": 1000}).json()

    def in_slots(points):
        return {"X": points["X"], "y": [int(label > 0) for label in points["y"]]}

    data = {"task": "classification", "inputs": 2, "preset": preset | {"edited": False}}
    data["generated"] = {"test": in_slots(drawn["test"]), "target": drawn["target"]}
    return {
        "version": 1,
        "data": data | in_slots(drawn),
        "learner": {"model": "logistic", "eta": 4, "max_steps": 200},
        "evaluation": "generator",
    }


def number(text):
    return float(text.replace("−", "-").replace(",", ""))


def with_bias(X):
    return np.column_stack([np.ones(len(X)), X])


def weights_shown(lab):
    """Every weight in the formula, row after row."""
    weights = lab["formula"].get_by_role("spinbutton")
    return np.array(weights.evaluate_all("all => all.map(weight => Number(weight.ariaValueNow))"))


class Lab:
    """Unless it is a `first_visit`, the student has left every panel unfolded, and has
    `usual_work` unless they follow a link. Nothing glides, unless there is `motion`."""

    def __init__(self, page, url, *, touch=False, first_visit=False, motion=False):
        page.emulate_media(reduced_motion="no-preference" if motion else "reduce")
        if not first_visit:
            page.add_init_script(REMEMBER % json.dumps({"unfolded": FOLDS}))
        self.page = page
        self.url = url
        self.touch = touch
        self.first_visit = first_visit
        self.console_errors = []
        self.requests = []
        page.on(
            "console",
            lambda message: message.type == "error" and self.console_errors.append(message.text),
        )
        page.on("pageerror", lambda error: self.console_errors.append(f"{error}\n{error.stack}"))
        page.on("request", lambda request: self.requests.append(request))

    def __getitem__(self, testid):
        return self.page.get_by_test_id(testid)

    def open(self, path="/"):
        address, _, fragment = (self.url + path).partition("#")
        if not self.first_visit and fragment[:1] in ("", "/"):
            work = {"workspace": usual_work(address.partition("?")[0].rstrip("/"))}
            self.page.add_init_script(REMEMBER % json.dumps(work))
        self.page.goto(self.url + path)
        return self.settle()

    def reload(self):
        self.page.reload()
        return self.settle()

    def settle(self):
        """Waits until the page shows the full answer to what is set up."""
        self.page.wait_for_function(SETTLED)  # It looks at every frame, where `expect` backs off.
        self.page.evaluate(PAINTED)
        return self

    def flush_requests(self):
        """Waits until every request that the page has made so far is in `requests`."""
        with self.page.expect_response("**/healthz"):
            self.call("api.js", "api => void fetch(new URL('healthz', api.BASE))")

    def allow_console_errors(self, pattern):
        """Chromium logs every refused request; a test that provokes one says so afterwards."""
        self.console_errors[:] = [
            text for text in self.console_errors if not re.search(pattern, text)
        ]

    def call(self, module, function, argument=None):
        """Runs `function(exports, argument)` on a module below static/js/."""
        script = f"async ([path, argument]) => ({function})(await ({IMPORT})(path), argument)"
        return self.page.evaluate(script, [f"./{module}", argument])

    @property
    def workspace(self):
        return self.call("state/store.js", "store => store.workspace.value")

    @property
    def answer(self):
        return self.call("state/trainer.js", "trainer => trainer.run.value?.answer ?? null")

    def load(self, X, y, *, task="classification", data=None, **fields):
        """Puts a whole set-up in place. `fields` are those of a workspace."""
        X, y = np.asarray(X).tolist(), np.asarray(y).tolist()
        stored = {
            "version": 1,
            "data": {"task": task, "inputs": len(X[0]), "X": X, "y": y, **(data or {})},
            **fields,
        }
        checked = self.call(
            "state/read-workspace.js", "(module, stored) => module.readWorkspace(stored)", stored
        )
        self.call("state/store.js", "(store, workspace) => store.edit(workspace)", checked)
        return self.settle()

    def press(self, *testids):
        for testid in testids:
            self[testid].tap() if self.touch else self[testid].click()
            self.settle()
        return self

    def choose(self, testid, value):
        self[testid].select_option(value)
        return self.settle()

    def enter(self, testid, text):
        self[testid].fill(str(text))
        self[testid].press("Enter")
        return self.settle()

    def pixel_of(self, x1, x2):
        """Where a place is on the screen, computed without the page's own conversions."""
        self["plot"].evaluate("plot => plot.scrollIntoView({block: 'nearest'})")
        box, view = (
            self["plot"].bounding_box(),
            self.call("state/store.js", "store => store.view.value"),
        )
        across, down = np.interp(x1, view["x1"], [0, 1]), np.interp(x2, view["x2"], [1, 0])
        return box["x"] + across * box["width"], box["y"] + down * box["height"]

    def click(self, *places, slot=None):
        if slot is not None:
            self.press(f"class-{slot}")
        for place in places:
            (self.page.touchscreen.tap if self.touch else self.page.mouse.click)(
                *self.pixel_of(*place)
            )
        return self.settle()

    def point_at(self, x1, x2):
        self.page.mouse.move(*self.pixel_of(x1, x2))
        return self.settle()

    def drag(self, start, end, *, release=True):
        path = np.linspace(self.pixel_of(*start), self.pixel_of(*end), 7).tolist()
        if self.touch:
            screen = self.page.context.new_cdp_session(self.page)
            for index, (x, y) in enumerate(path):
                kind = "touchMove" if index else "touchStart"
                screen.send(
                    "Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]}
                )
            screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
            return self.settle()
        self.page.mouse.move(*path[0])
        self.page.mouse.down()
        for pixel in path[1:]:
            self.page.mouse.move(*pixel)
        if release:
            self.page.mouse.up()
            return self.settle()
        self.page.evaluate(PAINTED)
        return self

    def number(self, testid):
        return number(self[testid].inner_text())

    def chart(self, testid):
        """What a chart really plots: x, then each series, then each band's two edges."""
        return self[testid].evaluate("box => box.uPlot.data.map(column => Array.from(column))")

    def photo(self, testid="plot", *, keep_pointing=False):
        """An element's pixels on the screen, as rows of RGB."""
        if not keep_pointing:
            self.call("state/interface.js", "state => state.stopPointing()")
        return np.asarray(
            Image.open(io.BytesIO(self[testid].screenshot(scale="css"))).convert("RGB")
        ).astype(int)

    def accessibility_faults(self):
        found = Axe().run(self.page).response["violations"]
        serious = [fault for fault in found if fault["impact"] in ("serious", "critical")]
        return [(fault["id"], [node["html"] for node in fault["nodes"]]) for fault in serious]

    def unexplained_controls(self):
        """Controls on show that the "?" mode has no sentence for."""
        return self.page.locator("button, input, select, textarea, summary").evaluate_all(
            "all => all.filter(c => c.checkVisibility() && !c.closest('[title]')?.title)"
            ".map(c => c.outerHTML)"
        )

    def assert_well_made(self):
        assert self.accessibility_faults() == []
        assert self.unexplained_controls() == []
        assert (
            self.page.evaluate("document.documentElement.scrollWidth")
            <= self.page.viewport_size["width"]
        )
