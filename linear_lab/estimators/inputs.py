"""From lists, arrays and data frames to checked arrays.

Where a message begins oddly, those are the words that scikit-learn's checks look for.
"""

import sys
import warnings
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from linear_lab.arrays import LARGEST_SQUARABLE, Floats, Ints, Labels


def sklearn_class(name: str, otherwise: type[Any]) -> Any:
    """One of scikit-learn's errors or warnings. Whoever waits for one has already imported it."""
    return getattr(sys.modules.get("sklearn.exceptions"), name, otherwise)


def as_numbers(values: ArrayLike, name: str) -> Floats:
    values = values.toarray() if hasattr(values, "toarray") else values  # It may be sparse.
    if np.iscomplexobj(array := np.asarray(values)):
        raise ValueError(f"Complex data not supported: {name} must hold real numbers.")
    numbers = array.astype(np.float64)
    if len(faults := np.argwhere(~(np.abs(np.atleast_1d(numbers)) <= LARGEST_SQUARABLE))):
        raise ValueError(
            f"Row {faults[0, 0]} of {name} holds NaN, infinity or a number too large to square."
        )
    return numbers


def as_inputs(X: ArrayLike) -> Floats:
    """N rows of d numbers."""
    rows = as_numbers(X, "X")
    if rows.ndim != 2:
        raise ValueError(
            f"X needs one row for each point, but its shape is {rows.shape}. Reshape your data: "
            "np.reshape(X, (-1, 1)) if there is one input, or [X] if it is one point."
        )
    if not rows.size:
        empty = "feature" if len(rows) else "sample"
        raise ValueError(
            f"X has 0 {empty}(s) (shape={rows.shape}) while a minimum of 1 is required."
        )
    return rows


def as_column(y: ArrayLike | None, N: int) -> Labels:
    """One label or value for each of N points."""
    column = np.asarray(y)
    if column.ndim == 2 and column.shape[1] == 1:
        warnings.warn(
            "A column-vector y was passed when a 1d array was expected. It is read as y.ravel().",
            sklearn_class("DataConversionWarning", UserWarning),
            stacklevel=5,
        )
        column = column.ravel()
    if column.shape != (N,):
        found = "it is None" if y is None else f"its shape is {column.shape}"
        raise ValueError(f"y should be a 1d array of {N} entries, as X has {N} rows, but {found}.")
    return column


def as_shares(sample_weight: ArrayLike | None, N: int) -> Floats:
    """How much each of N points counts in a score."""
    shares = np.ones(N) if sample_weight is None else as_numbers(sample_weight, "sample_weight")
    if shares.shape != (N,) or not shares.sum():
        raise ValueError(f"sample_weight needs {N} numbers, one for each row, whose sum is not 0.")
    return shares


def is_continuous(y: Labels) -> bool:
    return y.dtype.kind == "f" and bool(np.any(y != np.round(y)))


def as_classes(y: Labels) -> tuple[Labels, Ints]:
    """The sorted labels, and each point's place among them."""
    if y.dtype.kind == "O":
        # NaN differs from itself, and pandas' own gap will not even say.
        gaps = [n for n, label in enumerate(y) if label is None or str(label != label) != "False"]
        if gaps:
            raise ValueError(
                f"y has no label in {len(gaps):,} of its rows, first in row {gaps[0]}, which holds "
                f"{y[gaps[0]]}. Leave those rows out, or fill them in."
            )
    if y.dtype.kind in "fc" and is_continuous(as_numbers(y, "y")):
        raise ValueError("y is continuous, but a classifier needs classes. Use LinearRegression.")
    try:
        classes, numbers = np.unique(y, return_inverse=True)
    except TypeError:
        raise ValueError("Unknown label type: y mixes text with numbers.") from None
    return classes, numbers.astype(np.int64)


def column_names(X: object) -> list[str] | None:
    """Those of a data frame, if they are words."""
    names = list(getattr(X, "columns", ()))
    return names if names and all(isinstance(name, str) for name in names) else None
