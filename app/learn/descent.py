"""Going downhill on cross-entropy, for logistic regression and its multinomial form.

gd:             w ← w − η ∇E
normalized-gd:  w ← w − η ∇E / ‖∇E‖
newton:         w ← w − η H⁻¹ ∇E, with η halved while the error would rise
sgd:            w ← w − η ∇err(w, z, y) for one point: w + η θ(−y w·z) y z for two classes
"""

import math
from typing import Literal

import numpy as np

from app.learn import logistic, softmax
from app.learn.compiled import ZERO, compiled
from app.learn.fit import (
    CONVERGED,
    DIVERGED,
    HEADER,
    STEP_LIMIT,
    STOPS,
    WORK_LIMIT,
    Fit,
    largest_entry,
    read_frames,
    record,
    record_last,
    weight_limit,
)
from app.learn.newton import newton_direction
from app.work import cost
from linear_lab.arrays import Floats

Optimizer = Literal["gd", "normalized-gd", "sgd", "newton"]
Order = Literal["random", "cycle", "shuffle"]

GD, NORMALIZED, NEWTON = range(3)
RANDOM, CYCLE, SHUFFLE = range(3)
METHODS = {"gd": GD, "normalized-gd": NORMALIZED, "newton": NEWTON}
ORDERS = {"random": RANDOM, "cycle": CYCLE, "shuffle": SHUFFLE}


def descend(
    Z: Floats,
    y: Floats,
    start: Floats,
    *,
    optimizer: Optimizer = "gd",
    eta: float = 1.0,
    max_steps: int = 1000,
    tolerance: float = 1e-8,
    order: Order = "random",
    weight_decay: float = 0.0,
    seed: int = 0,
    work: float = np.inf,
    frames: int = 0,
) -> Fit:
    """From a vector `start`, with y = ±1; or from one row per class, with class numbers."""
    N, terms = Z.shape
    w = start.flatten()
    rows = len(w) // terms
    film = np.empty((frames, HEADER + len(w)))
    shared = (Z, y, w, float(eta), weight_decay / N, max_steps, float(work), film)
    if optimizer == "sgd":
        step_cost = cost.sgd_step(terms, rows)
        steps, stop, used, count = _stochastic(*shared, ORDERS[order], seed % 2**32, step_cost)
    else:
        costs = cost.gradient(N, terms, rows), cost.newton_step(N, terms, rows)
        steps, stop, used, count = _batch(*shared, METHODS[optimizer], float(tolerance), *costs)
    weights = w.reshape(start.shape)
    separates = not weight_decay and _separates(Z, y, weights)
    stopped = "separable" if separates and stop == CONVERGED else STOPS[stop]
    trace = read_frames(film[:count]) if frames else None
    return Fit(weights, steps, stopped, used, separates=separates, trace=trace)


def _separates(Z: Floats, y: Floats, weights: Floats) -> bool:
    scores = Z @ weights.T
    if weights.ndim == 1:
        return bool((scores * y).min() > 0)
    own = scores[np.arange(len(Z)), y.astype(np.int64)]
    return bool(np.count_nonzero(scores >= own[:, None]) == len(Z))


@compiled
def objective(
    Z: Floats, y: Floats, w: Floats, penalty: float, with_error: bool
) -> tuple[float, Floats, Floats]:
    """E_in + penalty · w·w, its gradient, and what `curvature` needs."""
    if len(w) == Z.shape[1]:
        error, gradient, pointwise = logistic.assess(Z, y, w, with_error)
    else:
        error, gradient, pointwise = softmax.assess(Z, y, w)
    for j in range(len(w)):
        error += penalty * w[j] * w[j]
        gradient[j] += 2 * penalty * w[j]
    return error, gradient, pointwise


@compiled
def curvature(Z: Floats, pointwise: Floats, penalty: float) -> Floats:
    """The Hessian of `objective`."""
    binary = len(pointwise) == len(Z)
    H = logistic.weighted_gram(Z, pointwise) if binary else softmax.hessian(Z, pointwise)
    for j in range(len(H)):
        H[j, j] += 2 * penalty
    return H


@compiled
def _centre(v: Floats, terms: int) -> None:
    """Adding one vector to every class's row changes nothing, so a step should not do it."""
    rows = len(v) // terms
    for j in range(terms):
        mean = 0.0
        for k in range(rows):
            mean += v[k * terms + j] / rows
        for k in range(rows):
            v[k * terms + j] -= mean


@compiled
def _batch(
    Z: Floats,
    y: Floats,
    w: Floats,
    eta: float,
    penalty: float,
    max_steps: int,
    work: float,
    frames: Floats,
    method: int,
    tolerance: float,
    gradient_cost: float,
    newton_cost: float,
) -> tuple[int, int, float, int]:
    N, terms = Z.shape
    newton = method == NEWTON
    limit = weight_limit(Z)
    moved = np.empty(len(w))
    error, gradient, pointwise = objective(Z, y, w, penalty, newton)
    used = gradient_cost
    step = count = ZERO
    point = stop = ZERO - 1
    while stop < 0:
        if len(frames):
            count = record(frames, count, step, step * N, point, w)
        length = 0.0
        for slope in gradient:
            length += slope * slope
        length = math.sqrt(length)
        if length <= tolerance:
            stop = CONVERGED
            break
        if step == max_steps:
            stop = STEP_LIMIT
            break

        direction = gradient
        rate = eta / length if method == NORMALIZED else eta
        if newton:
            if step and used + newton_cost > work:  # A large step must not overdraw the budget.
                used, stop = max(used, work), WORK_LIMIT
                break
            direction = newton_direction(curvature(Z, pointwise, penalty), gradient)
            if len(w) > terms and penalty == 0:
                _centre(direction, terms)
            used += newton_cost
        while True:
            if used > work:
                stop = WORK_LIMIT
                break
            safe = True
            for j in range(len(w)):
                moved[j] = w[j] - rate * direction[j]
                safe &= abs(moved[j]) <= limit
            used += 2 * gradient_cost if newton else gradient_cost
            if safe:
                new_error, new_gradient, pointwise = objective(Z, y, moved, penalty, newton)
                # At the minimum, rounding alone can seem to raise the error.
                if not newton or new_error <= error * (1 + 1e-12):
                    error, gradient = new_error, new_gradient
                    for j in range(len(w)):
                        w[j] = moved[j]
                    step += 1
                    break
            if not newton or rate == 0:
                stop = DIVERGED
                break
            rate /= 2
    return step, stop, used, record_last(frames, count, step, step * N, point, w)


@compiled
def _stochastic(
    Z: Floats,
    y: Floats,
    w: Floats,
    eta: float,
    penalty: float,
    max_steps: int,
    work: float,
    frames: Floats,
    order: int,
    seed: int,
    step_cost: float,
) -> tuple[int, int, float, int]:
    N, terms = Z.shape
    rows = len(w) // terms
    limit = weight_limit(Z)
    np.random.seed(seed)
    deck = np.empty(N, np.int64)
    for n in range(N):
        deck[n] = n
    slopes, W = np.empty(rows), w.reshape(rows, terms)
    # No step adds more than η·max|z| to a weight, so the weights seldom need checking.
    largest, growth = math.inf, eta * largest_entry(Z)
    shrink = 1 - 2 * eta * penalty
    step = count = place = ZERO
    point = ZERO - 1
    while True:
        if len(frames):
            count = record(frames, count, step, step, point, w)
        if step == max_steps or step * step_cost > work:
            stop = STEP_LIMIT if step == max_steps else WORK_LIMIT
            break
        if order == SHUFFLE:
            other = place + int(np.random.random() * (N - place))
            deck[place], deck[other] = deck[other], deck[place]
        n = int(np.random.random() * N) if order == RANDOM else deck[place]
        place = place + 1 if place + 1 < N else 0

        for k in range(rows):
            s = 0.0
            for j in range(terms):
                s += W[k, j] * Z[n, j]
            slopes[k] = s
        if rows == 1:
            slopes[0] = -y[n] * logistic.theta(-y[n] * slopes[0])
        else:
            softmax.soften(slopes, int(y[n]))
            slopes[int(y[n])] -= 1
        largest = abs(shrink) * largest + growth
        if not largest <= limit:
            largest = 0.0
            for k in range(rows):
                for j in range(terms):
                    size = abs(shrink * W[k, j] - eta * slopes[k] * Z[n, j])
                    largest = max(largest, size) if size <= limit else math.inf
            if largest > limit:
                stop = DIVERGED
                break
        for k in range(rows):
            push = eta * slopes[k]
            for j in range(terms):
                W[k, j] = shrink * W[k, j] - push * Z[n, j]
        step += 1
        point = n
    return step, stop, step * step_cost, record_last(frames, count, step, step, point, w)
