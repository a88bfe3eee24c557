"""Where the compiled loops are kept between starts."""

import hashlib
import os
import sys
from functools import cache
from importlib.metadata import version
from pathlib import Path


@cache
def cache_folder() -> Path:
    """A folder named after the text of all the loops.

    numba's own key is one file's text, which misses a change to a loop called from another file.
    """
    digest = hashlib.sha256(f"{sys.version} {version('numba')}".encode())
    app = Path(__file__).parent.parent
    for path in sorted([*app.glob("kernels/*.py"), *app.glob("picture/*.py")]):
        source = path.read_bytes()
        if b"kernels.compiled import" in source or path.name == "compiled.py":
            digest.update(source)
    # expanduser, unlike Path.home, does not fail for a user with no home.
    user_cache = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")  # noqa: PTH111
    root = os.environ.get("NUMBA_CACHE_DIR") or Path(user_cache) / "linear-lab"
    return Path(root) / digest.hexdigest()[:16]


def is_filled() -> bool:
    return any(cache_folder().glob("*.nbc"))
