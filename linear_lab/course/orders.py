"""The orders in which SGD can visit N points. Each goes on for ever.

A point is drawn as int(random() * N), which the server's compiled loops can repeat exactly.
"""

from collections.abc import Callable, Iterator

import numpy as np

Order = Callable[[int], Iterator[int]]


def cyclic_order(N: int) -> Iterator[int]:
    """0, 1, …, N − 1, and round again."""
    while True:
        yield from range(N)


def random_order(N: int, seed: int = 0) -> Iterator[int]:
    """Any point each time, as in the lecture."""
    random = np.random.RandomState(seed).random
    while True:
        yield int(random() * N)


def shuffled_order(N: int, seed: int = 0) -> Iterator[int]:
    """Every point once in each pass, drawn like cards from those that are left."""
    random, deck = np.random.RandomState(seed).random, list(range(N))
    while True:
        for top in range(N):
            drawn = top + int(random() * (N - top))
            deck[top], deck[drawn] = deck[drawn], deck[top]
            yield deck[top]
