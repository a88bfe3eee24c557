"""The one loop that runs every algorithm that takes steps, a batch of steps at a time."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Literal, NamedTuple, get_args

import numpy as np
from scipy.linalg import blas

from linear_lab.arrays import Floats, Ints
from linear_lab.fit.recorder import Recording, Trace, TraceRecorder

Stop = Literal["closed_form", "converged", "separable", "step_limit", "work_limit", "diverged"]
STOPS: tuple[Stop, ...] = get_args(Stop)  # from best to worst

BATCH_NUMBERS = 2**16  # A batch's path then stays in the processor's cache.
TAIL = 40  # Between two overshoots, the error can fall for a dozen steps or more.


@dataclass
class Run:
    """One run of one algorithm."""

    weights: Floats
    steps: int = 0
    stopped: Stop = "closed_form"
    trace: Trace | None = None
    # For least squares:
    rank: int | None = None
    is_blurred: bool = False  # whether rounding may have lowered `rank`
    is_spoilt: bool = False  # whether the user's units cannot hold the best weights
    # For steps:
    start: Floats | None = None
    tail: Floats | None = None  # the state after each of the last few steps
    eta: float | None = None
    epochs: float | None = None  # for SGD: its steps over its points
    is_scaled: bool = False  # whether the steps were taken on scaled inputs
    separates: bool = False  # True where the cross-entropy is known to have no minimum
    has_minimum: bool = False  # True where it is known to have one
    gap: float | None = None  # how far above that it ended, once a diagnosis has found out


class Batch(NamedTuple):
    """One entry for each step. A plain number stands for the same entry at every step."""

    path: Floats  # the state after the step
    examples: Ints | int  # how many points the step looked at
    points: Ints | int = -1  # the one point that led to the step, if one did


class Stepper:
    """An algorithm under way. A compiled loop cannot yield, so steps come in batches."""

    state: Floats  # w, and after it for pocket the best w so far
    halted = False  # whether the algorithm has nothing left to do
    is_out_of_work = False  # whether a server's limit allows no more steps
    has_minimum = False  # whether its last step was short enough to prove that there is one

    def advance(self, steps: int) -> Batch:
        """Take up to `steps` steps."""
        raise NotImplementedError


class CourseSteps(Stepper):
    """Runs one of the course's own generators."""

    def __init__(self, states: Iterator[Floats], first: Floats, examples: int) -> None:
        # Copies, since an algorithm may change its w in place.
        self._states, self._examples, self.state = map(np.array, states), examples, first
        self._look_ahead()

    def advance(self, steps: int) -> Batch:
        path = np.array([*self._next, *islice(self._states, steps - 1)])
        self._look_ahead()
        return Batch(path.reshape(len(path), -1), self._examples)

    def _look_ahead(self) -> None:
        self._next = list(islice(self._states, 1))
        self.halted = not self._next


def weight_limit(Z: Floats) -> float:
    """Past this size a weight counts as diverged: a score's square could overflow."""
    entries = Z.ravel("K")
    return 1e150 / max(1.0, abs(float(entries[blas.idamax(entries)]))) / int(Z.shape[1])


def take_steps(
    stepper: Stepper, start: Floats, max_steps: int, max_weight: float, frames: Recording = 0
) -> Run:
    """Run `stepper`, which began at `start`, until it halts, diverges or meets a limit."""
    tail = stepper.state[None].copy()
    recorder = TraceRecorder(frames, tail[0]) if frames else None
    steps, most_in_batch = 0, BATCH_NUMBERS // tail.size + 1
    stopped = _reason_to_stop(stepper, steps == max_steps)
    while not stopped:
        batch = stepper.advance(min(max_steps - steps, most_in_batch))
        path = usable(batch.path, max_weight)
        steps += len(path)
        tail = np.concatenate((tail, path[-TAIL:]))[-TAIL:]
        if recorder and len(path):
            recorder.add(path, batch.examples, batch.points)
        has_diverged = len(path) < len(batch.path)
        stopped = "diverged" if has_diverged else _reason_to_stop(stepper, steps == max_steps)
    weights = tail[-1, -start.size :].reshape(start.shape)
    trace = recorder.trace(start.size) if recorder else None
    return Run(
        weights, steps, stopped, trace, start=start, tail=tail, has_minimum=stepper.has_minimum
    )


def usable(path: Floats, max_weight: float) -> Floats:
    """The steps before the first that is too large, or is not a number."""
    if np.vdot(path, path) < max_weight**2:  # as nearly always, and quicker to see
        return path
    is_usable = (np.abs(path) <= max_weight).all(axis=1)
    return path if is_usable.all() else path[: is_usable.argmin()]


def _reason_to_stop(stepper: Stepper, is_out_of_steps: bool) -> Stop | None:
    if stepper.halted:
        return "converged"
    if is_out_of_steps:
        return "step_limit"
    return "work_limit" if stepper.is_out_of_work else None
