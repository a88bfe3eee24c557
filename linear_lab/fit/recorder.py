"""Recording the steps of a run as they are taken."""

from typing import NamedTuple

import numpy as np

from linear_lab.arrays import Floats, Ints

# The steps to record: none (0), at most so many (2 or more) evenly spaced, or all in a range.
Recording = int | range


class Trace(NamedTuple):
    """One entry per frame. `point` is the row whose update led to the frame, or −1."""

    step: Ints
    examples: Ints
    point: Ints
    weights: Floats
    pocket_weights: Floats | None = None


class TraceRecorder:
    """A frame is a row of: the step, the examples seen so far, the point, and the state."""

    def __init__(self, wanted: Recording, first_state: Floats) -> None:
        self._wanted, self._stride = wanted, 1
        self._last = np.concatenate(((0, 0, -1), first_state))
        self._kept = [self._last[None]]

    def add(self, path: Floats, examples: Ints | int, points: Ints | int) -> None:
        """`examples` and `points` are as in a `Batch`, of which `path` may be only the start."""
        frames, done = np.empty((len(path), len(self._last))), int(self._last[0])
        for column, values in enumerate((1, examples, points)):
            frames[:, column] = values if isinstance(values, int) else values[: len(path)]
        frames[:, :2], frames[:, 3:] = frames[:, :2].cumsum(axis=0) + self._last[:2], path
        self._last, wanted = frames[-1], self._wanted
        if isinstance(wanted, range):
            chosen = slice(max(0, wanted.start - done - 1), max(0, wanted.stop - done - 1))
        else:
            while (done + len(path)) // self._stride >= wanted:  # Too many: every other one goes.
                self._stride *= 2
                self._kept = [np.concatenate(self._kept)[::2]]
            chosen = slice(-(done + 1) % self._stride, None, self._stride)
        self._kept.append(frames[chosen].copy())

    def trace(self, weights: int) -> Trace:
        """Even frames end with the last step. So does a range that the run never reached."""
        frames, wanted = np.concatenate(self._kept), self._wanted
        if isinstance(wanted, range):
            frames = frames[1:] if wanted.start else frames
            frames = frames if len(frames) else self._last[None]
        elif frames[-1, 0] != self._last[0]:
            frames = np.vstack((frames[: wanted - 1], self._last))
        step, examples, point = frames[:, :3].T.astype(np.int64)
        own, best = frames[:, 3 : 3 + weights], frames[:, 3 + weights :]
        return Trace(step, examples, point, own, best if best.size else None)
