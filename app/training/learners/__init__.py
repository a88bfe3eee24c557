"""The table of learners. A new one is a spec, and an entry in each list here."""

from typing import Annotated

from pydantic import Discriminator

from app.training.learners.base import Fitted, Learner, require_class_count
from app.training.learners.closed_form import LinearRegression, RegressionClassifier
from app.training.learners.decompositions import Decomposition, Ova, Ovo
from app.training.learners.iterative import Logistic, Multinomial, Pla, Pocket

__all__ = [
    "LEARNERS",
    "Decomposition",
    "Fitted",
    "Learner",
    "LearnerSpec",
    "LinearRegression",
    "Logistic",
    "Multinomial",
    "Ova",
    "Ovo",
    "Pla",
    "Pocket",
    "RegressionClassifier",
    "require_class_count",
]

LearnerSpec = Annotated[
    LinearRegression | RegressionClassifier | Pla | Pocket | Logistic | Ova | Ovo | Multinomial,
    Discriminator("model"),
]

LEARNERS: dict[str, type[Learner]] = {
    "linear-regression": LinearRegression,
    "regression-classifier": RegressionClassifier,
    "pla": Pla,
    "pocket": Pocket,
    "logistic": Logistic,
    "ova": Ova,
    "ovo": Ovo,
    "multinomial": Multinomial,
}
