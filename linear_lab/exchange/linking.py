"""`link`: arrays and an estimator, as a link that opens them in the page."""

from typing import Any

from numpy.typing import ArrayLike

from linear_lab.exchange.envelope import seal
from linear_lab.exchange.learners import MODELS, settings_of
from linear_lab.exchange.packing import pack_points
from linear_lab.scene import Scene, Task
from linear_lab.workspace import DEFAULT_LEARNERS


def link(
    X: ArrayLike,
    y: ArrayLike,
    model: Any = None,
    *,
    server: str = "http://127.0.0.1:8000/",
    task: Task | None = None,
) -> str:
    """A link to the page at `server`, which holds the points and the model's options.

    The page trains the model afresh. It is one of Linear Lab's, alone or after `Phi`.
    """
    scene = Scene.of(X, y, model, task, is_drawn=False)
    settings: dict[str, Any] = {"learner": DEFAULT_LEARNERS[scene.task]}
    if model is not None:
        settings = settings_of(model, scene.inputs)
    model_task = MODELS[settings["learner"]["model"]].learner_type.task
    if (model_task == "regression") != (scene.task == "regression"):
        raise ValueError(f"These points are for {scene.task}, and {model!r} is not.")
    data = {name: value for name, value in scene.as_data().items() if name not in ("X", "y")}
    data["points"] = pack_points(scene.X, scene.y)
    contents = settings | {"data": data, "evaluation": "test"}
    # With more than two inputs, the page chooses the axes and their ranges.
    fragment = seal(contents, 2) if scene.inputs > 2 else seal(contents | {"view": scene.view})
    return f"{server.partition('#')[0]}#{fragment}"
