"""What a learner returns, and the record of its steps."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from app.learn.compiled import compiled
from linear_lab.arrays import Floats, Ints

Stop = Literal["closed_form", "converged", "separable", "step_limit", "work_limit", "diverged"]

# From best to worst. The compiled loops return a position in this list.
STOPS: tuple[Stop, ...] = (
    "closed_form",
    "converged",
    "separable",
    "step_limit",
    "work_limit",
    "diverged",
)
CONVERGED, STEP_LIMIT, WORK_LIMIT, DIVERGED = 1, 3, 4, 5

HEADER = 3  # A frame is: step, examples, point, then the weights.


@dataclass(frozen=True)
class Trace:
    """One entry per frame. `point` is the row whose update led to the frame, or −1."""

    step: Ints
    examples: Ints
    point: Ints
    weights: Floats
    pocket_weights: Floats | None = None


@dataclass(frozen=True)
class Fit:
    weights: Floats
    steps: int
    stopped: Stop
    work: float
    rank: int | None = None
    separates: bool = False  # True where logistic regression is known to have no minimum
    trace: Trace | None = None

    def after(self, work: float) -> "Fit":
        """The same fit, counting the work that went into its starting weights."""
        return replace(self, work=self.work + work)


def read_frames(frames: Floats, *, pocket: bool = False) -> Trace | None:
    if not len(frames):
        return None
    step, examples, point = frames[:, :HEADER].T.astype(np.int64)
    return Trace(step, examples, point, *np.hsplit(frames[:, HEADER:], 2 if pocket else 1))


@compiled
def write_frame(frames: Floats, at: int, step: int, examples: int, point: int, w: Floats) -> int:
    frames[at, 0] = step
    frames[at, 1] = examples
    frames[at, 2] = point
    for j in range(len(w)):
        frames[at, HEADER + j] = w[j]
    return at + 1


@compiled
def record(frames: Floats, count: int, step: int, examples: int, point: int, w: Floats) -> int:
    """Keep evenly spaced steps: when `frames` is full, every other one goes. Returns the count."""
    stride = int(frames[1, 0]) if count > 1 else 1
    if step % stride:
        return count
    if count == len(frames):
        count = (count + 1) // 2
        for kept in range(count):
            for j in range(frames.shape[1]):
                frames[kept, j] = frames[2 * kept, j]
        if step % (2 * stride):
            return count
    return write_frame(frames, count, step, examples, point, w)


@compiled
def record_last(frames: Floats, count: int, step: int, examples: int, point: int, w: Floats) -> int:
    if len(frames) == 0 or frames[count - 1, 0] == step:
        return count
    return write_frame(frames, min(count, len(frames) - 1), step, examples, point, w)


@compiled
def largest_entry(Z: Floats) -> float:
    largest = 0.0
    for n in range(Z.shape[0]):
        for j in range(Z.shape[1]):
            largest = max(largest, abs(Z[n, j]))
    return largest


@compiled
def weight_limit(Z: Floats) -> float:
    """Past this size a weight counts as diverged: a score's square could overflow."""
    return float(1e150 / max(1.0, largest_entry(Z)) / Z.shape[1])
