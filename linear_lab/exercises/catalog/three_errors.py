"""The 0/1, squared and scaled cross-entropy errors of one score."""

import numpy as np

from linear_lab import course
from linear_lab.arrays import Floats
from linear_lab.exercises.exercise import Dice, Exercise, Given, Lines, Numbers, Part, Slips
from linear_lab.exercises.notation import factor, show
from linear_lab.exercises.slips import slipped


class ThreeErrors(Exercise):
    title = "Three errors of one score"
    lecture, position, lessons = 11, 1, ("error-bounds", "outliers")
    parts = (Part("zero_one", "0/1"), Part("squared", "SQR"), Part("scaled_cross_entropy", "SCE"))
    tolerance = 0.02

    def draw(self, dice: Dice) -> Numbers:
        return {"s": dice.pick(range(1, 22)) * dice.pick((-1, 1)) / 10, "y": dice.pick((-1, 1))}

    def solve(self, given: Given) -> list[float]:
        errors = course.zero_one, course.squared, course.scaled_cross_entropy
        return [error(np.array([given.s]), given.y) for error in errors]

    def slips(self, given: Given) -> Slips:
        (mistake, squared, scaled), s = given.solution, np.array([given.s])
        only = "exponent", "not-scaled"
        for name, wrong in slipped(course.scaled_cross_entropy, s, given.y, only=only):
            yield name, [mistake, squared, wrong]
        yield "accuracy", [1 - mistake, squared, scaled]

    def further_slips(self, given: Given, answer: Floats) -> Slips:
        yield "not-squared", [given.solution[0], abs(given.s - given.y), given.solution[2]]

    def working(self, given: Given) -> Lines:
        (mistake, squared, scaled), ys = given.solution, given.y * given.s
        yield f"0/1:  ys = {show(ys)} {'<' if mistake else '>'} 0  ⇒  {show(mistake)}"
        yield f"SQR:  ({show(given.s)} − {factor(given.y)})² = {show(squared)}"
        yield f"SCE:  log₂(1 + exp({show(-ys)})) = {show(scaled)}"
