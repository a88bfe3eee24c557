"""The classic slips. Each is a variation of the algorithm, to be tried on a student's path."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from linear_lab.checking.variation import Variation
from linear_lab.course import probability
from linear_lab.fit.learners.descents import Descent, Logistic
from linear_lab.fit.learners.perceptrons import Perceptron

HINTS = {
    "sign": "A sign is the wrong way round. Descent goes against the gradient, w ← w − η ∇E_in, "
    "where ∇E_in = (1/N) Σ θ(−y wᵀx) (−y x). PLA adds: w ← w + y x.",
    "sum": "Your gradient is a sum over the points, and E_in's is their mean. Divide by N.",
    "no-x0": "There is no x₀ in your inputs, so there is no bias w₀ to learn. Put x₀ = 1 in front "
    "of every point.",
    "labels": "Your labels are 0 and 1, but the formulas need −1 and +1. Use 2 * y - 1.",
    "labels-formula": "The gradient (θ(wᵀx) − y) x is for labels 0 and 1, and yours are −1 and +1. "
    "Use θ(−y wᵀx) (−y x).",
    "sign-of-zero": "You treat a score of exactly 0 in another way. Here sign(0) = −1, so such a "
    "point is a mistake only if y = +1. Use np.where(s > 0, 1, -1), as np.sign(0) is 0.",
    "restart": "After each update you start again from the first point. Go on from the next one.",
    "order": "You visit the points in another order. If you pick them at random, "
    'pass order="random".',
    "normalized": "Your step is normalised: you divide it by its length. With a fixed learning "
    "rate, it is not divided.",
    "not-normalized": "Your step is not normalised. Divide the gradient by its length.",
    "start": "Your steps are right, but you start from other weights. Pass yours as init.",
    "one-array": "Every entry of your list is the last w, since `w += …` changes one array in "
    "place. Append w.copy().",
}
NEVER_MOVED = (
    "But your w never moved, so no update was checked. Run more steps. If it stays at 0, look at "
    "your test for a mistake: y * s < 0 finds none there."
)
NO_SLIP = (
    "No single classic slip explains this. Check that the model has your eta, init and order, and "
    "then work through this step by hand."
)


class ZeroOneFormula(Logistic):
    objective = Logistic.objective._replace(
        gradient=lambda Z, y, w: (probability(Z, w) - y) @ Z / len(Z),
        point_gradient=lambda Z, y, w, n: (probability(Z[n], w) - y[n]) * Z[n],
    )


def slips_of(right: Variation) -> Iterator[tuple[str, Variation]]:
    """Each slip that can happen in this algorithm, by its name in `HINTS`."""
    model, Z, y = right.model, right.Z, right.y
    if isinstance(model, Perceptron):
        # First, since y·s < 0 is sure to keep w at 0, which other slips do only by luck.
        for labels in ((-1, 1), (-1,), ()):  # y·s ≤ 0 or np.sign; sign(0) = +1; y·s < 0
            yield "sign-of-zero", replace(right, wrong_at_zero=labels)
    if right.has_x0:
        yield "no-x0", replace(right, Z=Z * (np.arange(Z.shape[1]) > 0))
    if _has_signs(right):
        yield "labels", replace(right, y=(y + 1) / 2, wrong_at_zero=(0, 1))
    if isinstance(model, Perceptron):
        yield from _perceptron_slips(right, model)
    if isinstance(model, Descent) and model.takes_steps:
        yield from _descent_slips(right, model)
    if right.order == "cycle":
        yield "order", replace(right, order="random")


def _perceptron_slips(right: Variation, model: Perceptron) -> Iterator[tuple[str, Variation]]:
    if right.order == "cycle":
        yield "restart", replace(right, order="restart")
    yield "sign", _with_options(right, eta=-model.eta)
    yield "normalized", replace(right, Z=right.Z / np.linalg.norm(right.Z, axis=1, keepdims=True))


def _descent_slips(right: Variation, model: Descent) -> Iterator[tuple[str, Variation]]:
    eta = model.rate
    uphill = _with_options(right, eta=-eta)
    yield "sign", uphill
    if model.kind == "logistic":
        yield "sign", replace(uphill, y=-right.y)  # θ(y wᵀx) in place of θ(−y wᵀx)
        yield "labels-formula", replace(right, model=ZeroOneFormula(**model.model_dump()))
    if model.optimizer == "gd":
        yield "sum", _with_options(right, eta=eta * len(right.Z))
        yield "normalized", _with_options(right, eta=eta, optimizer="normalized-gd")
    if model.optimizer == "normalized-gd":
        yield "not-normalized", _with_options(right, eta=eta, optimizer="gd")


def _has_signs(variation: Variation) -> bool:
    return variation.model.task == "binary"


def _with_options(variation: Variation, **options: Any) -> Variation:
    return replace(variation, model=variation.model.with_options(**options))
