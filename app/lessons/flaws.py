"""Faults that spoil only a part of a lesson. They are reported, and the lesson is still offered."""

from collections.abc import Iterator
from typing import Any

from app.lessons.checks import place_of, refused_at, texts, unknown
from app.lessons.evaluator import Evaluator, NotACondition
from app.lessons.expressions import Unmeasurable
from app.lessons.format import COLORED, MARKS, PLACEHOLDER, Choice, Lesson, Paragraph, RunSpec
from app.lessons.runs import Runner
from app.lessons.scenes import figure_of, scenes_of, screen_of
from app.work.budget import Budget
from linear_lab.messages import Location, Refusal

# For each tab of the page: the setting that picks its view, and the views.
VIEWS = {
    "training": ("view", ("chart", "compare", "surface")),
    "errors": ("view", ("curves", "likelihood", "best")),
    "zspace": ("view", ("2d", "3d", "score")),
    "classes": ("view", ("problems", "outcome", "sum")),
    "experiments": (
        "name",
        (
            "repeat", "learning-curve", "hat-matrix", "degree-sweep", "decay-sweep",
            "shattering", "snooping",
        ),
    ),
}  # fmt: skip


def flaws(lesson: Lesson) -> Iterator[Refusal]:
    steps = zip((lesson.setup, *lesson.steps), scenes_of(lesson), strict=True)
    for at, (step, scene) in enumerate(steps):
        for tab, settings in step.views.items():
            yield from _view_flaws(tab, settings, (*place_of(at), "views", tab))
        if scene.figure not in (None, figure_of(scene, at)):
            message = "No tab is open here. Give the step a tab, or name another figure."
            yield Refusal("lesson_figure", message, loc=(*place_of(at), "figure"))
    for loc, text, _ in texts(lesson):
        spans = (span for words in text.versions.values() for span in COLORED.finditer(words))
        for color in sorted({span["color"] for span in spans} - {None, *MARKS}):
            yield unknown(color, MARKS, loc)
    yield from _measured_flaws(lesson)


def formulas(lesson: Lesson) -> Iterator[tuple[Location, str]]:
    """All the lesson's LaTeX, in every language."""
    for loc, text, _ in texts(lesson):
        for words in text.versions.values():
            inline = (match[0] for match in PLACEHOLDER.finditer(words) if not match["name"])
            yield from ((loc, tex.strip("$")) for tex in inline)
        if isinstance(text, Paragraph):
            yield from (((*loc, "formula"), tex) for tex in text.formulas.values())


def _view_flaws(tab: str, settings: dict[str, Any], loc: Location) -> Iterator[Refusal]:
    if tab not in VIEWS:
        yield unknown(tab, VIEWS, loc)
        return
    setting, names = VIEWS[tab]
    if setting in settings and settings[setting] not in names:
        yield unknown(str(settings[setting]), names, (*loc, setting))
    pins = settings.get("pins")
    for at, pin in enumerate(pins if isinstance(pins, list) else ()):
        spec = {"learner": pin.get("learner")} if isinstance(pin, dict) else pin
        try:
            with refused_at(*loc, "pins", at):
                RunSpec.model_validate(spec)
        except Refusal as refusal:
            yield refusal


def _measured_flaws(lesson: Lesson) -> Iterator[Refusal]:
    """Measures each step on its own set-up, as it is for a student who has changed nothing."""
    steps = [
        Evaluator(lesson, step, screen_of(scene), Runner(Budget()))
        for step, scene in enumerate(scenes_of(lesson))
    ]
    for loc, text, _ in texts(lesson):
        step = int(loc[1]) + 1 if loc[0] == "steps" else int(loc[0] == "choices")
        field = "right" if isinstance(text, Choice) else "when"
        condition = getattr(text, field, None) or "True"
        try:
            holds = steps[step].is_true(condition)
            if isinstance(text, Paragraph):
                steps[step].judge(text)
            elif loc == ("question",) and not (holds and steps[1].is_true(condition)):
                message = f"'{condition}' is false on the lesson's own set-up, which hides this."
                yield Refusal("lesson_hidden", message, loc=(*loc, field), expression=condition)
        except NotACondition:
            message = f"'{condition}' is not true or false. Compare it, as in 'error == 0'."
            yield Refusal("lesson_condition", message, loc=(*loc, field), expression=condition)
        except Unmeasurable as fault:
            message = f"'{fault}' gives no number on this step's own set-up. Check its definition."
            yield Refusal("lesson_unmeasurable", message, loc=loc, expression=str(fault))
    if set(steps[1].right_choices()) == {False}:
        message = "No choice is right on the lesson's own set-up. Check each 'right'."
        yield Refusal("lesson_no_answer", message, loc=("choices",))
