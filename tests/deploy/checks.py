import os
import re
import subprocess
from urllib.parse import urljoin

import httpx

CLEAN = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}


def run(*command, **options):
    return subprocess.run(command, check=True, capture_output=True, text=True, **options).stdout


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
