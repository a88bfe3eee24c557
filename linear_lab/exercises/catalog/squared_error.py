"""E_in of a given line."""

from linear_lab import course
from linear_lab.exercises.exercise import Dice, Exercise, Given, Lines, Numbers, Part, Slips
from linear_lab.exercises.notation import added, show
from linear_lab.exercises.slips import slipped


class SquaredError(Exercise):
    title = "The error of a line"
    lecture, position, lessons = 9, 1, ("fit-or-truth", "too-correct")
    parts = (Part("e_in", "E_in"),)
    plotted = ("X", "y", "w")
    terms = ("1", "x1")

    def draw(self, dice: Dice) -> Numbers | None:
        xs, w = sorted(dice.distinct(range(-3, 4), 4)), dice.picks((-1, 1), 2)
        y = [w[0] + w[1] * x + dice.pick((-3, -2, -1, 0, 1, 2, 3)) for x in xs]
        return {"X": [[x] for x in xs], "y": y, "w": w} if max(map(abs, y)) <= 4 else None

    def solve(self, given: Given) -> float:
        return course.squared(given.Z @ given.w, given.y)

    def slips(self, given: Given) -> Slips:
        yield from slipped(course.squared, given.Z @ given.w, given.y)
        yield "no-x0", course.squared(given.X @ given.w[1:], given.y)

    def working(self, given: Given) -> Lines:
        s = given.Z @ given.w
        yield f"ŷ = {show(s)}"
        yield f"ŷ − y = {show(s - given.y)}"
        yield f"E_in = ({added((s - given.y) ** 2)}) / 4 = {show(given.solution)}"
