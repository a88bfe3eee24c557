"""From a learner's options to the course's functions. A recipe can be run, or written as Python."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Literal

from linear_lab import course
from linear_lab.arrays import Ints
from linear_lab.course import logistic, multinomial, orders, perceptron, second_order, weight_decay
from linear_lab.course.multiclass import Problem
from linear_lab.model.hypothesis import Kind

Optimizer = Literal["gd", "normalized-gd", "sgd", "newton"]
SgdOrder = Literal["random", "cycle", "shuffle"]
PlaOrder = Literal["cycle", "random"]
Init = Literal["zero", "regression"] | list[float] | list[list[float]]

USUAL_ETA = {"gd": 1, "normalized-gd": 0.1, "sgd": 0.1, "newton": 1}
SEEDS = 2**32  # numpy's RandomState takes no larger one.


class Call:
    """A function with some of its arguments. One that is itself a `Call` is made for each run."""

    def __init__(self, function: Callable[..., Any], *arguments: Any, **options: Any) -> None:
        self.function, self.arguments, self.options = function, arguments, options

    def __call__(self, *first: Any) -> Any:
        options = {name: _made(value) for name, value in self.options.items()}
        return self.function(*first, *map(_made, self.arguments), **options)


def _made(value: Any) -> Any:
    return value() if isinstance(value, Call) else value


@dataclass(frozen=True)
class Recipe:
    """With `max_steps`, `algorithm(Z, y, w)` yields steps. Without, `algorithm(Z, y)` gives w."""

    kind: Kind
    algorithm: Call
    max_steps: int | None = None
    init: Init = "zero"
    problems: Callable[[Ints, int], Iterator[Problem]] | None = field(default=None, kw_only=True)


def least_squares(decay: float) -> Call:
    return Call(course.ridge, decay=decay) if decay else Call(course.least_squares)


def mistake_driven(algorithm: Callable[..., Any], eta: float, order: PlaOrder, seed: int) -> Call:
    """`algorithm` is `pla` or `pocket`."""
    at_random = Call(perceptron.random_mistake, seed=seed % SEEDS)
    picks = {"cycle": perceptron.next_mistake, "random": at_random}
    return Call(algorithm, eta=eta, pick=picks[order])


@dataclass(frozen=True)
class Objective:
    """An E_in to go downhill on. `solve` finds Newton's direction when there is no decay."""

    error: Callable[..., Any]
    gradient: Callable[..., Any]
    point_gradient: Callable[..., Any]
    hessian: Callable[..., Any]
    solve: Callable[..., Any]

    def with_decay(self, decay: float) -> "Objective":
        if not decay:
            return self
        return Objective(
            Call(weight_decay.decayed_error, self.error, decay=decay),
            Call(weight_decay.decayed_gradient, self.gradient, decay=decay),
            Call(weight_decay.decayed_gradient, self.point_gradient, decay=decay),
            Call(weight_decay.decayed_hessian, self.hessian, decay=decay),
            second_order.solve,
        )


LOGISTIC = Objective(
    logistic.logistic_error,
    logistic.gradient,
    logistic.point_gradient,
    logistic.hessian,
    second_order.solve,
)
MULTINOMIAL = Objective(
    multinomial.multinomial_error,
    multinomial.multinomial_gradient,
    multinomial.multinomial_point_gradient,
    multinomial.multinomial_hessian,
    multinomial.centred_solve,
)


def descent(
    E: Objective, optimizer: Optimizer,
    *, eta: float, tolerance: float, order: SgdOrder, seed: int, epoch_tolerance: float = 0,
) -> Call:  # fmt: skip
    batch = {"eta": eta, "tolerance": tolerance, "gradient": E.gradient}
    match optimizer:
        case "gd":
            return Call(course.gradient_descent, **batch)
        case "normalized-gd":
            return Call(course.normalized_descent, **batch)
        case "newton":
            return Call(course.newton, **batch, error=E.error, hessian=E.hessian, solve=E.solve)
        case "sgd":
            visits = {
                "cycle": orders.cyclic_order,
                "random": Call(partial, orders.random_order, seed=seed % SEEDS),
                "shuffle": Call(partial, orders.shuffled_order, seed=seed % SEEDS),
            }
            each = {"order": visits[order], "point_gradient": E.point_gradient}
            if epoch_tolerance:
                return Call(course.sgd_by_epochs, eta=eta, epoch_tolerance=epoch_tolerance, **each)
            return Call(course.sgd, eta=eta, **each)
