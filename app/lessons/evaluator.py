"""A lesson's conditions and numbers, worked out on one screen."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import numpy as np
from pydantic import ValidationError

from app.lessons import expressions
from app.lessons.expressions import Unmeasurable
from app.lessons.format import Lesson, Paragraph, RunSpec, Text
from app.lessons.runs import Runner, Trained, call_for
from app.lessons.scenes import Screen, added_rows, scenes_of
from linear_lab.messages import Refusal


class NotACondition(Unmeasurable):
    """An expression that should be true or false is something else."""


class Evaluator:
    """Works out a lesson's runs and values when they are first asked for."""

    def __init__(self, lesson: Lesson, step: int, screen: Screen, runner: Runner) -> None:
        self._lesson, self._runner = lesson, runner
        self._added = scenes_of(lesson)[step].add
        self._screen = screen.model_copy(update={"added": sorted(added_rows(screen, self._added))})
        self._known: dict[str, Any] = {}
        self.values: dict[str, Any] = {}

    def _look_up(self, name: str) -> Any:
        if name not in self._known:
            self._known[name] = None
            # A refusal is not reported here: the page's own request gets it, and shows it.
            with suppress(Unmeasurable, Refusal, ValidationError):
                self._known[name] = self._work_out(name)
        return self._known[name]

    def _work_out(self, name: str) -> Any:
        screen = self._screen
        if name in self._lesson.values:
            return expressions.evaluate(self._lesson.values[name], self._look_up)
        if name == "noise":
            return screen.dataset and screen.dataset.noise_level
        spec = self._lesson.runs.get(name, RunSpec())
        call = call_for(spec, screen, self._added)
        if spec.route:
            return self._runner.answer(call)
        weights = screen.weights if name == "run" else spec.weights
        return Trained(call, weights, screen, self._runner)

    @np.errstate(all="ignore")
    def is_true(self, condition: str) -> bool:
        outcome = np.asarray(expressions.evaluate(condition, self._look_up))
        if outcome.dtype != bool:
            raise NotACondition
        return bool(outcome.all())

    @np.errstate(all="ignore")
    def fill(self, text: Text | None) -> None:
        """Puts the numbers that `text` needs into `values`."""
        for name in sorted(text.placeholders) if text else ():
            value = np.asarray(expressions.evaluate(name, self._look_up))
            if value.dtype.kind not in "iuf" or value.ndim > 1 or not np.isfinite(value).all():
                raise Unmeasurable(name)
            self.values[name] = value.tolist()

    def judge(self, paragraph: Paragraph) -> bool:
        holds = paragraph.when is None or self.is_true(paragraph.when)
        self.fill(paragraph if holds else paragraph.otherwise)
        return holds

    def right_choices(self) -> list[bool | None]:
        return [or_none(self.is_true, choice.right) for choice in self._lesson.choices]


def or_none(judge: Callable[[Any], bool], subject: Any) -> bool | None:
    try:
        return judge(subject)
    except Unmeasurable:
        return None
