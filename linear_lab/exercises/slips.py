"""The one table of slips, for typed answers, `check` and `compare`.

A slip turns a right function into a wrong one, so two slips at once are one applied to the other.
"""

import json
from collections.abc import Callable, Iterator
from itertools import permutations
from pathlib import Path
from typing import Any

import numpy as np

from linear_lab import course
from linear_lab.arrays import Floats

# The page has the same hints, with their translations, in static/locales/*/practice.json.
HINTS: dict[str, str] = json.loads(Path(__file__).with_name("hints.json").read_bytes())

Function = Callable[..., Any]
Slip = tuple[str, Function]


def instead(name: str, wrong: Function) -> Slip:
    return name, lambda f: wrong


def times(name: str, factor: float) -> Slip:
    return name, lambda f: lambda *given: factor * f(*given)


def with_labels(name: str, wrong: Function) -> Slip:
    return name, lambda f: lambda Z, y, *rest: f(Z, wrong(y), *rest)


def _largest_sum(S: Floats, pairs: list[tuple[int, int]], K: int) -> Any:
    positive, negative = np.eye(K)[np.transpose(pairs)]
    return ((positive - negative).T @ S).round(9).argmax(axis=0)  # Ties fall alike everywhere.


def _for_labels_0_and_1(s: Floats, y: Floats) -> float:
    """The mean of −y ln θ(s) − (1 − y) ln(1 − θ(s))"""
    return float(np.mean(np.logaddexp(0, s) - y * s))


SIGN = times("sign", -1)
SIGN_IN_THETA: Slip = "sign", lambda f: lambda Z, y, w, *n: f(Z, y, -w, *n)
SUM: Slip = "sum", lambda f: lambda Z, *rest: len(Z) * f(Z, *rest)
NO_X0: Slip = "no-x0", lambda f: lambda Z, *rest: f(Z * (np.arange(Z.shape[1]) > 0), *rest)
LABELS = with_labels("labels", lambda y: (y + 1) / 2)
NO_LABEL = with_labels("no-label", np.ones_like)
EXPONENT = with_labels("exponent", np.negative)
LOGARITHMS = [times("log-base", 1 / np.log(2)), times("log-base", 1 / np.log(10))]
HALF = times("half", 0.5)
ROOT: Slip = "root", lambda f: lambda *given: np.sqrt(f(*given))
SIGNS = [SIGN, SIGN_IN_THETA, with_labels("sign", np.negative)]  # The last is in both places.

SLIPS: dict[Function, list[Slip]] = {
    course.least_squares: [NO_X0, instead("no-inverse", lambda Z, y: Z.T @ y)],
    course.hat_matrix: [NO_X0, instead("no-inverse", lambda Z: Z @ Z.T)],
    course.squared_error: [SUM, NO_X0, HALF, ROOT],
    course.squared_gradient: [SIGN, SUM, NO_X0, HALF],
    course.squared_point_gradient: [SIGN, NO_X0, HALF],
    course.squared: [SUM, HALF, instead("not-squared", lambda s, y: np.mean(abs(s - y))), ROOT],
    course.zero_one: [
        SUM,
        instead("accuracy", lambda s, y: np.mean(course.sign(s) == y)),
        instead("sign-of-zero", lambda s, y: np.mean(np.sign(s) != y)),
        instead("sign-of-zero", lambda s, y: np.mean(-course.sign(-s) != y)),
        instead("sign-of-zero", lambda s, y: np.mean(y * s < 0)),
    ],
    course.sign: [
        instead("sign-of-zero", np.sign),
        instead("sign-of-zero", lambda s: -course.sign(-s)),
    ],
    course.theta: [instead("exponent", lambda s: course.theta(-s))],
    course.cross_entropy: [
        *(SUM, EXPONENT, NO_LABEL, LABELS, *LOGARITHMS),
        instead("labels-formula", _for_labels_0_and_1),
    ],
    course.scaled_cross_entropy: [SUM, EXPONENT, NO_LABEL, times("not-scaled", np.log(2))],
    course.likelihood: [NO_X0, EXPONENT, NO_LABEL],
    course.logistic_error: [
        *(SUM, NO_X0, EXPONENT, NO_LABEL, LABELS, *LOGARITHMS),
        instead("labels-formula", lambda Z, y, w: _for_labels_0_and_1(Z @ w, y)),
    ],
    course.gradient: [
        *SIGNS,
        SUM,
        NO_X0,
        LABELS,
        instead("labels-formula", lambda Z, y, w: (course.probability(Z, w) - y) @ Z / len(Z)),
    ],
    course.point_gradient: [
        *SIGNS,
        NO_X0,
        LABELS,
        instead("labels-formula", lambda Z, y, w, n: (course.probability(Z[n], w) - y[n]) * Z[n]),
    ],
    course.phi: [
        ("term-order", lambda f: f),  # `check` takes the terms of a slipped Φ in any order.
        ("no-x0", lambda f: lambda X, Q: f(X, Q)[:, 1:]),
        instead(
            "no-products", lambda X, Q: np.hstack([X[:, :1] ** 0, *(X**q for q in range(1, Q + 1))])
        ),
    ],
    course.term_count: [
        ("no-x0", lambda f: lambda Q, d: f(Q, d) - 1),
        ("x0-twice", lambda f: lambda Q, d: f(Q, d) + 1),
        instead("no-products", lambda Q, d: 1 + Q * d),
        instead("top-degree", lambda Q, d: course.term_count(Q, d - 1)),
    ],
    course.only_claim: [
        instead("first-claim", lambda S: np.where((S > 0).any(axis=0), (S > 0).argmax(axis=0), -1)),
        instead("soft", course.largest_score),
    ],
    course.largest_score: [
        instead("absolute", lambda S: np.abs(S).argmax(axis=0)),
        instead("first-claim", lambda S: (S > 0).argmax(axis=0)),
    ],
    course.tournament: [
        ("loser", lambda f: lambda S, pairs, K: f(-S, pairs, K)),
        instead("score-sum", _largest_sum),
    ],
}


def slipped(f: Function, *given: Any, only: tuple[str, ...] = ()) -> Iterator[tuple[str, Any]]:
    """What `f(*given)` comes to with each of its slips, or with `only` some of them."""
    return ((name, slip(f)(*given)) for name, slip in SLIPS[f] if name in only or not only)


def unchanged(f: Any) -> Any:
    return f


def both(first: Function, second: Function) -> Function:
    return lambda f: second(first(f))


def alone_and_in_pairs(slips: list[Slip]) -> Iterator[Slip]:
    """A pair has a name such as "no-x0+sum"."""
    yield from slips
    for (one, first), (other, second) in permutations(slips, 2):
        if one != other:
            yield "+".join(sorted([one, other])), both(first, second)


def hint_of(slips: str, *places: str) -> str:
    """A slip may be worded for a place, such as an exercise, under the key "slip.place"."""
    keys = ([*(f"{slip}.{place}" for place in places), slip] for slip in slips.split("+"))
    return "\n".join(next(HINTS[key] for key in each if key in HINTS) for each in keys)
