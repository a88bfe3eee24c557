"""How many weights Φ_Q has."""

from linear_lab import course
from linear_lab.arrays import Floats
from linear_lab.exercises.exercise import Dice, Exercise, Given, Lines, Numbers, Part, Slips
from linear_lab.exercises.slips import slipped


class TermCount(Exercise):
    title = "Count the terms"
    lecture, position, lessons = 12, 4, ("choosing-degree", "snooping")
    parts = (Part("terms", "1 + d̃"),)
    tolerance = 0

    def draw(self, dice: Dice) -> Numbers | None:
        d, Q = dice.pick(range(2, 17)), dice.pick(range(2, 13))
        return {"d": d, "Q": Q} if course.term_count(Q, d) < 1000 else None

    def solve(self, given: Given) -> int:
        return course.term_count(given.Q, given.d)

    def slips(self, given: Given) -> Slips:
        return slipped(course.term_count, given.Q, given.d)

    def further_slips(self, given: Given, answer: Floats) -> Slips:
        yield "ordered", given.d**given.Q
        yield "ordered", (given.d + 1) ** given.Q

    def working(self, given: Given) -> Lines:
        n, k = given.Q + given.d, min(given.Q, given.d)
        top, bottom = (" · ".join(str(first - i) for i in range(k)) for first in (n, k))
        yield f"C({n}, {given.d})" + (f" = C({n}, {k})" if k != given.d else "")
        yield f"= ({top}) / ({bottom}) = {given.solution}"
