"""A step's numbers, and which of its claims hold, on the points that a student has on screen."""

from collections.abc import Callable, Iterable
from typing import Annotated, Any

import numpy as np
from pydantic import Field, ValidationError

from app.lessons import expressions
from app.lessons.changes import Standing, changes_on, invited_by, seen_by, standing
from app.lessons.expressions import Unmeasurable
from app.lessons.format import Change, Claim, Lesson, Paragraph, RunSpec, Text
from app.lessons.library import library, uses_test_points
from app.lessons.runs import Runner, Trained, call_for
from app.lessons.scenes import Screen, added_rows, scenes_of, screen_of
from app.schema import WHOLE, Answer, Spec, whole
from app.work.budget import Budget
from linear_lab.messages import Refusal


class MeasureRequest(Spec):
    """The numbers in a step of a lesson, and whether each of its claims holds."""

    lesson: Annotated[str, Field(max_length=60)]
    step: Annotated[int, whole(0, 1000), WHOLE] = Field(default=1, description="0 is the question.")
    screen: Screen | None = Field(default=None, description="By default, the step's own set-up.")
    sample: Annotated[int, whole(0, 10**6), WHOLE] = Field(
        default=0, description="With no `screen`: added to the seed of the lesson's data."
    )


def _omit_if_empty(description: str) -> Any:
    return Field(default=[], description=description, exclude_if=lambda value: not value)


class Measurement(Answer):
    values: dict[str, float | list[float]] = Field(description="Those that the words need.")
    holds: list[bool | None] = Field(
        description="For each paragraph, its condition; null if it cannot be measured here."
    )
    right: list[bool | None] = Field(description="At step 1: for each choice, whether it is right.")
    changed: list[Change] = _omit_if_empty("How the screen differs from the step's own set-up.")
    withdrawn: list[str] = _omit_if_empty(
        "The words not to show: `question`, `try`, and paragraphs as `say.0`, `say.1`, …"
    )
    unsure: list[str] = _omit_if_empty("The words that a change may have made false.")


class Bench:
    """Works out a lesson's runs and values when they are first asked for."""

    def __init__(self, lesson: Lesson, step: int, screen: Screen, runner: Runner) -> None:
        self._lesson, self._runner = lesson, runner
        self._added = scenes_of(lesson)[step].add
        self._screen = screen.model_copy(update={"added": sorted(added_rows(screen, self._added))})
        self._known: dict[str, Any] = {}
        self.values: dict[str, Any] = {}

    def _look_up(self, name: str) -> Any:
        if name not in self._known:
            try:
                self._known[name] = self._work_out(name)
            except (Unmeasurable, Refusal, ValidationError):
                # A refusal is not reported here: the page's own request gets it, and shows it.
                self._known[name] = None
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

    def is_true(self, condition: str) -> bool:
        outcome = np.asarray(expressions.evaluate(condition, self._look_up))
        if outcome.dtype != bool:
            raise Unmeasurable
        return bool(outcome.all())

    def fill(self, text: Text | None) -> bool:
        """Puts the numbers that `text` needs into `values`."""
        for name in sorted(text.placeholders) if text else ():
            value = np.asarray(expressions.evaluate(name, self._look_up))
            if value.dtype.kind not in "iuf" or value.ndim > 1 or not np.isfinite(value).all():
                raise Unmeasurable
            self.values[name] = value.tolist()
        return True

    def judge(self, paragraph: Paragraph) -> bool:
        holds = paragraph.when is None or self.is_true(paragraph.when)
        self.fill(paragraph if holds else paragraph.otherwise)
        return holds


def _or_none(judge: Callable[[Any], bool], subject: Any) -> bool | None:
    try:
        return judge(subject)
    except Unmeasurable:
        return None


def _standings(
    lesson: Lesson, step: int, bench: Bench, changed: list[Change]
) -> dict[str, Standing]:
    def of(claim: Claim, *conditions: str, invited: Iterable[Change] = ()) -> Standing:
        seen = seen_by([*conditions, claim.when or "True"], lesson)
        return standing(claim, changed, seen | set(invited))

    def unless_it_fails(claim: Claim, otherwise: Standing) -> Standing:
        return otherwise if _or_none(bench.is_true, claim.when or "True") else "withdrawn"

    found = {f"say.{at}": of(said) for at, said in enumerate(lesson.said_at(step))}
    if step <= 1:  # Step 1 repeats the question, with its answer.
        answers = (choice.right for choice in lesson.choices)
        found["question"] = unless_it_fails(lesson.question, of(lesson.question, *answers))
    if step and (try_next := lesson.steps[step - 1].try_next):
        invited = invited_by(lesson.steps[step - 1].controls)
        found["try"] = unless_it_fails(try_next, of(try_next, invited=invited))
    return found


def measure(request: MeasureRequest, budget: Budget) -> Measurement:
    lesson = library().lessons.get(request.lesson)
    if lesson is None:
        message = f"There is no lesson '{request.lesson}'. Pick one from the list."
        raise Refusal("lesson_unknown", message, loc=("lesson",), id=request.lesson)
    if request.step > len(lesson.steps):
        message = f"This lesson ends at step {len(lesson.steps)}. Ask for an earlier one."
        raise Refusal("lesson_step", message, loc=("step",), last=len(lesson.steps))
    scene, with_test = scenes_of(lesson)[request.step], uses_test_points(lesson)
    if screen := request.screen:
        changed = changes_on(screen, scene, with_test=with_test)
    else:
        changed = []
        screen = screen_of(scene, sample=request.sample, with_test=with_test)
    bench = Bench(lesson, request.step, screen, Runner(budget))
    with np.errstate(all="ignore"):
        holds = [_or_none(bench.judge, said) for said in lesson.said_at(request.step)]
        choices = lesson.choices if request.step == 1 else []
        right = [_or_none(bench.is_true, choice.right) for choice in choices]
        standings = _standings(lesson, request.step, bench, changed)
    return Measurement(
        values=bench.values,
        holds=holds,
        right=right,
        changed=changed,
        withdrawn=[name for name in standings if standings[name] == "withdrawn"],
        unsure=[name for name in standings if standings[name] == "unsure"],
    )
