import json

import pytest

from app.shell import main


@pytest.fixture
def train(capsys):
    """Runs the command with --json, and gives its entries."""

    def run(*arguments, status=0):
        assert main([*map(str, arguments), "--json"]) == status
        return json.loads(capsys.readouterr().out)

    return run
