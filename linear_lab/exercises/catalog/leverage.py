"""One entry of the hat matrix, and trace(I − H)."""

import numpy as np

from linear_lab import course
from linear_lab.exercises.exercise import Dice, Exercise, Given, Lines, Numbers, Part, Slips
from linear_lab.exercises.notation import added, show


class Leverage(Exercise):
    title = "Leverage and the trace"
    lecture, position, lessons = 9, 3, ("leverage",)
    parts = (Part("leverage", "Hₙₙ"), Part("trace", "trace(I − H)"))

    def draw(self, dice: Dice) -> Numbers | None:
        xs = sorted(dice.distinct(range(-3, 7), N := dice.pick((5, 6))))
        return None if sum(xs) % N else {"X": [[x] for x in xs], "n": dice.pick(range(N)) + 1}

    def solve(self, given: Given) -> list[float]:
        H = course.hat_matrix(given.Z)
        return [H[given.n - 1, given.n - 1], len(H) - np.trace(H)]

    def slips(self, given: Given) -> Slips:
        (h, trace), N = given.solution, len(given.X)
        yield "no-x0", [h, trace + 1]
        yield "no-x0", [h - 1 / N, trace]
        yield "no-x0", [h - 1 / N, trace + 1]
        yield "trace-of-h", [h, N - trace]

    def working(self, given: Given) -> Lines:
        (h, trace), N = given.solution, len(given.X)
        squares = (given.X[:, 0] - given.X.mean()) ** 2
        yield f"m = {show(given.X.sum())} / {N} = {show(given.X.mean())}"
        yield f"Σ(x − m)² = {added(squares)} = {show(squares.sum())}"
        yield f"Hₙₙ = 1/{N} + {show(squares[given.n - 1])}/{show(squares.sum())} = {show(h)}"
        yield f"trace(I − H) = {N} − 2 = {show(trace)}"
