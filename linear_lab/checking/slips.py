"""The slips of a whole algorithm: the table's, made in its formula, and those of its loop."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from linear_lab import course
from linear_lab.checking.variation import Variation
from linear_lab.exercises.slips import LABELS, NO_X0, SIGN, SLIPS, SUM, Slip, both
from linear_lab.fit.learners.perceptrons import Perceptron, Pocket


def slips_of(right: Variation) -> Iterator[Slip]:
    """Each turns one `Variation` into another."""
    model = right.model
    if isinstance(model, Perceptron):
        # First, since y·s < 0 is sure to keep w at 0, which other slips do only by luck.
        for labels in ((-1, 1), (-1,), ()):  # y·s ≤ 0 or np.sign; sign(0) = +1; y·s < 0
            yield "sign-of-zero", _with(wrong_at_zero=labels)
    if right.has_x0:
        yield "no-x0", _in_the_points(NO_X0)
    if model.task == "binary":
        yield "labels", both(_in_the_points(LABELS), _with(wrong_at_zero=(0, 1)))
    if isinstance(model, Perceptron):
        if right.order == "cycle":
            yield "restart", _with(order="restart")
        if right.shows_pocket:
            yield "last-w", _with(shows_pocket=False)
        if isinstance(model, Pocket) and right.order == "cycle":
            yield "pocket-tie", _with(keeps_latest=True)
            yield "pocket-start", _with(counts_start=False)
        yield "sign", _with_options(eta=-model.eta)
        yield "normalized", lambda v: replace(v, Z=v.Z / np.linalg.norm(v.Z, axis=1)[:, None])
    else:
        E = model.objective
        formula = E.point_gradient if model.optimizer == "sgd" else E.gradient
        for slip in SLIPS.get(formula if model.takes_steps else course.least_squares, [SIGN, SUM]):
            if slip not in (NO_X0, LABELS):
                yield slip[0], _in_the_formula(slip)
        if model.optimizer == "gd":
            yield "normalized", _with_options(optimizer="normalized-gd")
        if model.optimizer == "normalized-gd":
            yield "not-normalized", _with_options(optimizer="gd")
    if model.takes_steps and model.eta != 1:
        yield "no-eta", _with_options(eta=1)
    if right.order == "cycle":
        yield "order", _with(order="random")


def _with(**changes: Any) -> Callable[[Variation], Variation]:
    return lambda v: replace(v, **changes)


def _with_options(**options: Any) -> Callable[[Variation], Variation]:
    return lambda v: replace(v, model=v.model.with_options(**options))


def _in_the_points(slip: Slip) -> Callable[[Variation], Variation]:
    return lambda v: slip[1](lambda Z, y: replace(v, Z=Z, y=y))(v.Z, v.y)


def _in_the_formula(slip: Slip) -> Callable[[Variation], Variation]:
    return lambda v: replace(v, slip=both(v.slip, slip[1]))
