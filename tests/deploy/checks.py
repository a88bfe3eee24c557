import re
from urllib.parse import urljoin

import httpx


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
