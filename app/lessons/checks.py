"""Checks that a schema cannot make: that a lesson's names exist, and its scenes can be shown."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import product
from typing import get_type_hints

from pydantic import ValidationError

from app.lessons import expressions
from app.lessons.format import CLASS_SLOTS, Choice, Claim, Lesson, RunSpec, Scene, Text
from app.lessons.runs import AREAS, QUANTITIES, ROUTES, call_for
from app.lessons.scenes import Screen, is_regression, scenes_of, screen_of
from app.training.answers import Errors
from app.training.learners import LEARNERS
from app.training.points import input_count
from app.training.transform import TransformSpec
from linear_lab.messages import Location, Refusal, within


@contextmanager
def refused_at(*loc: str | int) -> Iterator[None]:
    """Whatever is refused inside, by us or by pydantic, lies at this field of the file."""
    with within(*loc):
        try:
            yield
        except ValidationError as invalid:
            raise _refusal_for(invalid) from None


def place_of(step: int) -> Location:
    return ("steps", step - 1) if step else ("setup",)


def check(lesson: Lesson) -> None:
    """Raises a `Refusal` at the first field that is at fault."""
    _check_names(lesson)
    screens = []
    for step, scene in enumerate(scenes_of(lesson)):
        with refused_at(*place_of(step)):
            screens.append(_checked_screen(scene))
    for name, spec in lesson.runs.items():
        with refused_at("runs", name):
            first = screens[0]
            _check_weights(spec.weights, spec.transform or first.transform, input_count(first.X))
            with refused_at("options"):
                call_for(spec, first, None).request()
            for screen in screens:
                (spec.transform or screen.transform).features(input_count(screen.X))


def conditions(lesson: Lesson) -> Iterator[tuple[Location, str]]:
    for loc, text, _ in texts(lesson):
        if isinstance(text, Choice):
            yield (*loc, "right"), text.right
        if isinstance(text, Claim) and text.when is not None:
            yield (*loc, "when"), text.when


def texts(lesson: Lesson) -> Iterator[tuple[Location, Text, bool]]:
    """Each text of the lesson, and whether it may hold placeholders such as `{n}`."""
    found: list[tuple[Location, Text | None, bool]] = [
        (("title",), lesson.title, False),
        (("intro",), lesson.intro, True),
        (("intro", "otherwise"), lesson.intro and lesson.intro.otherwise, True),
        (("question",), lesson.question, False),
        *((("choices", at), choice, False) for at, choice in enumerate(lesson.choices)),
    ]
    for step, said in enumerate(lesson.steps):
        found.append((("steps", step, "try"), said.try_next, False))
        for at, paragraph in enumerate(said.say):
            found.append((("steps", step, "say", at), paragraph, True))
            found.append((("steps", step, "say", at, "otherwise"), paragraph.otherwise, True))
    return ((loc, text, has_numbers) for loc, text, has_numbers in found if text)


def unknown(name: str, known: Iterable[str], loc: Location) -> Refusal:
    message = f"'{name}' is not known here. Use one of: {', '.join(known) or '(none)'}."
    return Refusal("lesson_name", message, loc=loc, name=name, known=list(known))


def _require_known(names: Iterable[str], known: Iterable[str], loc: Location) -> None:
    for name in sorted(set(names) - set(known)):
        raise unknown(name, known, loc)


def _fields_on_offer(lesson: Lesson) -> dict[str, Sequence[str]]:
    offered: dict[str, Sequence[str]] = {}
    for name, spec in {"run": RunSpec(), **lesson.runs}.items():
        if spec.route is None:
            offered |= {name: list(QUANTITIES), f"{name}.areas": list(AREAS)}
        else:
            _require_known([spec.route], ROUTES, ("runs", name, "route"))
            offered[name] = list(get_type_hints(ROUTES[spec.route][1])["return"].model_fields)
        offered |= dict.fromkeys((f"{name}.e_in", f"{name}.e_out"), tuple(Errors.__annotations__))
    return offered


def _check_names(lesson: Lesson) -> None:
    known = ["run", "noise"]
    offered = _fields_on_offer(lesson)

    def check_expression(loc: Location, text: str) -> None:
        with refused_at(*loc):
            used = expressions.names(text)
        _require_known(used, known, loc)
        for owner, field in expressions.fields(text):
            if owner in offered:
                _require_known([field], offered[owner], loc)

    for table, name in [*product(["runs"], lesson.runs), *product(["values"], lesson.values)]:
        if name in known:
            message = f"The name '{name}' is taken. Choose another."
            raise Refusal("lesson_taken", message, loc=(table, name), name=name)
        if table == "values":
            check_expression((table, name), lesson.values[name])
        known.append(name)
    for loc, condition in conditions(lesson):
        check_expression(loc, condition)
    for loc, text, has_numbers in texts(lesson):
        _require_known(text.placeholders, lesson.values if has_numbers else [], loc)


def _checked_screen(scene: Scene) -> Screen:
    regresses = is_regression(scene)
    if scene.dataset and (scene.dataset.generator.task == "regression") != regresses:
        message = "This model does not suit the points: classes need a classifier, numbers do not."
        raise Refusal("lesson_task", message, loc=("learner",))
    source = "dataset" if scene.dataset else "points"
    labels = scene.dataset.generator.labels if scene.dataset else []
    for name, y in (
        (source, scene.points.y if scene.points else labels),
        ("add", scene.add.y if scene.add else []),
    ):
        if not regresses and not set(y) <= set(range(-1, CLASS_SLOTS)):
            message = f"Label two classes -1 and 1, or more classes from 0 to {CLASS_SLOTS - 1}."
            raise Refusal("lesson_labels", message, loc=(name,), last=CLASS_SLOTS - 1)
    if scene.points and not scene.points.X:
        raise Refusal("missing", "This field is required. Add it.", loc=("points", "X"))
    with refused_at(source):
        screen = screen_of(scene)
    inputs = input_count(screen.X)
    if scene.add and scene.add.X and len(scene.add.X[0]) != inputs:
        message = f"This needs {inputs} numbers in each row."
        raise Refusal("lesson_length", message, loc=("add", "X"), count=inputs)
    _check_weights(scene.weights, scene.transform, inputs)
    return screen


def _check_weights(weights: list[float] | None, transform: TransformSpec, inputs: int) -> None:
    terms = len(transform.features(inputs).terms)
    if weights and len(weights) != terms:
        message = f"This needs {terms} numbers, one for each term."
        raise Refusal("lesson_length", message, loc=("weights",), count=terms)


def _refusal_for(invalid: ValidationError) -> Refusal:
    """One of pydantic's errors as a refusal.

    A misspelt field gives two errors, "missing" and "unknown field". The second is preferred,
    because it shows the misspelling.
    """
    errors = invalid.errors(include_url=False)
    error = next((error for error in errors if error["type"] == "extra_forbidden"), errors[0])
    # pydantic's path includes which member of a union it tried. The file has no such field.
    loc = tuple(at for at in error["loc"] if at not in LEARNERS and not str(at).startswith("<"))
    ctx = {key: str(value) for key, value in error.get("ctx", {}).items()}
    message = f"{error['msg']}."
    if error["type"] == "extra_forbidden":
        ctx["name"] = str(error["loc"][-1])
        message = f"A field named '{ctx['name']}' is not permitted here. Check its spelling."
    elif error["type"] in ("literal_error", "union_tag_invalid"):
        ctx["name"] = ctx.get("tag", str(error["input"]))
        ctx["known"] = ctx.get("expected_tags") or ctx["expected"].replace(" or ", ", ")
        message = unknown(ctx["name"], [ctx["known"]], loc).msg
    return Refusal(error["type"], message, loc=loc, **ctx)
