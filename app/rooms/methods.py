"""Whether an answer used the method that its challenge fixes."""

from typing import Any

from pydantic import TypeAdapter

from app.rooms.forms import Fields
from app.training.learners import LearnerSpec

LEARNER: TypeAdapter[Any] = TypeAdapter(LearnerSpec)


def follows(learner: Fields | None, fixed: Fields) -> bool:
    """An option that `learner` leaves out has its default. Weights set by hand have no learner."""
    return (learner is not None and start_of(learner) == start_of(fixed)) and (
        _includes(learner, fixed) or _includes(LEARNER.validate_python(learner).model_dump(), fixed)
    )


def start_of(learner: Fields) -> object:
    """It is always fixed: a free start and a tiny rate would hand in any weights at all."""
    return learner.get("base", learner).get("init", "zero")


def completed(learner: Any, fixed: Any) -> Any:
    """`learner`, with the fixed options that it leaves out."""
    if not (isinstance(learner, dict) and isinstance(fixed, dict)):
        return learner
    if learner.get("model", fixed.get("model")) != fixed.get("model"):
        return learner
    return learner | {
        name: completed(learner.get(name, each), each) for name, each in fixed.items()
    }


def _includes(options: Any, fixed: Any) -> bool:
    if isinstance(options, dict) and isinstance(fixed, dict):
        return all(name in options and _includes(options[name], fixed[name]) for name in fixed)
    return bool(options == fixed)
