"""On the plot: the points that PLA corrects, in turn, until it halts."""

from itertools import islice
from typing import Any

import numpy as np

from linear_lab import course
from linear_lab.arrays import Floats, Ints
from linear_lab.course.perceptron import Pick, next_mistake
from linear_lab.exercises.exercise import Dice, Exercise, Given, Lines, Numbers, Part, Slips
from linear_lab.exercises.notation import show, sub


class PlaRun(Exercise):
    title = "Run PLA to the end"
    lecture, position, lessons = 11, 3, ("pocket",)
    parts = (Part("rows", "n", "rows"),)
    plotted = ("X", "y", "w")
    tolerance, learner = 0, "pla"

    def draw(self, dice: Dice) -> Numbers | None:
        X, target = dice.points(5, 3), dice.picks((-2, -1, 1, 2), 3)
        y = [1 if target[0] + target[1] * x1 + target[2] * x2 > 0 else -1 for x1, x2 in X]
        w = [dice.pick((-1.5, -0.5, 0.5, 1.5)), *dice.picks((-3, -2, 2, 3), 2)]  # No score is 0.
        Z = np.array([[1.0, *x] for x in X])
        is_short = len(set(y)) == 2 and 3 <= len(_corrected(Z, y, w)) <= 5
        return {"X": X, "y": y, "w": w} if is_short else None

    def solve(self, given: Given) -> list[int]:
        return _corrected(given.Z, given.y, given.w)

    def slips(self, given: Given) -> Slips:
        rows = given.solution
        yield from (("unfinished", rows[:count]) for count in range(1, len(rows)))
        restarted = _corrected(given.Z, given.y, given.w, lambda mistakes, last: mistakes[0])
        if restarted != rows and len(restarted) <= 5:
            yield "restart", restarted

    def further_slips(self, given: Given, answer: Floats) -> Slips:
        rows = given.solution
        at = next((t for t, n in enumerate(answer) if t >= len(rows) or n != rows[t]), None)
        if at is not None and answer[at] in range(1, len(given.y) + 1):
            ys = given.y * (given.Z @ self.weights(given, answer[:at]))
            yield "no-mistake" if ys[int(answer[at]) - 1] > 0 else "skipped", answer

    def working(self, given: Given) -> Lines:
        w = given.w
        for n in given.solution:
            z, y = given.Z[n - 1], given.y[n - 1]
            s, w = w @ z, w + y * z
            yield f"s{sub(n)} = {show(s)},  y{sub(n)} = {show(y)}  ⇒  w ← {show(w)}"
        yield f"y wᵀx = {show(given.y * (given.Z @ w))} > 0"

    def weights(self, given: Given, answer: Floats) -> Floats:
        times = (answer[:, None] == np.arange(len(given.y)) + 1).sum(axis=0)
        return np.asarray(given.w + (times * given.y) @ given.Z)


def _corrected(Z: Floats, y: Any, w: Any, pick: Pick = next_mistake) -> list[int]:
    """The points of PLA's first six updates."""
    rows = []

    def noting(mistakes: Ints, last: int) -> int:
        rows.append(pick(mistakes, last) + 1)
        return rows[-1] - 1

    list(islice(course.pla(Z, np.array(y), np.array(w), pick=noting), 6))
    return rows
