"""The decorators that compile a loop. NUMBA_DISABLE_JIT=1 runs it as Python.

This is the only module that uses numba's private interfaces, so pyproject.toml caps numba's
version. The public `cache=True` refuses a folder that it cannot write to, as in a read-only image,
and stops at a damaged file.
"""

import pickle
import zlib
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core import caching, serialize
from numba.core.runtime import rtsys
from numba.extending import register_jitable

from app.kernels.machine_code import cache_folder

Function = TypeVar("Function", bound=Callable[..., Any])

# numba compiles a function once more for each literal that it is passed, so pass these instead.
ZERO = cast(int, np.int64(0))
YES, NO = cast(bool, np.True_), cast(bool, np.False_)

OPTIONS = {"error_model": "numpy", "no_cfunc_wrapper": True}
KERNELS: list[Any] = []


class _Locator(caching.InTreeCacheLocator):  # type: ignore[misc]
    def get_cache_path(self) -> str:
        return str(cache_folder())

    def ensure_cache_path(self) -> None:
        with suppress(OSError):
            super().ensure_cache_path()


class _Store(caching.CompileResultCacheImpl):  # type: ignore[misc]
    """It adds a checksum, since damaged machine code could crash, or compute wrongly."""

    _locator_classes = (_Locator,)

    def reduce(self, result: Any) -> tuple[int, bytes]:
        content = serialize.dumps(super().reduce(result))
        return zlib.crc32(content), content

    def rebuild(self, context: Any, stored: tuple[int, bytes]) -> Any:
        checksum, content = stored
        if zlib.crc32(content) != checksum:
            return None
        return super().rebuild(context, pickle.loads(content))


class _Cache(caching.FunctionCache):  # type: ignore[misc]
    """It reads a read-only folder. What is missing or damaged is compiled again."""

    _impl_class = _Store

    def load_overload(self, signature: Any, context: Any) -> Any:
        # numba would first set up its whole compiler, which takes half a second and 30 MB.
        rtsys.initialize(context)
        try:
            return self._load_overload(signature, context)
        except Exception:  # Unpickling a damaged file can raise anything.
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, *arguments: Any) -> None:
        with suppress(Exception):  # The folder may be read-only, and its index damaged.
            super().save_overload(*arguments)


def compiled(function: Function) -> Function:
    """For a loop that Python calls. `app.training.warm` must run it."""
    dispatcher = numba.njit(nogil=True, **OPTIONS)(function)
    if dispatcher is not function:
        dispatcher._cache = _Cache(function)
        KERNELS.append(dispatcher)
    return cast(Function, dispatcher)


def inner(function: Function) -> Function:
    """For one that only compiled loops call. With no entry from Python, it compiles sooner."""
    return cast(Function, register_jitable(**OPTIONS)(function))
