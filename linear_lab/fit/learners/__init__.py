"""The list of learners. A new one is a class, and one entry in `LEARNERS`."""

from typing import get_args

from linear_lab.fit.learners.base import Learner, Task
from linear_lab.fit.learners.decompositions import Ova, Ovo
from linear_lab.fit.learners.descents import (
    LinearRegression,
    Logistic,
    Multinomial,
    RegressionClassifier,
)
from linear_lab.fit.learners.perceptrons import Pla, Pocket
from linear_lab.model.hypothesis import Kind, Measure

# Each learner states these itself. Inheriting one would quietly make it pass for another learner.
FACTS = ("title", "task", "kind", "error", "example")
CHOICES = {"task": get_args(Task), "kind": get_args(Kind), "error": (*get_args(Measure), None)}


def by_model(*learners: type[Learner]) -> dict[str, type[Learner]]:
    table: dict[str, type[Learner]] = {}
    for learner in learners:
        model = learner.model_fields["model"].default
        missing = [fact for fact in FACTS if fact not in vars(learner)]
        if missing := missing + ["model"] * (model in table or not isinstance(model, str)):
            raise TypeError(f"{learner.__name__} must state its own {', '.join(missing)}.")
        for fact, values in CHOICES.items():
            if getattr(learner, fact) not in values:
                raise TypeError(f"The {fact} of {learner.__name__} must be one of {values}.")
        table[model] = learner
    return table


LEARNERS = by_model(
    LinearRegression, RegressionClassifier, Pla, Pocket, Logistic, Ova, Ovo, Multinomial
)
