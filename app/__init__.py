"""The Linear Lab service. The mathematics is in the package `linear_lab`."""

import os
import sys
from importlib import import_module
from typing import Any

# BLAS reads these as it loads. Its threads make concurrent small fits many times slower.
for _library in ("OPENBLAS", "OMP", "MKL"):
    os.environ.setdefault(f"{_library}_NUM_THREADS", "1")
os.environ.setdefault("VECLIB_MAXIMUM_THREADS", "1")


class _OldPaths:
    """Python asks this last, so `app.compat` loads only for a module that is not there."""

    @staticmethod
    def find_spec(name: str, *_: object) -> Any:
        return import_module("app.compat").old_module(name) if name.startswith("app.") else None


sys.meta_path.append(_OldPaths)
