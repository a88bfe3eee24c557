"""One step of fixed length, down a given gradient."""

import numpy as np

from linear_lab import course
from linear_lab.arrays import Floats
from linear_lab.exercises.exercise import Dice, Exercise, Given, Lines, Numbers, Part, Slips
from linear_lab.exercises.notation import added, show


class NormalizedStep(Exercise):
    title = "A step of fixed length"
    lecture, position, lessons = 10, 4, ("step-length",)
    parts = (Part("w", ("w₀", "w₁", "w₂")),)
    plotted = ("w",)

    def draw(self, dice: Dice) -> Numbers:
        sizes = dice.distinct(dice.pick([(1, 2, 2), (0, 3, 4), (2, 3, 6)]), 3)  # of whole length
        return {
            "w": dice.picks((-2, -1, 1, 2), 3),
            "gradient": [size * dice.pick((-1, 1)) / 10 for size in sizes],
            "eta": dice.pick((0.2, 0.6, 0.9)),
        }

    def solve(self, given: Given) -> Floats:
        unused, slope = np.empty(0), lambda *_: given.gradient
        return next(course.normalized_descent(unused, unused, given.w, given.eta, gradient=slope))

    def slips(self, given: Given) -> Slips:
        w, slope = given.w, given.gradient
        yield "sign", 2 * w - given.solution
        yield "not-normalized", w - given.eta * slope
        yield "length", w - given.eta * slope / (slope @ slope)
        yield "length", w - given.eta * slope / np.abs(slope).sum()

    def further_slips(self, given: Given, answer: Floats) -> Slips:
        yield "no-eta", given.w + (given.solution - given.w) / given.eta

    def working(self, given: Given) -> Lines:
        length = np.linalg.norm(given.gradient)
        yield f"‖∇E_in‖ = √({added(given.gradient**2)}) = {show(length)}"
        yield f"v = {show(-given.gradient / length)}"
        yield f"w ← {show(given.w)} + {given.eta} v = {show(given.solution)}"
