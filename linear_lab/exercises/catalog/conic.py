"""The ellipse that a line in (1, x₁², x₂²) draws."""

from math import gcd

import numpy as np

from linear_lab import course
from linear_lab.arrays import Floats
from linear_lab.exercises.exercise import Dice, Exercise, Given, Lines, Numbers, Part, Slips
from linear_lab.exercises.notation import factor, show


class Conic(Exercise):
    title = "From weights to an ellipse"
    lecture, position, lessons = 12, 3, ("conics",)
    parts = (Part("a", "a"), Part("b", "b"), Part("inside", "h(0, 0)", "choice", (-1, 1)))
    plotted = ()
    terms = ("1", "x1^2", "x2^2")

    def draw(self, dice: Dice) -> Numbers:
        a, b = dice.distinct((1, 2, 3, 4), 2)
        size = dice.pick((-3, -2, -1, -0.5, 0.5, 1, 2, 3))
        return {"w": [size * weight / gcd(a, b) ** 2 for weight in (a * a * b * b, -b * b, -a * a)]}

    def solve(self, given: Given) -> list[float]:
        at_origin = course.score(course.squares(np.zeros((1, 2))), given.w)
        return [*np.sqrt(-given.w[0] / given.w[1:]), *course.sign(at_origin)]

    def slips(self, given: Given) -> Slips:
        a, b, inside = given.solution
        yield "no-root", [a * a, b * b, inside]
        yield "swapped", [b, a, inside]
        yield "sign", [a, b, -inside]

    def working(self, given: Given) -> Lines:
        (w0, w1, w2), (a, b, inside) = given.w, given.solution
        yield f"{show(w0)} + {factor(w1)} a² = 0  ⇒  a = √{show(a * a)} = {show(a)}"
        yield f"{show(w0)} + {factor(w2)} b² = 0  ⇒  b = √{show(b * b)} = {show(b)}"
        yield f"h(0, 0) = sign({show(w0)}) = {show(inside)}"

    def weights(self, given: Given, answer: Floats) -> Floats:
        return np.asarray(np.append(1, -(answer[:2] ** -2)) * np.sign(answer[2]))
