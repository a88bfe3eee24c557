"""`load`: the page's work, as arrays and an estimator."""

import os
import warnings
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from linear_lab.arrays import Floats, Ints, Labels
from linear_lab.exchange.envelope import LINK, unseal
from linear_lab.exchange.learners import model_of
from linear_lab.exchange.packing import unpack_workspace
from linear_lab.fit.holdout import hold_out, set_aside
from linear_lab.messages import as_value_errors
from linear_lab.scene import usual_labels
from linear_lab.workspace import StoredPoints, Workspace, parse_workspace


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Work:
    """Two classes are −1 and +1. More are numbered by their marks: × ○ □ ◇ △ ☆ are 0 … 5."""

    X: Floats  # the points that the page trains on
    y: Labels
    X_test: Floats  # those behind its E_out, held-out ones included. There may be none
    y_test: Labels
    X_val: Floats  # those behind its E_val. There are none with folds, or without validation
    y_val: Labels
    model: Any  # the page's model with its Φ, fitted on X and y
    class_names: dict[int, str]  # of each label, where the page has names

    def __repr__(self) -> str:
        return f"<Work: {len(self.X)} points, {len(self.X_test)} test points, {self.model!r}>"


def load(link_or_path: str | os.PathLike[str]) -> Work:
    """Opens a link from the page's Share, or a workspace from its Export, with no server."""
    with as_value_errors():
        workspace = _read(link_or_path)
        model = model_of(workspace)
        X, y, X_test, y_test, rows = _split(workspace)
    data, names = workspace.data, {}
    if data.task == "classification":
        labels = np.array(usual_labels(y))
        if data.labels:
            names = {int(labels[slot]): name for slot, name in data.class_names().items()}
        y, y_test = labels[y], labels[y_test]
    X_val, y_val = X[rows], y[rows]
    X, y = np.delete(X, rows, axis=0), np.delete(y, rows)
    try:
        model.fit(X, y)
    except ValueError as reason:  # The points are still worth having.
        warnings.warn(f"The model is not fitted. {reason}", stacklevel=2)
    return Work(
        X=X, y=y, X_test=X_test, y_test=y_test, X_val=X_val, y_val=y_val,
        model=model, class_names=names,
    )  # fmt: skip


def _read(source: str | os.PathLike[str]) -> Workspace:
    if isinstance(source, str) and not source.lower().endswith(".json"):
        if link := LINK.search(source.strip()):
            return unpack_workspace(unseal(link[1]))
        if "://" in source:
            raise ValueError("This address holds no work. Press Share in the page, and copy that.")
    return parse_workspace(Path(source).expanduser().read_text("utf-8", errors="replace"))


def _split(workspace: Workspace) -> tuple[Floats, Labels, Floats, Labels, Ints]:
    """The points without the test points, the test points, and the rows to validate on."""
    data, validation, seed = workspace.data, workspace.validation, workspace.seed
    is_regression = data.task == "regression"

    def arrays(points: StoredPoints) -> tuple[Floats, Labels]:
        X = np.reshape(points.X, (-1, data.inputs))
        return X, np.array(points.y, dtype=float if is_regression else int)

    (X, y), test, rows = arrays(data), arrays(workspace.test_points()), np.arange(0)
    strata = np.unique(np.zeros(len(y)) if is_regression else y, return_inverse=True)[1]
    if workspace.evaluation == "holdout" and len(y):
        if data.held_out:
            kept, held = set_aside(strata, data.held_out)
        else:
            kept, held = hold_out(strata, workspace.holdout, seed)
        test = X[held], y[held]
        X, y, strata = X[kept], y[kept], strata[kept]
    if validation and not validation.folds and len(y):
        rows = validation.parts(strata, seed)[0]
    return X, y, *test, rows
