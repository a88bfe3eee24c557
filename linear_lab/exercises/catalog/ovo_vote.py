"""The champion of four classes' six duels."""

from linear_lab import course
from linear_lab.arrays import Ints
from linear_lab.exercises.exercise import Dice, Exercise, Given, Lines, Numbers, Part, Slips
from linear_lab.exercises.notation import show
from linear_lab.exercises.slips import slipped

PAIRS = course.all_pairs(4)


class OvoVote(Exercise):
    title = "Hold a tournament"
    lecture, position, lessons = 11, 6, ("tournament", "vanishing-class")
    parts = (Part("champion", "g(x)", "choice", (0, 1, 2, 3)),)
    tolerance = 0

    def draw(self, dice: Dice) -> Numbers | None:
        # Only a class that wins all its duels is alone at the top. It wins narrowly here, so that
        # adding up the scores would crown another.
        ranks, scores = dice.distinct(range(4), 4), []
        for k, ell in PAIRS:
            size = dice.pick(range(1, 7) if 3 in (ranks[k], ranks[ell]) else range(5, 30))
            scores.append(size / 10 if ranks[k] > ranks[ell] else -size / 10)
        return {"pairs": [list(pair) for pair in PAIRS], "scores": scores}

    def solve(self, given: Given) -> Ints:
        return course.tournament(given.scores[:, None], PAIRS, 4)

    def slips(self, given: Given) -> Slips:
        return slipped(course.tournament, given.scores[:, None], PAIRS, 4)

    def working(self, given: Given) -> Lines:
        votes = []
        for (k, ell), s in zip(PAIRS, given.scores, strict=True):
            votes.append(k if s > 0 else ell)
            yield f"[{k}, {ell}]:  {show(s)} {'>' if s > 0 else '<'} 0  ⇒  {votes[-1]}"
        yield ",   ".join(f"{k}: {'✓' * votes.count(k) or '–'}" for k in range(4))
        yield f"g(x) = {given.solution[0]}"
