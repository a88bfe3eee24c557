"""The decorator that compiles a step-by-step loop. NUMBA_DISABLE_JIT=1 runs it as Python."""

import hashlib
import os
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core.caching import InTreeCacheLocator

Function = TypeVar("Function", bound=Callable[..., Any])


@cache
def _source_digest() -> str:
    digest = hashlib.sha256(f"{sys.version} {numba.__version__}".encode())
    app = Path(__file__).parent.parent
    for path in sorted([*app.glob("learn/*.py"), *app.glob("picture/*.py")]):
        source = path.read_bytes()
        if b"@compiled" in source:
            digest.update(source)
    return digest.hexdigest()[:16]


class SharedCache(InTreeCacheLocator):  # type: ignore[misc]
    """Keys machine code by the text of all the loops.

    numba's own key is one file's text, which misses a change to a loop called from another file.
    """

    def get_cache_path(self) -> str:
        user_cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
        return str(Path(numba.config.CACHE_DIR or user_cache / "linear-lab") / _source_digest())


def compiled(function: Function) -> Function:
    options = {"nogil": True, "error_model": "numpy"}
    locators = numba.config.CACHE_LOCATOR_CLASSES
    numba.config.CACHE_LOCATOR_CLASSES = f"{__name__}.SharedCache"
    try:
        return cast(Function, numba.njit(cache=True, **options)(function))
    except RuntimeError:  # No folder is writable.
        return cast(Function, numba.njit(**options)(function))
    finally:
        numba.config.CACHE_LOCATOR_CLASSES = locators
