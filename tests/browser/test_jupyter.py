"""`Playground` in a real JupyterLab, on loopback and with no internet."""

import io
import json
import os
import secrets
import subprocess
import sys

import nbformat
import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.servers import ROOT, wait_for

TWO_PLAYGROUNDS = """
import ipywidgets
import numpy as np
import linear_lab as ll

class Perceptron:
    def fit(self, X, y):
        if len(X) > 2:
            raise RuntimeError("<b>three</b> is a crowd")
        self.w = np.zeros(3)
        for z, label in zip(np.tile(np.c_[np.ones(len(X)), X], (99, 1)), np.tile(y, 99)):
            if label * (self.w @ z) <= 0:
                self.w += label * z

    def predict(self, X):
        return np.sign(self.w[0] + X @ self.w[1:])

model = Perceptron()
first, second = (ll.Playground([[-0.5, 0], [0.5, 0]], [-1, 1], model) for _ in range(2))
ipywidgets.HBox([first, second])
"""
READ_BACK = "print([first.X.tolist(), second.X.tolist()])"
# Otherwise the server asks the internet for news, updates and extensions.
OFFLINE = [
    "--LabApp.news_url=None",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
]


@pytest.fixture(scope="module")
def jupyter(tmp_path_factory):
    """The address of JupyterLab, its token, and the folder that it serves."""
    home, token = tmp_path_factory.mktemp("jupyter"), secrets.token_hex()
    folders = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
    env = os.environ | dict.fromkeys(folders, str(home))
    env |= {"JUPYTER_TOKEN": token, "PYTHONPATH": str(ROOT)}
    place = [
        "--ip=127.0.0.1",
        "--port=0",
        "--no-browser",
        "--allow-root",
        "--expose-app-in-browser",
    ]
    with (home / "log").open("w") as log:
        command = [sys.executable, "-m", "jupyterlab", *place, *OFFLINE]
        process = subprocess.Popen(command, cwd=home, env=env, stdout=log, stderr=log)

    def announcement():
        assert process.poll() is None, (home / "log").read_text()
        return "".join(file.read_text() for file in home.glob("jpserver-*.json"))

    try:
        yield json.loads(wait_for(announcement))["url"], token, home
    finally:
        process.terminate()
        process.wait(60)


def command(page, name, **arguments):
    page.evaluate(
        "([name, args]) => void jupyterapp.commands.execute(name, args)", [name, arguments]
    )


def open_notebook(page, jupyter, *cells):
    url, token, home = jupyter
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    cells = [nbformat.v4.new_code_cell(cell.strip()) for cell in cells]
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), home / "work.ipynb")
    page.set_default_timeout(120_000)
    page.goto(f"{url}lab/tree/work.ipynb?token={token}")
    page.wait_for_function(
        "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status === 'idle'"
    )


def pixel_of(plot, x1, x2):
    box = plot.bounding_box()
    return box["x"] + (x1 + 1) / 2 * box["width"], box["y"] + (1 - x2) / 2 * box["height"]


def color_at(plot, x1, x2):
    picture = Image.open(io.BytesIO(plot.screenshot())).convert("RGB")
    return picture.getpixel(((x1 + 1) / 2 * picture.width, (1 - x2) / 2 * picture.height))


def class_at(plot, x1, x2):
    """+1 is tinted blue, and −1 red."""
    red, _, blue = color_at(plot, x1, x2)
    return np.sign(blue - red)


def test_a_drag_retrains_a_students_class_and_reaches_the_next_cell(browser, jupyter):
    page = browser.new_page(viewport={"width": 1500, "height": 1300}, locale="en-GB")
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    open_notebook(page, jupyter, TWO_PLAYGROUNDS, READ_BACK)
    command(page, "notebook:run-cell-and-select-next")
    plots = page.get_by_test_id("plot")
    expect(plots).to_have_count(2, timeout=120_000)
    first, second = plots.all()
    first.scroll_into_view_if_needed()
    wait_for(lambda: (class_at(first, -0.3, 0.9), class_at(first, 0.3, -0.9)) == (-1, 1), 30)

    page.mouse.move(*pixel_of(first, 0.5, 0))
    page.mouse.down()
    page.mouse.move(*pixel_of(first, -0.5, 0.8), steps=8)
    page.mouse.up()
    page.mouse.move(0, 0)
    wait_for(lambda: (class_at(first, -0.3, 0.9), class_at(first, 0.3, -0.9)) == (1, -1), 30)
    assert (class_at(second, -0.3, 0.9), class_at(second, 0.3, -0.9)) == (-1, 1)

    # The plot's keys are its own: in JupyterLab, 1 would turn the cell into a heading.
    page.keyboard.press("1")
    expect(page.get_by_test_id("class-0").first).to_have_attribute("aria-pressed", "true")

    next_cell = page.locator(".jp-CodeCell").nth(1)
    next_cell.locator(".cm-content").click()
    page.keyboard.press("Control+Enter")
    printed = next_cell.locator(".jp-OutputArea-output", has_text="]]]")
    moved, untouched = json.loads(printed.inner_text())
    np.testing.assert_allclose(moved, [[-0.5, 0], [-0.5, 0.8]], atol=0.01)
    assert untouched == [[-0.5, 0], [0.5, 0]]

    second.click(position={"x": 30, "y": 30})
    expect(page.get_by_test_id("error")).to_contain_text("RuntimeError: <b>three</b> is a crowd")
    page.get_by_test_id("undo").last.click()
    expect(page.get_by_test_id("error")).to_have_count(0)

    assert min(color_at(first, 0.7, 0.1)) > 180
    command(page, "apputils:change-theme", theme="JupyterLab Dark")
    wait_for(lambda: max(color_at(first, 0.7, 0.1)) < 100, 30)
    assert [url for url in requests if not url.startswith((jupyter[0], "blob:", "data:"))] == []
    page.close()
