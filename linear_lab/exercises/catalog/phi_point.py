"""Φ₂ of one point, and its score in Z."""

import numpy as np

from linear_lab import course
from linear_lab.arrays import Floats
from linear_lab.exercises.exercise import Dice, Exercise, Given, Lines, Numbers, Part, Slips
from linear_lab.exercises.notation import dot, factor, show, sub


class PhiPoint(Exercise):
    title = "Carry a point into Z"
    lecture, position, lessons = 12, 2, ("digits", "overfitting")
    parts = (Part("z", tuple(f"z{sub(i)}" for i in range(6))), Part("score", "s"))
    tolerance = 0

    def draw(self, dice: Dice) -> Numbers:
        x = dice.distinct([dice.pick((-3, -2)), dice.pick((-4, -1, 2, 3, 4))], 2)
        return {"x": x, "w": dice.picks((-2, -1, 1, 2), 6)}

    def solve(self, given: Given) -> list[float]:
        z = course.phi(given.x[None], 2)[0]
        return [*z, given.w @ z]

    def slips(self, given: Given) -> Slips:
        (*z, s), (x1, x2) = given.solution, given.x
        yield "no-x0", [*z, s - given.w[0]]
        for name, wrong in [
            ("no-x0", [0, *z[1:]]),
            ("square-sign", [1, x1, x2, x1 * abs(x1), x1 * x2, x2 * abs(x2)]),
            ("term-order", [1, x1, x2, x1**2, x2**2, x1 * x2]),
        ]:
            yield name, [*wrong, given.w @ wrong]

    def further_slips(self, given: Given, answer: Floats) -> Slips:
        yield "product-sign", [*answer[:4], -given.solution[4], *answer[5:]]

    def working(self, given: Given) -> Lines:
        (*z, _), (x1, x2) = given.solution, map(factor, given.x)
        yield f"z = (1, {show(z[1])}, {show(z[2])}, {x1}², {x1}·{x2}, {x2}²) = {show(z)}"
        yield f"s = {dot(given.w, np.array(z))}"
