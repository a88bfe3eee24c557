"""The likelihood of three points, and the cross-entropy error that it gives."""

import numpy as np

from linear_lab import course
from linear_lab.arrays import Floats
from linear_lab.exercises.exercise import Dice, Exercise, Given, Lines, Numbers, Part, Slips
from linear_lab.exercises.notation import show
from linear_lab.exercises.slips import slipped


class Likelihood(Exercise):
    title = "Likelihood and cross-entropy"
    lecture, position, lessons = 10, 2, ("probabilities",)
    parts = (Part("likelihood", "L"), Part("e_in", "E_in"))
    plotted = ("X", "y", "w")
    reach = 2.75

    def draw(self, dice: Dice) -> Numbers | None:
        X, y, w = dice.points(3, 2), dice.labels(3), dice.picks((-1, -0.5, 0.5, 1), 3)
        ys = [label * (w[0] + w[1] * x1 + w[2] * x2) for (x1, x2), label in zip(X, y, strict=True)]
        return {"X": X, "y": y, "w": w} if min(ys) >= -1 and sum(ys) > 0 and max(ys) <= 3 else None

    def solve(self, given: Given) -> list[float]:
        data = given.Z, given.y, given.w
        return [course.likelihood(*data), course.logistic_error(*data)]

    def slips(self, given: Given) -> Slips:
        data, (L, _) = (given.Z, given.y, given.w), given.solution
        for name, wrong in slipped(course.likelihood, *data):
            yield name, [wrong, -np.log(wrong) / 3]
        for name, wrong in slipped(course.logistic_error, *data, only=("sum", "log-base")):
            yield name, [L, wrong]

    def further_slips(self, given: Given, answer: Floats) -> Slips:
        yield "added", [course.theta(given.y * (given.Z @ given.w)).sum(), answer[1]]

    def working(self, given: Given) -> Lines:
        ys, (L, e_in) = given.y * (given.Z @ given.w), given.solution
        yield f"wᵀx = {show(given.Z @ given.w)}"
        yield f"y wᵀx = {show(ys)}"
        yield f"L = {' · '.join(map(show, course.theta(ys)))} ≈ {show(L)}"
        yield f"E_in = −(ln {show(L)}) / 3 ≈ {show(e_in)}"
