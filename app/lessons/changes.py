"""What a student has changed in a step's set-up, and which sentences that leaves standing."""

from collections.abc import Iterable
from typing import Any, Literal, get_args

from app.lessons.format import Change, Claim, Control, Lesson, Scene
from app.lessons.scenes import Screen, is_regression, screen_of, slots
from app.training.points import input_count
from linear_lab.messages import Refusal

Standing = Literal["stands", "unsure", "withdrawn"]
# Every other control sets an option of the learner.
MOVES: dict[Control, Change] = {"sample": "sample", "degree": "transform", "terms": "transform"}


def changes_on(screen: Screen, scene: Scene, *, with_test: bool) -> list[Change]:
    """How the screen differs from the scene. A new sample of the same kind is no change."""
    differs: dict[Change, bool] = {
        "points": not _has_own_points(screen, scene, with_test),
        "sample": _kind_of_sample(screen) != _kind_of_sample(scene),
        "learner": not _has_own_learner(screen, scene),
        "transform": not _has_own_terms(screen, scene),
        "weights": screen.weights != scene.weights,
        "experiment": screen.experiment is not None and screen.experiment.adjusted,
    }
    return [change for change in differs if differs[change]]


def _kind_of_sample(source: Screen | Scene) -> Any:
    dataset = source.dataset
    return dataset and (dataset.name, dataset.params, dataset.size, dataset.noise_level)


def _has_own_points(screen: Screen, scene: Scene, with_test: bool) -> bool:
    """Whether the scene would bring just these points, given their N, noise and seed."""
    if scene.dataset:
        if not screen.dataset or screen.dataset.name != scene.dataset.name:
            return False
        # So no more points are drawn than were sent.
        if screen.dataset.size + screen.dataset.extra_points > len(screen.y):
            return False
        scene = scene.model_copy(update={"dataset": screen.dataset})
    try:
        own = screen_of(scene, with_test=with_test)
    except Refusal:
        return False
    has_own_test = not with_test or screen.test == own.test
    return (screen.X, screen.y) == (own.X, own.y) and has_own_test


def _has_many_classes(scene: Scene) -> bool:
    labels = scene.dataset.generator.labels if scene.dataset else scene.points and scene.points.y
    return len(set(slots([*(labels or ()), *getattr(scene.add, "y", ())], scene))) > 2


def is_another_task(screen: Screen, scene: Scene) -> bool:
    """Two classes have become many, or many two. Every model and figure is then another."""
    return not is_regression(scene) and (len(set(screen.y)) > 2) != _has_many_classes(scene)


def _has_own_learner(screen: Screen, scene: Scene) -> bool:
    assert scene.learner is not None
    learner = screen.learner
    # On more than two classes, the page puts a scene's binary learner inside OVA.
    if scene.learner.task == "binary" and _has_many_classes(scene):
        learner = getattr(learner, "base", learner)
    return (learner.model_dump(), screen.seed) == (scene.learner.model_dump(), scene.seed)


def _has_own_terms(screen: Screen, scene: Scene) -> bool:
    try:
        shown, own = (
            (spec.features(input_count(screen.X)).terms, spec.scale)
            for spec in (screen.transform, scene.transform)
        )
    except Refusal:
        return False
    return shown == own


def seen_by(conditions: Iterable[str], lesson: Lesson) -> set[Change]:
    """The changes that could alter the outcome of these conditions."""
    names = lesson.names_behind(conditions)
    if "run" in names:
        return set(get_args(Change))
    seen: set[Change] = {"sample"} if "noise" in names else set()
    for spec in (spec for name, spec in lesson.runs.items() if name in names):
        seen |= {"points", "sample"}
        seen |= {"experiment"} if spec.route else set()
        seen |= set() if spec.learner else {"learner"}
        seen |= set() if spec.transform else {"transform"}
    return seen


def invited_by(controls: Iterable[Control]) -> set[Change]:
    """The changes that a step's Try may well be asking for."""
    return {"points", *(MOVES.get(control, "learner") for control in controls)}


def standing(claim: Claim, changed: Iterable[Change], foreseen: set[Change]) -> Standing:
    """Without `assumes`, nobody has said what a sentence needs, so any surprise casts doubt."""
    if claim.assumes is not None:
        return "withdrawn" if set(changed) & set(claim.assumes) else "stands"
    return "unsure" if set(changed) - foreseen else "stands"
