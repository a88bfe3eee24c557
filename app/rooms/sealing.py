"""Checks an activity, and splits it into what students are shown and what is sealed.

What is shown is listed field by field, so a field that is added elsewhere starts out sealed.
"""

import hashlib
from typing import Any

import numpy as np
from pydantic_core import to_json

from app.lessons.library import lesson_with_step
from app.rooms import forms
from app.rooms.forms import Fields, filled_in
from app.rooms.samples import Source, stream
from app.rooms.scoring import asked_value, require_task
from app.rooms.targets import own_target
from app.schema import Answer, Spec, read_json
from app.training.generators import DatasetSpec
from app.training.hypothesis import HypothesisSpec
from app.training.points import find_classes, input_count, to_inputs, to_targets
from app.training.split import require_class_count
from app.work import cost
from app.work.budget import Budget
from linear_lab import exercises
from linear_lab.fit.holdout import hold_out
from linear_lab.fit.learners.base import Learner
from linear_lab.messages import Refusal, within
from linear_lab.workspace import CLASS_SLOTS, FORMAT, parse_workspace

MOST_TRAINING_VALUES, MOST_TEST_VALUES = 20_000, 40_000
TEST_POINTS = 1000
SECONDS_FOR_A_DRAW = 1e-6
SHOWN_DATA = ("task", "inputs", "labels", "columns")
SHOWN_SETTINGS = (
    "version", "learner", "transform", "validation", "seed", "weights", "view", "display", "tab",
)  # fmt: skip
SHOWN_VIEWS = ("inputs",)  # The others may hold a pinned run's E_out, or an experiment's seed.


class Secret(Spec):
    seed: str


class Content(Answer):
    """`basis` changes with whatever would void the answers. `sealed` is JSON."""

    kind: str
    shown: Fields
    sealed: str
    basis: str
    right: float | None = None


class Prepared(Answer):
    progress: Fields
    content: Content | None


def prepare(body: bytes, secret: Secret, budget: Budget) -> Prepared:
    data = read_json(body)
    kind = data.get("kind") if isinstance(data, dict) else None
    if kind is not None and kind not in [*forms.KINDS]:
        message = f"There is no such kind. Use one of {', '.join(forms.KINDS)}."
        raise Refusal("activity_kind", message, loc=("kind",))
    form: forms.Progress = filled_in(forms.KINDS[kind] if kind else forms.Move, data)
    budget.require(cost.parsing(data))
    if isinstance(form, forms.WithPoints) and form.dataset:
        with within("dataset"):
            budget.charge(_work_to_draw(form.dataset))
    progress = form.model_dump(include=form.model_fields_set & forms.Progress.model_fields.keys())
    content = None
    match form:
        case forms.Move() if "workspace" in form.model_fields_set:
            progress["workspace"] = form.workspace and _of_a_lesson(form.workspace)
        case forms.Poll():
            shown, sealed = _with_workspace(form.model_dump(include={"question", "choices"}), form)
            content = _content(form.kind, shown, sealed, form.choices, form.right)
        case forms.Lesson():
            content = _lesson(form)
        case forms.Setup():
            content = _content(form.kind, *_with_workspace({}, form), None)
        case forms.Challenge():
            shown, sealed, basis = _points(form, secret.seed)
            content = _content(form.kind, shown | form.model_dump(include={"goal"}), sealed, basis)
        case forms.Exercise():
            content = _exercise(form, secret.seed)
        case forms.AskedNumber():
            content = _number(form, secret.seed)
            content.right = asked_value(content.shown, budget) if form.ask else form.right
    return Prepared(progress=progress, content=content)


def _content(
    kind: str, shown: Fields, sealed: Fields, basis: object, right: float | None = None
) -> Content:
    hashed = hashlib.sha256(to_json([kind, basis])).hexdigest()
    return Content(
        kind=kind, shown=shown, sealed=to_json(sealed).decode(), basis=hashed, right=right
    )


def without_test(stored: Fields) -> Fields:
    """A workspace with its training points and settings, and nothing that gives an E_out."""
    with within("workspace"):
        workspace = parse_workspace(to_json(stored | {"format": FORMAT}).decode())
        data, held = workspace.data, set[int]()
        _require_few(len(data.y), data.inputs, MOST_TRAINING_VALUES)
        if workspace.evaluation == "holdout" and len(data.y) > 1:
            slots = [0] * len(data.y) if data.task == "regression" else data.y
            strata = np.unique(slots, return_inverse=True)[1]  # as `train` numbers the classes
            held = set(data.held_out or hold_out(strata, workspace.holdout, abs(workspace.seed))[1])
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


def _of_a_lesson(workspace: Fields) -> Fields:
    """Lessons are public, so the phones may have its generator and its tabs' settings too."""
    shown = without_test(workspace) | _only(workspace, ("views",))
    return shown | {"data": shown["data"] | _only(workspace["data"], ("preset",))}


def _with_workspace(
    shown: Fields, form: forms.Poll | forms.AskedNumber | forms.Setup
) -> tuple[Fields, Fields]:
    if form.workspace is None:
        return shown, {}
    return shown | {"workspace": without_test(form.workspace)}, {"workspace": form.workspace}


def _lesson(activity: forms.Lesson) -> Content:
    lesson = lesson_with_step(activity.lesson, activity.step)
    shown = {"lesson": lesson.id, "last_step": len(lesson.steps), "options": len(lesson.choices)}
    return _content(activity.kind, shown, {}, lesson.id)


def _exercise(form: forms.Exercise, seed: str) -> Content:
    with within("exercise"):
        exercises.find(form.exercise)
    shown = form.model_dump(include={"exercise", "question", "tries"}, exclude_none=True)
    return _content(form.kind, shown, {"seed": seed}, form.exercise)


def _number(form: forms.AskedNumber, seed: str) -> Content:
    """Only own samples have a basis. Common points are shown, so an edit compares them."""
    shown = form.model_dump(include={"question", "tolerance"})
    if not form.ask:
        return _content(form.kind, *_with_workspace(shown, form), None)
    points, sealed, basis = _points(form, seed)
    test = sealed["test"]
    recipe = form.model_dump(
        include={"ask", "transform", "seed"}, exclude_unset=True, exclude_none=True
    )
    shown |= points | recipe | ({"test": test} if form.ask.startswith("e_out") else {})
    sealed["recipe"] = [recipe, shown["learner"]]  # so that `sealed` changes with the right values
    return _content(form.kind, shown, sealed, [basis, seed] if form.own_sample else None)


def _points(form: forms.WithPoints, seed: str) -> tuple[Fields, Fields, object]:
    """What is shown, what is sealed, and the basis."""
    shown = form.model_dump(include={"question", "own_sample", "labels", "columns"})
    if form.dataset:
        with within("dataset"):
            drawn, sealed = _drawn(form, seed)
        basis = [sealed["dataset"], form.own_sample]
    else:
        drawn, sealed = _given(form)
        basis = [drawn, sealed]
    if len(drawn["classes"]) > CLASS_SLOTS:
        message = f"A challenge has at most {CLASS_SLOTS} classes. Merge some."
        raise Refusal("challenge_classes", message, loc=("y",), limit=CLASS_SLOTS)
    if form.learner:
        require_task(form.learner.task, drawn["classes"])
        require_class_count(form.learner, len(drawn["classes"]), ("learner",))
        shown["learner"] = form.learner.model_dump(exclude_unset=True)
    return shown | drawn, sealed, basis


def _work_to_draw(dataset: DatasetSpec) -> float:
    """It refuses more points than a room takes."""
    tests, inputs = dataset.n_test or TEST_POINTS, dataset.generator.input_count
    _require_few(dataset.size + dataset.extra_points, inputs, MOST_TRAINING_VALUES)
    _require_few(tests, inputs, MOST_TEST_VALUES)
    return SECONDS_FOR_A_DRAW * (dataset.size + tests) * inputs


def _drawn(form: forms.WithPoints, seed: str) -> tuple[Fields, Fields]:
    assert form.dataset
    dataset = form.dataset.model_copy(update={"n_test": form.dataset.n_test or TEST_POINTS})
    generator, random = dataset.generator, stream(seed, "target")
    if isinstance(form, forms.Challenge):
        target = own_target(dataset, random, form.goal.max_terms if form.goal else None)
    else:  # To know the target is no help with a number, and its question may describe it.
        target = generator.target(random)
    source = Source(dataset, seed, target)
    sealed = {
        "dataset": dataset.model_dump(include={"name", "n", "noise", "n_test", "params"}),
        "seed": seed,
        "test": source.test(),
        "target": target
        and {
            "hypothesis": HypothesisSpec.of(target, list(generator.labels)),
            "postfix": target.features.postfix,
        },
    }
    return {"task": generator.task, "classes": generator.labels, **source.training()}, sealed


def _given(form: forms.WithPoints) -> tuple[Fields, Fields]:
    X, y, test = form.X, form.y, form.test
    assert X
    assert y
    _require_few(len(X), input_count(X), MOST_TRAINING_VALUES)
    task = form.task or _likely_task(y, form.learner)
    classes = find_classes(y)[0] if task == "classification" else []
    rows = to_inputs(X)
    to_targets(y, classes, len(rows))
    shown = {"task": task, "classes": classes, "X": rows.tolist(), "y": y}
    if test is None:
        return shown, {"test": None}
    _require_few(len(test.X), input_count(X), MOST_TEST_VALUES)
    test_rows = to_inputs(test.X, ("test", "X"), inputs=input_count(X))
    to_targets(test.y, classes, len(test_rows), ("test", "y"))
    return shown, {"test": {"X": test_rows.tolist(), "y": test.y}}


def _likely_task(y: list[Any], learner: Learner | None) -> str:
    if learner:
        return "regression" if learner.task == "regression" else "classification"
    if not all(type(value) in (int, float) for value in y):
        return "classification"
    are_labels = all(value % 1 == 0 for value in y) and len(set(y)) <= CLASS_SLOTS
    return "classification" if are_labels else "regression"
