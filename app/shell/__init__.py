"""`linear-lab train`: the same import and training as the page's, with no server."""

from app.shell.command import main

__all__ = ["main"]
