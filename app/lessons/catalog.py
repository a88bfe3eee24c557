"""Lessons in one language. Programs get each lesson's requests, and the page gets its scenes."""

from typing import Any, get_args

from pydantic import Field

from app.lessons.format import Control, Figure, Language, Lesson, RunSpec, Scene, Text, Tool
from app.lessons.library import Fault, Library, TeachersFormula, uses_test_points
from app.lessons.runs import Call, call_for
from app.lessons.scenes import as_written, figure_of, is_regression, scenes_of, screen_of, slots
from app.schema import Answer


class Outline(Answer):
    id: str
    lecture: int
    title: str
    question: str
    choices: list[str]


class Listed(Outline):
    link: str = Field(description="The lesson's address, relative to the page.")
    requests: list[Call] = Field(description="The calls behind its figures, ready to repeat.")


class Said(Answer):
    text: str
    otherwise: str | None = None
    formula: str | None = None


class Shown(Answer):
    scene: dict[str, Any]
    figure: Figure
    tools: list[Tool]
    say: list[Said]
    controls: list[Control] = []
    try_next: str | None = None


class Playable(Outline):
    show_model: bool
    point_sets: list[dict[str, Any]] = Field(description="A scene's `points` is an index here.")
    steps: list[Shown] = Field(description="The first is the question.")


class Catalog(Answer):
    lessons: list[Playable]
    faults: list[Fault]
    formulas: list[TeachersFormula]


def _words(text: Text | None, language: Language, colors: bool = False) -> str | None:
    return text.in_language(language, colors=colors) if text else None


def _outline(lesson: Lesson, language: Language) -> dict[str, Any]:
    return {
        "id": lesson.id,
        "lecture": lesson.lecture,
        "title": lesson.title.in_language(language),
        "question": lesson.question.in_language(language),
        "choices": [choice.in_language(language) for choice in lesson.choices],
    }


def _names_at(lesson: Lesson, step: int) -> set[str]:
    """The names of the runs and values that a step's text depends on."""
    said = lesson.said_at(step)
    texts = [*said, *(paragraph.otherwise for paragraph in said)]
    waiting = [name for text in texts if text for name in text.placeholders]
    waiting += [paragraph.when for paragraph in said if paragraph.when]
    waiting += [choice.right for choice in lesson.choices if step == 1]
    return lesson.names_behind(waiting)


def requests_of(lesson: Lesson) -> list[Call]:
    calls: list[Call] = []
    for step, scene in enumerate(scenes_of(lesson)):
        screen = screen_of(scene, with_test=uses_test_points(lesson))
        names = _names_at(lesson, step)
        specs = [spec for name, spec in lesson.runs.items() if name in names]
        for spec in (RunSpec(weights=scene.weights), *specs):
            call = call_for(spec, screen, scene.add)
            if spec.weights:
                call = _by_hand(call, spec.weights, scene)
            if call not in calls:
                calls.append(call)
    return calls


def _by_hand(call: Call, weights: list[float], scene: Scene) -> Call:
    X, y = call.body["X"], call.body["y"]
    kind = {"train/linear-regression": "regression", "train/logistic": "logistic"}
    transform = type(scene.transform).model_validate(call.body.get("transform", {}))
    hypothesis = {
        "kind": kind.get(call.route, "sign"),
        "terms": list(transform.features(len(X[0])).terms),
        "weights": weights,
        **({} if is_regression(scene) else {"classes": sorted(set(y))}),
    }
    return Call(route="predict", body={"hypothesis": hypothesis, "X": X, "y": y})


def listed(lesson: Lesson, language: Language) -> Listed:
    link = f"#/lessons/{lesson.id}"
    return Listed(**_outline(lesson, language), link=link, requests=requests_of(lesson))


def _playable(lesson: Lesson, language: Language, colors: bool) -> Playable:
    scenes = scenes_of(lesson)
    point_sets: list[dict[str, Any]] = []

    def described(scene: Scene) -> dict[str, Any]:
        assert scene.learner is not None
        kept = {"seed", "weights", "view", "display", "tab", "views", "squares"}
        fields = scene.model_dump(include=kept)
        fields["task"] = "regression" if is_regression(scene) else "classification"
        fields["learner"] = as_written(scene.learner)
        fields["transform"] = as_written(scene.transform)
        fields["add"] = scene.add and {"X": scene.add.X, "y": slots(scene.add.y, scene)}
        if dataset := scene.dataset:
            drawn = {"n": dataset.size, "noise": dataset.noise_level}
            fields["dataset"] = dataset.model_dump(include={"name", "seed", "params"}) | drawn
        if points := scene.points:
            entry = points.model_dump(include={"X", "labels", "images"}) | {
                "y": slots(points.y, scene),
                "inputs": [name.in_language(language) for name in points.inputs or []] or None,
                "credit": _words(points.credit, language),
            }
            if entry not in point_sets:
                point_sets.append(entry)
            fields["points"] = point_sets.index(entry)
        return fields

    steps = [
        Shown(
            scene=described(scene),
            figure=figure_of(scene, at),
            tools=list(get_args(Tool)) if scene.tools is None else scene.tools,
            say=[
                Said(
                    text=said.in_language(language, colors=colors),
                    otherwise=_words(said.otherwise, language, colors),
                    formula=said.formulas.get(language),
                )
                for said in lesson.said_at(at)
            ],
            controls=step.controls if step else [],
            try_next=_words(step.try_next, language, colors) if step else None,
        )
        for at, (scene, step) in enumerate(zip(scenes, (None, *lesson.steps), strict=True))
    ]
    return Playable(
        **_outline(lesson, language),
        show_model=lesson.setup.show_model,
        point_sets=point_sets,
        steps=steps,
    )


def catalog(library: Library, language: Language, colors: bool = False) -> Catalog:
    lessons = [_playable(lesson, language, colors) for lesson in library.lessons.values()]
    return Catalog(lessons=lessons, faults=library.faults, formulas=library.formulas)
