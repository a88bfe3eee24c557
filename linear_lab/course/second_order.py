"""Newton's method, which the lectures leave to the homework. It needs few steps, in any units."""

from collections.abc import Callable, Iterator

import numpy as np

from linear_lab.arrays import Floats, Labels
from linear_lab.course.descent import Derivative
from linear_lab.course.logistic import gradient, hessian, logistic_error

Error = Callable[[Floats, Labels, Floats], float]


def solve(H: Floats, slope: Floats) -> Floats:
    """H⁻¹∇E_in for the Hessian H = ∇²E_in, with a little added to H's diagonal if H is singular."""
    # With ones on the diagonal, "a little" means the same in any units.
    size = np.sqrt(np.where(np.diag(H) > 1e-200, np.diag(H), 1))
    H = H / np.outer(size, size)
    lowest = np.linalg.eigvalsh(H)[0]
    little = next(each for each in (0, 1e-12, 1e-9, 1e-6, 1e-3, 1) if lowest + each > 1e-14)
    v = np.linalg.solve(H + little * np.eye(len(H)), slope.ravel() / size) / size
    return v.reshape(slope.shape)


def column_units(Z: Floats) -> Floats:
    """A tiny column has a tiny slope anywhere, and a huge one never has. This evens that out."""
    sizes = np.abs(Z).max(axis=0)
    return np.where(sizes > 0, sizes / sizes.clip(0.01, 10_000), 1)


def newton(
    Z: Floats, y: Labels, w: Floats, eta: float = 1, tolerance: float = 0,
    *, error: Error = logistic_error, gradient: Derivative = gradient,
    hessian: Derivative = hessian, solve: Derivative = solve,
) -> Iterator[Floats]:  # fmt: skip
    """Newton's method: w ← w − η (∇²E_in)⁻¹∇E_in, with the step halved while E_in would rise"""
    units = column_units(Z)
    while np.linalg.norm((slope := gradient(Z, y, w)) / units) > tolerance:
        step = -eta * solve(hessian(Z, y, w), slope)
        # At the minimum, rounding alone can seem to raise E_in.
        while error(Z, y, w + step) > error(Z, y, w) * (1 + 1e-12):
            step = step / 2
        w = w + step
        yield w
