"""The list of learners. A new one is a class, and one entry in `LEARNERS`."""

from linear_lab.fit.learners.base import Learner
from linear_lab.fit.learners.decompositions import Ova, Ovo
from linear_lab.fit.learners.descents import (
    LinearRegression,
    Logistic,
    Multinomial,
    RegressionClassifier,
)
from linear_lab.fit.learners.perceptrons import Pla, Pocket

# Each learner states these itself. Inheriting one would quietly make it pass for another learner.
FACTS = ("title", "task", "kind", "error", "example")


def by_model(*learners: type[Learner]) -> dict[str, type[Learner]]:
    table: dict[str, type[Learner]] = {}
    for learner in learners:
        model = learner.model_fields["model"].default
        missing = [fact for fact in FACTS if fact not in vars(learner)]
        if missing := missing + ["model"] * (model in table or not isinstance(model, str)):
            raise TypeError(f"{learner.__name__} must state its own {', '.join(missing)}.")
        table[model] = learner
    return table


LEARNERS = by_model(
    LinearRegression, RegressionClassifier, Pla, Pocket, Logistic, Ova, Ovo, Multinomial
)
