"""Array types, and walking a large array in blocks of rows."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Codes = NDArray[np.int16]
Labels = NDArray[Any]  # whole numbers or floats, as the learner takes them

LARGEST_SQUARABLE = float(np.sqrt(np.finfo(np.float64).max))
EPSILON = float(np.finfo(np.float64).eps)
BLOCK_NUMBERS = 2**20


def blocks(rows: int, width: int) -> Iterator[slice]:
    """Slices of `rows` that each hold about a million numbers."""
    size = max(1, BLOCK_NUMBERS // max(1, width))
    for start in range(0, rows, size):
        yield slice(start, min(start + size, rows))
