"""The ways to read a student's list of weights. A path is right if it is right in one of them."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from linear_lab.arrays import Floats
from linear_lab.checking.variation import Variation, first_departure
from linear_lab.fit.learners.perceptrons import Perceptron, Pocket

HALTED = "no step: it has halted"


class Reading(NamedTuple):
    variation: Variation
    path: Floats  # the weights after each step, without the start


def as_array(weights: Any) -> Floats:
    try:
        # A loop over a data frame would give its column labels.
        entries = np.asarray(weights) if hasattr(weights, "__array__") else weights
        return np.array([np.squeeze(w) for w in entries], dtype=float)
    except (TypeError, ValueError):
        raise ValueError("weights must be a list of weight vectors of one length.") from None


def as_rows(rows: Floats, shape: tuple[int, ...]) -> Floats:
    """One entry of this shape for each step. Weights that lack w₀ get a w₀ of 0."""
    if not len(rows):
        return np.empty((0, *shape))
    *classes, d = shape
    for size in (d, d - 1):
        wanted = tuple(n for n in (*classes, size) if n != 1)
        for entries in (rows, rows[None]):  # The second is one w, not in a list.
            if size and entries.shape[1:] in (wanted, wanted[::-1]):
                upright = entries if entries.shape[1:] == wanted else entries.swapaxes(1, 2)
                found = upright.reshape(-1, *classes, size)
                return found if size == d else np.insert(found, 0, 0, axis=-1)
    raise ValueError(
        f"Each step needs weights of the shape {shape}, with w₀ first, "
        f"but weights has the shape {rows.shape}."
    )


def layouts_of(variation: Variation, rows: Floats) -> list[Floats]:
    """The rows with w₀ moved to the front, from each place where the student may have it."""
    d = rows.shape[-1]
    places = dict.fromkeys((variation.x0_at, 0, d - 1) if variation.has_x0 else (0,))
    return [rows[..., np.r_[at, :at, at + 1 : d]] for at in places]


def readings_of(variation: Variation, rows: Floats, tolerance: float) -> Iterator[Reading]:
    """The most usual comes first."""
    for path in layouts_of(variation, rows):
        # A first step may change nothing, so weights that equal the start can be either.
        has_start = len(path) > 0 and variation.are_close(path[0], variation.start, tolerance)
        for recorded in _ways_to_record(variation):
            if has_start:
                yield Reading(recorded, path[1:])
            if not has_start or len(path) > 1:
                yield Reading(recorded, path)


def is_run_of(variation: Variation, rows: Floats, tolerance: float) -> bool:
    readings = readings_of(variation, rows, tolerance)
    return any(first_departure(*reading, tolerance) is None for reading in readings)


def latest_departure(
    variation: Variation, rows: Floats, tolerance: float
) -> tuple[int, Floats | None, Floats | None]:
    """The step, the student's w and the right one, for rows that are no run in any reading.

    The reading that was meant is the one in which w changes most often before that step.
    """
    departures = []
    for each, path in readings_of(variation, rows, tolerance):
        step, expected = first_departure(each, path, tolerance) or (0, None)
        changes = len(np.unique(np.concatenate([path[:1], path[:step]]), axis=0))
        departures.append((changes, (step, path[step - 1] if len(path) else None, expected)))
    return max(departures, key=lambda each: each[0])[1]


def _ways_to_record(variation: Variation) -> Iterator[Variation]:
    for every_visit in (False, True) if isinstance(variation.model, Perceptron) else (False,):
        if isinstance(variation.model, Pocket) and variation.order != "random":
            yield replace(variation, every_visit=every_visit, shows_pocket=True)
        yield replace(variation, every_visit=every_visit)
