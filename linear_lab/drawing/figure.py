"""`plot`: the course's picture, on matplotlib axes."""

from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap, to_rgba
from matplotlib.markers import MarkerStyle
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from numpy.typing import ArrayLike

from linear_lab.drawing.picture import Picture, picture_of, value_range
from linear_lab.scene import SIGNS, Scene, Task

# The page's marks and colours, for each class slot.
MARKS = ("x", "o", "s", "D", "^", "*")
COLORS = ("#dc3d35", "#2068e0", "#2f9339", "#cf8a00", "#8e44d6", "#0c96ab")
FIT, RESIDUAL, MISTAKE = "#0b7269", "#b45309", "#ffe14d"
BURST = Path.unit_regular_star(8, innerCircle=0.7)
TINT = 0.14


def plot(
    model: Any, X: ArrayLike, y: ArrayLike, *, ax: Axes | None = None, task: Task | None = None
) -> Axes:
    """Draws the points, and what a fitted `model` predicts. Mistakes are highlighted.

    The model is anything with `predict`, or None. `task` is needed only where neither the model
    nor y shows that it is a regression. Without `ax`, it makes a new figure.
    """
    scene = Scene.of(X, y, model, task)
    view = scene.view
    picture = None if model is None else picture_of(model, scene, view)
    if ax is None:
        _, ax = plt.subplots(figsize=(5.2, 4.4), layout="constrained")
    if picture is not None:
        _draw_model(ax, picture)
        _draw_errors(ax, scene, picture)
    _draw_points(ax, scene)
    _name_axes(ax, scene)
    ax.set(xlim=view["x1"], ylim=view["x2"], box_aspect=1)
    return ax


def _draw_model(ax: Axes, picture: Picture) -> None:
    for slot, rings in picture.regions:
        outline = Path.make_compound_path(*(Path(ring, closed=True) for ring in rings))
        if slot is None:
            ax.add_patch(PathPatch(outline, fill=False, hatch="//", color="0.6", linewidth=0))
        else:
            ax.add_patch(PathPatch(outline, facecolor=to_rgba(COLORS[slot], TINT), linewidth=0))
    for line in picture.boundary:
        ax.plot(*line.T, color=plt.rcParams["text.color"], linewidth=1.5)
    if picture.curve is not None:
        ax.plot(*picture.curve.T, color=FIT, linewidth=2)


def _draw_errors(ax: Axes, scene: Scene, picture: Picture) -> None:
    if scene.task == "classification":
        x1, x2 = scene.places[picture.predictions != scene.y].T
        ax.scatter(
            x1, x2, s=190, marker=MarkerStyle(BURST), facecolors=MISTAKE, edgecolors=RESIDUAL,
            linewidths=0.7, gid="mistakes",
        )  # fmt: skip
    elif scene.inputs == 1:
        ax.vlines(scene.X[:, 0], scene.y, picture.predictions, color=RESIDUAL, linewidth=0.8)


def _draw_points(ax: Axes, scene: Scene) -> None:
    x1, x2 = scene.places.T
    if scene.task == "classification":
        for slot in np.unique(scene.y):
            name = ("−1", "+1")[slot] if scene.classes == SIGNS else str(scene.classes[slot])
            ax.plot(
                x1[scene.y == slot], x2[scene.y == slot], MARKS[slot], label=_as_text(name),
                color=COLORS[slot], fillstyle="none", markersize=6, markeredgewidth=1.4,
            )  # fmt: skip
        if len(scene.y):
            ax.legend(loc="upper left", bbox_to_anchor=(1, 1), frameon=False, handletextpad=0)
    elif scene.inputs == 1:
        ax.plot(x1, x2, "o", color=COLORS[1], markersize=4.5)
    else:
        shades = LinearSegmentedColormap.from_list("y", [COLORS[0], "white", COLORS[1]])
        low, high = value_range(scene.y)
        dots = ax.scatter(x1, x2, c=scene.y, cmap=shades, vmin=low, vmax=high, edgecolors="0.2")
        ax.figure.colorbar(dots, ax=ax, shrink=0.8)


def _name_axes(ax: Axes, scene: Scene) -> None:
    names = ["$x_1$", "$x_2$" if scene.inputs == 2 else "$y$"]
    if scene.axes:
        names = [_as_text(name) for name in (*scene.axes["inputs"], scene.axes["target"])]
    ax.set_xlabel(names[0])
    if scene.inputs == 2 or scene.task == "regression":
        ax.set_ylabel(names[1])
    else:
        ax.set_yticks([])


def _as_text(name: str) -> str:
    """matplotlib reads what stands between dollar signs as a formula."""
    return name.replace("$", r"\$")
