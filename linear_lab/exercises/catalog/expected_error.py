"""A point on linear regression's learning curve."""

from linear_lab import course
from linear_lab.exercises.exercise import Dice, Exercise, Given, Lines, Numbers, Part, Slips
from linear_lab.exercises.notation import show


class ExpectedError(Exercise):
    title = "The expected error"
    lecture, position, lessons = 9, 4, ("learning-curve",)
    parts = (Part("e_in", "E_in"),)
    tolerance = 0.015

    def draw(self, dice: Dice) -> Numbers:
        sigma, N = dice.pick((0.5, 1.5, 2, 3)), dice.pick((10, 20, 25, 40, 50))
        return {"sigma": sigma, "d": dice.pick(range(1, 9)), "N": N}

    def solve(self, given: Given) -> float:
        return course.expected_errors(given.sigma**2, given.d, given.N)[0]

    def slips(self, given: Given) -> Slips:
        yield "no-x0", course.expected_errors(given.sigma**2, given.d - 1, given.N)[0]
        yield "e-out", course.expected_errors(given.sigma**2, given.d, given.N)[1]
        yield "sigma", course.expected_errors(given.sigma, given.d, given.N)[0]

    def working(self, given: Given) -> Lines:
        noise = show(given.sigma**2)
        yield f"σ² = {noise},  d + 1 = {given.d + 1}"
        yield f"E_in = {noise} · (1 − {given.d + 1}/{given.N}) = {show(given.solution)}"
