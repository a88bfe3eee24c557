"""Points as the page holds them: rows of inputs, and each class in the slot of its mark."""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from linear_lab.arrays import Floats, Labels
from linear_lab.estimators.base import Regressor
from linear_lab.estimators.inputs import as_classes, as_numbers, column_names, is_continuous
from linear_lab.estimators.options import require_choice
from linear_lab.estimators.phi import split_off_phi
from linear_lab.workspace import CLASS_SLOTS, MOST_INPUTS

Task = Literal["classification", "regression"]
View = dict[str, list[float]]  # "x1" and "x2", each [low, high]. With one input, x2 is vertical.

SIGNS = [-1, 1]
NUMBERS = list(range(CLASS_SLOTS))


@dataclass(frozen=True)
class Scene:
    task: Task
    X: Floats
    y: Labels  # the slots 0 … 5 of × ○ □ ◇ △ ☆, or a regression's values
    classes: list[Any]  # the label of each slot
    axes: dict[str, Any] | None = None  # their names, as a workspace's `columns`

    @classmethod
    def of(
        cls,
        X: ArrayLike | None,
        y: ArrayLike | None,
        model: Any,
        task: Task | None = None,
        *,
        is_drawn: bool = True,
    ) -> "Scene":
        """Unless the `task` is given, it is the model's, or else what y looks like."""
        if (X is None) != (y is None):
            raise ValueError("Give both X and y, or neither.")
        labels = np.ravel([] if y is None else y)
        task = task or _task_of(model) or ("regression" if is_continuous(labels) else None)
        task = task or "classification"
        require_choice("task", task, ("classification", "regression"))
        rows = as_numbers([] if X is None else X, "X")
        if rows.ndim == 1:
            rows = rows.reshape(-1, 1 if len(rows) or task == "regression" else 2)
        if is_drawn and (rows.ndim != 2 or rows.shape[1] not in (1, 2)):
            raise ValueError(f"A picture has one or two inputs, but X has the shape {rows.shape}.")
        if rows.ndim != 2 or not 1 <= rows.shape[1] <= MOST_INPUTS:
            raise ValueError(
                f"X needs rows of 1 to {MOST_INPUTS:,} inputs, but has the shape {rows.shape}."
            )
        if len(rows) != len(labels):
            raise ValueError(f"X has {len(rows)} rows, but y has {len(labels)} entries.")
        names, target = column_names(X), getattr(y, "name", None)
        axes = {"inputs": names, "target": str(target or "y")} if names else None
        if task == "regression":
            return cls(task, rows, as_numbers(labels, "y"), [], axes)
        classes = _label_of_each_slot(labels)
        slots = np.array([classes.index(label) for label in labels.tolist()], dtype=int)
        return cls(task, rows, slots, classes, axes)

    @property
    def inputs(self) -> int:
        return int(self.X.shape[1])

    @property
    def places(self) -> Floats:
        """Where each point is drawn. With one input, a class sits on the axis."""
        heights = self.y if self.task == "regression" else np.zeros(len(self.y))
        return self.X if self.inputs == 2 else np.column_stack([self.X, heights])

    @property
    def view(self) -> View:
        return {"x1": _range_around(self.places[:, 0]), "x2": _range_around(self.places[:, 1])}

    def as_data(self) -> dict[str, Any]:
        """As a workspace's `data`."""
        has_names = self.classes not in ([], SIGNS, NUMBERS)
        return {
            "task": self.task,
            "inputs": self.inputs,
            "X": self.X.tolist(),
            "y": self.y.tolist(),
            "labels": [str(label) for label in self.classes] if has_names else None,
            "columns": self.axes,
        }


def usual_labels(slots: ArrayLike) -> list[int]:
    """The label of each slot: of two classes −1 and +1, and of more the slots' own numbers."""
    used = np.unique(slots)
    if len(used) > 2:
        return NUMBERS
    positive = used[-1] if len(used) == 2 else 1
    return [1 if slot >= positive else -1 for slot in NUMBERS]


def _label_of_each_slot(y: Labels) -> list[Any]:
    classes: list[Any] = as_classes(y)[0].tolist()
    if len(classes) > CLASS_SLOTS:
        raise ValueError(
            f"y has {len(classes)} classes, and there are marks for {CLASS_SLOTS}. "
            'If these are values to fit, pass task="regression".'
        )
    usual = (table for table in (SIGNS, NUMBERS) if y.dtype != bool and set(classes) <= set(table))
    return next(usual, classes)


def _task_of(model: Any) -> Task | None:
    """None for a hand-written model, which does not say."""
    _, learner = split_off_phi(model)
    if isinstance(learner, Regressor):
        return "regression"
    # Asking for tags imports scikit-learn, so only its own estimators are asked.
    if hasattr(learner, "__sklearn_clone__"):
        return "regression" if learner.__sklearn_tags__().estimator_type == "regressor" else None
    return None


def _range_around(values: Floats) -> list[float]:
    """[−1, 1] if that holds the values and they are not lost in it, and else theirs, widened."""
    low, high = (float(values.min()), float(values.max())) if len(values) else (0, 0)
    if low >= -1 and high <= 1 and (min(-low, high) > 0.25 or high == low):
        return [-1, 1]
    margin = (high - low or abs(low)) / 10
    return [low - margin, high + margin]
