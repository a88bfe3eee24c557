"""w_LIN for four points with one input."""

from linear_lab import course
from linear_lab.arrays import Floats
from linear_lab.exercises.exercise import Dice, Exercise, Given, Lines, Numbers, Part, Slips
from linear_lab.exercises.notation import factor, show
from linear_lab.exercises.slips import slipped


class LeastSquares(Exercise):
    title = "Least squares by hand"
    lecture, position, lessons = 9, 2, ("fit-or-truth", "bowl")
    parts = (Part("w", ("w₀", "w₁")),)
    plotted = ("X", "y")
    terms = ("1", "x1")

    def draw(self, dice: Dice) -> Numbers:
        # With these spacings det(XᵀX) is 20 or 40, so that every step has few decimals.
        first, spacing = dice.pick((-2, -1, 0)), dice.pick([(0, 1, 2, 3), (0, 1, 3, 4)])
        return {"X": [[first + step] for step in spacing], "y": dice.picks(range(-2, 5), 4)}

    def solve(self, given: Given) -> Floats:
        return course.least_squares(given.Z, given.y)

    def slips(self, given: Given) -> Slips:
        yield from slipped(course.least_squares, given.Z, given.y)
        yield "swapped", given.solution[::-1]

    def working(self, given: Given) -> Lines:
        A, b = given.Z.T @ given.Z, given.Z.T @ given.y
        yield f"N = 4,  Σx = {show(A[0, 1])},  Σx² = {show(A[1, 1])}"
        yield f"Σy = {show(b[0])},  Σxy = {show(b[1])}"
        for row, total in zip(A, b, strict=True):
            yield f"{factor(row[0])} w₀ + {factor(row[1])} w₁ = {show(total)}"
        yield f"w = {show(given.solution)}"
