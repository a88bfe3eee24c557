"""From a saved workspace to the request that trains it, as static/js/state/request.js does."""

from typing import Any

from app.tables.workspace import Points, Workspace, damaged
from app.training.learners import LEARNERS
from linear_lab.messages import Refusal

DEFAULT_LEARNERS: dict[str, dict[str, Any]] = {
    "classification": {"model": "logistic", "eta": 4, "max_steps": 200},
    "regression": {"model": "linear-regression"},
}


def train_request(workspace: Workspace) -> tuple[str, dict[str, Any]]:
    """The model, and the body of its request."""
    data, transform = workspace.data, workspace.transform
    options = dict(_effective_learner(workspace))
    model = options.pop("model")
    if not data.y:
        raise Refusal("no_points", "The workspace has no points. Add some, and save it again.")
    features = (
        {"degree": transform.degree} if transform.terms is None else {"terms": transform.terms}
    )
    body = {
        "X": data.X,
        "y": data.y,
        "transform": {**features, **({"scale": True} if transform.scale else {})},
        "seed": workspace.seed,
        **options,
    }
    test = _test_points(workspace)
    if test.y:
        body["test"] = {"X": test.X, "y": test.y}
    if workspace.evaluation == "holdout":
        body["holdout"] = workspace.holdout
    return model, body


def _effective_learner(workspace: Workspace) -> dict[str, Any]:
    """A binary model meets a third class inside OVA."""
    data = workspace.data
    learner = DEFAULT_LEARNERS[data.task] if workspace.learner is None else workspace.learner
    known = LEARNERS.get(str(learner.get("model")))
    if known is None or (known.task == "regression") != (data.task == "regression"):
        raise damaged("learner.model")
    is_outnumbered = known.task == "binary" and len(set(data.y)) > 2
    return {"model": "ova", "base": learner} if is_outnumbered else learner


def _test_points(workspace: Workspace) -> Points:
    """A class that training never saw cannot be scored."""
    data = workspace.data
    generated = data.generated.test if data.generated else Points()
    points = {"generator": generated, "test": data.test}.get(workspace.evaluation, Points())
    if data.task == "regression":
        return points
    known = set(data.y)
    rows = [row for row, label in enumerate(points.y) if label in known]
    return Points(X=[points.X[row] for row in rows], y=[points.y[row] for row in rows])
