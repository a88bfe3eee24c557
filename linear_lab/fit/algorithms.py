"""The course's functions with a learner's options filled in, ready to run or to be written out."""

from collections.abc import Callable
from functools import partial
from typing import Any, Literal, NamedTuple

import numpy as np

from linear_lab.arrays import Floats
from linear_lab.course import (
    logistic,
    multinomial,
    orders,
    regression,
    second_order,
    squared_descent,
    weight_decay,
)

SEEDS = 2**32  # numpy's RandomState takes no larger one.
SgdOrder = Literal["random", "cycle", "shuffle"]


class Partial:
    """A function with its later arguments. One that is itself a `Partial` is made for each run."""

    def __init__(self, function: Callable[..., Any], *arguments: Any, **options: Any) -> None:
        self.function, self.arguments, self.options = function, arguments, options

    def __call__(self, *first: Any) -> Any:
        options = {name: _made(value) for name, value in self.options.items()}
        return self.function(*first, *map(_made, self.arguments), **options)


def _made(value: Any) -> Any:
    return value() if isinstance(value, Partial) else value


class Objective(NamedTuple):
    """An E_in to go downhill on. `solve` finds Newton's direction when there is no decay."""

    error: Callable[..., Any]
    gradient: Callable[..., Any]
    point_gradient: Callable[..., Any]
    hessian: Callable[..., Any]
    solve: Callable[..., Any] = second_order.solve

    def with_decay(self, decay: float | Floats) -> "Objective":
        if np.isscalar(decay) and not decay:
            return self
        return Objective(
            Partial(weight_decay.decayed_error, self.error, decay=decay),
            Partial(weight_decay.decayed_gradient, self.gradient, decay=decay),
            Partial(weight_decay.decayed_gradient, self.point_gradient, decay=decay),
            Partial(weight_decay.decayed_hessian, self.hessian, decay=decay),
        )


SQUARED = Objective(
    regression.squared_error,
    regression.squared_gradient,
    squared_descent.squared_point_gradient,
    squared_descent.squared_hessian,
)
LOGISTIC = Objective(
    logistic.logistic_error, logistic.gradient, logistic.point_gradient, logistic.hessian
)
MULTINOMIAL = Objective(
    multinomial.multinomial_error,
    multinomial.multinomial_gradient,
    multinomial.multinomial_point_gradient,
    multinomial.multinomial_hessian,
    multinomial.centred_solve,
)


def visiting(order: SgdOrder, seed: int) -> Any:
    """SGD's `order`."""
    if order == "cycle":
        return orders.cyclic_order
    drawn = orders.random_order if order == "random" else orders.shuffled_order
    return Partial(partial, drawn, seed=seed % SEEDS)
