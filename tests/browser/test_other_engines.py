"""A student's first minutes in Firefox and in WebKit, which is Safari's engine."""

import os
import shutil
import subprocess
from contextlib import contextmanager

import numpy as np
import pytest
from PIL import Image
from selenium import webdriver
from selenium.common.exceptions import NoSuchElementException, StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.lab import number
from tests.browser.pixels import tint_at

QUIET_FIREFOX = {
    "network.dns.disabled": True,  # The server's address needs no look-up, and all others do.
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "toolkit.telemetry.enabled": False,
    "intl.accept_languages": "en",
}
COLLECT_ERRORS = """
  window.errors = [];
  addEventListener("error", (event) => errors.push(event.message));
  addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));
  console.error = (...words) => errors.push(words.join(" "));
"""
IS_SETTLED = """
  return document.body.dataset.state === "ready" && !document.querySelector("[aria-busy=true]")
"""


def program(*names):
    return next(filter(None, map(shutil.which, names)), None) or pytest.skip(
        f"{names[0]} is not installed"
    )


@contextmanager
def firefox(environment):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("--headless")
    options.preferences.update(QUIET_FIREFOX)
    # Given a driver's path, Selenium does not try to download one.
    service = webdriver.FirefoxService(program("geckodriver"), env=environment)
    with webdriver.Firefox(options, service) as driver:
        yield driver


@contextmanager
def webkit(environment):
    path = program("WebKitWebDriver")
    command = [
        program("Xvfb"),
        "-displayfd",
        "1",
        "-nolisten",
        "tcp",
        "-screen",
        "0",
        "1400x900x24",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            display = {"DISPLAY": f":{screen.stdout.readline().strip()}", "GDK_BACKEND": "x11"}
            service = webdriver.WebKitGTKService(path, env=environment | display)
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
                yield driver
        finally:
            screen.terminate()


class Student:
    def __init__(self, driver):
        self.driver = driver
        passing = (NoSuchElementException, StaleElementReferenceException)
        self.wait_for = WebDriverWait(driver, 60, 0.05, passing).until

    def __getitem__(self, testid):
        selector = f'[data-testid="{testid}"]'
        return self.wait_for(lambda driver: driver.find_element(By.CSS_SELECTOR, selector))

    def settle(self):
        self.wait_for(lambda driver: driver.execute_script(IS_SETTLED))

    def press(self, *testids):
        for testid in testids:
            self[testid].click()
            self.settle()

    def click(self, x1, x2):
        plot = self["plot"]
        across, down = (round(share * plot.rect["width"] / 2) for share in (x1, -x2))
        pointer = webdriver.ActionChains(self.driver, duration=0)
        pointer.move_to_element_with_offset(plot, across, down).click().perform()
        self.settle()


@pytest.fixture(params=[firefox, webkit])
def student(request, tmp_path, server_url):
    # Under C.UTF-8, WebKitGTK would give its language as "C", which Intl refuses.
    with request.param(os.environ | {"HOME": str(tmp_path), "LC_ALL": "C"}) as driver:
        driver.set_window_size(1280, 820)
        driver.get(server_url)
        student = Student(driver)
        student.settle()
        driver.execute_script(COLLECT_ERRORS)
        yield student
        driver.save_screenshot(tmp_path / "page.png")
        assert driver.execute_script("return errors") == []


# Selenium's WebKit driver calls a deprecated part of Selenium.
@pytest.mark.filterwarnings("ignore:setting remote_server_addr:DeprecationWarning")
def test_clicked_points_train_and_a_table_imports(student, tmp_path):
    assert student["plot"].rect["width"] > 300
    student.press("clear", "model-pla", "class-0")
    student.click(-0.6, 0.3)
    student.click(-0.5, -0.4)
    student.press("class-1")
    student.click(0.6, 0.4)
    student.click(0.5, -0.3)
    assert student["point-count"].text.startswith("4")
    assert number(student["e-in"].text) == 0

    def tints(driver):
        student["plot"].screenshot(str(tmp_path / "plot.png"))
        with Image.open(tmp_path / "plot.png") as picture:
            photo = np.asarray(picture.convert("RGB")).astype(int)
        return [tint_at(photo, x1, 0.1) for x1 in (-0.85, 0.85)]

    student.wait_for(lambda driver: tints(driver) == [0, 1], "the two sides are not painted")

    (tmp_path / "pets.csv").write_text("height,mass,kind\n20,4,cat\n25,5,cat\n60,30,dog\n")
    student.press("open-views", "open-data", "import")
    student["import-file"].send_keys(str(tmp_path / "pets.csv"))
    student.wait_for(lambda _: student["import-summary"].text == "3 points")
    student.press("import-apply")
    assert student["point-count"].text.startswith("3")
    student.wait_for(lambda driver: driver.find_elements(By.CSS_SELECTOR, ".uplot canvas"))
    assert student.driver.find_elements(By.CSS_SELECTOR, "[role=alert]") == []
