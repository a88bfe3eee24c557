"""Compiled twins of the hot loops in `linear_lab.course`, and all that numba needs.

A kernel is here only because `python -m benchmarks kernels` shows that it pays. It takes the same
steps as its twin, and knows nothing of limits, traces or costs. `engine.py` hands them to `fit`.

`Z` is C-contiguous float64, `y` is float64, and several rows of weights lie end to end in one `w`.
"""
