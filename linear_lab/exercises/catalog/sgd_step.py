"""One step of SGD for logistic regression."""

import numpy as np

from linear_lab import course
from linear_lab.arrays import Floats
from linear_lab.exercises.exercise import Dice, Exercise, Given, Lines, Numbers, Part, Slips
from linear_lab.exercises.notation import dot, show
from linear_lab.exercises.slips import slipped


class SgdStep(Exercise):
    title = "One SGD step"
    lecture, position, lessons = 11, 4, ("sgd",)
    parts = (Part("w", ("w₀", "w₁", "w₂")),)
    plotted = ("x", "y", "w")
    reach = 2.75

    def draw(self, dice: Dice) -> Numbers | None:
        x, y, w = (
            dice.picks((-2, -1, 1, 2), 2),
            dice.pick((-1, 1)),
            dice.picks((-1, -0.5, 0.5, 1), 3),
        )
        is_felt = -2 <= y * (w[0] + w[1] * x[0] + w[2] * x[1]) <= 1
        return {"x": x, "y": y, "w": w, "eta": dice.pick((0.2, 0.4, 0.5))} if is_felt else None

    def solve(self, given: Given) -> Floats:
        return np.asarray(given.w - given.eta * course.point_gradient(*_point(given)))

    def slips(self, given: Given) -> Slips:
        w, step = given.w, given.solution - given.w
        for name, slope in slipped(course.point_gradient, *_point(given), only=("sign", "no-x0")):
            yield name, w - given.eta * slope
        yield "no-x0", w + step * [0, 1, 1]
        yield "no-eta", w + step / given.eta
        yield "no-theta", w + given.eta * given.y * np.append(1, given.x)

    def working(self, given: Given) -> Lines:
        z = np.append(1, given.x)
        ys = given.y * (given.w @ z)
        yield f"wᵀx = {dot(given.w, z)}"
        yield f"θ(−y wᵀx) = θ({show(-ys)}) = {show(theta := course.theta(-ys))}"
        yield f"w ← {show(given.w)} + {given.eta} · {show(theta)} · {show(given.y * z)}"
        yield f"= {show(given.solution)}"


def _point(given: Given) -> tuple[Floats, Floats, Floats, int]:
    return np.array([[1, *given.x]]), np.array([given.y]), given.w, 0
