"""The library's learners, with their options held to the server's limits."""

from typing import TYPE_CHECKING, Annotated, Any, Literal, Union

from pydantic import Discriminator, Field, Tag, create_model

from app.schema import LIMITS, Number, Steps, items
from linear_lab.fit import learners
from linear_lab.fit.learners.base import Learner


def _init_form(value: Any) -> str:
    if not isinstance(value, list):
        return "<name>"
    return "<rows>" if value and isinstance(value[0], list) else "<flat>"


Weights = Annotated[list[Number], items(1, LIMITS.max_terms)]
Init = Annotated[
    Annotated[Literal["zero", "regression"], Tag("<name>")]
    | Annotated[Weights, Tag("<flat>")]
    | Annotated[list[Weights], items(1, LIMITS.max_classes), Tag("<rows>")],
    Discriminator(_init_form),
]
# Each option that a limit bounds: its type here, and its default.
BOUNDED: dict[str, tuple[Any, Any]] = {
    "max_steps": (Steps, min(1000, LIMITS.max_steps)),
    "init": (Init, "zero"),
}


def _limited(learner: type[Learner]) -> type[Learner]:
    own = learner.model_fields
    fields: dict[str, Any] = {
        name: (bounded, Field(default=default, description=own[name].description))
        for name, (bounded, default) in BOUNDED.items()
        if name in own
    }
    name, words = learner.__name__, learner.__doc__
    return create_model(name, __base__=learner, __doc__=words, __module__=__name__, **fields)


def _any_of(table: dict[str, type[Learner]]) -> Any:
    return Annotated[Union[*table.values()], Discriminator("model")]


BINARY = {name: _limited(each) for name, each in learners.LEARNERS.items() if each.task == "binary"}
BOUNDED["base"] = (_any_of(BINARY), BINARY["logistic"].model_validate({}))
LEARNERS = {name: BINARY.get(name) or _limited(each) for name, each in learners.LEARNERS.items()}
# Programs import these classes from here by name, as in `Pla`.
globals().update({learner.__name__: learner for learner in LEARNERS.values()})

if TYPE_CHECKING:
    LearnerSpec = Learner
else:
    LearnerSpec = _any_of(LEARNERS)
