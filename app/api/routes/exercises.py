"""Exercises. Drawing or checking one costs less than a drag's fit, so none needs the scheduler."""

from functools import cache
from typing import Annotated, Any

from fastapi import Depends, Path, Query
from pydantic import Field

from app.api.bodies import FormBody
from app.api.job_routes import api_router
from app.api.openapi import example_body
from app.api.replies import Rejected, refused
from app.problems import Problems
from linear_lab.exercises import EXERCISES, Verdict, draw, find
from linear_lab.messages import Refusal
from linear_lab.schema import WHOLE, Spec, whole

LARGEST_SEED = 2**53
EXAMPLE = {"seed": 7, "answer": {"w": ["1", "-1/2"]}}

router = api_router("Exercises")
router.responses |= {status: {"model": Problems} for status in (404, 422)}


class ExerciseAnswer(Spec):
    seed: Annotated[int, whole(0, LARGEST_SEED), WHOLE]
    answer: dict[str, Any] = Field(description="Each of the `parts`, as numbers or typed text.")


async def known(name: Annotated[str, Path(examples=["least-squares"])]) -> str:
    try:
        find(name)
    except Refusal as refusal:
        raise Rejected(refused(refusal.at("name"), 404, place="path")) from None
    return name


@cache
def _card(name: str) -> dict[str, Any]:
    example = draw(name, -3)  # No request can name this seed, so it gives no answer away.
    return example.shown() | {"weights": example.check(example.solution).weights["right"]}


@router.get("/exercises", summary="List the exercises")
async def exercises() -> list[dict[str, Any]]:
    """Each with its `name`, `lecture` and `title`, and example numbers for its picture."""
    return [_card(name) for name in EXERCISES]


@router.get("/exercises/{name}", summary="Draw an exercise's numbers")
async def exercise(
    name: Annotated[str, Depends(known)], seed: Annotated[int, Query(ge=0, le=LARGEST_SEED)] = 0
) -> dict[str, Any]:
    """`given` has the numbers, `parts` what to answer, and `tolerance` how far off each may be.

    `X` and `x` lack x₀, and `w` has w₀ first. The same name and seed give the same numbers.
    """
    return draw(name, seed).shown()


@router.post(
    "/exercises/{name}/check",
    summary="Check an answer",
    openapi_extra=example_body("An answer to least-squares", EXAMPLE),
)
async def exercise_check(
    name: Annotated[str, Depends(known)],
    body: Annotated[ExerciseAnswer, Depends(FormBody(ExerciseAnswer))],
) -> Verdict:
    """`slip` and `hint` are null unless a known slip explains a wrong answer."""
    return draw(name, body.seed).check(body.answer)
