"""The ways to read a student's list of weights. A path is right if it is right in one of them."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from linear_lab.arrays import Floats
from linear_lab.checking.variation import Record, Variation, are_close
from linear_lab.estimators.perceptrons import Perceptron, Pocket


class Reading(NamedTuple):
    variation: Variation
    path: Floats  # the weights after each step, without the start


def as_rows(weights: Any, shape: tuple[int, ...]) -> Floats:
    """One entry of this shape for each step. Weights that lack w₀ get a w₀ of 0."""
    try:
        rows = np.array(list(weights), dtype=float)
    except (TypeError, ValueError):
        raise ValueError("weights must be a list of weight vectors of one length.") from None
    if not len(rows):
        return np.empty((0, *shape))
    *classes, d = shape
    for entries in (rows, rows[None]):  # The second is one w, not in a list.
        found = entries.shape[1:] if classes else tuple(n for n in entries.shape[1:] if n != 1)
        if found == shape or (shape == (1,) and found == ()):
            return entries.reshape(-1, *shape)
        if found == shape[::-1]:
            return entries.swapaxes(1, 2)
        if found == (*classes, d - 1) and d > 1:
            return np.insert(entries.reshape(-1, *classes, d - 1), 0, 0, axis=-1)
    raise ValueError(
        f"Each step needs weights of the shape {shape}, with w₀ first, "
        f"but weights has the shape {rows.shape}."
    )


def readings_of(variation: Variation, rows: Floats, tolerance: float) -> Iterator[Reading]:
    """The most usual comes first."""
    # Some put x₀ behind the inputs, and so have w₀ last.
    for path in (rows, np.roll(rows, 1, axis=-1))[: 1 + bool(variation.model.fit_intercept)]:
        # A first step may change nothing, so weights that equal the start can be either.
        has_start = len(path) > 0 and are_close(path[0], variation.start, tolerance)
        for record in _records(variation):
            if has_start:
                yield Reading(replace(variation, record=record), path[1:])
            if not has_start or len(path) > 1:
                yield Reading(replace(variation, record=record), path)


def _records(variation: Variation) -> list[Record]:
    if isinstance(variation.model, Pocket) and variation.order != "random":
        return ["pocket", "updates", "visits"]
    return ["updates", "visits"] if isinstance(variation.model, Perceptron) else ["updates"]
