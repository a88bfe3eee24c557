"""Faults that spoil only a part of a lesson. They are reported, and the lesson is still offered."""

import ast
from collections.abc import Iterator
from functools import cache
from typing import Any, get_type_hints

from pydantic import ValidationError

from app.lessons import expressions, latex
from app.lessons.checks import conditions, refusal_for, texts, unknown
from app.lessons.format import (
    COLORED,
    COLORS,
    FIGURE_LINKS,
    PLACEHOLDER,
    Lesson,
    Paragraph,
    RunSpec,
)
from app.lessons.runs import ROUTES
from app.lessons.scenes import figure_of, scenes_of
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
    for tab, settings in lesson.setup.views.items():
        yield from _view_flaws(tab, settings, ("setup", "views", tab))
    for at, step in enumerate(lesson.steps):
        for tab, settings in step.views.items():
            yield from _view_flaws(tab, settings, ("steps", at, "views", tab))
    for at, scene in enumerate(scenes_of(lesson)):
        if scene.figure not in (None, figure_of(scene, at)):
            message = "No tab is open here. Give the step a tab, or name another figure."
            where = ("steps", at - 1) if at else ("setup",)
            yield Refusal("lesson_figure", message, loc=(*where, "figure"))
    for loc, text, _ in texts(lesson):
        spans = (span for words in text.versions.values() for span in COLORED.finditer(words))
        marks = (*COLORS, *FIGURE_LINKS)
        for color in sorted({span["color"] for span in spans} - {None, *marks}):
            yield unknown(color, marks, loc)
    for loc, condition in conditions(lesson):
        if not _is_true_or_false(expressions.parse(condition), lesson):
            message = f"'{condition}' is not true or false. Compare it, as in 'error == 0'."
            yield Refusal("lesson_condition", message, loc=loc, expression=condition)
    found = list(dict.fromkeys(formulas(lesson)))
    reasons = latex.faults_in(tuple(tex for _, tex in found))
    for (loc, tex), reason in zip(found, reasons, strict=True):
        if reason:
            message = f"The LaTeX '{tex}' cannot be set: {reason}."
            yield Refusal("lesson_latex", message, loc=loc, tex=tex, reason=reason)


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
        try:
            RunSpec.model_validate(
                {"learner": pin.get("learner")} if isinstance(pin, dict) else pin
            )
        except ValidationError as invalid:
            yield refusal_for(invalid).at(*loc, "pins", at)
        except Refusal as refusal:
            yield refusal.at(*loc, "pins", at)


@cache
def _boolean_fields() -> set[str]:
    answers = (get_type_hints(run)["return"].model_json_schema() for _, run in ROUTES.values())
    parts = (part for answer in answers for part in (answer, *answer.get("$defs", {}).values()))
    fields = (field for part in parts for field in part.get("properties", {}).items())
    return {name for name, schema in fields if schema.get("type") == "boolean"}


def _is_true_or_false(node: ast.AST, lesson: Lesson) -> bool:
    match node:
        case ast.Compare() | ast.BoolOp() | ast.UnaryOp(ast.Not()) | ast.Constant(bool()):
            return True
        case ast.Call(ast.Name("all" | "any")):
            return True
        case ast.Attribute(_, field):
            return field in _boolean_fields()
        case ast.Name(name) if name in lesson.values:
            parts = [expressions.parse(lesson.values[name])]
        case ast.Subscript(owner) | ast.Call(ast.Name("min" | "max"), [owner]):
            parts = [owner]
        case ast.BinOp(left, ast.Add() | ast.Mult(), right):  # "or" and "and", entry by entry
            parts = [left, right]
        case ast.List(entries):
            parts = entries
        case _:
            return False
    return all(_is_true_or_false(part, lesson) for part in parts)
