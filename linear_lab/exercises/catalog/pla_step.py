"""One update of PLA."""

from linear_lab import course
from linear_lab.arrays import Floats
from linear_lab.exercises.exercise import Dice, Exercise, Given, Lines, Numbers, Part, Slips
from linear_lab.exercises.notation import dot, show, sub


class PlaStep(Exercise):
    title = "One PLA update"
    lecture, position, lessons = 11, 2, ("warm-start",)
    parts = (Part("w", ("w₀", "w₁", "w₂")),)
    plotted = ("X", "y", "w")
    tolerance, learner = 0, "pla"

    def draw(self, dice: Dice) -> Numbers | None:
        X, y, w = dice.points(4, 3), dice.labels(4), dice.picks((-2, -1, 1, 2), 3)
        ys = [label * (w[0] + w[1] * x1 + w[2] * x2) for (x1, x2), label in zip(X, y, strict=True)]
        return {"X": X, "y": y, "w": w} if all(ys) and min(ys) < 0 < ys[0] else None

    def solve(self, given: Given) -> Floats:
        return next(course.pla(given.Z, given.y, given.w))

    def slips(self, given: Given) -> Slips:
        step = given.solution - given.w
        yield "sign", given.w - step
        yield "no-x0", given.w + step * [0, 1, 1]
        for other in given.y[:, None] * given.Z:
            if any(other != step):
                yield "other-point", given.w + other

    def working(self, given: Given) -> Lines:
        for n, (z, y) in enumerate(zip(given.Z, given.y, strict=True), start=1):
            mark = "✓" if y * (given.w @ z) > 0 else "✗"
            yield f"s{sub(n)} = {dot(given.w, z)},  y{sub(n)} = {show(y)}  {mark}"
            if mark == "✗":
                break
        yield f"w ← {show(given.w)} {'+' if y > 0 else '−'} {show(z)} = {show(given.solution)}"
