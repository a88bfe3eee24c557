"""Every estimate of memory, in bytes. `python -m benchmarks work` measures the real peaks."""

from collections.abc import Sequence

from linear_lab.model.features import Features


def predicting(features: Features, points: int, rows: int, classes: Sequence[object]) -> float:
    """The request, Z, the scores, and the answer as objects and as text."""
    label = max((len(ascii(label)) for label in classes), default=24)
    probabilities = rows if rows <= len(classes) else 1  # OVO has many rows, and gives none.
    answer = 4 * label + 100 * probabilities
    return points * (200 + 60 * features.inputs + 8 * len(features.terms) + 17 * rows + answer)


def fitting(points: int, copied_terms: int = 0) -> float:
    """One weight vector's run beside Z, perhaps on a copy of some of Z's rows."""
    return points * (64 + 8 * copied_terms)


def multinomial(points: int, terms: int, classes: int, with_hessian: bool) -> float:
    return 32 * points * classes + (16 * (classes * terms) ** 2 if with_hessian else 0)


def experiment(points: int, terms: int, rows: int) -> float:
    """Z, one copy of it, and the scores."""
    return points * (64 + 16 * terms + 17 * rows)


def results(numbers: float) -> float:
    return 48 * numbers


def span(features: Features, points: int) -> float:
    return points * (500 + 60 * features.inputs + 26 * len(features.terms))


def separability(points: int, terms: int) -> float:
    return points * (500 + 40 * terms)
