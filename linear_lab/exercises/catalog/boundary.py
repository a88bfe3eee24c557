"""On the plot: the line where θ(wᵀx) = ½, through two points of the student's choice."""

import numpy as np

from linear_lab.arrays import Floats
from linear_lab.exercises.exercise import Dice, Exercise, Given, Lines, Numbers, Part, Slips
from linear_lab.exercises.notation import factor, show

NEAREST = 0.25  # that two points may be, and still fix a line


class Boundary(Exercise):
    title = "Draw the boundary"
    lecture, position, lessons = 10, 1, ("separable",)
    parts = (Part("a", ("A: x₁", "A: x₂"), "point"), Part("b", ("B: x₁", "B: x₂"), "point"))
    plotted = ()
    tolerance = 0.05

    def draw(self, dice: Dice) -> Numbers:
        return {"w": [dice.pick((-4, -3, -2, -1, 1, 2, 3, 4)), *dice.distinct((-2, -1, 1, 2), 2)]}

    def solve(self, given: Given) -> list[float]:
        return _crossings(*given.w)

    def slips(self, given: Given) -> Slips:
        w0, w1, w2 = given.w
        yield "no-x0", [0, 0, w2, -w1]
        yield "sign", _crossings(-w0, w1, w2)
        if w1 != -w2:  # There, swapping gives the same line as the wrong sign.
            yield "swapped", _crossings(w0, w2, w1)

    def further_slips(self, given: Given, answer: Floats) -> Slips:
        if np.hypot(*(answer[:2] - answer[2:])) < NEAREST:
            yield "one-point", answer

    def working(self, given: Given) -> Lines:
        (w0, w1, w2), (x1, _, _, x2) = given.w, given.solution
        yield f"{show(w0)} + {factor(w1)} x₁ + {factor(w2)} x₂ = 0"
        yield f"x₂ = 0  ⇒  x₁ = {show(x1)}"
        yield f"x₁ = 0  ⇒  x₂ = {show(x2)}"

    def gap(self, given: Given, answer: Floats, other: Floats) -> float:
        """How far the two points are from the other line."""
        w, points = self.weights(given, other), answer.reshape(2, 2)
        if np.hypot(*(points[0] - points[1])) < NEAREST:
            return np.inf
        return float(np.abs(w[0] + points @ w[1:]).max() / np.hypot(*w[1:]))

    def weights(self, given: Given, answer: Floats) -> Floats:
        a1, a2, b1, b2 = answer
        return np.array([a1 * b2 - a2 * b1, a2 - b2, b1 - a1])


def _crossings(w0: float, w1: float, w2: float) -> list[float]:
    return [-w0 / w1, 0, 0, -w0 / w2]
