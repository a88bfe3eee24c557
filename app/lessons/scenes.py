"""From a lesson's file to what is on screen at each step. Step 0 is the question."""

from typing import Annotated, Any

from pydantic import Field, StrictBool

from app.lessons.format import Figure, Lesson, Points, Scene, View
from app.schema import LIMITS, LOCATED, Number, Seed, Spec, items
from app.training.datasets import generate
from app.training.generators import DatasetSpec
from app.training.learners import LearnerSpec, Weights
from app.training.points import Inputs, LabelsOrValues, PointsSpec
from app.training.transform import TransformSpec
from linear_lab.fit.validation import ValidationSpec

TEST_SIZE = min(1000, LIMITS.max_points)  # as many test points as the page draws
Rows = Annotated[list[int], items(0, LIMITS.max_points)]
WeightRows = Annotated[list[Weights], items(1, LIMITS.max_classes**2)]


class Experiment(Spec):
    route: Annotated[str, Field(max_length=100)]
    body: dict[str, Any]
    adjusted: StrictBool = Field(default=False, description="Its settings are not the step's own.")


class Screen(Spec):
    """The points and settings that a student is looking at."""

    X: Inputs
    y: LabelsOrValues
    added: Rows | None = Field(
        default=None,
        description="The rows that came from `add`. By default, those that lie where it put them.",
    )
    test: PointsSpec | None = None
    holdout: Annotated[Number, Field(ge=0, lt=1)] | None = None
    held_out: Rows | None = None
    validation: ValidationSpec | None = None
    dataset: Annotated[DatasetSpec, LOCATED] | None = Field(
        default=None, description="Where the points came from."
    )
    learner: LearnerSpec
    transform: TransformSpec = TransformSpec()
    seed: Seed = 0
    weights: Weights | WeightRows | None = Field(default=None, description="Set by hand.")
    view: View = View()
    experiment: Experiment | None = Field(
        default=None, description="The one on show. It overrules the lesson's run on that route."
    )


def as_written(spec: Spec) -> dict[str, Any]:
    """The JSON of a spec, with no defaults filled in."""
    return spec.model_dump(mode="json", exclude_unset=True, exclude_none=True)


def scenes_of(lesson: Lesson) -> list[Scene]:
    scenes = [Scene()]
    for step in (lesson.setup, *lesson.steps):
        given = step.model_fields_set & Scene.model_fields.keys()
        changes = {name: getattr(step, name) for name in given}
        forgotten = ["weights", "figure", "tools"]
        if step.dataset or step.points:
            forgotten += ["dataset", "points", "add"]
        scenes.append(scenes[-1].model_copy(update=dict.fromkeys(forgotten) | changes))
    return scenes[1:]


def figure_of(scene: Scene, step: int) -> Figure:
    """Unless the step names one, the tab that it opens. The question has no tabs."""
    has_tab = step > 0 and scene.tab != "none"
    if scene.figure in (None, "tab"):
        return "tab" if has_tab else "plot"
    return scene.figure


def is_regression(scene: Scene) -> bool:
    return scene.learner is not None and scene.learner.task == "regression"


def slots(y: list[Any], scene: Scene) -> list[Any]:
    """Labels as the page holds them: −1 and +1 are classes 0 and 1."""
    return y if is_regression(scene) else [max(int(label), 0) for label in y]


def screen_of(scene: Scene, *, sample: int = 0, with_test: bool = True) -> Screen:
    """The scene as the page opens it, after `sample` presses of "New sample"."""
    dataset, test = scene.dataset, None
    if dataset:
        changes = {"seed": dataset.seed + sample, "n_test": TEST_SIZE if with_test else 0}
        dataset = dataset.model_copy(update=changes)
        drawn = generate(dataset)
        X, y = drawn.X, drawn.y
        test = drawn.test and {"X": drawn.test.X, "y": slots(drawn.test.y, scene)}
    else:
        assert scene.points is not None
        X, y = scene.points.X, scene.points.y
    added = scene.add or Points(X=[], y=[])
    kept = {key: getattr(scene, key) for key in ("learner", "transform", "seed", "weights", "view")}
    points = {"X": [*X, *added.X], "y": slots([*y, *added.y], scene), "test": test}
    rows = list(range(len(y), len(y) + len(added.y)))
    return Screen.model_validate({**points, **kept, "dataset": dataset, "added": rows})


def added_rows(screen: Screen, added: Points | None) -> set[int]:
    if screen.added is not None:
        return set(screen.added)
    return {row for row, x in enumerate(screen.X) if added and x in added.X}
