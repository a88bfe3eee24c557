"""Recording the steps of a run, as the driver takes them."""

from abc import ABC, abstractmethod

import numpy as np

from app.kernels.steps import Batch
from app.training.fit import Recording, Trace
from linear_lab.arrays import Floats


class Film(ABC):
    """A frame is a row of: the step, the examples seen so far, the point, and the state."""

    def __init__(self, first_state: Floats) -> None:
        self._last = np.concatenate(((0, 0, -1), first_state))
        self._kept = [self._last[None]]

    def add(self, batch: Batch, count: int) -> None:
        """Take in the first `count` steps of `batch`."""
        frames, done = np.empty((len(batch.path), len(self._last))), int(self._last[0])
        frames[:, 0], frames[:, 1], frames[:, 2], frames[:, 3:] = (
            1, batch.examples, batch.points, batch.path
        )  # fmt: skip
        frames[:, :2] = frames[:, :2].cumsum(axis=0) + self._last[:2]
        self._last = frames[count - 1]
        self._keep(frames[:count], done)

    def trace(self, weights: int) -> Trace:
        frames = self._finish(np.concatenate(self._kept))
        step, examples, point = frames[:, :3].T.astype(np.int64)
        own, best = frames[:, 3 : 3 + weights], frames[:, 3 + weights :]
        return Trace(step, examples, point, own, best if best.size else None)

    @abstractmethod
    def _keep(self, frames: Floats, done: int) -> None:
        """Choose among the frames that follow step `done`."""

    @abstractmethod
    def _finish(self, kept: Floats) -> Floats: ...


class EvenFilm(Film):
    """Keeps evenly spaced steps, and the last. When they are too many, every other one goes."""

    def __init__(self, most: int, first_state: Floats) -> None:
        super().__init__(first_state)
        self._most, self._stride = most, 1

    def _keep(self, frames: Floats, done: int) -> None:
        while (done + len(frames)) // self._stride >= self._most:
            self._stride *= 2
            self._kept = [np.concatenate(self._kept)[::2]]
        first = -(done + 1) % self._stride
        if first < len(frames):
            self._kept.append(frames[first :: self._stride].copy())

    def _finish(self, kept: Floats) -> Floats:
        has_last = kept[-1, 0] == self._last[0]
        return kept if has_last else np.vstack((kept[: self._most - 1], self._last))


class RangeFilm(Film):
    """Keeps every step of a range. A run that ends before the range gives its last step."""

    def __init__(self, steps: range, first_state: Floats) -> None:
        super().__init__(first_state)
        self._steps = steps

    def _keep(self, frames: Floats, done: int) -> None:
        first, stop = (max(0, step - done - 1) for step in (self._steps.start, self._steps.stop))
        if len(wanted := frames[first:stop]):
            self._kept.append(wanted.copy())

    def _finish(self, kept: Floats) -> Floats:
        wanted = kept[1:] if self._steps.start else kept
        return wanted if len(wanted) else self._last[None]


def new_film(frames: Recording, first_state: Floats) -> Film:
    if isinstance(frames, range):
        return RangeFilm(frames, first_state)
    return EvenFilm(frames, first_state)
