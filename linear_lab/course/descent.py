"""Ways downhill on E_in (lectures 10 and 11): each step is w ← w + ηv for some direction v.

By default E_in is logistic regression's. Pass the functions of `multinomial.py` for many classes,
and those of `regression.py` for the squared error.
"""

from collections.abc import Callable, Iterator
from itertools import islice

import numpy as np

from linear_lab.arrays import Floats, Labels
from linear_lab.course.logistic import gradient, point_gradient
from linear_lab.course.orders import Order, random_order

Derivative = Callable[..., Floats]  # of E_in, at (Z, y, w)


def normalized_descent(
    Z: Floats, y: Labels, w: Floats, eta: float, tolerance: float = 0,
    *, gradient: Derivative = gradient,
) -> Iterator[Floats]:  # fmt: skip
    """Steps of fixed length: w ← w − η ∇E_in(w) / ‖∇E_in(w)‖"""
    while np.linalg.norm(slope := gradient(Z, y, w)) > tolerance:
        v = -slope / np.linalg.norm(slope)  # By Taylor's expansion, the best v of length 1.
        w = w + eta * v
        yield w


def gradient_descent(
    Z: Floats, y: Labels, w: Floats, eta: float, tolerance: float = 0,
    *, gradient: Derivative = gradient,
) -> Iterator[Floats]:  # fmt: skip
    """A fixed learning rate: w ← w − η ∇E_in(w), until ∇E_in(w) ≈ 0"""
    while np.linalg.norm(slope := gradient(Z, y, w)) > tolerance:
        w = w - eta * slope
        yield w


def sgd(
    Z: Floats, y: Labels, w: Floats, eta: float = 0.1,
    *, order: Order = random_order, point_gradient: Derivative = point_gradient,
) -> Iterator[Floats]:  # fmt: skip
    """Stochastic gradient descent, on one point at a time: w ← w − η ∇err(w, zₙ, yₙ)

    For logistic regression that is w ← w + η θ(−yₙ wᵀzₙ) yₙ zₙ: a soft PLA, with θ in place of
    ⟦sign(wᵀzₙ) ≠ yₙ⟧. It never halts, since testing ∇E_in would cost all N points again.
    """
    for n in order(len(Z)):
        w = w - eta * point_gradient(Z, y, w, n)
        yield w


def sgd_by_epochs(
    Z: Floats, y: Labels, w: Floats, eta: float, epoch_tolerance: float,
    *, order: Order = random_order, point_gradient: Derivative = point_gradient,
) -> Iterator[Floats]:  # fmt: skip
    """Beyond the slides: SGD, until an epoch of N steps moves w by less than `epoch_tolerance`."""
    steps = sgd(Z, y, w, eta, order=order, point_gradient=point_gradient)
    while True:
        before = w
        for w in islice(steps, len(Z)):
            yield w
        if np.linalg.norm(w - before) < epoch_tolerance:
            return
