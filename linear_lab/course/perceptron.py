"""PLA and pocket: h(x) = sign(wᵀz), learned from one mistake at a time."""

from collections.abc import Callable, Iterator

import numpy as np

from linear_lab.arrays import Floats, Ints, Labels
from linear_lab.course.errors import score, sign, zero_one

Pick = Callable[[Ints, int], int]  # Given the mistakes and the last point corrected, the next one.


def next_mistake(mistakes: Ints, last: int) -> int:
    """Visit the points in a cycle, going on from the last one."""
    later = mistakes[mistakes > last]
    return int(later[0] if len(later) else mistakes[0])


def random_mistake(seed: int) -> Pick:
    """Pick any one of the mistakes."""
    random = np.random.RandomState(seed).random
    return lambda mistakes, last: int(mistakes[int(random() * len(mistakes))])


def pla(
    Z: Floats, y: Labels, w: Floats, eta: float = 1, *, pick: Pick = next_mistake
) -> Iterator[Floats]:
    """While some point has sign(wᵀzₙ) ≠ yₙ: w ← w + η yₙ zₙ

    The update needs one point, O(1). Listing all the mistakes is O(N), but tells us when to halt.
    """
    n = -1
    while len(mistakes := np.flatnonzero(sign(score(Z, w)) != y)):
        n = pick(mistakes, n)
        w = w + eta * y[n] * Z[n]
        yield w


def pocket(
    Z: Floats, y: Labels, w: Floats, eta: float = 1, *, pick: Pick = next_mistake
) -> Iterator[Floats]:
    """Run PLA, and keep in the pocket the w with the lowest E_in so far."""
    best, lowest = w, zero_one(score(Z, w), y)
    for candidate in pla(Z, y, w, eta, pick=pick):
        E_in = zero_one(score(Z, candidate), y)
        if E_in < lowest:
            best, lowest = candidate, E_in
        yield best
