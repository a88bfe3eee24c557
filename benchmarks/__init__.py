"""Measurements beside their targets: `python -m benchmarks [name ...]`."""

import app  # noqa: F401  It limits BLAS to one thread, for the peer too.
