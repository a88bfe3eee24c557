"""On the plot: a place that none of hard OVA's three classifiers claims."""

import numpy as np

from linear_lab import course
from linear_lab.arrays import Floats
from linear_lab.exercises.exercise import Dice, Exercise, Given, Lines, Numbers, Part, Slips
from linear_lab.exercises.notation import dot, show, sub

GRID = np.array([[x1, x2] for x1 in range(-8, 9) for x2 in range(-8, 9)]) / 2
ON_GRID = course.phi(GRID, 1)
NORMALS = [(0, 1), (1, 2), (-1, 2)], [(1, -1), (2, -1), (1, 0)], [(-1, -1), (-2, -1)]


class OvaGap(Exercise):
    title = "Where no class answers"
    lecture, position, lessons = 11, 5, ("one-versus-all",)
    parts = (Part("x", ("x₁", "x₂"), "point"),)
    plotted = ("W",)
    tolerance = 0

    def draw(self, dice: Dice) -> Numbers | None:
        rows = [[dice.pick((-3, -2, -1)), *dice.pick(normals)] for normals in NORMALS]
        # The lines make a triangle. Turning some of them round moves the gap out of it.
        W = np.array(dice.distinct(rows, 3)) * np.array(dice.picks((-1, 1), 3))[:, None]
        has_room = np.sum(np.all(W @ ON_GRID.T < 0, axis=0)) >= 8
        return {"W": W.tolist()} if has_room else None

    def solve(self, given: Given) -> Floats:
        return _place(given.W, 0)

    def slips(self, given: Given) -> Slips:
        yield "claimed", _place(given.W, 1)
        yield "contested", _place(given.W, 2)

    def working(self, given: Given) -> Lines:
        yield f"x = {show(x := given.solution)}"
        for k, w in enumerate(given.W):
            yield f"s{sub(k)} = {dot(w, np.append(1, x))} < 0"

    def gap(self, given: Given, answer: Floats, other: Floats) -> float:
        claims = [min(np.sum(given.W @ [1, *x] > 1e-9), 2) for x in (answer, other)]
        return float(claims[0] != claims[1])


def _place(W: Floats, claims: int) -> Floats:
    """A place with so many claims: off the lines, and near the origin."""
    S = W @ ON_GRID.T
    merit = np.abs(S).min(axis=0).clip(max=1) - np.abs(GRID).sum(axis=1) / 100
    return np.asarray(GRID[np.where((S > 0).sum(axis=0) == claims, merit, -np.inf).argmax()])
