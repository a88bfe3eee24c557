"""What each option may be. As in scikit-learn, options are checked by `fit`, and not before."""

import math
from collections.abc import Collection
from numbers import Integral, Real
from typing import Any


def require_choice(name: str, value: Any, choices: Collection[str]) -> None:
    if not (isinstance(value, str) and value in choices):
        raise ValueError(f"{name} must be {' or '.join(map(repr, choices))}, not {value!r}.")


def require_whole(name: str, value: Any, *, least: int = 0) -> None:
    if not (isinstance(value, Integral) and int(value) >= least):
        raise ValueError(f"{name} must be a whole number, {least} or more, not {value!r}.")


def require_size(name: str, value: Any, *, may_be_zero: bool = False) -> None:
    is_size = isinstance(value, Real) and 0 <= float(value) < math.inf
    if not (is_size and (value or may_be_zero)):
        least = "0 or more" if may_be_zero else "above 0"
        raise ValueError(f"{name} must be a number, {least}, not {value!r}.")
