"""From one number per trial to means, standard errors and histograms."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal

import numpy as np
from pydantic import Field

from app.schema import Answer
from app.work.meter import Meter
from linear_lab.arrays import Floats
from linear_lab.messages import Note, overflow

Errors = dict[str, float]
Summary = Callable[[Floats], Any]  # of one entry for each trial
BINS = 20


class Estimate(Answer):
    mean: float
    stderr: float = Field(description="Of the mean. 0 after a single trial.")
    median: float


class Estimates(Answer):
    mean: list[float]
    stderr: list[float]
    median: list[float]


class Histogram(Answer):
    edges: list[float]
    counts: list[int]


class Progress(Answer):
    trials_done: int = Field(description="Trials, candidates or subsets.")
    stopped: Literal["completed", "work_limit"]
    work: float = Field(description="Counted, in seconds of a reference core; for sizing batches.")
    notes: list[Note]


def progress(done: int, asked: int, notes: list[Note], meter: Meter) -> dict[str, Any]:
    """The fields of `Progress`."""
    if meter.was_cut:
        message = "Even the first run reached the work limit, so its training is unfinished."
        notes = [*notes, Note("experiment_cut", message)]
    elif done < asked:
        message = f"The work limit was reached after {done:,} of {asked:,}."
        notes = [*notes, Note("experiment_partial", message, {"done": done, "asked": asked})]
    stopped = "work_limit" if meter.was_cut or done < asked else "completed"
    return {"trials_done": done, "stopped": stopped, "work": meter.budget.spent, "notes": notes}


def estimate(values: Floats) -> dict[str, Any]:
    """An `Estimate` or `Estimates`, over the first axis."""
    # The errors of a diverged run are too large to square, so work in units of the largest.
    unit = np.ldexp(1.0, np.frexp(np.abs(values).max(axis=0))[1] - 1)
    scaled = values / unit
    spread = scaled.std(axis=0, ddof=min(1, len(values) - 1))
    return {
        "mean": (scaled.mean(axis=0) * unit).tolist(),
        "stderr": (spread / np.sqrt(len(values)) * unit).tolist(),
        "median": np.median(values, axis=0).tolist(),
    }


def histogram(values: Floats) -> Any:
    """A `Histogram` over the first axis, or nested lists of them."""
    if values.ndim > 1:
        return [histogram(values[:, k]) for k in range(values.shape[1])]
    low, high = values.min(), values.max()
    if not np.isfinite(high):
        raise overflow()
    edges = np.linspace(low, high, BINS + 1) if high > low else np.array([low, high])
    return {"edges": edges.tolist(), "counts": np.histogram(values, edges)[0].tolist()}


def listed(values: Floats) -> Any:
    return values.tolist()


def by_measure(
    errors: Sequence[Mapping[str, Any]], summary: Summary = listed
) -> dict[str, Any] | None:
    """A summary of each measure's numbers, or lists of them. None if nothing was measured."""
    return {name: summary(np.array([e[name] for e in errors])) for name in errors[0]} or None
