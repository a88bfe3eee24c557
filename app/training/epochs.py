"""Halting SGD as `course.sgd_by_epochs` does, without the kernel having to know."""

import numpy as np

from app.kernels.steps import Batch, Stepper


class ByEpochs:
    """Passes on the steps of `stepper`, up to the first epoch that moves w by under `tolerance`."""

    rows_read = 0

    def __init__(self, stepper: Stepper, points: int, tolerance: float) -> None:
        self._stepper, self._points, self._tolerance = stepper, points, tolerance
        self.state, self.halted = stepper.state, False
        self._steps, self._epoch_start = 0, stepper.state.copy()

    def advance(self, steps: int, rows: int) -> Batch:
        path, examples, points = self._stepper.advance(steps, rows)
        ends = np.arange(-(self._steps + 1) % self._points, len(path), self._points)
        self._steps += len(path)
        marks = np.vstack((self._epoch_start, path[ends]))
        self._epoch_start = marks[-1]
        settled = ends[np.linalg.norm(np.diff(marks, axis=0), axis=1) < self._tolerance]
        self.halted = len(settled) > 0
        taken = slice(settled[0] + 1 if self.halted else None)
        return Batch(path[taken], examples, np.asarray(points)[taken])
