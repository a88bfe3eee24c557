"""Checks of an installed server. `scripts/image` also runs this file, alone, in the image."""

import os
import re
import subprocess
from urllib.parse import urljoin

import httpx

CLEAN = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


def commit_all(folder):
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for command in (["init"], ["add", "."], [*identity, "commit", "--no-gpg-sign", "-m", "test"]):
        run("git", *command, cwd=folder)


def assert_serves_and_trains(url):
    """The page and every file that it names load, and both a light and a heavy request train."""
    with httpx.Client(timeout=120) as http:
        page = http.get(f"{url}/")
        files = re.findall(r'(?:href|src)="([^"]*static/[^"]+)"', page.text)
        assert any(file.endswith("/js/main.js") for file in files)
        assert {http.get(urljoin(f"{url}/", file)).status_code for file in files} == {200}
        pair = {"X": [[0.5, 0.5], [-0.5, -0.5]], "y": [1, -1]}
        light = http.post(f"{url}/api/v1/train/pla", json=pair).json()
        assert light["hypothesis"]["weights"] == [0, 1, 1]
        heavy = http.post(f"{url}/api/v1/train/logistic", json=pair | {"max_steps": 300_000}).json()
        assert heavy["steps"] == 300_000


def try_the_image():
    assert os.getuid() == 10001
    command = ["linear-lab", "--host", "127.0.0.1", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            ready = next(line for line in server.stdout if "is ready" in line)
            url = re.search(r"http://[^/]+", ready)[0]
            assert_serves_and_trains(url)
            teacher = {"authorization": f"Bearer {os.urandom(16).hex()}"}
            with httpx.Client(base_url=f"{url}/api/v1", headers=teacher, timeout=60) as http:
                code = http.post("/rooms", json={"title": "Lecture"}).json()["code"]
                assert http.get(f"/rooms/{code}").json()["role"] == "teacher"
        finally:
            server.terminate()
    assert server.returncode == 0
    print("The image served the page, trained, and made a room, as user 10001.")


if __name__ == "__main__":
    try_the_image()
