"""What the page needs to draw a small picture of each lesson's set-up."""

from typing import Any

import numpy as np
from pydantic import Field

from app.lessons.format import Lesson, RunSpec, View
from app.lessons.runs import Runner, call_for
from app.lessons.scenes import is_regression, scenes_of, screen_of
from app.schema import Answer
from app.training.answers import Postfixes
from app.training.hypothesis import HypothesisSpec
from app.work.budget import Budget
from linear_lab.messages import Refusal

MOST_POINTS = 120
PATH_LINES = 14
MOST_WORK = 0.2  # Every student waits for the list, so a heavy lesson gets only its points.


class Model(Answer):
    hypothesis: HypothesisSpec
    postfix: Postfixes


class Card(Answer):
    task: str
    X: list[list[float]] = Field(description="Evenly chosen rows, to four digits.")
    y: list[float]
    view: View
    model: Model | None = None
    path: list[Any] = Field(default=[], description="Weights from along the way.")
    squares: bool = False


def _rounded(values: Any) -> Any:
    return np.vectorize(lambda value: float(f"{value:.4g}"))(values).tolist()


def _evenly(entries: list[Any], most: int) -> list[Any]:
    places = np.linspace(0, len(entries) - 1, min(most, len(entries)), dtype=int)
    return [entries[at] for at in places]


def card_of(lesson: Lesson) -> Card:
    scene = scenes_of(lesson)[0]
    screen = screen_of(scene, with_test=False)
    card = Card(
        task="regression" if is_regression(scene) else "classification",
        X=_rounded(_evenly(screen.X, MOST_POINTS)),
        y=_rounded(_evenly(screen.y, MOST_POINTS)),
        view=scene.view,
        squares=scene.squares,
    )
    shows = lesson.card or ("fit" if lesson.setup.show_model else "points")
    if shows == "points":
        return card
    call = call_for(RunSpec(), screen, None)
    try:
        answer = Runner(Budget(MOST_WORK)).train(call, trace=shows == "path")
    except (Refusal, ValueError):
        return card
    if answer.stopped == "work_limit":
        return card
    by_hand = {"weights": scene.weights} if scene.weights else {}
    hypothesis = answer.hypothesis.model_copy(update=by_hand)
    card.model = Model(hypothesis=hypothesis, postfix=answer.postfix)
    trace: Any = answer.trace or {}
    card.path = [_rounded(w) for w in _evenly(trace.get("weights", [])[1:], PATH_LINES)]
    return card
