"""Beyond the lectures: descent on inputs that are far from the square [−1, 1].

With ages beside incomes, no one η suits both. So descend on the scaled points, Z A, and write each
v that is reached as w = A v. The scores are the same, and w is in the units that the inputs had.
"""

import math
from collections.abc import Iterable

import numpy as np

from linear_lab.arrays import Floats, Ints


def is_off_scale(lows: Iterable[float], highs: Iterable[float], N: int) -> bool:
    """Whether some input is far larger, smaller, narrower or further out than [−1, 1]."""
    for low, high in zip(lows, highs, strict=True):
        size, half_range = max(-low, high), high / 2 - low / 2
        # A few clicks may happen to line up, so it takes ten points to be narrow.
        is_narrow = half_range < size / 100 or (half_range < 0.1 and N >= 10)
        is_far_out = size > max(1, 2 * half_range)
        if size > 5 or 0 < size < 0.05 or (half_range and (is_narrow or is_far_out)):
            return True
    return False


def column_scaling(Z: Floats) -> Floats:
    """The A for which each column of Z A fills [−1, 1]. Only a constant term can shift them."""
    low, high = Z.min(axis=0), Z.max(axis=0)
    constants = np.flatnonzero((low == high) & (high != 0))
    if not len(constants):
        size = np.maximum(-low, high)
        return np.diag(1 / np.where(size > 0, size, 1))
    one, half_range = constants[0], np.where(high > low, (high - low) / 2, 1)
    A = np.diag(1 / half_range)
    A[one] = -(low + high) / 2 / half_range / high[one]
    A[one, one] = 1 / high[one]
    return A


def input_scaling(X: Floats, powers: Ints | list[list[int]]) -> Floats:
    """The A for which Φ(X) A is Φ of the scaled inputs. Row t of `powers` has term t's exponents.

    By the binomial theorem, ((x − c) / h)^p holds C(p, k) (−c / h)^(p − k) / h^k times x^k.
    """
    low, high, q = X.min(axis=0) / 2, X.max(axis=0) / 2, np.arange(np.max(powers) + 1)
    choose = np.array([[math.comb(p, k) for p in q] for k in q])
    A = np.ones((len(powers), len(powers)))
    for i, power in enumerate(np.transpose(powers)):
        c, h = low[i] + high[i], high[i] - low[i] or 1.0
        shares = choose * (-c / h) ** np.maximum(q - q[:, None], 0) / h ** q[:, None]
        A *= shares[power][:, power]
    return A


def decay_scaling(A: Floats, decay: float, N: int) -> tuple[Floats, Floats]:
    """A further matrix B, and a λ for each of the weights u, where w = A B u.

    Decay stays on w. B turns the axes so that λ wᵀw = Σᵢ λᵢ uᵢ², and shortens any axis along which
    that sum would be too steep for a step.
    """
    _, sigma, Vt = np.linalg.svd(A)
    shorter = 1 / np.hypot(1, 2 * np.sqrt(decay / N) * sigma)
    return Vt.T * shorter, decay * (sigma * shorter) ** 2
