"""From a saved workspace to the request that trains it, as static/js/state/request.js does."""

from typing import Any

from linear_lab.messages import Refusal
from linear_lab.workspace import Workspace


def train_request(workspace: Workspace) -> tuple[str, dict[str, Any]]:
    """The model, and the body of its request."""
    data, transform = workspace.data, workspace.transform
    options = workspace.effective_learner()
    model = options.pop("model")
    if not data.y:
        raise Refusal("no_points", "The workspace has no points. Add some, and save it again.")
    features = transform.model_dump(exclude={"degree"} if transform.terms is not None else None)
    body = {"X": data.X, "y": data.y, "transform": features, "seed": workspace.seed, **options}
    test = workspace.test_points()
    if test.y:
        body["test"] = {"X": test.X, "y": test.y}
    if workspace.evaluation == "holdout":
        body |= {"held_out": data.held_out} if data.held_out else {"holdout": workspace.holdout}
    if workspace.validation:
        body["validation"] = workspace.validation.model_dump()
    return model, body
