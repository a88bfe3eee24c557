"""A step's numbers, and which of its claims hold, on the points that a student has on screen."""

from collections.abc import Iterable
from typing import Annotated, Any

from pydantic import Field

from app.lessons import changes
from app.lessons.changes import Standing, invited_by, seen_by, standing
from app.lessons.evaluator import Evaluator, or_none
from app.lessons.format import Change, Claim, Lesson, Paragraph
from app.lessons.library import lesson_with_step, uses_test_points
from app.lessons.runs import Runner
from app.lessons.scenes import Screen, scenes_of, screen_of
from app.schema import WHOLE, Answer, Spec, whole
from app.work.budget import Budget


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
    right: list[bool | None] = Field(
        description="At step 1: for each choice, whether it is right; null with no `question`."
    )
    changed: list[Change] = _omit_if_empty("How the screen differs from the step's own set-up.")
    withdrawn: list[str] = _omit_if_empty(
        "The words not to show: `question`, `try`, and paragraphs as `say.0`, `say.1`, …"
    )
    unsure: list[str] = _omit_if_empty("The words that a change may have made false.")


def _standings(
    lesson: Lesson, step: int, shown: Evaluator, changed: list[Change]
) -> dict[str, Standing]:
    def of(claim: Claim, *conditions: str, invited: Iterable[Change] = ()) -> Standing:
        when = claim.when or "True"
        # Only a paragraph has other words for when its condition fails.
        if not isinstance(claim, Paragraph) and not or_none(shown.is_true, when):
            return "withdrawn"
        return standing(claim, changed, seen_by([*conditions, when], lesson) | set(invited))

    found = {f"say.{at}": of(said) for at, said in enumerate(lesson.said_at(step))}
    if step <= 1:  # Step 1 repeats the question, with its answer.
        found["question"] = of(lesson.question, *(choice.right for choice in lesson.choices))
    if step and (try_next := lesson.steps[step - 1].try_next):
        found["try"] = of(try_next, invited=invited_by(lesson.steps[step - 1].controls))
    return found


def measure(request: MeasureRequest, budget: Budget) -> Measurement:
    lesson, step = lesson_with_step(request.lesson, request.step), request.step
    scene, with_test = scenes_of(lesson)[step], uses_test_points(lesson)
    screen = request.screen or screen_of(scene, sample=request.sample, with_test=with_test)
    changed = changes.changes_on(screen, scene, with_test=with_test) if request.screen else []
    runner = Runner(budget)
    shown = Evaluator(lesson, step, screen, runner)
    holds = [or_none(shown.judge, said) for said in lesson.said_at(step)]
    right = shown.right_choices() if step == 1 else []
    standings = _standings(lesson, step, shown, changed)

    # The question was asked of the lesson's own set-up. Where a change gives it another answer,
    # it has become another question, such as whether weights grow when no line separates.
    if right and changed:
        sample = screen.dataset.seed - scene.dataset.seed if screen.dataset and scene.dataset else 0
        own = screen_of(scene, sample=sample, with_test=with_test)
        if right != Evaluator(lesson, step, own, runner).right_choices():
            standings["question"] = "withdrawn"
    if changes.is_another_task(screen, scene):
        standings = dict.fromkeys(standings, "withdrawn")
    return Measurement(
        values=shown.values,
        holds=holds,
        right=[None] * len(right) if standings.get("question") == "withdrawn" else right,
        changed=changed,
        withdrawn=[name for name in standings if standings[name] == "withdrawn"],
        unsure=[name for name in standings if standings[name] == "unsure"],
    )
