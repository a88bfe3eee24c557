"""Random teachers and students, whose requests are repeated and reordered, against a small model.

The model counts no reveals. It notes beside each vote whether it is in time or has been pardoned.
"""

import random
import secrets
from collections import Counter
from copy import deepcopy
from dataclasses import dataclass, field

import pytest

from tests.rooms.people import (
    CIRCLE,
    GRADIENT,
    LINE,
    POLL,
    QUADRATIC,
    TYPED,
    Person,
    gradient,
    hours_from_now,
    new_room,
    ok,
)

# With two possible answers, every kind is marked as a poll is, so one model serves for all.
# Each has a body for which answer 0 is right, and one for which answer 1 is.
QUESTIONS = {
    "p": {right: POLL | {"right": right} for right in (0, 1)},
    "n": {right: TYPED | {"right": right} for right in (0, 1)},
    "c": {0: CIRCLE | {"goal": {"max_terms": 3}}, 1: CIRCLE},
    "e": {1: GRADIENT},
}
IDS, STEPS = ["a", "b", "c", "d", "e"], 160


@dataclass
class Poll:
    state: str = "open"
    round: int = 1
    right: int = 1
    points: float = 1
    was_revealed: bool = False
    pardoned: set = field(default_factory=set)  # "class", and students, since the last reveal
    votes: list = field(default_factory=list)
    rulings: dict = field(default_factory=dict)

    def may_earn(self, student):
        return not self.was_revealed or bool(self.pardoned & {"class", student})

    def is_open_to(self, student):
        return self.state == "open" or (self.has_time(student) and self.state != "draft")

    def has_time(self, student):
        return bool(self.rulings.get(student, {}).get("due"))

    def exported(self, student):
        mark, is_set = self.mark(student), self.rulings.get(student, {}).get("mark") is not None
        if mark is None or (mark == 0 and self.has_time(student) and not is_set):
            return ""
        return "EX" if mark == "excused" else f"{mark:g}"

    def mark(self, student):
        ruling = self.rulings.get(student, {})
        if ruling.get("excused") or ruling.get("mark") is not None:
            return "excused" if ruling.get("excused") else ruling["mark"]
        votes = [
            vote
            for vote in self.votes
            if vote["student"] == student and vote["round"] <= self.round and vote["counts"]
        ]
        if votes:
            last = sorted(votes, key=lambda vote: vote["round"])[-1]
            return self.points * (last["choice"] == self.right)
        return None if self.is_open_to(student) and self.may_earn(student) else 0

    def has_record_of(self, student):
        return student in self.rulings or any(vote["student"] == student for vote in self.votes)

    def change(self, body):
        if (body.get("state", self.state) == "revealed") != (self.state == "revealed"):
            self.was_revealed, self.pardoned = True, set(filter(self.has_time, self.rulings))
            for student in self.pardoned:
                self.rule(student, self.rulings[student])
        for name in body.keys() & {"state", "round", "right", "points"}:
            setattr(self, name, body[name])
        if "count_late" in body:
            self.pardon("class", body["count_late"], self.votes)
            if self.state == "revealed":
                self.pardoned.discard("class")

    def pardon(self, who, is_given, votes):
        for pardons in (self.pardoned, *(vote["counts"] for vote in votes)):
            (pardons.add if is_given else pardons.discard)(who)

    def rule(self, student, body):
        self.rulings[student] = self.rulings.get(student, {}) | body
        if body.get("due"):
            self.pardon(student, True, [vote for vote in self.votes if vote["student"] == student])
            self.rulings[student]["was_pardoned"] = self.was_revealed or self.rulings[student].get(
                "was_pardoned"
            )
        if all(value is None or value is False for value in self.rulings[student].values()):
            del self.rulings[student]

    def vote(self, student, body, sequence):
        if not self.is_open_to(student) or body["round"] != self.round:
            return False
        same = [
            each for each in self.votes if (each["student"], each["round"]) == (student, self.round)
        ]
        if any(each["sequence"] > sequence for each in same):
            return False
        counts = self.pardoned & {"class", student} if self.was_revealed else {"in time"}
        self.votes.append(body | {"student": student, "sequence": sequence, "counts": counts})
        return True


class Game:
    """Each action gives a request. Sending it checks the server's reply against the model's."""

    def __init__(self, http, chance, kinds):
        self.teacher, self.chance, self.seen = new_room(http), chance, Counter()
        self.ids = dict(enumerate(IDS[:3], 1))
        self.students = {
            number: self.teacher.student(student_id=id) for number, id in self.ids.items()
        }
        self.polls, self.sequence = {id: Poll() for id in kinds}, 0
        for id in kinds:
            self.teacher.open(id, QUESTIONS[id][1])
        self.answers = {
            (id, student): self.both_answers(id, student) for id in kinds for student in self.ids
        }

    def both_answers(self, id, student):
        if id == "e":
            return [gradient(self.students[student], slip) for slip in ("sum", None)]
        if id == "c":
            return [LINE, QUADRATIC]
        return [{"value": f"{2 * n}/2"} if id == "n" else {"choice": n} for n in (0, 1)]

    def standing(self, polls):
        return {
            (id, student, poll.mark(student))
            for id, poll in polls.items()
            for student in self.ids
            if poll.state != "draft"
            and poll.has_record_of(student)
            and poll.mark(student) is not None
        }

    def teach(self, sequence, path, body, act):
        """With `careful` first, which must count the marks at stake and store nothing."""
        after, order = deepcopy(self.polls), {"sequence": sequence}
        if sequence < self.sequence:
            assert self.teacher.send("PUT", path, body, params=order).status_code == 409
            return
        act(after)
        if "marks" not in path:
            reply = self.teacher.send("PUT", path, body, params=order | {"careful": "true"})
            count = reply.json()["detail"][0]["ctx"]["count"] if reply.status_code == 409 else 0
            assert count == len(self.standing(self.polls) - self.standing(after))
            if count:
                self.seen["asked"] += 1
                self.check()
        ok(self.teacher.send("PUT", path, body, params=order))
        self.polls, self.sequence = after, sequence

    def request(self, sequence):
        pick, id = self.chance.choice, self.chance.choice([*self.polls])
        student, path = pick([*self.ids]), f"activities/{id}"
        match self.chance.choices(["vote", "move", "rule", "id", "link"], [9, 7, 2, 1, 1])[0]:
            case "vote":
                body = {"choice": pick([0, 1]), "round": self.polls[id].round}
                return lambda: self.vote(id, student, body, sequence)
            case "move":
                states = ["open"] * 4 + ["revealed", "revealed", "closed", "draft"]
                right = pick([*QUESTIONS[id]])
                body = pick([{"state": pick(states)}] * 5 + [
                    {"round": pick([1, 2, 3])}, {"points": pick([1, 2.5])},
                    {"count_late": pick([True, True, False])},
                    QUESTIONS[id][right],
                ])  # fmt: skip
                change = {"right": right} if "kind" in body else body
                return lambda: self.teach(
                    sequence, path, body, lambda polls: polls[id].change(change)
                )
            case "rule":
                body = pick([
                    {"mark": pick([None, None, 0, 0.5])}, {"excused": pick([True, False, False])},
                    {"due": pick([None, hours_from_now(1)])},
                ])  # fmt: skip
                path = f"{path}/marks/{student}"
                return lambda: self.teach(
                    sequence, path, body, lambda polls: polls[id].rule(student, body)
                )
            case "id":
                wanted = pick(IDS)
                return lambda: self.take_id(student, wanted)
        return lambda: self.give_link(student)

    def vote(self, id, student, body, sequence):
        is_late = not self.polls[id].may_earn(student)
        before = self.polls[id].mark(student)
        answer = self.answers[id, student][body["choice"]]
        if id == "c":  # A hypothesis names no round, so it goes to the present one.
            body = body | {"round": self.polls[id].round}
        else:
            answer = answer | {"round": body["round"]}
        reply = self.students[student].answer(id, answer, sequence)
        assert reply.status_code == (200 if self.polls[id].vote(student, body, sequence) else 409)
        assert not is_late or self.polls[id].mark(student) == before
        self.seen["refused" if reply.is_error else "late" if is_late else "in time"] += 1

    def take_id(self, student, id):
        is_bound = any(poll.has_record_of(student) for poll in self.polls.values())
        is_given = id == self.ids[student] or not (is_bound or id in self.ids.values())
        assert self.students[student].send("PUT", "me", {"student_id": id}).is_success == is_given
        self.ids[student] = id if is_given else self.ids[student]

    def give_link(self, student):
        secret = secrets.token_hex(16)
        ok(self.teacher.send("PUT", f"members/{student}", {"secret": secret}))
        self.students[student] = Person(self.teacher.http, self.teacher.code, secret)

    def check(self):
        shown = [poll for poll in self.polls.values() if poll.state != "draft"]
        assert {row[2]: row[5:] for row in self.teacher.grades(**{"for": "canvas"})[2:]} == {
            id: [poll.exported(student) for poll in shown] for student, id in self.ids.items()
        }


@pytest.mark.slow
@pytest.mark.parametrize("kinds", ["pn", "ce"])
@pytest.mark.parametrize("seed", range(2))
def test_the_marks_are_the_models(http, seed, kinds):
    chance = random.Random(seed)
    game, sent, delayed = Game(http, chance, kinds), [], []
    for sequence in range(1, STEPS):
        delayed.append(game.request(sequence))
        while delayed and chance.random() < 0.8:
            sent.append(delayed.pop(chance.randrange(len(delayed))))
            sent[-1]()
            game.check()
        if sent and chance.random() < 0.2:
            chance.choice(sent[-6:])()
    game.check()
    assert game.seen.keys() == {"asked", "refused", "late", "in time"}
