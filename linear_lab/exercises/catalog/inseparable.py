"""On the plot: one more ×, after which no line separates the points."""

import numpy as np

from linear_lab.arrays import Floats
from linear_lab.exercises.exercise import Dice, Exercise, Given, Lines, Numbers, Part, Slips
from linear_lab.exercises.notation import show


class Inseparable(Exercise):
    title = "Defeat every line"
    lecture, position, lessons = 12, 1, ("circle", "shattering")
    parts = (Part("x", ("x₁", "x₂"), "point"),)
    plotted = ("X", "y")
    tolerance = 0

    def draw(self, dice: Dice) -> Numbers | None:
        X = np.array(dice.points(4, 3))
        is_roomy = np.abs(X[0] - X[1]).max() >= 3 and np.abs(X[0] + X[1] - X[2]).max() <= 4
        if not is_roomy or _separator(X[:2], X[2:]) is None:
            return None
        return {"X": X.tolist(), "y": [1, 1, -1, -1]}

    def solve(self, given: Given) -> Floats:
        return np.asarray(given.X[0] + given.X[1] - given.X[2])  # It completes a parallelogram.

    def slips(self, given: Given) -> Slips:
        yield "separable", given.X[2]
        yield "same-place", given.X[0]

    def working(self, given: Given) -> Lines:
        (a, b, c, _), x = given.X, given.solution
        yield f"x = {show(x)}"
        yield f"○:  ½ {show(a)} + ½ {show(b)} = {show((a + b) / 2)}"
        yield f"×:  ½ {show(c)} + ½ {show(x)} = {show((c + x) / 2)}"

    def gap(self, given: Given, answer: Floats, other: Floats) -> float:
        kinds = {
            "taken" if (given.X[:2] == x).all(axis=1).any() else self.weights(given, x) is None
            for x in (answer, other)
        }
        return len(kinds) - 1

    def weights(self, given: Given, answer: Floats) -> Floats | None:
        return _separator(given.X[:2], np.array([*given.X[2:], answer]))


def _separator(circles: Floats, crosses: Floats) -> Floats | None:
    """A line exists if the arrows from each × to each ○ all point into one half of the plane."""
    arrows = (circles[:, None] - crosses).reshape(-1, 2)
    angles = np.sort(np.arctan2(arrows[:, 1], arrows[:, 0]))
    gaps = np.append(angles[1:], angles[0] + 2 * np.pi) - angles
    if gaps.max() <= np.pi + 1e-9 or not arrows.any(axis=1).all():
        return None
    away = angles[gaps.argmax()] + gaps.max() / 2
    normal = -np.array([np.cos(away), np.sin(away)])
    return np.append(-((circles @ normal).min() + (crosses @ normal).max()) / 2, normal)
