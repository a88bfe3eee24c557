"""Teachers and students who use a room by REST."""

import csv
import io
import secrets
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta

import httpx
import numpy as np
from scipy.special import expit

POLL = {"kind": "poll", "question": "Which?", "choices": ["A", "B", "C"], "right": 1}
CIRCLE = {
    "kind": "challenge",
    "question": "Find the shape.",
    "dataset": {"name": "circle", "n": 80},
    "goal": {"e_out": 0.15, "max_terms": 6},
}
TYPED = {"kind": "number", "question": "How much?", "right": 0.3, "tolerance": 0.1}
COMPUTED = {
    "kind": "number",
    "question": "Fit it.",
    "tolerance": 1e-6,
    "dataset": {"name": "sine", "n": 12, "noise": 0.3, "n_test": 30},
    "own_sample": True,
    "learner": {"model": "linear-regression"},
    "ask": "e_out.squared",
}
GRADIENT = {"kind": "exercise", "exercise": "gradient"}
QUADRATIC = {"learner": {"model": "logistic", "optimizer": "newton"}, "transform": {"degree": 2}}
LINE = {"learner": {"model": "regression-classifier"}}


@contextmanager
def application(**changes):
    """A client on the application, with no socket."""
    from app.api.lane import Lane
    from app.rooms.database_threads import DatabaseThreads
    from app.server import create_app
    from app.settings import Settings
    from tests.conftest import InProcess

    settings = Settings(**changes)
    lane, database = Lane(settings), DatabaseThreads(settings)
    transport = InProcess(create_app(settings, lane, database))
    with httpx.Client(transport=transport, base_url="http://lab") as client:
        yield client
    lane.close()
    database.close()


def ok(response):
    assert response.status_code == 200, response.text
    return response.json()


def refusal(response, status, type):
    assert response.status_code == status, response.text
    (fault,) = response.json()["detail"]
    assert fault["type"] == type, fault
    return fault


def hours_from_now(hours):
    return (datetime.now(UTC) + timedelta(hours=hours)).isoformat()


def gradient(student, slip=None):
    """The student's own work on the numbers that they are shown."""
    seen = student.activity("e")
    X, y, w = (np.array(seen["given"][name]) for name in "Xyw")
    Z = np.column_stack([np.ones(len(X)), X])
    mean = (expit(-y * (Z @ w)) * -y) @ Z / len(Z)
    factor = {None: 1, "sum": len(Z), "sign": -1}[slip]
    return {"answer": {"gradient": (factor * mean).tolist()}, "try": seen["try"]}


class Person:
    def __init__(self, http, code="", secret=None):
        self.http, self.code, self.secret = http, code, secret or secrets.token_urlsafe(24)

    def request(self, method, path="", body=None, headers=None, **options):
        url = f"api/v1/rooms/{self.code}/{path}".rstrip("/")
        headers = {"authorization": f"Bearer {self.secret}", **(headers or {})}
        return self.http.build_request(method, url, json=body, headers=headers, **options)

    def send(self, *arguments, **options):
        return self.http.send(self.request(*arguments, **options))

    def student(self, **me):
        """A newcomer to this person's room."""
        student = Person(self.http, self.code)
        ok(student.send("PUT", "me", me))
        return student

    def snapshot(self):
        return ok(self.send("GET"))

    def activity(self, id):
        return next(each for each in self.snapshot()["activities"] if each["id"] == id)

    def put(self, id, activity=None, **fields):
        return self.send("PUT", f"activities/{id}", (activity or {}) | fields)

    def open(self, id, activity, **fields):
        ok(self.put(id, activity, **{"state": "open"} | fields))

    def answer(self, id, answer=None, sequence=None, **fields):
        order = {} if sequence is None else {"sequence": sequence}
        return self.send("PUT", f"activities/{id}/answer", (answer or {}) | fields, params=order)

    def results(self, id):
        return ok(self.send("GET", f"activities/{id}/results"))

    def grades(self, **query):
        response = self.send("GET", "grades.csv", params=query)
        assert response.status_code == 200, response.text
        return list(csv.reader(io.StringIO(response.content.decode("utf-8-sig"))))

    def marks(self, id, field="mark"):
        """Each member's, in the order of joining."""
        return [each["marks"][id][field] for each in ok(self.send("GET", "marks"))["members"]]

    def rule(self, id, member, **ruling):
        return self.send("PUT", f"activities/{id}/marks/{member}", ruling)

    def carefully(self, method, path="", body=None):
        """What the teacher would be asked first, or None if the write went through."""
        reply = self.send(method, path, body, params={"careful": "true"})
        return None if reply.status_code == 200 else refusal(reply, 409, "confirm_needed")["ctx"]


def new_room(http, title="Lecture 12", **fields):
    teacher = Person(http)
    teacher.code = ok(teacher.send("POST", body={"title": title, **fields}))["code"]
    return teacher
