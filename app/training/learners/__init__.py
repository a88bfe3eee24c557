"""The table of learners. A new one is a record, and one entry here or in `binary.BINARY`."""

from typing import TYPE_CHECKING, Annotated, Union

from pydantic import Discriminator

from app.training.fit import TrainedModel as Fitted
from app.training.learners.binary import BINARY
from app.training.learners.closed_form import LinearRegression, RegressionClassifier
from app.training.learners.decompositions import Decomposition, Ova, Ovo, base_of
from app.training.learners.descents import Logistic, Multinomial
from app.training.learners.perceptrons import Pla, Pocket
from app.training.learners.record import FACTS, Learner, require_class_count
from app.training.learners.stepwise import Iterative

__all__ = [
    "LEARNERS", "Decomposition", "Fitted", "Learner", "LearnerSpec", "LinearRegression", "Logistic",
    "Multinomial", "Ova", "Ovo", "Pla", "Pocket", "RegressionClassifier", "base_of",
    "require_class_count",
]  # fmt: skip


# Export copies what the first of each pair gives, while the server runs the second.
WRITTEN_AND_RUN = (("algorithm", "stepper"), ("recipe", "solve"))


def _require_own_runner(learner: type[Learner]) -> None:
    """An inherited kernel would quietly run another learner's algorithm."""
    for pair in WRITTEN_AND_RUN:
        writer, runner = (
            next((base for base in learner.__mro__ if name in vars(base)), None) for name in pair
        )
        # Iterative's own stepper runs whatever `algorithm` gives.
        if runner not in (None, writer) and (runner, pair[1]) != (Iterative, "stepper"):
            raise TypeError(f"{learner.__name__} must state `{pair[0]}` and `{pair[1]}` together.")


def by_model(*learners: type[Learner]) -> dict[str, type[Learner]]:
    table: dict[str, type[Learner]] = {}
    for learner in learners:
        model = learner.model_fields["model"].default
        missing = [fact for fact in FACTS if fact not in vars(learner)]
        if missing := missing + ["model"] * (model in table or not isinstance(model, str)):
            raise TypeError(f"{learner.__name__} must state its own {', '.join(missing)}.")
        _require_own_runner(learner)
        table[model] = learner
    return table


LEARNERS = by_model(LinearRegression, *BINARY, Ova, Ovo, Multinomial)

if TYPE_CHECKING:
    LearnerSpec = Learner
else:
    LearnerSpec = Annotated[Union[*LEARNERS.values()], Discriminator("model")]
