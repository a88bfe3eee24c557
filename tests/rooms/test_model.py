"""Random teachers and students, whose requests are repeated and reordered, against a small model.

The model counts no reveals. It notes beside each vote whether it is in time or has been pardoned.
A vote within a student's more time is in time. To give more time also pardons their earlier votes,
until it is taken back.
"""

import random
import secrets
import time
from collections import Counter
from copy import deepcopy
from dataclasses import dataclass, field
from datetime import UTC, datetime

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
IDS, STEPS = ["a", "b", "c", "d", "e"], 200


@dataclass
class Poll:
    state: str = "open"
    round: int = 1
    right: int = 1
    points: float = 1
    was_revealed: bool = False
    is_pardoned: bool = False  # the class, since the last reveal
    votes: list = field(default_factory=list)
    rulings: dict = field(default_factory=dict)

    def may_earn(self, student):
        return self.is_in_time(student) or self.is_pardoned

    def is_in_time(self, student):
        return not self.was_revealed or self.has_time(student)

    def is_open_to(self, student):
        return self.state == "open" or (self.has_time(student) and self.state != "draft")

    def has_time(self, student):
        due = self.rulings.get(student, {}).get("due")
        return bool(due) and time.time() < datetime.fromisoformat(due).timestamp()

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
            self.was_revealed, self.is_pardoned = True, False
        for name in body.keys() & {"state", "round", "right", "points"}:
            setattr(self, name, body[name])
        if "count_late" in body:
            self.pardon("class", body["count_late"], self.votes)
            self.is_pardoned = body["count_late"] and self.state != "revealed"

    def pardon(self, why, is_given, votes):
        for vote in votes:
            (vote["counts"].add if is_given else vote["counts"].discard)(why)

    def rule(self, student, body):
        self.rulings[student] = self.rulings.get(student, {}) | body
        if "due" in body and (body["due"] is None or self.has_time(student)):
            theirs = [vote for vote in self.votes if vote["student"] == student]
            self.pardon("more time", self.has_time(student), theirs)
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
        reasons = {"in time": self.is_in_time(student), "class": self.is_pardoned}
        counts = {why for why in reasons if reasons[why]}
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
        self.polls, self.sequence, self.now = {id: Poll() for id in kinds}, 0, time.time()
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
        actions = {"vote": 9, "move": 7, "rule": 2, "time": 4, "wait": 2, "id": 1, "link": 1}
        match action := self.chance.choices([*actions], [*actions.values()])[0]:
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
            case "rule" | "time":
                due = datetime.fromtimestamp(self.now + pick([-60, 60, 60, 5000]), UTC).isoformat()
                body = {"due": pick([None, due, due])} if action == "time" else pick([
                    {"mark": pick([None, None, 0, 0.5])}, {"excused": pick([True, False, False])},
                ])  # fmt: skip
                path = f"{path}/marks/{student}"
                return lambda: self.teach(
                    sequence, path, body, lambda polls: polls[id].rule(student, body)
                )
            case "wait":
                return lambda: setattr(self, "now", self.now + 3600)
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
@pytest.mark.parametrize("kinds", ["pn", "ce", "p"])
@pytest.mark.parametrize("seed", range(2))
def test_the_marks_are_the_models(http, seed, kinds, monkeypatch):
    chance = random.Random(seed)
    game, sent, delayed = Game(http, chance, kinds), [], []
    monkeypatch.setattr(time, "time", lambda: game.now)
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
