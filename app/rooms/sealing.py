"""Checks an activity, and splits it into what students are shown and what is sealed.

What is shown is listed field by field, so a field that is added elsewhere starts out sealed.
"""

import hashlib
from typing import Any

import numpy as np
from pydantic_core import to_json

from app.lessons.library import library
from app.rooms import samples
from app.rooms.forms import Challenge, Lesson, Poll, Progress, Setup, filled_in, read_json
from app.schema import Answer, Spec
from app.training.hypothesis import HypothesisSpec
from app.training.points import find_classes, input_count, to_inputs
from app.training.predict import to_targets
from app.work import cost
from app.work.budget import Budget
from linear_lab.holdout import hold_out
from linear_lab.messages import Refusal
from linear_lab.workspace import CLASS_SLOTS, FORMAT, parse_workspace

MOST_TRAINING_VALUES, MOST_TEST_VALUES = 20_000, 40_000
TEST_POINTS = 1000
SHOWN_DATA = ("task", "inputs", "labels", "columns")
SHOWN_SETTINGS = (
    "version", "learner", "transform", "validation", "seed", "weights", "view", "display", "tab",
)  # fmt: skip
SHOWN_VIEWS = ("inputs",)  # The others may hold a pinned run's E_out, or an experiment's seed.

Fields = dict[str, Any]


class Secret(Spec):
    seed: str


class Content(Answer):
    """`shown` and `sealed` are JSON. `basis` changes with whatever would void the answers."""

    kind: str
    shown: str
    sealed: str
    basis: str
    right: int | None = None


class Prepared(Answer):
    progress: Fields
    content: Content | None


def prepare(body: bytes, secret: Secret, budget: Budget) -> Prepared:
    data = read_json(body)
    kind = data.get("kind") if isinstance(data, dict) else None
    form: Progress
    match kind:
        case None:
            form, content = filled_in(Progress, data), None
        case "poll":
            content = _poll(form := filled_in(Poll, data))
        case "lesson":
            content = _lesson(form := filled_in(Lesson, data))
        case "setup":
            form = setup = filled_in(Setup, data)
            content = _content(kind, {"workspace": without_test(setup.workspace)}, {}, None)
        case "challenge":
            content = _challenge(form := filled_in(Challenge, data), secret.seed, budget)
        case _:
            message = "There is no such kind. Use poll, lesson, challenge or setup."
            raise Refusal("activity_kind", message, loc=("kind",))
    given = form.model_fields_set & Progress.model_fields.keys()
    return Prepared(progress=form.model_dump(include=given), content=content)


def _content(
    kind: str, shown: Fields, sealed: Fields, basis: object, right: int | None = None
) -> Content:
    return Content(
        kind=kind,
        shown=to_json(shown).decode(),
        sealed=to_json(sealed).decode(),
        basis=hashlib.sha256(to_json([kind, basis])).hexdigest(),
        right=right,
    )


def without_test(stored: Fields) -> Fields:
    """A workspace with its training points and settings, and nothing that gives an E_out."""
    try:
        workspace = parse_workspace(to_json(stored | {"format": FORMAT}).decode())
        data, held = workspace.data, set[int]()
        _require_few(len(data.y), data.inputs, MOST_TRAINING_VALUES)
        if workspace.evaluation == "holdout" and len(data.y) > 1:
            strata = np.array([0] * len(data.y) if data.task == "regression" else data.y, np.int64)
            held = set(data.held_out or hold_out(strata, workspace.holdout, abs(workspace.seed))[1])
    except Refusal as refusal:
        raise refusal.at("workspace") from None
    points = {
        name: [value for row, value in enumerate(stored["data"].get(name, [])) if row not in held]
        for name in ("X", "y")
    }
    views = stored["views"] if isinstance(stored.get("views"), dict) else {}
    parts = {"data": _only(stored["data"], SHOWN_DATA) | points, "views": _only(views, SHOWN_VIEWS)}
    return _only(stored, SHOWN_SETTINGS) | parts


def _only(fields: Fields, names: tuple[str, ...]) -> Fields:
    return {name: fields[name] for name in names if name in fields}


def _require_few(points: int, inputs: int, most_values: int) -> None:
    if points > (limit := most_values // inputs):
        message = f"That is {points:,} points, and a room takes {limit:,} here. Use fewer."
        raise Refusal("room_points", message, count=points, limit=limit)


def _poll(poll: Poll) -> Content:
    shown: Fields = {"question": poll.question, "choices": poll.choices}
    sealed = {}
    if poll.workspace is not None:
        shown["workspace"], sealed["workspace"] = without_test(poll.workspace), poll.workspace
    return _content(poll.kind, shown, sealed, poll.choices, poll.right)


def _lesson(activity: Lesson) -> Content:
    lesson = library().lessons.get(activity.lesson)
    if lesson is None:
        message = f"There is no lesson '{activity.lesson}'. Pick one from the list."
        raise Refusal("lesson_unknown", message, loc=("lesson",), id=activity.lesson)
    require_step(activity.step, len(lesson.steps))
    shown = {"lesson": lesson.id, "last_step": len(lesson.steps), "options": len(lesson.choices)}
    return _content(activity.kind, shown, {}, lesson.id)


def require_step(step: int, last: int) -> None:
    if step > last:
        message = f"This lesson ends at step {last}. Ask for an earlier one."
        raise Refusal("lesson_step", message, loc=("step",), last=last)


def _challenge(challenge: Challenge, seed: str, budget: Budget) -> Content:
    shown = challenge.model_dump(include={"question", "goal", "own_sample", "labels", "columns"})
    if challenge.dataset:
        try:
            drawn, sealed = _drawn(challenge, seed, budget)
        except Refusal as refusal:
            raise refusal.at("dataset") from None
        basis = [sealed["dataset"], challenge.own_sample]
    else:
        drawn, sealed = _given(challenge)
        basis = [drawn, sealed]
    if len(drawn["classes"]) > CLASS_SLOTS:
        message = f"A challenge has at most {CLASS_SLOTS} classes. Merge some."
        raise Refusal("challenge_classes", message, loc=("y",), limit=CLASS_SLOTS)
    return _content(challenge.kind, shown | drawn, sealed, basis)


def _drawn(challenge: Challenge, seed: str, budget: Budget) -> tuple[Fields, Fields]:
    assert challenge.dataset
    tests = challenge.dataset.n_test or TEST_POINTS
    dataset = challenge.dataset.model_copy(update={"n_test": tests})
    generator = dataset.generator
    _require_few(dataset.size, generator.input_count, MOST_TRAINING_VALUES)
    _require_few(tests, generator.input_count, MOST_TEST_VALUES)
    count = dataset.size + tests
    budget.charge(
        cost.drawing(count, generator.effort) + cost.numbers(3 * count * generator.input_count)
    )
    target = samples.target_of(dataset, seed)
    sealed = {
        "dataset": dataset.model_dump(exclude={"seed"}),
        "seed": seed,
        "test": samples.sealed_points(dataset, seed),
        "target": target
        and {
            "hypothesis": HypothesisSpec.of(target, list(generator.labels)),
            "postfix": target.features.postfix,
        },
    }
    points = samples.training_points(dataset, seed)
    return {"task": generator.task, "classes": generator.labels, **points}, sealed


def _given(challenge: Challenge) -> tuple[Fields, Fields]:
    X, y, test = challenge.X, challenge.y, challenge.test
    assert X
    assert y
    assert test
    _require_few(len(X), input_count(X), MOST_TRAINING_VALUES)
    _require_few(len(test.X), input_count(X), MOST_TEST_VALUES)
    task = challenge.task or _likely_task(y)
    classes = find_classes(y)[0] if task == "classification" else []
    rows, test_rows = to_inputs(X), to_inputs(test.X, ("test", "X"), inputs=input_count(X))
    to_targets(y, classes, len(rows))
    to_targets(test.y, classes, len(test_rows), ("test", "y"))
    shown = {"task": task, "classes": classes, "X": rows.tolist(), "y": y}
    return shown, {"test": {"X": test_rows.tolist(), "y": test.y}}


def _likely_task(y: list[Any]) -> str:
    if not all(type(value) in (int, float) for value in y):
        return "classification"
    are_labels = all(value % 1 == 0 for value in y) and len(set(y)) <= CLASS_SLOTS
    return "classification" if are_labels else "regression"
