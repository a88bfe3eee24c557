"""Quick looks at the size of a matrix's entries, without the copies that numpy would make."""

import sys

import numpy as np

from app.kernels.compiled import compiled
from linear_lab.arrays import Floats

LARGEST_FLOAT = sys.float_info.max


def is_finite(A: Floats) -> bool:
    return rows_within(np.ascontiguousarray(A), LARGEST_FLOAT) == len(A)


@compiled
def rows_within(A: Floats, limit: float) -> int:
    """How many rows come before the first that holds NaN, or an entry larger than `limit`."""
    entries, within = A.ravel(), 0
    for at in range(len(entries)):  # With no early exit, the processor tests several at once.
        within += abs(entries[at]) <= limit
    if within < len(entries):
        for at in range(len(entries)):
            if not abs(entries[at]) <= limit:
                return int(at // A.shape[1])
    return len(A)


@compiled
def column_ranges(A: Floats) -> Floats:
    """The lowest entry of each column, and below those the highest."""
    ranges = np.empty((2, A.shape[1]))
    for column in range(A.shape[1]):
        low = high = A[0, column]
        for n in range(len(A)):
            low, high = min(low, A[n, column]), max(high, A[n, column])
        ranges[0, column], ranges[1, column] = low, high
    return ranges
