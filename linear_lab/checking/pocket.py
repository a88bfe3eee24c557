"""What can be said of a pocket's weights, when they hide its steps, or are its steps."""

from dataclasses import replace
from itertools import islice

import numpy as np

from linear_lab import course
from linear_lab.arrays import Floats
from linear_lab.checking.variation import Variation, first_departure
from linear_lab.course.perceptron import random_mistake
from linear_lab.exercises.slips import hint_of
from linear_lab.fit.learners.perceptrons import Pocket

CAVEAT = (
    "A pocket hides the random steps between its changes, so those were not checked. To check "
    "every step, pass the w that you update."
)
ONLY_PLA = "This is PLA's path, so what your pocket keeps was not checked."


def doubt_of(right: Variation, rows: Floats) -> str | None:
    """E_in never rises in a pocket, so a right path on which it does is the w that PLA updates."""
    if not isinstance(right.model, Pocket):
        return None
    errors = [right.e_in(w) for w in (right.start, *rows)]
    if errors[-1] > min(errors):
        return hint_of("last-w")
    return ONLY_PLA if np.any(np.diff(errors) > 0) else None


def could_keep_its_start(right: Variation, entries: int) -> bool:
    """Whether right pockets are slow to beat the start too, as they are where one class is rare."""
    assert isinstance(right.model, Pocket)
    # The entries may be visits, and the student less lucky than we are.
    updates = max(entries // 10, 1)
    for seed in range(20):
        pick = random_mistake(seed)
        run = course.pocket(right.Z, right.y, right.start, right.model.eta, pick=pick)
        if all(np.array_equal(w, right.start) for w in islice(run, updates)):
            return True
    return False


def could_be_a_pocket(right: Variation, rows: Floats, tolerance: float) -> bool:
    """Whether each change lowers E_in, and is an update of PLA if it comes right after another."""
    path = np.array([right.start, *rows])
    errors = [right.e_in(w) for w in path]
    changes = [
        t for t in range(1, len(path)) if not right.are_close(path[t], path[t - 1], tolerance)
    ]
    if not changes or any(errors[t] >= errors[t - 1] for t in changes):
        return False
    if changes[-1] - changes[0] == len(changes) - 1 and changes[-1] == len(rows):
        return len(changes) > 2  # It was written down only when it changed.
    in_a_row = (t for t in changes if t - 1 in changes)
    return not any(
        first_departure(replace(right, start=path[t - 1]), path[t : t + 1], tolerance)
        for t in in_a_row
    )
