"""`learners`: each learner's record, as the page and other clients read it."""

from functools import cache
from typing import Any, Literal, get_args, get_origin

from pydantic import Field

from app.schema import Answer
from app.training.learners import LEARNERS
from linear_lab.exchange.script import training_source
from linear_lab.fit.learners.base import Learner, Task
from linear_lab.model.hypothesis import Measure

# The page offers the simplest first. One that is not named here comes last.
OFFERED_FIRST = ("linear-regression", "pla", "pocket")
ONLY_BY_REST = ("model", "tolerance")


class LearnerInfo(Answer):
    model: str
    title: str
    description: str
    task: Task
    error: Measure | None = Field(description="The one that it works on; null if its base's.")
    defaults: dict[str, Any] = Field(description="Of the options that apply by default.")
    choices: dict[str, list[str]]
    variants: dict[str, dict[str, dict[str, Any]]] = Field(
        description="Defaults that change, or begin to apply, with the value of another option."
    )
    main_options: list[str] = Field(description="Those that the page shows unfolded.")
    example: dict[str, Any] = Field(description="A body for `train/{model}`.")
    source: str = Field(description="Its default training in numpy, on Z and y, and K if many.")


@cache
def list_learners() -> list[LearnerInfo]:
    return [
        _describe(model, LEARNERS[model]) for model in dict.fromkeys((*OFFERED_FIRST, *LEARNERS))
    ]


def _describe(model: str, learner: type[Learner]) -> LearnerInfo:
    usual = learner.model_validate({})
    fields = {
        name: field for name, field in learner.model_fields.items() if name not in ONLY_BY_REST
    }
    defaults = usual.model_dump(include=set(fields))
    for option, by_value in learner.variants.items():
        dependent = {name for changes in by_value.values() for name in changes}
        own = by_value.get(defaults[option], {})
        defaults = {name: defaults[name] for name in defaults if name not in dependent} | own
    if "base" in defaults:
        defaults["base"] = {"model": defaults["base"]["model"]}
    return LearnerInfo(
        model=model,
        title=learner.title,
        description=learner.__doc__ or "",
        task=learner.task,
        error=learner.error,
        defaults=defaults,
        choices={
            name: list(get_args(field.annotation))
            for name, field in fields.items()
            if get_origin(field.annotation) is Literal
        },
        variants=learner.variants,
        main_options=list(learner.main_options),
        example=learner.example,
        source=training_source(usual),
    )
