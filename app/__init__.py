"""The Linear Lab service. The mathematics is in the package `linear_lab`."""

import os

# BLAS reads these as it loads. Its threads make concurrent small fits many times slower.
for _library in ("OPENBLAS", "OMP", "MKL"):
    os.environ.setdefault(f"{_library}_NUM_THREADS", "1")
os.environ.setdefault("VECLIB_MAXIMUM_THREADS", "1")
