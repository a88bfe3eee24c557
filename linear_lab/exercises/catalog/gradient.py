"""The gradient of the cross-entropy on three points."""

import numpy as np

from linear_lab import course
from linear_lab.arrays import Floats
from linear_lab.exercises.exercise import Dice, Exercise, Given, Lines, Numbers, Part, Slips
from linear_lab.exercises.notation import show
from linear_lab.exercises.slips import slipped


class Gradient(Exercise):
    title = "Work out a gradient"
    lecture, position, lessons = 10, 3, ("learning-rate",)
    parts = (Part("gradient", ("∇₀", "∇₁", "∇₂")),)
    plotted = ("X", "y", "w")
    tolerance, reach = 0.015, 2.75

    def draw(self, dice: Dice) -> Numbers | None:
        X, y, w = dice.points(3, 2), dice.labels(3), dice.picks((-1, 0, 1), 3)
        is_small = all(abs(w[0] + w[1] * x1 + w[2] * x2) <= 2 for x1, x2 in X)
        return {"X": X, "y": y, "w": w} if is_small and any(w[1:]) else None

    def solve(self, given: Given) -> Floats:
        return course.gradient(given.Z, given.y, given.w)

    def slips(self, given: Given) -> Slips:
        return slipped(course.gradient, given.Z, given.y, given.w)

    def working(self, given: Given) -> Lines:
        ys = given.y * (given.Z @ given.w)
        yield f"y wᵀx = {show(ys)}"
        for n, (z, y) in enumerate(zip(given.Z, given.y, strict=True)):
            term = course.point_gradient(given.Z, given.y, given.w, n)
            yield f"θ({show(-ys[n])}) · {show(-y * z)} = {show(term)}"
        yield f"∇E_in = {show(3 * given.solution)} / 3 = {show(given.solution)}"

    def weights(self, given: Given, answer: Floats) -> Floats:
        return np.asarray(given.w - answer)
