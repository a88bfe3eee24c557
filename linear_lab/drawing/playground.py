"""`Playground`: the page's plot in a notebook. The browser edits points, and the kernel trains."""

import traceback
import warnings
from copy import deepcopy
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import traitlets
from anywidget import AnyWidget
from numpy.typing import ArrayLike

from linear_lab.arrays import Floats, Labels
from linear_lab.drawing.picture import Picture, picture_of
from linear_lab.estimators.decompositions import OneVersusAll
from linear_lab.estimators.models import BinaryLinear, LinearRegression, LogisticRegression
from linear_lab.estimators.options import require_size
from linear_lab.estimators.phi import WithPhi, split_off_phi
from linear_lab.scene import SIGNS, Scene, Task, usual_labels
from linear_lab.time_limit import OutOfTime, limited_to
from linear_lab.workspace import CLASS_SLOTS

PACKAGE = Path(__file__).parent.parent


class Playground(AnyWidget):
    """Draw and drag points, and see `model` retrained on them.

    The model is anything with `fit(X, y)` and `predict(X)`. Each edit trains a fresh copy of it,
    for `time_limit` seconds at most, and an exception is shown under the plot. `X` and `y` are
    always the points on show, and `model` the copy that was trained on them.
    """

    _esm = (PACKAGE / "drawing" / "bundle" / "widget.js").read_text(encoding="utf-8")

    # What the browser shares with the kernel. widget/widget.js describes each.
    _data = traitlets.Dict().tag(sync=True)
    _view = traitlets.Dict().tag(sync=True)
    _slots = traitlets.Int().tag(sync=True)
    _result = traitlets.Dict().tag(sync=True)

    def __init__(
        self,
        X: ArrayLike | None = None,
        y: ArrayLike | None = None,
        model: Any = None,
        *,
        task: Task | None = None,
        time_limit: float = 5,
    ) -> None:
        require_size("time_limit", time_limit)
        self._time_limit = time_limit
        model = model() if isinstance(model, type) else model
        self._opening = scene = Scene.of(X, y, model, task)
        self._untrained = self._trained = _usable(model, scene.task)
        slots = CLASS_SLOTS if scene.classes == SIGNS else len(scene.classes)
        super().__init__(_data=scene.as_data(), _view=scene.view, _slots=slots)
        self._retrain()
        self.observe(lambda change: self._retrain(), "_data")
        self.observe(lambda change: self._redraw(), "_view")

    @property
    def X(self) -> Floats:
        """One row for each point."""
        return self._scene().X

    @property
    def y(self) -> Labels:
        """Labels like those that were given. By default two classes are −1 and +1, as in `load`."""
        return _labels_of(self._scene())

    @property
    def model(self) -> Any:
        """The trained copy. Assign another model to train that one."""
        return self._trained

    @model.setter
    def model(self, model: Any) -> None:
        self._untrained = _usable(model, self._opening.task)
        self._retrain()

    @property
    def error(self) -> str | None:
        """The exception on show, if training or drawing failed."""
        return self._result.get("error")

    def __repr__(self) -> str:
        return f"<Playground: {len(self.X)} points, {self._untrained!r}>"

    def _scene(self) -> Scene:
        opening, data = self._opening, self._data
        X = np.reshape(np.array(data["X"], dtype=float), (-1, opening.inputs))
        y = np.array(data["y"], dtype=opening.y.dtype)
        if opening.classes != SIGNS:
            return replace(opening, X=X, y=y)
        # A slot that is not in use must not share its label with one that is.
        classes = [label if slot in y else None for slot, label in enumerate(usual_labels(y))]
        return replace(opening, X=X, y=y, classes=classes)

    def _retrain(self) -> None:
        self._trained, self._is_fitted = self._untrained, False
        self._redraw()

    def _redraw(self) -> None:
        scene = self._scene()
        if not len(scene.y):
            self._result = {"prompt": "widget.firstPoint"}
        elif scene.task == "classification" and len(set(scene.y)) < 2:
            self._result = {"prompt": "prompt.secondClass"}
        else:
            self._result = self._attempt(scene)

    def _attempt(self, scene: Scene) -> dict[str, Any]:
        try:
            with warnings.catch_warnings(record=True) as warned, limited_to(self._time_limit):
                warnings.simplefilter("always")
                if not self._is_fitted:
                    self._trained = _for_points(deepcopy(self._untrained), scene)
                    self._trained.fit(scene.X.copy(), _labels_of(scene))
                    self._is_fitted = True
                picture = picture_of(self._trained, scene, self._view)
        except (Exception, OutOfTime) as error:
            return {"error": _describe(error)}
        return _as_json(picture) | {"warning": str(warned[0].message) if warned else None}


def _usable(model: Any, task: Task) -> Any:
    if model is None:  # as in the page
        is_regression = task == "regression"
        return LinearRegression() if is_regression else LogisticRegression(eta=4, max_steps=200)
    if not (hasattr(model, "fit") and hasattr(model, "predict")):
        raise TypeError(f"A model needs the methods fit(X, y) and predict(X), unlike {model!r}.")
    return model() if isinstance(model, type) else deepcopy(model)


def _for_points(model: Any, scene: Scene) -> Any:
    """As in the page, one of our two-class models meets a third class inside OVA."""
    phi, learner = split_off_phi(model)
    if not (isinstance(learner, BinaryLinear) and len(set(scene.y)) > 2):
        return model
    return OneVersusAll(learner) if phi is None else WithPhi(phi, OneVersusAll(learner))


def _labels_of(scene: Scene) -> Labels:
    if scene.task == "regression":
        return scene.y.copy()
    return np.array([scene.classes[slot] for slot in scene.y])


def _describe(error: BaseException) -> str:
    """The traceback, without the frames of this package."""
    report = traceback.TracebackException.from_exception(error)
    report.stack[:] = [each for each in report.stack if PACKAGE not in Path(each.filename).parents]
    return "".join(report.format(chain=False)).strip()


def _as_json(picture: Picture) -> dict[str, Any]:
    """As the page's plot takes it, with None for a number that is not finite."""

    def numbers(values: Floats) -> list[float | None]:
        return [value if np.isfinite(value) else None for value in values.tolist()]

    drawn: dict[str, Any] = {
        "boundary": [line.tolist() for line in picture.boundary],
        "regions": [
            {"kind": "none" if slot is None else "class", "label": slot,
             "rings": [ring.tolist() for ring in rings]}
            for slot, rings in picture.regions
        ],
    }  # fmt: skip
    if picture.curve is not None:
        drawn["curve"] = {"x": numbers(picture.curve[:, 0]), "value": numbers(picture.curve[:, 1])}
    return {"picture": drawn, "predictions": numbers(picture.predictions)}
