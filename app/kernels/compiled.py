"""The decorator that compiles a loop. NUMBA_DISABLE_JIT=1 runs it as Python.

This is the only module that uses numba's private interfaces, so pyproject.toml caps numba's
version. The public `cache=True` refuses a folder that it cannot write to, as in a read-only image.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core import caching

from app.kernels.machine_code import cache_folder

Function = TypeVar("Function", bound=Callable[..., Any])

# Start counters from this. numba compiles a function once more for each literal that it is passed.
ZERO = cast(int, np.int64(0))

OPTIONS = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}


class _Locator(caching.InTreeCacheLocator):  # type: ignore[misc]
    def get_cache_path(self) -> str:
        return str(cache_folder())

    def ensure_cache_path(self) -> None:
        with suppress(OSError):
            super().ensure_cache_path()


class _Store(caching.CompileResultCacheImpl):  # type: ignore[misc]
    _locator_classes = (_Locator,)


class _Cache(caching.FunctionCache):  # type: ignore[misc]
    """Unlike `cache=True`, it reads a read-only folder, and does without one that is missing."""

    _impl_class = _Store

    def load_overload(self, *arguments: Any) -> Any:
        with suppress(OSError):
            return super().load_overload(*arguments)
        return None

    def save_overload(self, *arguments: Any) -> None:
        with suppress(OSError):
            super().save_overload(*arguments)


def compiled(function: Function) -> Function:
    dispatcher = numba.njit(**OPTIONS)(function)
    if dispatcher is not function:
        dispatcher._cache = _Cache(function)
    return cast(Function, dispatcher)
